"""The libraries whose arrays `brickfield.fft` can also convert, pad and scale."""

from abc import ABC, abstractmethod
from typing import Any

from .._core import Slot, Type
from .base import Framework

Region = tuple[slice, ...]


class Native(Framework, ABC):
    """The operations that change an array return it, or else a changed copy."""

    @abstractmethod
    def dtype(self, type: Type) -> Any: ...

    @abstractmethod
    def strides(self, array: Any) -> tuple[int, ...]:
        """In bytes."""

    def is_writable(self, array: Any) -> bool:
        return self.is_mutable

    def is_shareable(self, array: Any) -> bool:
        """Whether the memory holds the array's values, given that its type is one of ours."""
        return True

    def packed_copy(self, array: Any, slot: Slot, region: Region | None) -> Any:
        """An array for the slot that has these values, or has them in a region and zeros elsewhere."""
        copy = self.view(self.allocate(slot.nbytes, slot.device, region is not None), slot)
        copy[region or ...] = array
        return copy

    def scale(self, array: Any, region: Region, factor: float) -> Any:
        part = array[region]
        part *= factor
        return array

    def conjugate(self, array: Any) -> Any:
        part = array.imag
        part *= -1
        return array

    def default_precision(self) -> Type:
        """That in which integers are transformed."""
        return Type.f64
