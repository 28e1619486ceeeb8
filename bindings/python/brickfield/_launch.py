"""Shares the arrays of one call, and keeps the call in order with each library's stream."""

from collections.abc import Iterable
from typing import Any

from ._core import Buffer, Device, Error, Slot, take_memory, take_view
from ._frameworks import Framework, framework_of


def stream_handle(stream: Any) -> int:
    """The `cudaStream_t` of an integer, or of a stream of PyTorch, CuPy or `cuda.core`."""
    if isinstance(stream, int) and stream >= 0:
        return stream
    for name in ("cuda_stream", "ptr", "handle"):
        if hasattr(stream, name):
            return int(getattr(stream, name))
    raise Error(f"{stream!r} is not a CUDA stream. Give one of PyTorch or CuPy, or its handle as an integer.")


def current_stream(arrays: Iterable[Any], device: Device) -> int:
    """That of the first array on this GPU whose library has one, or else the default stream."""
    for array in arrays:
        framework = framework_of(array)
        if framework.has_streams and framework.device(array) == device:
            return framework.current_stream(device) or 0
    return 0


class Launch:
    """`stream` serves the GPU `lead`. Any others use their default streams."""

    def __init__(self, lead: Device | None, stream: int) -> None:
        self.stream = stream
        self._lead = lead
        self._followers: set[tuple[Framework, Device, int]] = set()

    def take(self, array: Any, slot: Slot, writes: bool) -> Buffer:
        return slot.take(self._share(array, slot.name, slot.device, writes), writes)

    def take_memory(self, array: Any, name: str, device: Device, writes: bool) -> Buffer:
        return take_memory(self._share(array, name, device, writes), name, device, writes)

    def take_view(self, array: Any, name: str, device: Device, writes: bool) -> Buffer:
        return take_view(self._share(array, name, device, writes), name, device, writes)

    def finish(self) -> None:
        """Call it once the work is queued, while the buffers still live."""
        for framework, device, stream in self._followers:
            framework.follow(device, stream)

    def _share(self, array: Any, name: str, device: Device, writes: bool) -> object:
        framework = framework_of(array)
        if writes and not framework.is_mutable:
            raise Error(f"{name} is immutable, but would be written. Let an out-of-place call make the output.")
        try:
            stream = None
            if device.is_gpu and framework.device(array) == device:
                stream = self.stream if device == self._lead else 0
                if stream != framework.current_stream(device):
                    self._followers.add((framework, device, stream))
            return framework.share(array, stream)
        except Exception as error:
            raise Error(f"{name} cannot be shared: {error}") from error
