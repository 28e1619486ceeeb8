"""Symmetric memory and one-sided operations, against NumPy's indexing. Every rank runs these tests."""

import gc
import threading
import weakref

import brickfield as bf
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from ranks import DEVICE, LAST, LEFT, RANK, RIGHT, SIZE, TEAM, holding, own, sample, symmetric

on_the_host = pytest.mark.skipif(DEVICE.is_gpu, reason="it needs host memory")
SHAPE = (4, 5, 6)
LAYOUTS = [
    lambda x: x,
    lambda x: x.T.copy().T,
    lambda x: np.flip(np.flip(x).copy()),
    lambda x: np.stack([x, x], -1)[..., 1],
]


def draw_index(generator):
    def item(n):
        if generator.random() < 0.25:
            return int(generator.integers(-n, n))
        start, stop = (int(generator.integers(-7, 8)) if generator.random() < 0.3 else None for _ in range(2))
        return slice(start, stop, int(generator.choice([1, 1, 1, 2, 3, -1, -2])))

    items, kept = [item(n) for n in SHAPE], generator.integers(4)
    return tuple(items[:kept]) if generator.random() < 0.3 else (..., *items[kept // 2 :])


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.float32, np.complex128, bool])
@pytest.mark.parametrize("how", ["blocking", "nonblocking", "signal"])
def test_random_places_and_layouts(dtype, how):
    generator = np.random.default_rng(np.dtype(dtype).num)
    memory, signal, model = symmetric(SHAPE, dtype), symmetric((), np.uint64), np.zeros((SIZE, *SHAPE), dtype)
    for step in range(1, 25):
        index, (lay_out, lay_out_result) = draw_index(generator), generator.choice(LAYOUTS, 2)
        shape = model[0][index].shape
        for rank in range(SIZE):
            model[(rank + 1) % SIZE][index] = sample(shape, step * SIZE + rank, dtype)
        values = np.asarray(lay_out(sample(shape, step * SIZE + RANK, dtype)))
        if how == "signal":
            bf.put_signal(memory.at[index], values, signal, 1, "add", RIGHT)
            bf.wait_until(signal, "==", step)
        else:
            bf.put(memory.at[index], values, RIGHT, nonblocking=how == "nonblocking")
            TEAM.barrier()
        assert_array_equal(own(memory), model[RANK])
        TEAM.barrier()
        out = np.asarray(lay_out_result(np.zeros(shape, dtype)))
        assert bf.get(memory.at[index], LEFT, out, nonblocking=how == "nonblocking") is out
        TEAM.barrier()
        assert_array_equal(out, model[LEFT][index])


def test_numbers_and_lists_are_assigned_as_in_numpy():
    memory = symmetric((3, 2), "int32")
    bf.put(memory.at[1:], [RANK, 7], RIGHT)
    bf.put(memory.at[0, -1], 5, RIGHT)
    TEAM.barrier()
    assert_array_equal(own(memory), [[0, 5], [LEFT, 7], [LEFT, 7]])
    assert_array_equal(bf.get(memory.at[:, 0], RIGHT), np.array([0, RANK, RANK], np.int32), strict=True)


def test_an_index_applies_to_the_other_ranks_shape():
    memory = symmetric((2, RANK), bf.f32)
    assert (memory.shape, memory.dtype, memory.team, memory.device) == ((2, RANK), np.float32, TEAM, DEVICE)
    assert memory.shapes == [(2, rank) for rank in range(SIZE)]
    bf.put(memory.at[-1], np.arange(RIGHT, dtype=np.float32), RIGHT)
    TEAM.barrier()
    assert_array_equal(own(memory), [np.zeros(RANK), np.arange(RANK)])
    with pytest.raises(bf.Error, match=r"^put: index 0 lies outside axis 1 of the shape \(2, 0\)"):
        bf.put(memory.at[0, 0], 1, 0)


@on_the_host
def test_views_share_the_memory_and_keep_it_alive():
    memory = symmetric(3)
    view = np.from_dlpack(memory)
    view[:] = RANK + 1
    TEAM.barrier()
    assert_array_equal(bf.get(memory, RIGHT), [RIGHT + 1] * 3)
    if (peer := memory.peer(RIGHT)) is not None:
        assert_array_equal(np.from_dlpack(peer), [RIGHT + 1] * 3)
    del memory, peer
    gc.collect()
    TEAM.barrier()
    symmetric(3)
    assert_array_equal(view, [RANK + 1] * 3)


