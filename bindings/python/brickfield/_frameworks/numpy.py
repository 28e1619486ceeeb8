"""NumPy."""

import functools
import importlib
from collections.abc import Callable
from typing import Any

import numpy as np

from .._core import Device, Slot, Type, address_of, host
from .._region import packed
from .._types import DTYPE_NAMES
from .native import Native

_ALIGNMENT = 64
_ALIGNED_FROM = 32 << 10  # Smaller arrays gain less from alignment than it costs.


@functools.cache
def dtype_of(type: Type) -> np.dtype[Any]:
    return np.dtype(importlib.import_module("ml_dtypes").bfloat16 if type is Type.bf16 else DTYPE_NAMES[type])


def byte_strides(slot: Slot) -> tuple[int, ...]:
    itemsize = slot.type.itemsize
    return tuple(stride * itemsize for stride in slot.strides)


def _aligned_empty(
    shape: tuple[int, ...], dtype: np.dtype[Any], nbytes: int, strides: tuple[int, ...] | None = None
) -> Any:
    """Starts on a cache line, so that whole lines can be stored past the caches."""
    memory = np.empty(nbytes + _ALIGNMENT, np.uint8)
    return np.ndarray(shape, dtype, memory, -address_of(memory) % _ALIGNMENT, strides)


class NumPy(Native):
    def device(self, array: Any) -> Device:
        return host

    def holds(self, device: Device) -> bool:
        return not device.is_gpu

    def share(self, array: Any, stream: int | None) -> object:
        is_bfloat = isinstance(array, np.ndarray) and array.dtype.kind == "V" and array.dtype.name == "bfloat16"
        return array.view(np.uint16) if is_bfloat else array

    def allocate(self, nbytes: int, device: Device, zeroed: bool) -> Any:
        memory = _aligned_empty((nbytes,), np.dtype(np.uint8), nbytes)
        if zeroed:
            memory.fill(0)
        return memory

    def view(self, memory: Any, slot: Slot) -> Any:
        return np.ndarray(slot.shape, dtype_of(slot.type), memory, slot.start, byte_strides(slot))

    def maker(self, slot: Slot, zeroed: bool) -> Callable[[], Any]:
        if slot.nbytes < _ALIGNED_FROM and slot.strides == packed(slot.shape).strides:
            return functools.partial(np.zeros if zeroed else np.empty, slot.shape, dtype_of(slot.type))
        if zeroed:
            return super().maker(slot, zeroed)
        return functools.partial(_aligned_empty, slot.shape, dtype_of(slot.type), slot.nbytes, byte_strides(slot))

    def conjugate(self, array: Any) -> Any:
        return np.conjugate(array, array)

    def publish(self, view: Any, like: Any) -> Any:
        return view

    def dtype(self, type: Type) -> Any:
        return dtype_of(type)

    def strides(self, array: Any) -> tuple[int, ...]:
        return tuple(array.strides)

    def is_writable(self, array: Any) -> bool:
        return bool(array.flags.writeable)


NUMPY = NumPy()
