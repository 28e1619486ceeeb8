"""Teams from mpi4py. Every rank runs these tests, under `mpirun`."""

import brickfield as bf
import numpy as np
import pytest
from mpi4py import MPI
from support import assert_close, noise

WORLD = MPI.COMM_WORLD
TEAM = bf.Team(WORLD)
SHAPE = (7, 6, 10)
IS_LAST = TEAM.rank == TEAM.size - 1


def local_parts(field, whole):
    return [whole[brick.slices].copy() for brick in field.bricks]


def assert_holds(field, parts, whole):
    for part, brick in zip(parts, field.bricks, strict=True):
        assert_close(part[brick.interior], whole[brick.slices])


def test_teams():
    assert (TEAM.rank, TEAM.size) == (WORLD.rank, WORLD.size) == (bf.Team.world().rank, bf.Team.world().size)
    assert TEAM.all_gather([TEAM.rank]) == [[rank] for rank in range(TEAM.size)]
    TEAM.barrier()
    with pytest.raises(bf.Error, match="division by zero"):
        TEAM.agree(lambda: 1 / (not IS_LAST))
    with pytest.raises(bf.Error, match="null or freed"):
        bf.Team(MPI.COMM_NULL)


def test_a_team_outlives_its_communicator():
    communicator = WORLD.Split(WORLD.rank % 2, -WORLD.rank)
    team, rank = bf.Team(communicator), communicator.rank
    communicator.Free()
    x = noise(SHAPE, seed=WORLD.rank % 2)
    plan = bf.Fft(bf.Field.slabs(SHAPE, team)).commit()
    assert team.rank == rank
    assert_holds(plan.output, plan.forward(local_parts(plan.input, x)), np.fft.fftn(x))


@pytest.mark.parametrize("check", [True, False])
@pytest.mark.parametrize("make", [bf.Field.whole, bf.Field.slabs, bf.Field.pencils])
@pytest.mark.parametrize("shape", [SHAPE, (1, 2, 5)])
def test_round_trip(make, check, shape):
    x = noise(shape, float)
    plan = bf.Fft(make(shape, TEAM), np.float64).commit()
    y = plan.forward(local_parts(plan.input, x), check=check)
    assert_holds(plan.output, y, np.fft.rfftn(x))
    assert_holds(plan.input, plan.backward(y, check=check), x * x.size)


def test_in_place_with_an_exchange():
    values = noise(SHAPE, float)
    plan = bf.Fft(bf.Field.slabs(SHAPE, TEAM, ghosts=(1, 1, 1)), float, in_place=True).commit()
    x, y = plan.allocate()
    (brick,) = plan.input.bricks
    x[brick.interior] = values[brick.slices]
    assert_holds(plan.output, [plan.forward(x, y)], np.fft.rfftn(values))


def test_ranks_may_use_different_kinds_of_array():
    x = noise(SHAPE)
    plan = bf.Fft(bf.Field.slabs(SHAPE, TEAM)).commit()
    array = bf.Array(plan.input, complex)
    array.write(*local_parts(plan.input, x))
    y = plan.forward(array if IS_LAST else array.read())
    assert_holds(plan.output, [np.from_dlpack(y)], np.fft.fftn(x))


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "spoil, message",
    [
        (lambda x, y: (x.astype(np.complex64), y), "input buffer 0 has type c64"),
        (lambda x, y: (x, y[:, 1:]), "output buffer 0 has shape"),
        (lambda x, y: (np.asfortranarray(x), y), "input buffer 0 has strides"),
        (lambda x, y: (x, read_only(y)), "output buffer 0 is read-only"),
        (lambda x, y: ([x, x], y), "the input has 2 buffers"),
        (lambda x, y: (y, y), "input buffer 0 and output buffer 0 overlap"),
    ],
)
def test_one_bad_buffer_raises_on_every_rank(spoil, message):
    field = bf.Field.slabs(SHAPE, TEAM)
    plan = bf.Fft(field, complex, field).commit()
    (x,), (y,) = local_parts(field, noise(SHAPE)), local_parts(field, np.zeros(SHAPE, complex))
    with pytest.raises(bf.Error, match=f"^Plan.forward on rank {TEAM.size - 1}: {message}"):
        plan.forward(*(spoil(x, y) if IS_LAST else (x, y)))
    assert not y.any()
    assert_holds(field, [plan.forward(x)], np.fft.fftn(noise(SHAPE)))