def test_a_nonblocking_operation_keeps_its_array_until_quiet():
    memory, values, out = symmetric(1 << 16), np.full(1 << 16, RANK + 1.0), np.empty(0)
    alive = [weakref.ref(values), weakref.ref(out)]
    bf.put(memory, values, RIGHT, nonblocking=True)
    bf.get(memory.at[:0], RIGHT, out, nonblocking=True)
    del values, out
    assert all(array() is not None for array in alive)
    TEAM.quiet()
    assert all(array() is None for array in alive)
    TEAM.barrier()
    assert np.all(own(memory) == LEFT + 1)


def test_a_put_arrives_although_its_sender_lets_go():
    memory = symmetric(4)
    bf.put(memory, RANK + 1, RIGHT)
    memory = memory if RANK == LAST else None
    TEAM.barrier()
    assert memory is None or np.all(own(memory) == LEFT + 1)


@pytest.mark.parametrize("planar", [False, True])
def test_the_ghosts_of_an_array(planar):
    field = bf.Field.slabs((2 * SIZE + 1, 3), TEAM, ghosts=(1, 0), planar=planar, device=DEVICE)
    array = bf.Array(field, complex)
    memory = bf.Symmetric.from_array(array)
    row = sample((3,), RANK, complex)
    bf.put(memory.at[..., -1, :], np.stack([row.real, row.imag]) if planar else row, LEFT)
    TEAM.barrier()
    expected = np.zeros(field.bricks[0].array_shape, complex)
    expected[-1] = sample((3,), RIGHT, complex)
    assert_array_equal(array.read(), (expected.real, expected.imag) if planar else expected)


@pytest.mark.parametrize("dtype", [np.int32, np.uint32, np.int64, np.uint64])
def test_atomics(dtype):
    memory, top = symmetric(5, dtype), int(np.iinfo(dtype).max)
    tickets = [bf.fetch_atomic(memory.at[0], "add", 1, 0) for _ in range(20)]
    assert sorted(sum(TEAM.all_gather(tickets), [])) == list(range(20 * SIZE))
    bf.atomic(memory.at[1], bf.Atomic.bit_or, 1 << RANK, 0)
    winners = TEAM.all_gather(bf.compare_swap(memory.at[2], 0, RANK + 1, 0) == 0)
    assert bf.fetch_atomic(memory.at[3], "swap", top, RIGHT) == 0
    TEAM.barrier()
    assert winners.count(True) == 1
    assert bf.get(memory, 0).tolist() == [20 * SIZE, 2**SIZE - 1, winners.index(True) + 1, top, 0]
    assert bf.fetch_atomic(memory.at[3], "fetch", 0, LEFT) == top


def test_floating_point_atomics():
    memory = symmetric(2, np.float32)
    bf.atomic(memory.at[1], "set", -1.5, RIGHT)
    TEAM.fence()
    assert bf.fetch_atomic(memory.at[1], "swap", 0.25, RIGHT) == -1.5
    TEAM.barrier()
    assert own(memory).tolist() == [0, 0.25]


@pytest.mark.parametrize("sign", ["==", "!=", ">", ">=", "<", "<="])
def test_comparisons(sign):
    memory = holding(np.array([9, -2], np.int32))
    expected = {"==": "010", "!=": "101", ">": "100", ">=": "110", "<": "001", "<=": "011"}[sign]
    assert [bf.poll(memory.at[1], sign, value) for value in (-3, -2, 1)] == [bit == "1" for bit in expected]


