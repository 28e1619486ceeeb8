"""`brickfield.fft` against `scipy.fft`."""

import inspect
import pickle
import tracemalloc

import brickfield as bf
import numpy as np
import pytest
import scipy.fft
import scipy.signal
from support import assert_close, noise

NAMES = [name for name in bf.fft.__all__ if hasattr(scipy.fft, name)]


def test_all_transforms_are_there_with_their_signatures():
    assert len(NAMES) == 26
    for name in NAMES:
        ours, theirs = (inspect.signature(getattr(module, name)).parameters.values() for module in (bf.fft, scipy.fft))
        assert [(p.name, p.default) for p in ours] == [(p.name, p.default) for p in theirs]
        assert pickle.loads(pickle.dumps(getattr(bf.fft, name))).__name__ == name


def unaligned(x):
    copy = np.ndarray(x.shape, x.dtype, bytearray(x.nbytes + 1), 1)
    copy[...] = x
    return copy


def in_records(x):
    records = np.zeros(x.shape, [("x", x.dtype), ("pad", "u1")])
    records["x"] = x
    return records["x"]


FORMS = [
    lambda x: x,
    lambda x: x.tolist(),
    lambda x: x.astype(x.dtype.newbyteorder()),
    lambda x: x[::-1, :, ::-1],
    lambda x: np.repeat(x, 2, 1)[:, ::2],
    lambda x: np.broadcast_to(x[:, :1], x.shape),
    lambda x: np.lib.stride_tricks.as_strided(x, strides=[x.itemsize] * 3, writeable=False),
    lambda x: np.frombuffer(x.tobytes(), x.dtype).reshape(x.shape),
    np.asfortranarray,
    np.ma.masked_array,
    unaligned,
    in_records,
]


def draw_call(name, generator):
    def pick(*choices):
        return choices[generator.integers(len(choices))]

    dtypes = [np.float16, np.float32, np.float64, np.int16, bool]
    dtypes += [] if name.startswith(("rfft", "ihfft")) else [np.complex64, np.complex128] * 2
    x = noise(generator.integers(2, 9, 3), pick(*dtypes), generator.integers(100))
    options = {"norm": pick(None, "backward", "ortho", "forward"), "workers": pick(None, 2, -1)}
    if name.endswith(("2", "n")):
        axes = [int(axis - pick(0, 3)) for axis in generator.permutation(3)[: generator.integers(1, 4)]]
        options |= {
            "axes": pick(axes, tuple(axes), np.array(axes)),
            "s": pick(None, [pick(-1, 2, 5, 12) for _ in axes]),
        }
    else:
        options |= {"axis": pick(0, 1, -1), "n": pick(None, 2, 5, 12)}
    if "fft" not in name:
        options["type"] = pick(1, 2, 3, 4)
        if x.dtype.kind != "c":  # SciPy ignores it for complex data.
            options["orthogonalize"] = pick(None, True, False)
    return pick(*FORMS)(x), options, pick(False, False, True)


@pytest.mark.parametrize("name", NAMES)
def test_random_calls(name):
    generator = np.random.default_rng(NAMES.index(name))
    for _ in range(60):
        x, options, overwrites = draw_call(name, generator)
        before = np.array(x)
        expected = getattr(scipy.fft, name)(before.astype(before.dtype.name), **options)
        actual = getattr(bf.fft, name)(x, **options, overwrite_x=overwrites)
        assert (type(actual), actual.dtype) == (np.ndarray, expected.dtype)
        assert actual.flags.c_contiguous or (np.isfortran(np.asarray(x)) and actual.flags.f_contiguous)
        assert_close(actual, expected)
        if not overwrites or isinstance(x, list) or not x.flags.writeable:
            assert np.array_equal(x, before)
            assert not np.shares_memory(actual, x)


@pytest.mark.parametrize("name", NAMES)
def test_an_empty_batch(name):
    x = np.zeros((0, 4, 6), np.float32)
    options = {"axes": (1, 2)} if name.endswith("n") else {}
    actual, expected = (getattr(module, name)(x, **options) for module in (bf.fft, scipy.fft))
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)


@pytest.mark.parametrize(
    "name, x, options",
    [
        ("fftn", 3.0, {}),
        ("dctn", [1, 2], {"axes": ()}),
        ("irfftn", [[1], [2]], {}),
        ("irfft", [1, 2], {"n": 1}),
        ("fftn", [[1, 2]], {"s": 3}),
        ("fft", np.array([1, 2], object), {"n": np.int8(3)}),
    ],
)
def test_edge_cases(name, x, options):
    actual, expected = (getattr(module, name)(x, **options) for module in (bf.fft, scipy.fft))
    assert actual.dtype == expected.dtype
    assert_close(actual, expected, 1e-16)


