"""The library's own memory, for one process."""

import functools

import numpy as np

from ._core import Device, Field, Memory, Type, address_of


def local_memory(nbytes: int, device: Device) -> Memory:
    """Zeroed memory in one buffer, which is never null."""
    return Memory(Field.whole([nbytes // Type.f16.itemsize + 1], device=device), Type.f16)


@functools.cache
def _token(device: Device) -> Memory:
    return local_memory(0, device)


def wait(device: Device, stream: int) -> None:
    """Returns once the work on a GPU's stream is done, which a read has to wait for."""
    token = _token(device)
    copy = np.empty(token.nbytes(0), np.uint8)
    token.read(0, address_of(copy), stream)
