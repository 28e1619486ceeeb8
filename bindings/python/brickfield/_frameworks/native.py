"""The libraries whose arrays `brickfield.fft` can also convert, pad and scale."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from .._core import Slot, Type
from .base import Framework

Region = tuple[slice | int, ...]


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

    def maker(self, slot: Slot, zeroed: bool) -> Callable[[], Any]:
        """Makes arrays for a slot that is packed, with its axes in any order."""
        return lambda: self.view(self.allocate(slot.nbytes, slot.device, zeroed), slot)

    def copier(self, slot: Slot, region: Region | None) -> Callable[[Any], Any]:
        """Copies arrays into such a slot, or into a region of it with zeros elsewhere."""
        make, where = self.maker(slot, region is not None), region or ...

        def copy(array: Any) -> Any:
            packed = make()
            packed[where] = array
            return packed

        return copy

    def scale(self, array: Any, region: Region, factor: float) -> Any:
        array[region] *= factor
        return array

    def conjugate(self, array: Any) -> Any:
        part = array.imag
        part *= -1
        return array

    def default_precision(self) -> Type:
        """That in which integers are transformed."""
        return Type.f64
