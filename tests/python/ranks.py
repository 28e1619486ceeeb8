"""For tests that every rank runs, on the host or, if BRICKFIELD_TEST_DEVICE is "gpu", on GPUs."""

import os

import brickfield as bf
import numpy as np

TEAM = bf.Team.world()
RANK, SIZE = TEAM.rank, TEAM.size
LEFT, RIGHT, LAST = (RANK - 1) % SIZE, (RANK + 1) % SIZE, SIZE - 1
DEVICE = bf.gpu(RANK % (len(bf.devices()) - 1)) if os.environ.get("BRICKFIELD_TEST_DEVICE") == "gpu" else bf.host


def symmetric(shape, dtype=float):
    return bf.Symmetric(TEAM, shape, dtype, device=DEVICE)


def own(memory):
    """This rank's values. On the host they are found without a get."""
    return bf.get(memory, RANK) if DEVICE.is_gpu else np.from_dlpack(memory).copy()


def holding(values):
    memory = symmetric(values.shape, values.dtype)
    bf.put(memory, values, RANK)
    TEAM.barrier()
    return memory


def sample(shape, rank, dtype=float):
    """Small whole numbers that differ between ranks."""
    values = np.random.default_rng(rank).integers(1, 100, (2, *shape))
    return np.asarray(values[0] + 1j * values[1] if np.dtype(dtype).kind == "c" else values[0]).astype(dtype)
