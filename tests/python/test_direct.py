"""Transforms between the library's arrays. With `arrays_only`, only they can succeed. Every rank runs these tests."""

import brickfield as bf
import numpy as np
import pytest
from ranks import DEVICE, LAST, RANK, SIZE, TEAM
from support import assert_close, noise

SHAPE = (6, 9, 10)
FIELD = bf.Field.slabs(SHAPE, TEAM, device=DEVICE)


def filled(field, whole):
    array = bf.Array(field, whole.dtype)
    array.write(whole[field.bricks[0].slices])
    return array


def assert_holds(array, whole):
    assert_close(array.read(), whole[array.field.bricks[0].slices])


@pytest.mark.parametrize("check", [True, False])
@pytest.mark.parametrize("dtype", [float, complex])
def test_round_trip(dtype, check):
    x = noise(SHAPE, dtype)
    plan = bf.Fft(FIELD, dtype).commit(arrays_only=True)
    spectrum = plan.forward(filled(FIELD, x), check=check)
    assert_holds(spectrum, (np.fft.rfftn if dtype is float else np.fft.fftn)(x))
    result = bf.Array(FIELD, dtype)
    assert plan.backward([spectrum], result, check=check) is result
    assert_holds(result, x * x.size)


def test_several_arrays_in_place():
    values = [noise(SHAPE, seed=seed) for seed in range(3)]
    plan = bf.Fft(FIELD, complex, FIELD, in_place=True, arrays=3).commit(arrays_only=True)
    arrays = [filled(FIELD, x) for x in values]
    plan.forward(arrays)
    for array, x in zip(arrays, values, strict=True):
        assert_holds(array, np.fft.fftn(x))


def test_a_result_serves_a_plan_that_takes_only_arrays():
    x = noise(SHAPE)
    spectrum = bf.Fft(FIELD, complex, FIELD).commit().forward(filled(FIELD, x))
    assert_holds(bf.Fft(FIELD, complex, FIELD).commit(arrays_only=True).backward(spectrum), x * x.size)


def test_a_view_as_another_field_is_passed_as_its_buffers():
    x = noise(SHAPE)
    view = bf.Array(bf.Field.slabs(SHAPE, TEAM, ghosts=(1, 1, 1), device=DEVICE), complex).view(FIELD, complex)
    view.write(x[FIELD.bricks[0].slices])
    assert_holds(bf.Fft(FIELD).commit().forward(view), np.fft.fftn(x))
    with pytest.raises(bf.Error, match="arrays_only, so the input has to be an Array made for its field"):
        bf.Fft(FIELD).commit(arrays_only=True).forward(view)


def test_one_ordinary_array_raises_on_every_rank():
    field = bf.Field.slabs(SHAPE, TEAM)
    plan, array = bf.Fft(field).commit(arrays_only=True), bf.Array(field, complex)
    with pytest.raises(bf.Error, match=f"^Plan.forward{f' on rank {LAST}' * (SIZE > 1)}: .* arrays_only, so the input"):
        plan.forward(array.read() if RANK == LAST else array, bf.Array(plan.output, complex))
