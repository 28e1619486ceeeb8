"""Memory for a field."""

from __future__ import annotations

import copy
from typing import Any

from ._core import Error, Field, Memory, Type, address_of
from ._frameworks import NUMPY
from ._launch import stream_handle
from ._memory import local_memory
from ._slots import by_brick, plane_sizes, planes_of, slots_of, storage_of
from ._types import as_type


class Array:
    """Zeroed memory for this process's bricks of a field, each on its brick's device. Making one is collective.

    An array with one buffer has DLPack itself, so `numpy.from_dlpack(array)` is a view of it.
    """

    # The library's own `Array`, unless this one is local, and what that was made for.
    _memory: Memory | None = None
    _made_for: tuple[Type, list[int], object]

    def __init__(self, field: Field, type: object) -> None:
        field.team.agree(lambda: as_type(type, "Array"))
        element = as_type(type, "Array")
        self._memory = memory = Memory(field, element)
        self._blocks = [(memory, brick) for brick in range(len(field.bricks))]
        self._describe(field, element)
        self._made_for = element, plane_sizes(self._slots, self._planes), self._storage

    @classmethod
    def _local(cls, field: Field, type: Type) -> Array:
        """The same, but not collective."""
        array = cls.__new__(cls)
        array._blocks = [(local_memory(brick.buffer_size * type.itemsize, brick.device), 0) for brick in field.bricks]
        array._describe(field, type)
        return array

    def _describe(self, field: Field, type: Type) -> None:
        self._field = field
        self._type = type
        self._planes = planes_of(field, type)
        self._slots = slots_of(field, type, "Array:")
        self._storage = storage_of(field, type)
        self._buffers = []
        for i, slot in enumerate(self._slots):
            brick, plane = divmod(i, self._planes)
            if slot.is_empty:  # Its ghosts, if any, need some memory to lie in.
                self._buffers.append(local_memory(slot.nbytes, slot.device).view(0, slot, 0))
            else:
                memory, number = self._blocks[brick]
                self._buffers.append(memory.view(number, slot, plane * slot.nbytes))

    @property
    def field(self) -> Field:
        return self._field

    @property
    def type(self) -> Type:
        return self._type

    @property
    def buffers(self) -> list[Any]:
        """An object with DLPack for each local brick, ghosts included, or two if the array is planar."""
        return list(self._buffers)

    def view(self, field: Field, type: object) -> Array:
        """The same memory as another field's, as the other side of an in-place plan needs. Each brick has to fit."""
        if len(field.bricks) != len(self._blocks):
            raise Error(f"Array: the field has {len(field.bricks)} bricks, but the Array has {len(self._blocks)}.")
        other = copy.copy(self)
        other._describe(field, as_type(type, "Array"))
        return other

    def read(self, brick: int = 0, *, stream: object = 0) -> Any:
        """A NumPy copy of a brick with its ghosts, or a pair if planar, taken after the work queued on `stream`."""
        host_copy, views = self._stage(brick)
        memory, number = self._blocks[brick]
        memory.read(number, address_of(host_copy), stream_handle(stream))
        return by_brick(views, self._planes)[0]

    def write(self, values: Any, brick: int = 0, *, stream: object = 0) -> None:
        """Sets a brick with its ghosts as NumPy assigns, or from a pair if planar, after the work on `stream`."""
        host_copy, views = self._stage(brick)
        memory, number = self._blocks[brick]
        is_covered = all(view.flags.forc for view in views) and sum(view.nbytes for view in views) == host_copy.nbytes
        if not is_covered:  # What lies between or after the elements may be another view's.
            memory.read(number, address_of(host_copy), stream_handle(stream))
        for view, part in zip(views, values if self._planes == 2 else [values], strict=True):
            view[...] = part
        memory.write(number, address_of(host_copy), stream_handle(stream))

    def _stage(self, brick: int) -> tuple[Any, list[Any]]:
        """Host memory for a brick's whole buffer, and a view for each of its planes."""
        if not 0 <= brick < len(self._blocks):
            raise Error(f"Array: there is no brick {brick}; this process has {len(self._blocks)}.")
        slot = self._slots[brick * self._planes]
        memory, number = self._blocks[brick]
        host_copy = NUMPY.allocate(max(memory.nbytes(number), self._planes * slot.nbytes), slot.device, True)
        return host_copy, [NUMPY.view(host_copy[plane * slot.nbytes :], slot) for plane in range(self._planes)]

    def _only_buffer(self) -> Any:
        if len(self._buffers) != 1:
            raise BufferError(f"Array: it has {len(self._buffers)} buffers on this process; take one from `buffers`.")
        return self._buffers[0]

    def __dlpack__(self, **options: Any) -> Any:
        return self._only_buffer().__dlpack__(**options)

    def __dlpack_device__(self) -> tuple[int, int]:
        kind, index = self._only_buffer().__dlpack_device__()
        return kind, index

    def __repr__(self) -> str:
        return f"<Array of {self._type.name} on {self._field!r}>"
