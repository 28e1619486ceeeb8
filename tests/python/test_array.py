"""The library's own arrays."""

import gc

import brickfield as bf
import numpy as np
import pytest
from support import assert_close, noise

SHAPE = (4, 6)


def test_a_view_shares_the_memory_and_keeps_it_alive():
    field = bf.Field(SHAPE, [bf.Brick((0, 0), SHAPE, (1, -5), ghosts_lower=(1, 0))])
    array = bf.Array(field, np.float32)
    view = np.from_dlpack(array)
    assert (view.shape, view.strides, view.dtype, view.any()) == ((5, 6), (4, -20), np.float32, False)
    view[...] = values = noise((5, 6), np.float32)
    assert np.array_equal(array.read(), values)
    del array
    gc.collect()
    assert np.array_equal(view, values)


def test_plans_take_and_return_arrays():
    x = noise(SHAPE)
    bricks = [bf.Brick((0, 0), (1, 6)), bf.Brick((1, 0), (1, 6), ghosts_upper=(1, 1)), bf.Brick((1, 0), SHAPE)]
    field = bf.Field(SHAPE, bricks, planar=True)
    array = bf.Array(field, complex)
    for i in 0, 2:
        array.write((x.real[bricks[i].slices], x.imag[bricks[i].slices]), i)
    assert [np.from_dlpack(buffer).shape for buffer in array.buffers[::2]] == [(1, 6), (1, 7), (3, 6)]
    spectrum = bf.Fft(field, complex, bf.Field.whole(SHAPE)).commit().forward(array)
    assert isinstance(spectrum, bf.Array)
    assert_close(spectrum.read(), np.fft.fftn(x))
    with pytest.raises(BufferError, match="it has 6 buffers"):
        np.from_dlpack(array)
    with pytest.raises(bf.Error, match="there is no brick 3"):
        array.read(3)


def test_in_place_one_array_stands_for_both_sides_if_it_has_room():
    x = noise(SHAPE, float)
    plan = bf.Fft(bf.Field(SHAPE, [bf.Brick((0, 0), SHAPE, (8, 1))]), float, in_place=True).commit()
    with pytest.raises(bf.Error, match="needs 256 bytes, but the Array has 240"):
        plan.forward(bf.Array(plan.input, float))
    spectrum = bf.Array(plan.output, complex)
    spectrum.view(plan.input, float).write(x)
    plan.forward(spectrum, spectrum)
    assert_close(spectrum.read(), np.fft.rfftn(x))
    assert_close(plan.backward(spectrum).read(), 24 * x)


def test_an_array_of_another_field_is_refused():
    plan = bf.Fft(bf.Field.whole(SHAPE)).commit()
    with pytest.raises(bf.Error, match=r"output buffer 0 has shape \(4, 5\)"):
        plan.forward(noise(SHAPE), bf.Array(bf.Field.whole((4, 5)), complex))


@pytest.mark.parametrize("shape, strides, region", [((4, 3), (6, 2), np.s_[:, ::2]), ((2, 6), (6, 1), np.s_[:2])])
def test_writing_through_a_view_leaves_the_rest(shape, strides, region):
    array, expected = bf.Array(bf.Field.whole(SHAPE), float), noise(SHAPE, float)
    array.write(expected)
    array.view(bf.Field(shape, [bf.Brick((0, 0), shape, strides)]), float).write(5)
    expected[region] = 5
    assert np.array_equal(array.read(), expected)
