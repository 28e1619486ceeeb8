"""CuPy."""

import importlib
from typing import Any

from .._core import Device, Slot, Type, gpu
from .native import Native
from .numpy import byte_strides, dtype_of

cupy: Any = importlib.import_module("cupy")


class CuPy(Native):
    has_streams = True

    def device(self, array: Any) -> Device:
        return gpu(array.device.id)

    def holds(self, device: Device) -> bool:
        return device.is_gpu

    def current_stream(self, device: Device) -> int:
        with cupy.cuda.Device(device.index):
            return int(cupy.cuda.get_current_stream().ptr)

    def share(self, array: Any, stream: int | None) -> object:
        with cupy.cuda.Device(array.device.id):
            return super().share(array, stream)

    def follow(self, device: Device, stream: int) -> None:
        with cupy.cuda.Device(device.index):
            event = cupy.cuda.Event(disable_timing=True)
            cupy.cuda.runtime.eventRecord(event.ptr, stream)
            cupy.cuda.get_current_stream().wait_event(event)

    def allocate(self, nbytes: int, device: Device, zeroed: bool) -> Any:
        with cupy.cuda.Device(device.index):
            return (cupy.zeros if zeroed else cupy.empty)(max(nbytes, 1), cupy.uint8)

    def view(self, memory: Any, slot: Slot) -> Any:
        with cupy.cuda.Device(slot.device.index):
            if min(slot.strides, default=0) >= 0:
                return cupy.ndarray(slot.shape, dtype_of(slot.type), memory.data + slot.start, byte_strides(slot))
            # The constructor is only sure to take strides that lead upward.
            steps = byte_strides(slot)
            lowest = slot.start + sum(min((n - 1) * step, 0) for n, step in zip(slot.shape, steps, strict=True))
            rising = cupy.ndarray(slot.shape, dtype_of(slot.type), memory.data + lowest, tuple(map(abs, steps)))
            return rising[tuple(slice(None, None, -1 if step < 0 else 1) for step in steps)]

    def publish(self, view: Any, like: Any) -> Any:
        return view

    def dtype(self, type: Type) -> Any:
        return dtype_of(type)

    def strides(self, array: Any) -> tuple[int, ...]:
        return tuple(array.strides)


CUPY = CuPy()
