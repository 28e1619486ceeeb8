"""Describes a transform between two fields."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeVar

from . import _core
from ._core import Description, Error, Field, Kind, Options, Type
from ._plan import Plan
from ._types import as_member, as_type

Value = TypeVar("Value")


@dataclass
class Fft:
    """A Fourier, cosine, sine or Hartley transform between two fields of one team.

    `type` is that of the input's elements. A real one halves the last of `axes` whose kind is "dft". Without `output`,
    the layout that takes the fewest exchanges is chosen. `kinds` has one for each of `axes`, or is one for all.
    """

    input: Field
    type: object = Type.c128
    output: Field | None = None
    axes: Sequence[int] | None = None
    _: KW_ONLY
    kinds: Sequence[Kind | str] | Kind | str = ()
    in_place: bool = False
    forward_scale: float = 1.0
    backward_scale: float = 1.0
    output_type: object = None
    arrays: int = 1

    def describe(
        self,
        *,
        threads: int = 0,
        reproducible: bool = False,
        external_workspace: bool = False,
        arrays_only: bool = False,
    ) -> Description:
        """The layouts, schedule and workspace that `commit` would give, without allocating them. Collective."""
        fft, options = self._agreed(threads, reproducible, external_workspace, arrays_only)
        return fft.describe(options)

    def commit(
        self,
        *,
        threads: int = 0,
        reproducible: bool = False,
        external_workspace: bool = False,
        arrays_only: bool = False,
    ) -> Plan:
        """Makes the plan. Collective: every rank gets the same `Error` if the description is wrong."""
        fft, options = self._agreed(threads, reproducible, external_workspace, arrays_only)
        core = fft.commit(options)
        return Plan(
            core,
            as_type(self.type, "Fft"),
            self.arrays,
            bool(self.in_place),
            bool(external_workspace),
            bool(arrays_only),
        )

    def _agreed(self, threads: int, *flags: bool) -> tuple[_core.Fft, Options]:
        """Collective, so that a value which only some ranks got wrong raises on all."""

        def convert() -> tuple[_core.Fft, Options]:
            return self._convert(), Options(_read("threads", threads, operator.index, "an integer"), *map(bool, flags))

        team = _read("input", self.input, _field, "a Field").team
        if team.size > 1:
            team.agree(convert)
        return convert()

    def _convert(self) -> _core.Fft:
        axes = None if self.axes is None else _read("axes", self.axes, _integers, "a sequence of integers")
        kinds = self.kinds
        if isinstance(kinds, Kind | str):
            kinds = [kinds] * len(self.input.shape if axes is None else axes)
        return _core.Fft(
            self.input,
            None if self.output is None else _read("output", self.output, _field, "a Field"),
            as_type(self.type, "Fft"),
            axes,
            [as_member(Kind, kind, "Fft") for kind in kinds],
            bool(self.in_place),
            _read("forward_scale", self.forward_scale, float, "a real number"),
            _read("backward_scale", self.backward_scale, float, "a real number"),
            None if self.output_type is None else as_type(self.output_type, "Fft"),
            _read("arrays", self.arrays, operator.index, "an integer"),
        )


def _read(name: str, value: object, convert: Callable[[Any], Value], wanted: str) -> Value:
    try:
        return convert(value)
    except (TypeError, ValueError):
        raise Error(f"Fft: {name} is {value!r}, but has to be {wanted}.") from None


def _field(value: object) -> Field:
    if not isinstance(value, Field):
        raise TypeError
    return value


def _integers(values: Sequence[int]) -> list[int]:
    return [operator.index(value) for value in values]
