"""JAX. Its arrays never change, so results are made in the library's memory and then handed over."""

import importlib
import math
from collections.abc import Callable
from typing import Any

from .._core import Slot, Type
from .._types import DTYPE_NAMES, as_type
from .native import Native, Region

jax: Any = importlib.import_module("jax")


class Jax(Native):
    is_mutable = False

    def dtype(self, type: Type) -> Any:
        return jax.numpy.dtype(DTYPE_NAMES[type])

    def strides(self, array: Any) -> tuple[int, ...]:
        return tuple(math.prod(array.shape[axis + 1 :]) * array.dtype.itemsize for axis in range(array.ndim))

    def copier(self, slot: Slot, region: Region | None) -> Callable[[Any], Any]:
        def copy(array: Any) -> Any:
            padding = [(0, n - kept) for n, kept in zip(slot.shape, array.shape, strict=True)]
            return jax.numpy.pad(array.astype(self.dtype(slot.type)), padding)

        return copy

    def scale(self, array: Any, region: Region, factor: float) -> Any:
        return array.at[region].multiply(factor)

    def conjugate(self, array: Any) -> Any:
        return array.conj()

    def default_precision(self) -> Type:
        return as_type(jax.dtypes.canonicalize_dtype(float), "fft")


JAX = Jax()
