"""Runs a committed operation on arrays of any library."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _core
from ._array import Array
from ._core import Call, Description, Error, Field
from ._frameworks import NUMPY
from ._operand import Operand, maker_for
from ._run import Run, Setting

_OBJECTION = "a rank objects"


class Plan:
    """A committed operation, to run any number of times on any arrays. `Fft.commit` makes one."""

    def __init__(
        self, core: _core.Plan, type: _core.Type, arrays: int, in_place: bool, borrows: bool, arrays_only: bool
    ) -> None:
        self._core = core
        self._description = description = core.describe()
        self._in_place = in_place
        self._team = description.input.team
        self._sides = (
            Operand("input", description.input, type, arrays),
            Operand("output", description.output, description.output_type, arrays),
        )
        gpus = [slot.device for side in self._sides for slot in side.slots if slot.device.is_gpu]
        lead_gpu = min(gpus, key=lambda device: device.index, default=None)
        self._setting = Setting(
            core, self._sides, in_place, description.external_workspace, borrows, arrays_only, lead_gpu
        )
        self._calls: list[Call] = []
        inputs, outputs = (side.slots for side in self._sides)
        is_plain = len(inputs) == len(outputs) == 1 and _core.Type.bf16 not in (inputs[0].type, outputs[0].type)
        if is_plain and self._team.size == 1 and not gpus and not arrays_only:
            self._calls.append(Call(core, False, inputs[0], outputs[0], in_place))
            self._calls.append(Call(core, True, outputs[0], inputs[0], in_place))

    @property
    def input(self) -> Field:
        return self._sides[0].field

    @property
    def output(self) -> Field:
        return self._sides[1].field

    @property
    def normalisation(self) -> float:
        """The factor by which `forward` followed by `backward` multiplies the data, scales included."""
        return self._core.normalisation()

    def describe(self) -> Description:
        return self._description

    def forward(
        self, input: Any, output: Any = None, *, stream: object = None, workspace: Any = None, check: bool = True
    ) -> Any:
        """Transforms from the input field to the output field, and returns the output. Collective.

        Each side is an array, a list with one for each local brick, or an `Array`; for several arrays, a list of
        those. Without `output`, one is made of the input's kind. `stream` defaults to the current one of the arrays'
        library. `workspace` lends an array for each entry of `describe().external_workspace`. With `check=False` on
        all ranks, they do not tell each other of bad buffers, which saves one exchange of messages.
        """
        return self._run(False, input, output, stream, workspace, check)

    def backward(
        self, output: Any, input: Any = None, *, stream: object = None, workspace: Any = None, check: bool = True
    ) -> Any:
        """Transforms from the output field to the input field, and returns the input. Otherwise as `forward`."""
        return self._run(True, output, input, stream, workspace, check)

    def allocate(self, like: Any = None) -> tuple[Any, Any]:
        """A zeroed input and output of the kind of `like`, by default NumPy's. In place, they share their memory."""
        inputs, outputs = (side.slots for side in self._sides)
        if self._in_place:
            sharers = [[slot for slot in pair if slot] for pair in itertools.zip_longest(inputs, outputs)]
        else:
            sharers = [[slot] for slot in inputs + outputs]
        made: dict[str, Any] = {}
        for slots in sharers:
            if len({slot.device for slot in slots}) > 1:
                raise Error(f"Plan.allocate: {slots[0].name} and {slots[1].name} lie on different devices.")
            framework, model = maker_for(slots[0].device, [like])
            memory = framework.allocate(max(slot.nbytes for slot in slots), slots[0].device, True)
            made |= {slot.name: framework.publish(framework.view(memory, slot), model) for slot in slots}
        input, output = (side.group([made[slot.name] for slot in side.slots], False) for side in self._sides)
        return input, output

    def _run(self, is_backward: bool, source: Any, target: Any, stream: object, workspace: Any, check: bool) -> Any:
        call = "Plan.backward" if is_backward else "Plan.forward"
        if self._calls and type(source) is np.ndarray and workspace is None:
            if target is None and not self._in_place:
                target = NUMPY.empty(self._sides[not is_backward].slots[0])
            if type(target) is np.ndarray:
                try:
                    self._calls[is_backward].run(source, target)
                except Error as error:
                    raise Error(f"{call}: {_reason(error)}") from None
                return target

        run = Run(self._setting, is_backward)
        is_collective = check and self._team.size > 1

        def prepare() -> None:
            try:
                run.prepare(source, target, stream, workspace)
                if is_collective:
                    run.check()
            except Exception as error:
                rank = f" on rank {self._team.rank}" if self._team.size > 1 else ""
                raise Error(f"{call}{rank}: {_reason(error)}") from error.__cause__

        # The result for an Array is one too, and the team makes it together if every rank needs one.
        wants_arrays = (
            target is None and not self._in_place and isinstance(self._sides[is_backward].first_array(source), Array)
        )
        if not is_collective:
            if wants_arrays and (self._team.size == 1 or self._setting.arrays_only):
                target = self._sides[not is_backward].new_arrays(is_collective=True)
            prepare()
        elif not self._agree_unless(wants_arrays, prepare):
            if all(self._team.all_gather(wants_arrays)):
                target = self._sides[not is_backward].new_arrays(is_collective=True)
            self._team.agree(prepare)
        return run.run()

    def _agree_unless(self, objects: bool, work: Callable[[], None]) -> bool:
        """`Team.agree`, whose one exchange also tells all ranks if any objects. It then returns False."""

        def work_or_object() -> None:
            if objects:
                raise Error(_OBJECTION)
            work()

        try:
            self._team.agree(work_or_object)
        except Error as error:
            if str(error) != _OBJECTION:
                raise
            return False
        return True


def _reason(error: Exception) -> str:
    return str(error).removeprefix("Plan::forward: ").removeprefix("Plan::backward: ")
