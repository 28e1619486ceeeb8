"""The arrays that hold a field, and how callers group them."""

from collections.abc import Iterator, Sequence
from typing import Any

from ._core import Field, Slot, Type


def planes_of(field: Field, type: Type) -> int:
    return 2 if field.is_planar and type.is_complex else 1


def slots_of(field: Field, type: Type, name: str, suffix: str = "") -> list[Slot]:
    """One for each local brick, or two if it is planar."""
    planes = planes_of(field, type)
    element = type.real if planes == 2 else type
    bricks = [brick for brick in field.bricks for _ in range(planes)]
    return [Slot(f"{name} buffer {i}{suffix}", brick, element) for i, brick in enumerate(bricks)]


def plane_sizes(slots: Sequence[Slot], planes: int) -> list[int]:
    """How far each planar brick's imaginary parts lie from its real ones."""
    return [0 if slot.is_empty else slot.nbytes for slot in slots[::2]] if planes == 2 else []


def storage_of(field: Field, type: Type) -> object:
    """Equal for two fields and types whose buffers on this process are laid out alike."""
    bricks = [
        (brick.shape, brick.device, brick.size and (brick.strides, brick.position(brick.lower), brick.buffer_size))
        for brick in field.bricks
    ]
    return type, planes_of(field, type), bricks


def by_brick(buffers: Sequence[Any], planes: int) -> list[Any]:
    """Pairs up the real and imaginary parts of planar bricks."""
    return list(zip(buffers[::2], buffers[1::2], strict=True) if planes == 2 else buffers)


def leaves(given: object) -> Iterator[Any]:
    """The items of nested lists and tuples."""
    if isinstance(given, list | tuple):
        for item in given:
            yield from leaves(item)
    else:
        yield given
