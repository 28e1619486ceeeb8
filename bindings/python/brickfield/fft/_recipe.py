"""All that one call needs for inputs of one layout: a plan, and the steps around it."""

import functools
import itertools
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from .._core import Brick, Call, Field, Slot, Type
from .._fft import Fft
from .._frameworks import NUMPY
from .._frameworks.native import Native, Region
from .._types import TYPES_BY_NAME
from ._request import Arguments, Request, Unsupported, read_request

Step = Callable[[Any], Any]


class Recipe:
    """The plan reads the input where it lies, unless that has to be converted, padded or changed first."""

    def __init__(self, framework: Native, x: Any, arguments: Arguments, threads: int, overwrites: bool) -> None:
        shape = tuple(x.shape)
        self._request = request = read_request(arguments, shape, _promoted(framework, x))
        self.nbytes = 0
        self._call: Call | None = None
        self._before: list[Step] = []
        self._after: list[Step] = []
        if not request.axes:
            return

        kept = tuple(map(min, shape, request.source_shape))
        region = tuple(map(slice, kept))
        crops, pads = kept != shape, kept != request.source_shape
        device = framework.device(x)
        packed, target = (
            Field.whole(extents, device=device) for extents in (request.source_shape, request.target_shape)
        )
        strides = _element_strides(framework, x, request.source_type)
        overwrites &= not crops and strides is not None and _same_strides(kept, strides, packed.bricks[0].strides)
        changes = request.conjugates_source or bool(request.source_edges)
        source = packed
        # A plan's output, which is the source going backward, needs an address for each element.
        copies = (
            strides is None
            or pads
            or (crops and not framework.is_mutable)  # Its slices are not views.
            or not framework.is_shareable(x)
            or (changes and not overwrites)
            or (request.is_backward and _may_overlap(kept, strides))
        )
        if not copies:
            source = Field(kept, [Brick([0] * len(kept), kept, strides, device=device)])
        if not copies and strides is not None and framework.is_mutable and not _may_overlap(kept, strides):
            brick = Brick(
                [0] * len(kept), request.target_shape, _packed_like(request.target_shape, strides), device=device
            )
            target = Field(request.target_shape, [brick])
        is_mirrored = (request.source_shape, request.source_type) == (request.target_shape, request.target_type)
        self._in_place = (copies or overwrites) and is_mirrored and framework.is_mutable

        input, output = (target, source) if request.is_backward else (source, target)
        self._plan = Fft(
            input,
            request.target_type if request.is_backward else request.source_type,
            output,
            request.axes,
            kinds=request.kind,
            in_place=self._in_place,
            forward_scale=request.scale,
            backward_scale=request.scale,
        ).commit(threads=threads, reproducible=_is_small_grid(request))
        self.nbytes = sum(workspace.nbytes for workspace in self._plan.describe().workspace)
        if framework is NUMPY:
            self._call = self._plan._calls[request.is_backward]
            self._make_target = NUMPY.maker(Slot("the output", target.bricks[0], request.target_type), False)

        if crops:
            self._before.append(operator.itemgetter(region))
        if copies:
            slot = Slot("the input", source.bricks[0], request.source_type)
            self._before.append(framework.copier(slot, region if pads else None))
        self._before += _changes(framework, request.axes, request.conjugates_source, request.source_edges, 2)
        self._after += _changes(framework, request.axes, request.conjugates_target, request.target_edges, 0.5)

    def run(self, x: Any) -> Any:
        if not self._request.axes:
            return x
        for step in self._before:
            x = step(x)
        if self._call is None:
            y = (self._plan.backward if self._request.is_backward else self._plan.forward)(x)
        else:
            y = x if self._in_place else self._make_target()
            self._call.run(x, y)
        for step in self._after:
            y = step(y)
        return y


def _changes(
    framework: Native, axes: tuple[int, ...], conjugates: bool, edges: tuple[int, ...], square: float
) -> list[Step]:
    """Conjugates an array, or scales its edges along each axis by the root of `square`."""
    steps: list[Step] = [framework.conjugate] if conjugates else []
    for edge, axis in itertools.product(edges, axes):
        region: Region = (*[slice(None)] * axis, edge)
        steps.append(functools.partial(framework.scale, region=region, factor=math.sqrt(square)))
    return steps


def _is_small_grid(request: Request) -> bool:
    """SciPy gives the same bits in any memory order. On these transforms, doing so costs next to nothing."""
    lengths = [max(request.source_shape[axis], request.target_shape[axis]) for axis in request.axes]
    return len(lengths) > 1 and max(lengths) <= 32


def _promoted(framework: Native, x: Any) -> Type:
    """As in SciPy, half precision becomes single, and all that is not floating point becomes double."""
    name = x.dtype.name if isinstance(x.dtype, np.dtype) else str(x.dtype).removeprefix("torch.")
    if name in TYPES_BY_NAME:
        return TYPES_BY_NAME[name].computed_as
    if isinstance(x.dtype, np.dtype) and x.dtype.char in "gG":
        raise Unsupported(f"brickfield has no long double; convert the {name} input, or leave it to scipy.fft.")
    return framework.default_precision()


def _element_strides(framework: Native, x: Any, type: Type) -> tuple[int, ...] | None:
    """None unless `x` has this type, in native byte order, and strides of whole elements."""
    strides = [stride if n > 1 else 0 for n, stride in zip(x.shape, framework.strides(x), strict=True)]
    if x.dtype != framework.dtype(type) or any(stride % type.itemsize for stride in strides):
        return None
    return tuple(stride // type.itemsize for stride in strides)


def _packed_like(shape: tuple[int, ...], model: tuple[int, ...]) -> list[int]:
    """Strides without gaps, with the axes in the order of a model's. Those with a stride of 0 there do not move."""
    movable = [axis for axis, stride in enumerate(model) if stride]
    moved = dict(zip(movable, sorted(movable, key=lambda axis: -abs(model[axis])), strict=True))
    strides, step = [0] * len(shape), 1
    for place in reversed(range(len(shape))):
        axis = moved.get(place, place)
        strides[axis] = step
        step *= max(shape[axis], 1)
    return strides


def _same_strides(shape: tuple[int, ...], a: tuple[int, ...], b: tuple[int, ...]) -> bool:
    return all(n == 1 or i == j for n, i, j in zip(shape, a, b, strict=True))


def _may_overlap(shape: tuple[int, ...], strides: tuple[int, ...]) -> bool:
    reach = 0
    for stride, n in sorted((abs(stride), n) for n, stride in zip(shape, strides, strict=True) if n > 1):
        if stride <= reach:
            return True
        reach += (n - 1) * stride
    return False
