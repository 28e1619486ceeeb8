"""Devices, types, teams, bricks and fields of one process."""

import pickle
import re
import subprocess
import sys
from pathlib import Path

import brickfield as bf
import numpy as np
import pytest


def test_devices():
    assert bf.devices()[0] == bf.host
    assert [str(device) for device in (bf.host, bf.pinned, bf.gpu(2))] == ["host", "pinned", "gpu 2"]
    assert len({bf.host, bf.pinned, bf.gpu(), bf.gpu(0), bf.gpu(1)}) == 4
    assert bf.host != "host"
    assert bf.gpu_available() == (len(bf.devices()) > 1) == (bf.why_no_gpu() == "")
    assert bf.simd_targets()[-1] == "baseline"


@pytest.mark.parametrize("given", [bf.c64, "c64", "complex64", np.complex64, np.dtype("complex64")])
def test_a_type_has_many_spellings(given):
    element = bf.Array(bf.Field.whole([2]), given).type
    assert (element, element.real, element.itemsize, element.is_complex) == (bf.c64, bf.f32, 8, True)


@pytest.mark.parametrize("given", [np.int32, np.longdouble, np.dtype(">f8"), "f128", None])
def test_other_types_are_refused(given):
    with pytest.raises(bf.Error, match="Fft: .* is not a type that can be transformed"):
        bf.Fft(bf.Field.whole([2]), given).commit()


def test_a_process_alone_is_a_team():
    team = bf.Team()
    assert team == bf.Team.self() == bf.Team.world() == bf.Field.whole([2]).team
    assert (team.rank, team.size, team.all_gather({"a": None}), team.all_gather_bytes(b"\0")) == (
        0,
        1,
        [{"a": None}],
        [b"\0"],
    )
    with pytest.raises(bf.Error, match="division by zero"):
        team.agree(lambda: 1 / 0)
    with pytest.raises(TypeError, match="not an mpi4py communicator"):
        bf.Team(3)


def test_a_field_completes_its_bricks():
    given = bf.Brick(np.array([2, 5]), (6, 8), ghosts_lower=(1, 0), ghosts_upper=(1, 2))
    field = bf.Field((4, 3), [given], origin=(2, 5))
    (brick,) = field.bricks
    assert (field.shape, field.origin, field.is_planar, field.has_replicas) == ((4, 3), (2, 5), False, False)
    assert (brick.shape, brick.array_shape, brick.strides, brick.size, brick.buffer_size) == (
        (4, 3),
        (6, 5),
        (5, 1),
        12,
        30,
    )
    assert brick.slices == np.s_[2:6, 5:8]
    assert brick.interior == np.s_[1:5, 0:3]
    assert brick.position((3, 6)) == 11
    assert brick == field.bricks[0] != given


@pytest.mark.parametrize("make", [bf.Field.whole, bf.Field.slabs, bf.Field.pencils])
def test_ready_made_fields_take_their_storage(make):
    field = make((4, 6), ghosts=(1, 2), origin=(-1, 0), planar=True, device=bf.pinned)
    (brick,) = field.bricks
    assert (brick.lower, brick.array_shape, brick.device, field.is_planar) == ((-1, 0), (6, 10), bf.pinned, True)


def test_overlap_needs_replicas():
    bricks = [bf.Brick([0], [3]), bf.Brick([2], [4])]
    with pytest.raises(bf.Error, match="overlap"):
        bf.Field([4], bricks)
    assert bf.Field([4], bricks, replicas=True).has_replicas


def test_only_numpy_is_needed():
    script = """
import sys
from pathlib import Path
for name in "mpi4py", "scipy", "torch", "cupy", "jax", "ml_dtypes":
    sys.modules[name] = None
import brickfield
print(brickfield.fft.rfft([1, 2]).real.tolist(), brickfield.Team.world().size)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[3.0, -1.0] 1\n"


def test_the_version_is_the_project_s():
    project = (Path(__file__).parents[2] / "CMakeLists.txt").read_text()
    assert bf.__version__ == re.search(r"project\(brickfield VERSION (\S+)", project)[1]


def test_bricks_and_devices_pickle():
    brick = bf.Brick((1, 2), (4, 6), (1, -5), ghosts_lower=(1, 0), ghosts_upper=(0, 2), device=bf.pinned)
    values = [brick, *bf.Field.whole((4, 6), ghosts=(1, 2)).bricks, bf.host, bf.pinned, bf.gpu(3)]
    assert pickle.loads(pickle.dumps(values)) == values


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: bf.Field.whole(8), "Field.whole: shape is 8, but has to be a sequence of integers."),
        (lambda: bf.Field.slabs((8,), axis=0.5), "Field.slabs: axis is 0.5, but has to be an integer."),
        (
            lambda: bf.Fft(bf.Field.whole((8,)), axes=0).commit(),
            "Fft: axes is 0, but has to be a sequence of integers.",
        ),
        (lambda: bf.Fft((4, 6)).commit(), "Fft: input is (4, 6), but has to be a Field."),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, message):
    with pytest.raises(bf.Error, match=re.escape(message)):
        call()
