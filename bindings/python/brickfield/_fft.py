"""Describes a transform between two fields."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from . import _core
from ._core import Description, Field, Kind, Options, Type
from ._plan import Plan
from ._types import as_member, as_type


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
        return self._agreed().describe(Options(threads, reproducible, external_workspace, arrays_only))

    def commit(
        self,
        *,
        threads: int = 0,
        reproducible: bool = False,
        external_workspace: bool = False,
        arrays_only: bool = False,
    ) -> Plan:
        """Makes the plan. Collective: every rank gets the same `Error` if the description is wrong."""
        core = self._agreed().commit(Options(threads, reproducible, external_workspace, arrays_only))
        return Plan(core, as_type(self.type, "Fft"), self.arrays, self.in_place, external_workspace, arrays_only)

    def _agreed(self) -> _core.Fft:
        """Collective, so that a value which only some ranks got wrong raises on all."""
        team = self.input.team
        if team.size > 1:
            team.agree(self._convert)
        return self._convert()

    def _convert(self) -> _core.Fft:
        kinds = self.kinds
        if isinstance(kinds, Kind | str):
            kinds = [kinds] * len(self.input.shape if self.axes is None else self.axes)
        return _core.Fft(
            self.input,
            self.output,
            as_type(self.type, "Fft"),
            self.axes,
            [as_member(Kind, kind, "Fft") for kind in kinds],
            self.in_place,
            self.forward_scale,
            self.backward_scale,
            None if self.output_type is None else as_type(self.output_type, "Fft"),
            self.arrays,
        )
