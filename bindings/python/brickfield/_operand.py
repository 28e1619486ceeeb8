"""One side of a plan: checks the arrays given for it, and makes those that are not."""

from collections.abc import Sequence
from typing import Any

from ._array import Array
from ._core import Buffer, Device, Error, Field, Memory, Type
from ._frameworks import DLPACK, NUMPY, Framework, framework_of
from ._launch import Launch
from ._slots import by_brick, leaves, plane_sizes, planes_of, slots_of, storage_of


def maker_for(device: Device, models: Sequence[Any]) -> tuple[Framework, Any]:
    """The library that makes an array on a device, and the one of `models` that it is to resemble."""
    for model in models:
        if model is not None and (framework := framework_of(model)).holds(device):
            return framework, model
    return DLPACK if device.is_gpu else NUMPY, None


class Operand:
    def __init__(self, name: str, field: Field, type: Type, arrays: int) -> None:
        self.name = name
        self.field = field
        self.type = type
        self.arrays = arrays
        self.planes = planes_of(field, type)
        suffixes = [f" of array {array}" for array in range(arrays)] if arrays > 1 else [""]
        self.slots = [slot for suffix in suffixes for slot in slots_of(field, type, name, suffix)]
        self._storage = storage_of(field, type)
        self._plane_sizes = plane_sizes(self.slots[: len(self.slots) // arrays], self.planes)

    def flatten(self, given: object, in_place: bool) -> list[Any]:
        """One array for each slot. In place, an `Array` may stand for both sides."""
        arrays: list[Any] = []
        for leaf in leaves(given):
            if not isinstance(leaf, Array):
                arrays.append(leaf)
            elif in_place and leaf.type.real == self.type.real:
                arrays += leaf.view(self.field, self.type).buffers
            else:
                arrays += leaf.buffers
        if len(arrays) != len(self.slots):
            planar = ", which are planar and take two each" if self.planes > 1 else ""
            several = f", and the plan has {self.arrays} arrays" if self.arrays > 1 else ""
            raise Error(
                f"the {self.name} has {len(arrays)} buffers, but its field has {len(self.field.bricks)} bricks here"
                f"{planar}{several}."
            )
        return arrays

    def memories(self, given: object, in_place: bool) -> list[Memory] | None:
        """The library's own `Array` for each array, if it would take them all just as `flatten` does."""
        memories = []
        for leaf in leaves(given):
            if not isinstance(leaf, Array) or leaf._memory is None:
                return None
            type, sizes, storage = leaf._made_for
            if in_place and (type.real, leaf.type.real, sizes) != (self.type.real, self.type.real, self._plane_sizes):
                return None
            if not in_place and not storage == leaf._storage == self._storage:
                return None
            memories.append(leaf._memory)
        return memories if len(memories) == self.arrays else None

    def new_arrays(self, is_collective: bool) -> Any:
        make = Array if is_collective else Array._local
        return self.by_array([make(self.field, self.type) for _ in range(self.arrays)])

    def take(self, arrays: Sequence[Any], launch: Launch, writes: bool) -> list[Buffer]:
        return [launch.take(array, slot, writes) for array, slot in zip(arrays, self.slots, strict=True)]

    def group(self, arrays: Sequence[Any], is_listed: bool) -> Any:
        """Arranges one array for each slot as `[array][brick]`, without the levels that are not needed."""
        bricks = by_brick(arrays, self.planes)
        count = len(bricks) // self.arrays
        groups = [bricks[i * count : (i + 1) * count] for i in range(self.arrays)]
        return self.by_array([group[0] if count == 1 and not is_listed else group for group in groups])

    def by_array(self, groups: list[Any]) -> Any:
        return groups if self.arrays > 1 else groups[0]

    def first_array(self, given: Any) -> Any:
        """The part of an argument that stands for the first array."""
        return given[0] if self.arrays > 1 and isinstance(given, list | tuple) and given else given
