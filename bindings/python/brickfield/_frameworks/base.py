"""Any library with DLPack. Its streams are unknown, so calls on a GPU wait for their work."""

from typing import Any

from .._core import Device, Slot, gpu, host
from .._memory import local_memory, wait

_GPU_KINDS = (2, 13)  # DLPack's numbers for CUDA memory and managed memory.
_LEGACY_STREAM = 1  # DLPack's name for the null stream.
_NO_STREAM = -1


class Framework:
    is_mutable = True
    has_streams = False

    def device(self, array: Any) -> Device:
        kind, index = array.__dlpack_device__()
        return gpu(index) if kind in _GPU_KINDS else host

    def holds(self, device: Device) -> bool:
        """Whether its arrays can lie there."""
        return True

    def current_stream(self, device: Device) -> int | None:
        """The stream on which it now queues a GPU's work, if it has such a notion."""
        return None

    def share(self, array: Any, stream: int | None) -> object:
        """What the extension takes. On a GPU, `stream` is made to wait for the array's values."""
        options: dict[str, Any] = {}
        if stream is not None:
            is_current = stream == self.current_stream(self.device(array))
            options["stream"] = _NO_STREAM if is_current else stream or _LEGACY_STREAM
        try:
            return array.__dlpack__(max_version=(1, 0), **options)
        except TypeError:  # How the protocol tells a producer from before version 1.
            return array.__dlpack__(**options)

    def follow(self, device: Device, stream: int) -> None:
        """Puts its later work, and so the reuse of its memory, after what is now on a stream that is not its own."""
        wait(device, stream)

    def allocate(self, nbytes: int, device: Device, zeroed: bool) -> Any:
        """Memory for `view`."""
        return local_memory(nbytes, device)

    def view(self, memory: Any, slot: Slot) -> Any:
        """A writable array for a slot."""
        return memory.view(0, slot, 0)

    def empty(self, slot: Slot) -> Any:
        """A writable array for a slot, with zeros in any ghosts."""
        return self.view(self.allocate(slot.nbytes, slot.device, not slot.is_full), slot)

    def publish(self, view: Any, like: Any) -> Any:
        """Makes a filled view into an array of the kind of `like`."""
        return like.__array_namespace__().from_dlpack(view) if hasattr(like, "__array_namespace__") else view
