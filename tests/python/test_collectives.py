"""Collective operations on symmetric memory, against NumPy. Every rank runs these tests."""

import brickfield as bf
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from ranks import DEVICE, LAST, RANK, RIGHT, SIZE, TEAM, holding, own, sample, symmetric

SOURCES = {"symmetric": holding, "array": lambda x: x, "strided": lambda x: np.asfortranarray(x[::-1])[::-1]}
each_source = pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
checked_or_not = pytest.mark.parametrize("check", [True, False])
REDUCTIONS = {"sum": np.add, "product": np.multiply, "min": np.minimum, "max": np.maximum, "bit_xor": np.bitwise_xor}


def samples(shape, dtype=float):
    return np.stack([sample(shape, rank, dtype) for rank in range(SIZE)])


def assert_middle_holds(memory, expected):
    assert_array_equal(own(memory), [0 * expected, expected, 0 * expected])


@each_source
@checked_or_not
def test_broadcast(source, check):
    for root in range(SIZE):
        memory = symmetric((3, 2, 5), np.int8)
        bf.broadcast(memory.at[1], source(sample((2, 5), RANK, np.int8)), root, check=check)
        assert_middle_holds(memory, sample((2, 5), root, np.int8))


def test_only_the_root_needs_a_source():
    memory = holding(sample((4,), RANK))
    bf.broadcast(memory.at[:2], root=LAST)
    bf.broadcast(memory.at[2:], [8, 9] if RANK == 0 else None)
    assert_array_equal(own(memory), [*sample((4,), LAST)[:2], 8, 9])


@each_source
@checked_or_not
@pytest.mark.parametrize("shape", [(SIZE, 2, 5), (SIZE * 2, 5)])
def test_all_gather(source, check, shape):
    memory = symmetric((3, *shape))
    bf.all_gather(memory.at[1], source(sample((2, 5), RANK)), check=check)
    assert_middle_holds(memory, samples((2, 5)).reshape(shape))


def test_gathering_numbers():
    memory = symmetric(SIZE, int)
    bf.all_gather(memory, RANK * 2)
    assert own(memory).tolist() == list(range(0, 2 * SIZE, 2))


@each_source
@checked_or_not
def test_all_to_all(source, check):
    shape = (2 * SIZE, 3)
    memory = symmetric((3, *shape), complex)
    bf.all_to_all(memory.at[1], source(sample(shape, RANK, complex)), check=check)
    assert_middle_holds(memory, samples(shape, complex)[:, 2 * RANK : 2 * RANK + 2].reshape(shape))


@each_source
@pytest.mark.parametrize("op", REDUCTIONS)
def test_all_reduce(source, op):
    dtypes = [np.int32, np.uint64] + [np.float32] * (op != "bit_xor") + [complex] * (op in ("sum", "product"))
    for dtype in dtypes:
        memory = symmetric((3, 2, 7), dtype)
        bf.all_reduce(memory.at[1], source(sample((2, 7), RANK, dtype)), op)
        assert_middle_holds(memory, REDUCTIONS[op].reduce(samples((2, 7), dtype)))


def test_reducing_in_place_on_a_part_of_the_team():
    team = TEAM.split(RANK % 2)
    memory = bf.Symmetric(team, (), float, device=DEVICE)
    bf.put(memory, RANK + 1, team.rank)
    bf.barrier(memory)
    bf.all_reduce(memory)
    assert bf.get(memory, team.rank) == sum(rank + 1 for rank in team.world_ranks)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda x, n: bf.all_reduce(x.at[:, ::2]), "the target has shape .* has to be contiguous"),
        (lambda x, n: bf.all_reduce(x.at[SIZE]), f"index {SIZE} lies outside"),
        (lambda x, n: bf.all_reduce(x, n), "the source has type int32, but the target has float64"),
        (lambda x, n: bf.all_reduce(x, np.ones(3)), r"the source has shape \(3,\)"),
        (lambda x, n: bf.all_reduce(x, op="mean"), "op: 'mean' is not a Reduction"),
        (lambda x, n: bf.broadcast(x, root=SIZE), f"there is no rank {SIZE}"),
        (lambda x, n: bf.broadcast(x, bf.Symmetric(None, (SIZE, 4))), "the source and the target belong to different"),
        (lambda x, n: bf.all_gather(x, np.ones(5)), "the target has shape .* which is not"),
        (lambda x, n: bf.all_gather(x, None), "it has no form in place"),
        (lambda x, n: bf.all_to_all(x.at[0, 0], 1), "the first axis of the shape"),
    ],
)
def test_one_bad_argument_raises_on_every_rank(call, message):
    if SIZE == 1 and "different" in message:
        pytest.skip("there is no other team")
    numbers, counters = symmetric((SIZE, 4)), symmetric((SIZE, 4), np.int32)
    with pytest.raises(bf.Error, match=rf"^\w+{f' on rank {LAST}' * (SIZE > 1)}: {message}"):
        call(numbers, counters) if RANK == LAST else bf.all_reduce(numbers, 1)
    assert not own(numbers).any()


@pytest.mark.skipif(SIZE == 1, reason="it needs several ranks")
@pytest.mark.parametrize(
    "call",
    [
        lambda x, y: bf.all_reduce(x.at[1:3]),
        lambda x, y: bf.all_reduce(x.at[:3]),
        lambda x, y: bf.all_reduce(y.at[:2]),
        lambda x, y: bf.all_reduce(x.at[:2], op="max"),
        lambda x, y: bf.broadcast(x.at[:2]),
    ],
)
def test_ranks_that_disagree_all_raise(call):
    x, y = symmetric(4), symmetric(4)
    with pytest.raises(bf.Error, match=f"the ranks disagree. Rank 0 has .*, and rank {LAST} has"):
        call(x, y) if RANK == LAST else bf.all_reduce(x.at[:2])


@pytest.mark.skipif(not DEVICE.is_gpu, reason="only GPUs have streams")
def test_on_a_stream():
    rows, total, signal = symmetric((SIZE, 4)), symmetric(4), symmetric(2, np.int64)
    bf.all_gather(rows, sample((4,), RANK), stream=0)
    bf.all_reduce(total, rows.at[LAST], stream=0)
    bf.put_signal(rows.at[0, ::2], -1, signal.at[0], 1, "set", RIGHT, stream=0)
    bf.atomic(signal.at[1], "add", 1, 0, stream=0)
    bf.wait_until(signal.at[0], "==", 1, stream=0)
    bf.barrier(rows, stream=0)
    assert_array_equal(bf.get(total, RIGHT, stream=0), SIZE * sample((4,), LAST))
    assert own(rows)[0, ::2].tolist() == [-1, -1]
    assert bf.get(signal, 0).tolist() == [1, SIZE]


def test_overlaps_are_refused():
    memory = symmetric(SIZE)
    with pytest.raises(bf.Error, match="overlaps the source"):
        bf.all_to_all(memory, memory)
    if not DEVICE.is_gpu:
        with pytest.raises(bf.Error, match="the source is a view that overlaps the target"):
            bf.all_to_all(memory, np.from_dlpack(memory)[::-1])
