"""PyTorch and JAX on the host."""

import brickfield as bf
import numpy as np
import pytest
import scipy.fft
from support import assert_close, noise

SHAPE = (4, 6)
PLAN = bf.Fft(bf.Field.whole(SHAPE), np.complex64).commit()


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


@pytest.fixture
def jax():
    jax = pytest.importorskip("jax")
    with jax.default_device(jax.devices("cpu")[0]):
        yield jax


@pytest.fixture(params=["torch", "jax"])
def convert(request):
    library = request.getfixturevalue(request.param)
    return library.tensor if request.param == "torch" else library.numpy.array


def test_a_plan_returns_the_kind_that_it_was_given(convert):
    x = noise(SHAPE, np.complex64)
    y = PLAN.forward(convert(x))
    assert type(y) is type(convert(x))
    assert_close(y, np.fft.fftn(x))
    assert_close(PLAN.backward(y, np.empty_like(x)), 24 * x)


@pytest.mark.parametrize("name", ["fftn", "ifftn", "rfftn", "irfftn", "hfftn", "ihfftn", "dctn", "idstn"])
@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.complex64])
@pytest.mark.parametrize("options", [{}, {"s": (3, 8), "norm": "ortho"}, {"norm": "ortho", "overwrite_x": True}])
def test_fft_functions(convert, name, dtype, options):
    x = noise(SHAPE, np.float32 if name in ("rfftn", "ihfftn") and dtype == np.complex64 else dtype)
    given = convert(x)
    y = getattr(bf.fft, name)(given, **options)
    expected = getattr(scipy.fft, name)(x.copy(), **options)
    assert (type(y), np.asarray(y).dtype) == (type(given), expected.dtype)
    assert_close(y, expected)
    if "overwrite_x" not in options or not hasattr(given, "is_cuda"):
        assert np.array_equal(given, x)


def test_integers_and_empty_batches(convert):
    assert_close(bf.fft.fft(convert([1, 2, 4])), np.fft.fft([1, 2, 4]))
    assert tuple(bf.fft.rfft(convert(np.zeros((0, 4), np.float32))).shape) == (0, 3)


def test_jax_is_never_written(jax):
    x = jax.numpy.ones(SHAPE, np.complex64)
    with pytest.raises(bf.Error, match="output buffer 0 is immutable"):
        PLAN.forward(noise(SHAPE, np.complex64), x)
    with pytest.raises(bf.Error, match="input buffer 0 is immutable"):
        bf.Fft(PLAN.input, x.dtype, in_place=True).commit().forward(x)
    assert (x == 1).all()


def test_jax_in_other_precisions(jax):
    x = jax.numpy.array(noise(SHAPE, float), jax.numpy.bfloat16)
    y = bf.Fft(PLAN.input, x.dtype, kinds="dct2").commit().forward(x)
    assert y.dtype == x.dtype
    assert_close(np.asarray(y, float), scipy.fft.dctn(np.asarray(x, float)), 2**-10)
    with jax.enable_x64():
        assert_close(bf.fft.fft(jax.numpy.array([1, 2, 4])), np.fft.fft([1, 2, 4]), 2**-52)


def test_tensors_are_written_where_they_lie(torch):
    x = noise(SHAPE, np.complex64)
    y = torch.zeros((6, 4), dtype=torch.complex64)
    output = bf.Field(SHAPE, [bf.Brick((0, 0), SHAPE, y.T.stride())])
    plan = bf.Fft(PLAN.input, y.dtype, output).commit()
    plan.forward(torch.tensor(x), y.T)
    assert_close(y.T, np.fft.fftn(x))
    assert plan.forward(torch.tensor(x)).stride() == (1, 4)


@pytest.mark.filterwarnings("ignore:ComplexHalf")
def test_half_precision_tensors(torch):
    x = torch.tensor(noise(SHAPE, np.float16))
    plan = bf.Fft(PLAN.input, x.dtype).commit()
    y = plan.forward(x)
    assert y.dtype == torch.complex32
    assert_close(y.to(torch.complex64), np.fft.rfftn(x.double()), 2**-13)
    assert_close(plan.backward(y).double(), 24 * x.double(), 2**-13)


def test_lazy_tensors(torch):
    x = torch.tensor(noise(SHAPE, np.complex64))
    assert_close(bf.fft.fft(x.conj()), np.fft.fft(x.numpy().conj()))
    assert_close(bf.fft.rfft(x.conj().imag), np.fft.rfft(-x.numpy().imag))
    with pytest.raises(bf.Error, match="input buffer 0 cannot be shared: .*conjugate"):
        PLAN.forward(x.conj())
    for function in PLAN.forward, bf.fft.fft, lambda x: bf.fft.fft(x, 9):
        with pytest.raises(bf.Error, match="gradient"):
            function(x.clone().requires_grad_())


def test_the_back_end_returns_numpy_unless_the_array_api_is_on(jax, monkeypatch):
    values = noise(SHAPE, np.complex64)
    x = jax.numpy.asarray(values)
    monkeypatch.delenv("SCIPY_ARRAY_API", raising=False)
    with scipy.fft.set_backend(bf.fft, only=True):
        results = [scipy.fft.fft(x), scipy.fft.fft(x=x)]
        monkeypatch.setenv("SCIPY_ARRAY_API", "1")
        results.append(scipy.fft.fft(x))
    assert [type(y) for y in results] == [np.ndarray, np.ndarray, type(x)]
    for y in results:
        assert_close(y, np.fft.fft(values))
