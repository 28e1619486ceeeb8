"""A bad buffer raises an error that names it, and nothing is written."""

import sys

import brickfield as bf
import numpy as np
import pytest
from support import assert_close, noise

SHAPE = (4, 6)
PLAN = bf.Fft(bf.Field.whole(SHAPE)).commit()


def read_only(array):
    array.flags.writeable = False
    return array


BAD = {
    "has type c64, but the plan takes c128": lambda: np.zeros(SHAPE, np.complex64),
    "has type int64, but": lambda: np.zeros(SHAPE, np.int64),
    r"has shape \(4, 5\), but its brick, with any ghosts, has \(4, 6\)": lambda: np.zeros((4, 5), complex),
    r"has shape \(24,\)": lambda: np.zeros(24, complex),
    r"has strides \(1, 4\), in elements, but its brick has \(6, 1\)": lambda: np.zeros(SHAPE, complex, order="F"),
    r"has strides \(-6, 1\)": lambda: np.zeros(SHAPE, complex)[::-1],
    ", of class ndarray, cannot be shared.*native byte order": lambda: np.zeros(SHAPE, ">c16"),
    ", of class ndarray, cannot be shared.*whole elements": lambda: np.zeros(SHAPE, "c16,f8")["f0"],
    ", of class float, cannot be shared": lambda: 1.5,
}


@pytest.mark.parametrize("wrap", [lambda array: array, lambda array: [array]], ids=["bare", "listed"])
@pytest.mark.parametrize("message", BAD)
def test_each_side_is_checked(message, wrap):
    good, bad = np.ones(SHAPE, complex), BAD[message]()
    with pytest.raises(bf.Error, match=f"^Plan.forward: input buffer 0 ?{message}"):
        PLAN.forward(wrap(bad), wrap(good))
    with pytest.raises(bf.Error, match=f"^Plan.backward: input buffer 0 ?{message}"):
        PLAN.backward(wrap(good), wrap(bad))
    assert (good == 1).all()
    assert not np.any(bad) or bad == 1.5


def test_what_is_written_has_to_be_writable():
    x = noise(SHAPE)
    with pytest.raises(bf.Error, match="output buffer 0 is read-only"):
        PLAN.forward(x, read_only(x.copy()))
    with pytest.raises(bf.Error, match="input buffer 0 is read-only"):
        bf.Fft(PLAN.input, in_place=True).commit().forward(read_only(x.copy()), x)


def test_counts_and_names():
    plan = bf.Fft(bf.Field.whole(SHAPE, planar=True), arrays=2).commit()
    good = np.zeros(SHAPE)
    with pytest.raises(bf.Error, match="the input has 2 buffers, but its field has 1 bricks here, which are planar"):
        plan.forward([good, good])
    with pytest.raises(bf.Error, match="input buffer 1 of array 1 is None"):
        plan.forward([(good, good), (good, None)])


def test_overlap():
    x = noise(SHAPE)
    with pytest.raises(bf.Error, match="overlap"):
        PLAN.forward(x, x)
    assert np.array_equal(x, noise(SHAPE))


class Producer:
    """Has only DLPack, from before its version 1."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, stream=None):
        return self.array.__dlpack__()

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


def test_any_producer_is_shared_and_released():
    x, y = noise(SHAPE), np.zeros(SHAPE, complex)
    counts = sys.getrefcount(x), sys.getrefcount(y)
    PLAN.forward(Producer(x), Producer(y))
    assert (sys.getrefcount(x), sys.getrefcount(y)) == counts
    assert_close(y, np.fft.fftn(x))
    assert_close(np.from_dlpack(PLAN.forward(Producer(x))), np.fft.fftn(x))
    with pytest.raises(bf.Error, match="input buffer 0 cannot be shared: .*byte order"):
        PLAN.forward(Producer(x.astype(">c16")))


def test_the_device_is_checked():
    slot = bf._core.Slot("x", bf.Field.whole(SHAPE, device=bf.gpu(1)).bricks[0], bf.c128)
    with pytest.raises(bf.Error, match="x is on host, but has to be on gpu 1"):
        slot.take(noise(SHAPE), False)


def test_a_stream_is_checked():
    with pytest.raises(bf.Error, match="'fast' is not a CUDA stream"):
        PLAN.forward([noise(SHAPE)], stream="fast")
