"""Reads SciPy's arguments, with SciPy's errors, into what has to be computed. It sees no data."""

import math
import operator
from dataclasses import dataclass
from numbers import Number
from typing import Any

from .._core import Kind, Type

# The family, whether it has one axis, `n` or `s`, `axis` or `axes`, `norm`, `type` and `orthogonalize`.
Arguments = tuple[str, bool, Any, Any, Any, Any, Any]

_MAX_AXES = 40

# The power of the length that divides a forward transform.
_NORMS = {None: 0.0, "backward": 0.0, "ortho": 0.5, "forward": 1.0}

# The entries that orthogonalizing raises by the root of 2 beforehand, and those that it lowers afterwards.
_EDGES: dict[Kind, tuple[tuple[int, ...], tuple[int, ...]]] = {
    Kind.dct1: ((0, -1), (0, -1)),
    Kind.dct2: ((), (0,)),
    Kind.dct3: ((0,), ()),
    Kind.dst2: ((), (-1,)),
    Kind.dst3: ((-1,), ()),
}


class Unsupported(NotImplementedError):
    """What SciPy's back end protocol is to pass on."""


@dataclass(frozen=True)
class Request:
    """The input is cropped or padded to `source_shape`."""

    axes: tuple[int, ...]
    kind: Kind
    is_backward: bool
    scale: float
    source_shape: tuple[int, ...]
    source_type: Type
    target_shape: tuple[int, ...]
    target_type: Type
    conjugates_source: bool
    conjugates_target: bool
    source_edges: tuple[int, ...]
    target_edges: tuple[int, ...]


def read_request(arguments: Arguments, shape: tuple[int, ...], type: Type) -> Request:
    """`type` is that to which the input is promoted."""
    family, has_one_axis, sizes, axes, norm, number, orthogonalize = arguments
    if len(shape) > _MAX_AXES:
        raise Unsupported(f"brickfield takes at most {_MAX_AXES} axes, but the input has {len(shape)}.")
    is_inverse = family.startswith("i")
    is_real_source, is_real_target = family in ("rfft", "ihfft"), family in ("irfft", "hfft")
    if norm not in _NORMS:
        raise ValueError(f'Invalid norm value {norm!r}, should be "backward", "ortho" or "forward"')
    if is_real_source and type.is_complex:
        raise TypeError("x must be a real sequence")
    is_implied = sizes is None
    lengths, axes = _one_axis(shape, sizes, axes) if has_one_axis else _many_axes(shape, sizes, axes)
    if not axes and (is_real_source or is_real_target):
        raise ValueError("at least 1 axis must be transformed")
    if is_real_target and is_implied:
        lengths[-1] = 2 * (lengths[-1] - 1)
        if lengths[-1] < 1 and has_one_axis:
            raise ValueError(f"Invalid number of data points ({lengths[-1]}) specified")
        lengths[-1] = max(lengths[-1], 1)

    whole = list(shape)
    for axis, length in zip(axes, lengths, strict=True):
        whole[axis] = length
    half = [n // 2 + 1 if axis in axes[-1:] else n for axis, n in enumerate(whole)]
    kind = Kind.dft if family.endswith("fft") else _real_kind(family[-3:], number, is_inverse)
    if kind is not Kind.dft:
        lengths = [2 * (n + {Kind.dct1: -1, Kind.dst1: 1}.get(kind, 0)) for n in lengths]
    power = 1 - _NORMS[norm] if is_inverse else _NORMS[norm]
    is_orthogonal = norm == "ortho" if orthogonalize is None else orthogonalize
    source_edges, target_edges = _EDGES.get(kind, ((), ())) if is_orthogonal else ((), ())
    return Request(
        axes=tuple(axes),
        kind=kind,
        is_backward=is_real_target or family == "ifft",
        scale=1 / max(math.prod(lengths), 1) ** power,
        source_shape=tuple(half if is_real_target else whole),
        source_type=type if is_real_source or kind is not Kind.dft else type.complex,
        target_shape=tuple(half if is_real_source else whole),
        target_type=type.real if is_real_target else type.complex if kind is Kind.dft else type,
        conjugates_source=family == "hfft" and type.is_complex,
        conjugates_target=family == "ihfft",
        source_edges=source_edges,
        target_edges=target_edges,
    )


def _real_kind(name: str, number: Any, is_inverse: bool) -> Kind:
    if number not in (1, 2, 3, 4):
        raise ValueError(f"invalid {name.upper()} type")
    return Kind[f"{name}{5 - number if is_inverse and number in (2, 3) else number:d}"]


def _one_axis(shape: tuple[int, ...], n: Any, axis: Any) -> tuple[list[int], list[int]]:
    if not -len(shape) <= axis < len(shape):
        raise IndexError(f"axis {axis} is out of range for an array of shape {shape}")
    length = shape[axis] if n is None else n
    if length < 1:
        raise ValueError(f"invalid number of data points ({length}) specified")
    return [length], [axis % len(shape)]


def integers(values: Any, name: str) -> tuple[int, ...]:
    if type(values) is tuple:  # The usual case, at the least cost.
        for value in values:
            if type(value) is not int:
                break
        else:
            return values
    try:
        items: Any = [values] if type(values) is not list and isinstance(values, Number) else values
        return tuple(map(operator.index, items))
    except TypeError as error:
        raise ValueError(f"{name} must be a scalar or iterable of integers") from error


def _many_axes(shape: tuple[int, ...], s: Any, given: Any) -> tuple[list[int], list[int]]:
    axes = list(range(len(shape)))
    if given is not None:
        axes = [axis + len(shape) if axis < 0 else axis for axis in given]
        if not all(0 <= axis < len(shape) for axis in axes):
            raise ValueError("axes exceeds dimensionality of input")
        if len(set(axes)) < len(axes):
            raise ValueError("all axes must be unique")
    sizes = [-1] * len(axes) if s is None else s
    if given is None:
        if len(sizes) > len(shape):
            raise ValueError("shape requires more axes than are present")
        axes = axes[len(shape) - len(sizes) :]
    elif axes and len(axes) != len(sizes):
        raise ValueError("when given, axes and shape arguments have to be of the same length")
    lengths = [shape[axis] if size == -1 else size for size, axis in zip(sizes, axes, strict=False)]
    if any(length < 1 for length in lengths):
        raise ValueError(f"invalid number of data points ({lengths}) specified")
    return lengths, axes
