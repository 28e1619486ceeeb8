"""Samples and comparisons for all tests."""

import brickfield as bf
import numpy as np


def noise(shape, dtype=np.complex128, seed=0):
    generator = np.random.default_rng(seed)
    values = generator.standard_normal(shape)
    if np.dtype(dtype).kind == "c":
        values = values + 1j * generator.standard_normal(shape)
    return np.asarray(values).astype(dtype)


def norm(values):
    return np.sqrt(np.sum(np.abs(values).astype(float) ** 2))


def assert_close(actual, expected, epsilon=None):
    """Holds the relative L2 error to a few roundings of the result's precision."""
    actual, expected = np.asarray(actual), np.asarray(expected)
    assert actual.shape == expected.shape, (actual.shape, expected.shape)
    error = norm(actual - expected)
    bound = 10 * (epsilon or np.finfo(actual.dtype).eps) * norm(expected)
    assert error <= bound, (error, bound)


def brick_for(array, lower=None, **options):
    """A brick that lies as a NumPy array does."""
    lower = np.zeros(array.ndim, int) if lower is None else lower
    return bf.Brick(lower, np.add(lower, array.shape), [step // array.itemsize for step in array.strides], **options)
