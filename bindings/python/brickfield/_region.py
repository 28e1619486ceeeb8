"""Where the elements of an array lie in memory, and which of them an index picks."""

import math
import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

from ._core import Error


class Region(NamedTuple):
    """The strides, and the offset of the first element, count elements."""

    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_packed(self) -> bool:
        """Whether it has no gaps, and is in C order."""
        axes = zip(self.shape, self.strides, packed(self.shape).strides, strict=True)
        return self.size == 0 or all(n == 1 or stride == wanted for n, stride, wanted in axes)

    def select(self, key: tuple[Any, ...]) -> "Region":
        """As NumPy's basic indexing does."""
        if not key:
            return self
        shape, strides, offset = [], [], self.offset
        for axis, (item, n, stride) in enumerate(zip(self._spelled_out(key), self.shape, self.strides, strict=True)):
            try:
                picked = range(n)[item if isinstance(item, slice) else _integer(item)]
            except IndexError:
                raise Error(f"index {item} lies outside axis {axis} of the shape {self.shape}.") from None
            except (TypeError, ValueError):
                raise Error(f"the index {item!r} is not an integer, a slice of integers or `...`.") from None
            if isinstance(picked, range):
                shape.append(len(picked))
                strides.append(stride * picked.step if len(picked) > 1 else stride)
                picked = picked[0] if picked else 0
            offset += picked * stride
        return Region(tuple(shape), tuple(strides), offset if all(shape) else 0)

    def _spelled_out(self, key: tuple[Any, ...]) -> tuple[Any, ...]:
        """One item for each axis."""
        gap = next((i for i, item in enumerate(key) if item is ...), len(key))
        before, after = key[:gap], key[gap + 1 :]
        missing = len(self.shape) - len(before) - len(after)
        if missing < 0:
            raise Error(f"there are {len(before) + len(after)} indices for the shape {self.shape}.")
        return (*before, *[slice(None)] * missing, *after)


def packed(shape: Sequence[int], offset: int = 0) -> Region:
    return Region(tuple(shape), tuple(math.prod(shape[axis + 1 :]) for axis in range(len(shape))), offset)


def _integer(item: Any) -> int:
    if isinstance(item, bool):  # NumPy would take it for a mask.
        raise TypeError
    return operator.index(item)
