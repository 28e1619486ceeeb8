"""Makes the public functions, each with SciPy's signature, from the name of a family such as "irfft"."""

from collections.abc import Callable, Sequence
from operator import index
from typing import Any, Protocol, TypeVar

from ._request import integers
from ._transform import transform

Axes = Sequence[int] | int | None
Function = TypeVar("Function", bound=Callable[..., Any])

_TITLES = {
    "fft": "The discrete Fourier transform",
    "rfft": "The discrete Fourier transform of real data",
    "hfft": "The discrete Fourier transform of Hermitian data",
    "dct": "The discrete cosine transform",
    "dst": "The discrete sine transform",
}


# The arguments are a key to the cache, so integers are converted here: 4.0 would find the recipe for 4.
# fmt: off
class OneAxis(Protocol):
    def __call__(self, x: Any, n: int | None = None, axis: int = -1, norm: str | None = None, overwrite_x: bool = False,
                 workers: int | None = None, *, plan: None = None) -> Any: ...


class ManyAxes(Protocol):
    def __call__(self, x: Any, s: Axes = None, axes: Axes = ..., norm: str | None = None, overwrite_x: bool = False,
                 workers: int | None = None, *, plan: None = None) -> Any: ...


class RealKindOneAxis(Protocol):
    def __call__(self, x: Any, type: int = 2, n: int | None = None, axis: int = -1, norm: str | None = None,
                 overwrite_x: bool = False, workers: int | None = None, orthogonalize: bool | None = None) -> Any: ...


class RealKindManyAxes(Protocol):
    def __call__(self, x: Any, type: int = 2, s: Axes = None, axes: Axes = None, norm: str | None = None,
                 overwrite_x: bool = False, workers: int | None = None, orthogonalize: bool | None = None) -> Any: ...


def one_axis(family: str) -> OneAxis:
    def function(x: Any, n: int | None = None, axis: int = -1, norm: str | None = None, overwrite_x: bool = False,
                 workers: int | None = None, *, plan: None = None) -> Any:
        n = None if n is None else index(n)
        return transform(x, (family, True, n, index(axis), norm, None, None), overwrite_x, workers, plan)

    return _named(function, family, "", "one axis")


def _many_axes(family: str, default: Axes, suffix: str, along: str) -> ManyAxes:
    def function(x: Any, s: Axes = None, axes: Axes = default, norm: str | None = None, overwrite_x: bool = False,
                 workers: int | None = None, *, plan: None = None) -> Any:
        s = None if s is None else integers(s, "shape")
        axes = axes if axes is default or axes is None else integers(axes, "axes")
        return transform(x, (family, False, s, axes, norm, None, None), overwrite_x, workers, plan)

    return _named(function, family, suffix, along)


def real_kind_one_axis(family: str) -> RealKindOneAxis:
    def function(x: Any, type: int = 2, n: int | None = None, axis: int = -1, norm: str | None = None,
                 overwrite_x: bool = False, workers: int | None = None, orthogonalize: bool | None = None) -> Any:
        n = None if n is None else index(n)
        axis = index(axis)
        return transform(x, (family, True, n, axis, norm, index(type), orthogonalize), overwrite_x, workers, None)

    return _named(function, family, "", "one axis")


def real_kind_all_axes(family: str) -> RealKindManyAxes:
    def function(x: Any, type: int = 2, s: Axes = None, axes: Axes = None, norm: str | None = None,
                 overwrite_x: bool = False, workers: int | None = None, orthogonalize: bool | None = None) -> Any:
        s = None if s is None else integers(s, "shape")
        axes = None if axes is None else integers(axes, "axes")
        return transform(x, (family, False, s, axes, norm, index(type), orthogonalize), overwrite_x, workers, None)

    return _named(function, family, "n", "any axes")
# fmt: on


def last_axes(family: str) -> ManyAxes:
    return _many_axes(family, (-2, -1), "2", "two axes")


def all_axes(family: str) -> ManyAxes:
    return _many_axes(family, None, "n", "any axes")


def _named(function: Function, family: str, suffix: str, along: str) -> Function:
    title = _TITLES.get(family) or f"The inverse of `{family[1:]}{suffix}`"
    function.__name__ = function.__qualname__ = family + suffix
    function.__module__ = "brickfield.fft"
    function.__doc__ = f"{title} along {along}, as `scipy.fft.{family}{suffix}`."
    return function