@pytest.mark.parametrize("other", [np.complex64, int])
def test_ranks_that_disagree_all_raise(other):
    with pytest.raises(bf.Error, match="type"):
        bf.Fft(bf.Field.slabs(SHAPE, TEAM), other if IS_LAST else complex).commit()


@pytest.mark.parametrize(
    "call, good, bad, message",
    [
        (lambda value: bf.Array(bf.Field.slabs(SHAPE, TEAM), value), float, int, "int64 is not a type"),
        (lambda value: bf.Fft(bf.Field.slabs(SHAPE, TEAM)).commit(threads=value), 2, 2.0, "threads is 2.0"),
        (lambda value: bf.Fft(bf.Field.slabs(SHAPE, TEAM)).describe(threads=value), 2, 2.0, "threads is 2.0"),
        (lambda value: bf.Field(SHAPE, value, TEAM), [], bf.Brick((0, 0, 0), SHAPE), "has to be a list of Bricks"),
        (lambda value: bf.Field.pencils(value, TEAM), SHAPE, None, "shape is None"),
        (TEAM.all_gather, 1, (n for n in ()), f"all_gather on rank {TEAM.size - 1}: cannot pickle"),
    ],
)
def test_one_bad_argument_raises_on_every_rank(call, good, bad, message):
    with pytest.raises(bf.Error, match=message):
        call(bad if IS_LAST else good)
    assert TEAM.all_gather(TEAM.rank) == list(range(TEAM.size))


def test_an_interruption_stays_one_and_stops_the_others():
    def work():
        if IS_LAST:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) if IS_LAST else pytest.raises(bf.Error, match="KeyboardInterrupt"):
        TEAM.agree(work)


def test_in_place_sides_may_be_shifted_if_the_layout_changes():
    values = noise((6, 6, 10))
    before, after = (bf.Field.slabs(values.shape, TEAM, axis) for axis in (0, 1))
    size = values.size // TEAM.size
    memory = np.zeros(size + 8, complex)
    x, y = memory[:size].reshape(before.bricks[0].shape), memory[8:].reshape(after.bricks[0].shape)
    x[...] = values[before.bricks[0].slices]
    plan = bf.Fft(before, complex, after, in_place=True).commit()
    assert_holds(after, [plan.forward(x, y)], np.fft.fftn(values))


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_arrays_that_one_rank_swaps_in_place_raise_on_all(direction):
    plan = bf.Fft(bf.Field.slabs(SHAPE, TEAM), complex, in_place=True, arrays=2).commit()
    x, y = plan.allocate()[:: 1 if direction == "forward" else -1]
    with pytest.raises(bf.Error, match=f"^Plan.{direction} on rank {TEAM.size - 1}: .*only with its own result"):
        getattr(plan, direction)(x, y[::-1] if IS_LAST else y)


def test_a_workspace_that_overlaps_on_one_rank_raises_on_all():
    field = bf.Field.slabs(SHAPE, TEAM)
    plan = bf.Fft(field, complex, field).commit(external_workspace=True)
    (need,), (brick,) = plan.describe().external_workspace, field.bricks
    area = np.zeros(need.nbytes + brick.size, complex)
    x = (area if IS_LAST else area.copy())[: brick.size].reshape(brick.shape)
    with pytest.raises(bf.Error, match="workspace 0 and input buffer 0 overlap"):
        plan.forward(x, workspace=area)