def test_other_threads_run_during_a_wait():
    flag = bf.Symmetric(None, (), np.int64)
    setter = threading.Timer(0.05, bf.atomic, (flag, "set", 3, 0))
    setter.start()
    bf.wait_until(flag, "greater", 2)
    setter.join()
    assert np.from_dlpack(flag) == 3


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda x, n: bf.put(x, 1, SIZE), f"put: there is no rank {SIZE}"),
        (lambda x, n: bf.get(x, -1), "get: there is no rank -1"),
        (lambda x, n: bf.put(x.at[2], 1, 0), "put: index 2 lies outside axis 0"),
        (lambda x, n: bf.put(x.at[0, 0, 0], 1, 0), "put: there are 3 indices"),
        (lambda x, n: bf.put(x.at[[0, 1]], 1, 0), r"put: the index \[0, 1\] is not an integer"),
        (lambda x, n: bf.put(x.at[True], 1, 0), "put: the index True is not an integer"),
        (lambda x, n: bf.put(x.at[::0], 1, 0), "put: the index slice"),
        (lambda x, n: bf.put(x, np.ones((2, 4)), 0), r"put: the source has shape \(2, 4\), but the place has \(2, 3\)"),
        (lambda x, n: bf.put(x, np.ones((2, 3), "f4"), 0), "put: the source has type f32, but the memory has f64"),
        (lambda x, n: bf.put(x, np.ones((2, 3), ">f8"), 0), "put: the source, of class .*, cannot be shared"),
        (lambda x, n: bf.put(x, [1, 2], 0), "put: the source cannot be made an array of float64"),
        (lambda x, n: bf.put(x, None, 0), "put: the source cannot be made an array of float64"),
        (lambda x, n: bf.put(np.ones(3), 1, 0), "put: the target is a ndarray"),
        (lambda x, n: bf.put(x, 1, 0, stream=0, nonblocking=True), "put: give stream or nonblocking"),
        (lambda x, n: bf.get(x, 0, np.broadcast_to(1.0, (2, 3))), "get: the output is read-only"),
        (lambda x, n: bf.get(x, 0, np.ones(5)), "get: the output has shape"),
        (lambda x, n: bf.put_signal(x.at[:, 0], 1, x.at[0, 0], 1, "set", 0), "put_signal: the signal has type float64"),
        (lambda x, n: bf.put_signal(x.at[:, 0], 1, n.at[0], -1, "set", 0), "put_signal: -1 is not a value of uint64"),
        (lambda x, n: bf.put_signal(x, 1, n.at[0], 1, "swap", 0), "put_signal: 'swap' is not a SignalOp"),
        (lambda x, n: bf.atomic(n, "add", 1, 0), r"atomic: a variable is one element, but the place has shape \(2,\)"),
        (lambda x, n: bf.atomic(n.at[0], "add", 1.5, 0), "atomic: 1.5 is not a value of uint64"),
        (lambda x, n: bf.atomic(x.at[0, 0], "add", 1, 0), "atomic: floating-point numbers have only"),
        (lambda x, n: bf.fetch_atomic(n.at[0], "compare_swap", 1, 0), "fetch_atomic: compare_swap takes two"),
        (lambda x, n: bf.atomic(bf.Symmetric(None, 1, "i2"), "set", 1, 0), "atomic: the memory has type int16"),
        (lambda x, n: bf.wait_until(x.at[0, 0], "==", 0), "wait_until: the variable has to be an integer"),
        (lambda x, n: bf.poll(n.at[0], "=", 0), "poll: '=' is not a Compare"),
        (lambda x, n: bf.put(bf.Symmetric(None, 1), 1, 0, stream=0), "put: the memory is on host"),
        (lambda x, n: bf.Symmetric(None, 1).kernel_handle(), "Symmetric::kernel_handle: the memory is on host"),
    ],
)
def test_a_bad_call_writes_nothing(call, message):
    numbers, counters = symmetric((2, 3)), symmetric(2, np.uint64)
    with pytest.raises(bf.Error, match=f"^{message}"):
        call(numbers, counters)
    TEAM.barrier()
    assert not own(numbers).any() and not own(counters).any()


@pytest.mark.parametrize(
    "shape, dtype, message",
    [
        ((2, -1), float, "the shape is"),
        ((1 << 40, 1 << 40), float, "the shape is"),
        (2.5, float, "'float' object cannot be interpreted"),
        (2, object, ".* is not a type that it holds"),
        (2, ">f8", ">f8 is not a type that it holds"),
        (2, bf.c32, "c32 is not a type that it holds"),
    ],
)
def test_one_bad_description_raises_on_every_rank(shape, dtype, message):
    with pytest.raises(bf.Error, match=f"^Symmetric{f' on rank {LAST}' * (SIZE > 1)}: {message}"):
        symmetric(*((shape, dtype) if RANK == LAST else (2, float)))


@pytest.mark.skipif(SIZE == 1, reason="it needs several ranks")
def test_ranks_need_one_type():
    with pytest.raises(bf.Error, match=f"Rank 0 has float64, and rank {LAST} has int64"):
        symmetric(2, np.int64 if RANK == LAST else float)


@pytest.mark.skipif(SIZE == 1, reason="it needs several teams")
def test_a_signal_needs_the_team_of_its_data():
    with pytest.raises(bf.Error, match="^put_signal: the target and the signal belong to different teams"):
        bf.put_signal(symmetric(2), 1, bf.Symmetric(None, 1, int), 1, "set", 0)
