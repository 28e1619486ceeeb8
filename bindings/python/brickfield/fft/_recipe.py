"""All that one call needs for inputs of one layout: a plan, and the steps around it."""

import math
from typing import Any

import numpy as np

from .._core import Brick, Call, Field, Slot, Type
from .._fft import Fft
from .._frameworks import NUMPY
from .._frameworks.native import Native, Region
from .._frameworks.numpy import ALIGNED_FROM, aligned_empty
from .._types import TYPES_BY_NAME
from ._request import Arguments, Request, Unsupported, read_request


class Recipe:
    """The plan reads the input where it lies, unless that has to be converted, padded or changed first."""

    def __init__(self, framework: Native, x: Any, arguments: Arguments, threads: int, overwrites: bool) -> None:
        shape = tuple(x.shape)
        self._framework = framework
        self._request = request = read_request(arguments, shape, _promoted(framework, x))
        self.nbytes = 0
        self._call: Call | None = None
        if not request.axes:
            return

        kept = tuple(map(min, shape, request.source_shape))
        self._region = tuple(map(slice, kept))
        self._crops, self._pads = kept != shape, kept != request.source_shape
        device = framework.device(x)
        packed, target = (
            Field.whole(extents, device=device) for extents in (request.source_shape, request.target_shape)
        )
        strides = _element_strides(framework, x, request.source_type)
        overwrites &= not self._crops and strides is not None and _same_strides(kept, strides, packed.bricks[0].strides)
        changes = request.conjugates_source or bool(request.source_edges)
        source = packed
        # A plan's output, which is the source going backward, needs an address for each element.
        self._copies = (
            strides is None
            or self._pads
            or (self._crops and not framework.is_mutable)  # Its slices are not views.
            or not framework.is_shareable(x)
            or (changes and not overwrites)
            or (request.is_backward and _may_overlap(kept, strides))
        )
        if not self._copies:
            source = Field(kept, [Brick([0] * len(kept), kept, strides, device=device)])
        is_mirrored = (request.source_shape, request.source_type) == (request.target_shape, request.target_type)
        self._in_place = (self._copies or overwrites) and is_mirrored and framework.is_mutable
        self._source = Slot("the input", source.bricks[0], request.source_type)
        self._target = Slot("the output", target.bricks[0], request.target_type)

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
            self._target_layout = (request.target_shape, NUMPY.dtype(request.target_type))
            self._is_small = self._target.nbytes < ALIGNED_FROM
        self._prepares = self._crops or self._copies or changes
        self._finishes = request.conjugates_target or bool(request.target_edges)

    def run(self, x: Any) -> Any:
        if not self._request.axes:
            return x
        if self._prepares:
            x = self._prepare(x)
        if self._call is None:
            y = (self._plan.backward if self._request.is_backward else self._plan.forward)(x)
        else:
            if self._in_place:
                y = x
            elif self._is_small:
                y = np.empty(*self._target_layout)
            else:
                y = aligned_empty(*self._target_layout, self._target.nbytes)
            self._call.run(x, y)
        return self._finish(y) if self._finishes else y

    def _prepare(self, x: Any) -> Any:
        framework, request = self._framework, self._request
        if self._crops:
            x = x[self._region]
        if self._copies:
            x = framework.packed_copy(x, self._source, self._region if self._pads else None)
        if request.conjugates_source:
            x = framework.conjugate(x)
        return self._scale_edges(x, request.source_edges, math.sqrt(2))

    def _finish(self, y: Any) -> Any:
        if self._request.conjugates_target:
            y = self._framework.conjugate(y)
        return self._scale_edges(y, self._request.target_edges, math.sqrt(0.5))

    def _scale_edges(self, array: Any, edges: tuple[int, ...], factor: float) -> Any:
        for edge in edges:
            for axis in self._request.axes:
                region: Region = (*[slice(None)] * axis, slice(edge, edge + 1 or None))
                array = self._framework.scale(array, region, factor)
        return array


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


def _same_strides(shape: tuple[int, ...], a: tuple[int, ...], b: tuple[int, ...]) -> bool:
    return all(n == 1 or i == j for n, i, j in zip(shape, a, b, strict=True))


def _may_overlap(shape: tuple[int, ...], strides: tuple[int, ...]) -> bool:
    reach = 0
    for stride, n in sorted((abs(stride), n) for n, stride in zip(shape, strides, strict=True) if n > 1):
        if stride <= reach:
            return True
        reach += (n - 1) * stride
    return False
