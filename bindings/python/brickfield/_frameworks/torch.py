"""PyTorch."""

import importlib
from collections.abc import Callable
from typing import Any

from .._core import Device, Error, Slot, Type, gpu, host
from .._types import DTYPE_NAMES
from .native import Native, Region

torch: Any = importlib.import_module("torch")


class Torch(Native):
    has_streams = True

    def device(self, array: Any) -> Device:
        return gpu(array.device.index) if array.is_cuda else host

    def current_stream(self, device: Device) -> int:
        return int(torch.cuda.current_stream(device.index).cuda_stream)

    def share(self, array: Any, stream: int | None) -> object:
        if array.is_neg():  # DLPack would lose the sign.
            raise BufferError("its negative bit is set; call resolve_neg")
        if not array.is_cuda:
            return super().share(array, stream)
        with torch.cuda.device(array.device):
            return super().share(array, stream)

    def follow(self, device: Device, stream: int) -> None:
        with torch.cuda.device(device.index):
            is_default = stream in (0, 1)
            other = torch.cuda.default_stream() if is_default else torch.cuda.ExternalStream(stream)
            torch.cuda.current_stream().wait_stream(other)

    def allocate(self, nbytes: int, device: Device, zeroed: bool) -> Any:
        place = torch.device("cuda", device.index) if device.is_gpu else torch.device("cpu")
        # Every type has to divide the size.
        words = -(-nbytes // Type.c128.itemsize)
        return (torch.zeros if zeroed else torch.empty)(max(words, 1), dtype=torch.complex128, device=place)

    def view(self, memory: Any, slot: Slot) -> Any:
        if min(slot.strides, default=0) < 0:
            raise Error(f"{slot.name} has the strides {slot.strides}, but those of a tensor cannot be negative.")
        view = memory.view(self.dtype(slot.type)).as_strided(slot.shape, slot.strides, slot.start // slot.type.itemsize)
        return torch.view_as_complex(view) if slot.is_pairs and slot.type is Type.f16 else view

    def publish(self, view: Any, like: Any) -> Any:
        return view

    def dtype(self, type: Type) -> Any:
        return getattr(torch, DTYPE_NAMES[type])

    def strides(self, array: Any) -> tuple[int, ...]:
        return tuple(stride * array.element_size() for stride in array.stride())

    def is_shareable(self, array: Any) -> bool:
        return not (array.is_conj() or array.is_neg())

    def copier(self, slot: Slot, region: Region | None) -> Callable[[Any], Any]:
        copy = super().copier(slot, region)
        return lambda array: copy(_without_gradient(array))


def _without_gradient(array: Any) -> Any:
    if array.requires_grad:
        raise Error("The input requires a gradient, which brickfield does not compute. Call detach.")
    return array


TORCH = Torch()
