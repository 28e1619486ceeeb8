"""Plans of one process on NumPy arrays, against NumPy and SciPy."""

import sys
import threading

import brickfield as bf
import numpy as np
import pytest
import scipy.fft
from support import assert_close, brick_for, noise

SHAPE = (6, 5, 8)
WHOLE = bf.Field.whole(SHAPE)
HALVES = [bf.Brick((0, 0, 0), (2, 5, 8)), bf.Brick((2, 0, 0), (6, 5, 8))]


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.complex64, np.complex128])
def test_round_trip(dtype):
    x = noise(SHAPE, dtype)
    x.flags.writeable = False
    plan = bf.Fft(WHOLE, dtype, axes=(2, 0), forward_scale=2).commit(threads=2)
    y = plan.forward(x)
    assert_close(y, 2 * (np.fft.fftn if x.dtype.kind == "c" else np.fft.rfftn)(x, axes=(2, 0)))
    assert plan.normalisation == 96
    back = np.empty_like(x)
    assert plan.backward(y, back) is back
    assert_close(back, 96 * x)


def test_kinds_by_name_or_member():
    x = noise(SHAPE, float)
    y = bf.Fft(WHOLE, float, kinds=["dct2", bf.Kind.dst1, "dft"]).commit().forward(x)
    assert_close(y, scipy.fft.rfft(scipy.fft.dst(scipy.fft.dct(x, axis=0), 1, axis=1)))
    assert_close(bf.Fft(WHOLE, float, kinds="dct4").commit().forward(x), scipy.fft.dctn(x, 4))
    with pytest.raises(bf.Error, match="'dct5' is not a Kind. Give one of dft, dct1"):
        bf.Fft(WHOLE, float, kinds="dct5").commit()


@pytest.mark.parametrize("seed", range(20))
def test_any_view_is_a_brick_and_nothing_around_it_is_written(seed):
    generator = np.random.default_rng(seed)

    def view_and_field():
        order, ghosts = generator.permutation(3), generator.integers(0, 3, (2, 3))
        stored, steps = SHAPE + ghosts.sum(0), generator.choice([1, 2, -1, -3], 3)
        memory = noise((stored * abs(steps))[order], seed=seed)
        view = memory.transpose(np.argsort(order))[tuple(slice(None, None, step) for step in steps)]
        brick = bf.Brick((0, 0, 0), SHAPE, brick_for(view).strides, ghosts_lower=ghosts[0], ghosts_upper=ghosts[1])
        return memory, view, brick, bf.Field(SHAPE, [brick])

    _, x, source, input = view_and_field()
    memory, y, target, output = view_and_field()
    before, interior = memory.copy(), y[target.interior].copy()
    plan = bf.Fft(input, complex, output).commit()
    plan.forward([x], [y])
    assert_close(y[target.interior], np.fft.fftn(x[source.interior]))
    y[target.interior] = interior
    assert np.array_equal(memory, before)

    made = plan.forward(x)
    assert made.strides == y.strides
    assert_close(made[target.interior], np.fft.fftn(x[source.interior]))
    made[target.interior] = 0
    assert not made.any()


def test_results_are_grouped_as_the_output_is():
    x = noise(SHAPE)
    parts = bf.Field(SHAPE, [*HALVES, bf.Brick((6, 0, 0), (6, 5, 8))])
    plan = bf.Fft(WHOLE, complex, parts).commit()
    y = plan.forward(x)
    assert_close(np.concatenate(y), np.fft.fftn(x))
    (back,) = plan.backward([y[0], y[1], None])
    assert_close(back, x * x.size)


def test_planar_data_is_a_pair():
    x = noise(SHAPE)
    plan = bf.Fft(bf.Field.whole(SHAPE, planar=True), complex, bf.Field(SHAPE, HALVES, planar=True)).commit()
    y = plan.forward((x.real.copy(), x.imag.copy()))
    assert_close(np.concatenate([real + 1j * imaginary for real, imaginary in y]), np.fft.fftn(x))


def test_several_arrays():
    x = noise((3, *SHAPE))
    plan = bf.Fft(bf.Field(SHAPE, HALVES), complex, WHOLE, arrays=3).commit()
    y = plan.forward([[each[:2], each[2:]] for each in x])
    assert_close([brick for (brick,) in y], np.fft.fftn(x, axes=(1, 2, 3)))
    back = plan.backward([brick for (brick,) in y])
    assert_close([np.concatenate(bricks) for bricks in back], x * x[0].size)


