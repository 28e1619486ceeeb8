"""One operation on symmetric memory: when it takes place, and the local array that it moves."""

from typing import Any

import numpy as np

from ._core import Buffer, Error, Move, When, host
from ._frameworks import framework_of
from ._launch import Launch, current_stream, stream_handle
from ._memory import wait
from ._region import Region
from ._symmetric import Parts
from ._types import TYPES_BY_NAME


class Access:
    def __init__(self, parts: Parts, stream: object, nonblocking: bool = False) -> None:
        self._parts = parts
        self._device = parts.core.device
        self._nonblocking = nonblocking
        self._launch: Launch | None = None
        self.stream = None if stream is None else stream_handle(stream)
        if self.stream is not None and nonblocking:
            raise Error("give stream or nonblocking, not both.")
        if self.stream is not None and not self._device.is_gpu:
            raise Error(f"the memory is on {self._device!r}, and only that of a GPU has operations on a stream.")
        self.when = When(nonblocking, self.stream)

    def take(self, array: Any, name: str, writes: bool, shape: tuple[int, ...] | None) -> Buffer:
        """Checks the local array. Numbers and lists are converted and, if `shape` is given, broadcast to it."""
        dtype = self._parts.dtype
        if not writes and not hasattr(array, "__dlpack__"):
            try:
                if array is None:
                    raise TypeError("it is None")
                array = np.asarray(array, dtype)
                array = array if shape is None else np.broadcast_to(array, shape).copy()
            except (TypeError, ValueError, OverflowError) as error:
                raise Error(f"{name} cannot be made an array of {dtype.name} that fits the place: {error}") from None
        self._is_on_gpu = self._device.is_gpu and framework_of(array).device(array).is_gpu
        stream = current_stream([array], self._device) if self.stream is None else self.stream
        self._launch = Launch(self._device, stream)
        self._buffer = buffer = self._launch.take_view(array, name, self._device if self._is_on_gpu else host, writes)
        if buffer.type_name not in _names_of(dtype):
            raise Error(f"{name} has type {buffer.type_name}, but the memory has {_names_of(dtype)[0]}.")
        if shape is not None and buffer.shape != shape:
            raise Error(f"{name} has shape {buffer.shape}, but the place has {shape}.")
        if self._is_on_gpu and self.stream is None:
            wait(self._device, stream)
        return buffer

    def move(self, region: Region, skipped: int = 0) -> Move:
        """Between a region and the local array, without so many of the array's first rows."""
        buffer, itemsize = self._buffer, self._parts.dtype.itemsize
        address = buffer.address + (skipped and skipped * buffer.strides[0])
        strides = [stride * itemsize for stride in region.strides]
        return Move(region.shape, itemsize, region.offset * itemsize, strides, address, buffer.strides)

    def finish(self) -> None:
        """Call it once the operation has begun. Afterwards the local array may be dropped."""
        if self._launch is None:
            return
        if self._nonblocking:
            for used in self._buffer, self._parts.core:
                self._parts.core.hold_until_quiet(used)
        elif self.stream is not None and self._is_on_gpu:
            self._launch.finish()
        elif self.stream is not None:
            wait(self._device, self.stream)


def _names_of(dtype: np.dtype[Any]) -> list[str]:
    """What a `Buffer` of that type may be called. NumPy's bfloat16 is shared as its bits."""
    name = dtype.name
    return [TYPES_BY_NAME[name].name if name in TYPES_BY_NAME else name] + ["uint16"] * (name == "bfloat16")