@pytest.mark.parametrize(
    "name, x, options",
    [
        ("fft", [], {}),
        ("fft", 1, {}),
        ("fft", ["a"], {}),
        ("fft", [1], {"n": -1}),
        ("fft", [1], {"n": 2.5}),
        ("fft", [1], {"axis": 1}),
        ("fft", [1], {"norm": "both"}),
        ("fft", [1], {"workers": 0}),
        ("fft", [1], {"workers": -100000}),
        ("fft", [1], {"plan": 1}),
        ("rfft", [1j], {}),
        ("irfft", [1], {}),
        ("rfftn", [1], {"axes": ()}),
        ("fft2", [1], {}),
        ("fftn", [[1]], {"axes": (0, -2)}),
        ("fftn", [[1]], {"s": (1, 1, 1)}),
        ("fftn", [[1]], {"s": (1,), "axes": (0, 1)}),
        ("fftn", [[1]], {"s": (1.5, 1)}),
        ("fftn", [[1]], {"s": (0, 1)}),
        ("dct", [1], {"type": 5}),
        ("dct", [1], {"type": 1}),
    ],
)
def test_errors_are_those_of_scipy(name, x, options):
    with pytest.raises(Exception) as expected:
        getattr(scipy.fft, name)(x, **options)
    with pytest.raises(expected.type):
        getattr(bf.fft, name)(x, **options)


@pytest.mark.parametrize("name", ["fftn", "ifftn", "irfftn", "dctn"])
def test_a_strided_input_is_not_copied(name):
    x = noise((64, 128, 40))[::-1, ::2, :33].transpose(1, 0, 2)
    tracemalloc.start()
    y = getattr(bf.fft, name)(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.1 * y.nbytes
    assert_close(y, getattr(scipy.fft, name)(x))


@pytest.mark.parametrize("name", ["fft", "fftn", "rfftn", "irfftn", "ihfft2", "dctn"])
@pytest.mark.parametrize("shape", [(3, 4, 5), (20, 30, 40)])
@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
def test_a_result_has_the_memory_order_of_its_input(name, shape, order):
    x = noise(shape, complex if name in ("fft", "fftn", "irfftn") else float)[::-1].transpose(order)
    y = getattr(bf.fft, name)(x)
    assert y.transpose(np.argsort(order)).flags.c_contiguous
    assert_close(y, getattr(scipy.fft, name)(x))


def test_overwriting_reuses_the_input():
    x = noise((8, 6))
    assert bf.fft.fftn(x, overwrite_x=True) is x
    assert_close(x, scipy.fft.fftn(noise((8, 6))))


def test_as_a_back_end():
    a, b = noise((20, 30), float), noise((5, 5), float)
    bf.fft.cache_clear()
    with scipy.fft.set_backend(bf.fft, only=True):
        assert_close(scipy.signal.fftconvolve(a, b), scipy.signal.convolve(a, b, method="direct"))
    assert bf.fft.cache_info().misses == 3


@pytest.mark.parametrize("dtype", [np.longdouble, np.clongdouble])
def test_long_double_is_left_to_scipy(dtype):
    x = noise(7, dtype)
    expected = scipy.fft.fft(x)
    with scipy.fft.set_backend(bf.fft):
        assert np.array_equal(scipy.fft.fft(x), expected)
    with pytest.raises(NotImplementedError, match="no long double"):
        bf.fft.fft(x)


def test_an_input_that_only_has_dlpack():
    array, values = bf.Array(bf.Field.whole((4, 6)), complex), noise((4, 6))
    array.write(values)
    assert_close(bf.fft.fftn(array), np.fft.fftn(values))
    assert_close(bf.fft.fft(array.buffers[0]), np.fft.fft(values))


def test_the_back_end_declines_too_many_axes():
    x = noise((1,) * 39 + (4,))
    assert_close(bf.fft.fft(x).ravel(), np.fft.fft(x.ravel()))
    assert bf.fft.__ua_function__(scipy.fft.fft, (x[None],), {}) is NotImplemented


@pytest.mark.parametrize(
    "name, key, good, bad, error",
    [
        ("fft", "n", 4, 4.0, TypeError),
        ("fft", "axis", 0, 0.0, TypeError),
        ("fft", "workers", 1, 1.0, TypeError),
        ("dct", "type", 2, 2.0, TypeError),
        ("fft2", "s", (4, 4), (4, 4.0), ValueError),
        ("dctn", "axes", (0,), (0.0,), ValueError),
    ],
)
def test_a_cached_plan_does_not_excuse_a_float(name, key, good, bad, error):
    x = noise((4, 4))
    assert_close(getattr(bf.fft, name)(x, **{key: good}), getattr(scipy.fft, name)(x, **{key: good}))
    with pytest.raises(error):
        getattr(bf.fft, name)(x, **{key: bad})