@pytest.mark.parametrize("name, epsilon", [("float16", 2**-13), ("bfloat16", 2**-10)])
def test_16_bit_complex_numbers_are_pairs(name, epsilon):
    dtype = pytest.importorskip("ml_dtypes").bfloat16 if name == "bfloat16" else np.float16
    x = noise(SHAPE, float).astype(dtype)
    expected = np.fft.rfftn(x.astype(float))
    assert_close(bf.Fft(WHOLE, dtype, output_type=bf.c64).commit().forward(x), expected)
    plan = bf.Fft(WHOLE, dtype, backward_scale=1 / x.size).commit()
    y = plan.forward(x)
    assert (y.dtype, y.shape) == (dtype, (6, 5, 5, 2))
    assert_close(y.astype(float) @ [1, 1j], expected, epsilon)
    assert_close(plan.backward(y).astype(float), x.astype(float), epsilon)


def test_in_place():
    x = noise(SHAPE)
    data = x.copy()
    assert bf.Fft(WHOLE, complex, in_place=True).commit().forward(data) is data
    assert_close(data, np.fft.fftn(x))


def test_in_place_with_padded_real_rows():
    x = noise((6, 8), float)
    memory = np.full((8, 10), 7.0)
    real, spectrum = memory[1:7, :8], memory[1:7].view(complex)
    real[...] = x
    plan = bf.Fft(bf.Field(x.shape, [brick_for(real)]), float, in_place=True).commit()
    with pytest.raises(bf.Error, match="needs a view of its own"):
        plan.forward(real)
    assert_close(plan.forward(real, spectrum), np.fft.rfftn(x))
    assert_close(plan.backward(spectrum, real), 48 * x)
    assert (memory[[0, 7]] == 7).all()


@pytest.mark.parametrize("shape", [(6, 5, 8), (7,), (1 << 17,), (3, 1 << 16)])
@pytest.mark.parametrize("kinds", ["dft", "dct2"])
def test_in_place_writes_only_the_two_arrays_even_if_they_lie_apart(shape, kinds):
    plan = bf.Fft(bf.Field.whole(shape), float, kinds=kinds, in_place=True).commit()
    x, y = plan.allocate()
    assert np.shares_memory(x, y)
    values = x[...] = noise(shape, float)
    expected = np.fft.rfftn(values) if kinds == "dft" else scipy.fft.dctn(values)
    assert_close(plan.forward(x, y), expected)

    memories = [np.full(3 * each.size, 7, each.dtype) for each in (x, y)]
    x, y = (m[e.size : 2 * e.size].reshape(e.shape) for m, e in zip(memories, (x, y), strict=True))
    x[...] = values
    assert_close(plan.forward(x, y), expected)
    assert_close(plan.backward(y, x), plan.normalisation * values)
    assert all((memory.reshape(3, -1)[[0, 2]] == 7).all() for memory in memories)


def test_describe_agrees_with_the_plan():
    fft = bf.Fft(WHOLE, np.float32)
    description = fft.describe(reproducible=True)
    assert (description.output.shape, description.output_type, description.exchanges) == ((6, 5, 5), bf.c64, 0)
    assert description.passes > 0
    assert str(description) == fft.commit(reproducible=True).describe().text
    assert f"workspace on host: {description.workspace[0].nbytes} bytes" in description.text


def test_lent_workspace():
    x = noise((32, 32, 32), float)
    plan = bf.Fft(bf.Field.whole(x.shape), float).commit(external_workspace=True)
    (need,) = plan.describe().external_workspace
    assert_close(plan.forward(x, workspace=bytearray(need.nbytes)), np.fft.rfftn(x))
    assert_close(plan.backward(np.fft.rfftn(x), workspace=[np.empty(need.nbytes, np.uint8)]), x * x.size)
    for workspace, message in [
        (None, "workspace"),
        (bytearray(need.nbytes - 1), f"workspace 0 has {need.nbytes - 1} bytes, but the plan needs {need.nbytes}"),
        (bytes(need.nbytes), "workspace 0 is read-only"),
        (np.empty(2 * need.nbytes, np.uint8)[::2], "workspace 0 .* has to be contiguous"),
    ]:
        with pytest.raises(bf.Error, match=message):
            plan.forward(x, workspace=workspace)


@pytest.mark.parametrize("step", ["commit", "call", "run"])
def test_other_threads_run_meanwhile(step):
    """With this switch interval, the other thread gets the GIL only if a call gives it up."""
    fft = bf.Fft(bf.Field.whole((32, 32, 32)))
    plan, x, y = fft.commit(threads=1), noise((32, 32, 32)), noise((32, 32, 32))
    core, options = fft._convert(), bf._core.Options(1, False, False, False)
    work = {
        "commit": lambda: core.commit(options),
        "call": lambda: plan.forward(x, y),
        "run": lambda: plan.forward([x], [y]),
    }
    gate, seen = threading.Lock(), []
    gate.acquire()
    other = threading.Thread(target=lambda: seen.append(gate.acquire()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.release()
        for _ in range(5000):
            if not seen:
                work[step]()
        assert seen
    finally:
        sys.setswitchinterval(interval)
        other.join()
