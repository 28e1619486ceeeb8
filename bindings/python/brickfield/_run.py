"""One run of a plan: first all that may fail on one rank alone, then the collective part."""

from dataclasses import dataclass
from typing import Any

from . import _core
from ._array import Array
from ._core import Buffer, Device, Error, Memory, Workspace
from ._frameworks import Framework
from ._launch import Launch, current_stream, stream_handle
from ._operand import Operand, maker_for
from ._slots import leaves


@dataclass(frozen=True)
class Setting:
    """What all runs of a plan have in common."""

    core: _core.Plan
    sides: tuple[Operand, Operand]
    in_place: bool
    lendable: list[Workspace]
    borrows: bool
    arrays_only: bool
    lead_gpu: Device | None


class Run:
    def __init__(self, setting: Setting, is_backward: bool) -> None:
        self._setting = setting
        self._is_backward = is_backward
        self._source, self._target = setting.sides[::-1] if is_backward else setting.sides
        self._makers: list[tuple[Framework, Any]] = []

    def prepare(self, source: Any, target: Any, stream: object, workspace: Any) -> None:
        """Checks the arguments, and makes the target if there is none. It does not communicate."""
        setting = self._setting
        sources = self._source.flatten(source, setting.in_place)
        first = self._source.first_array(source)
        self._is_listed = isinstance(first, list)
        if target is None and setting.in_place:
            target = self._target_in_place(source, first)
        elif target is None and isinstance(first, Array):
            target = self._target.new_arrays(is_collective=False)
        self._result = target
        if target is None:
            self._makers = [maker_for(slot.device, sources) for slot in self._target.slots]
            self._arrays = [
                maker.empty(slot) for (maker, _), slot in zip(self._makers, self._target.slots, strict=True)
            ]
        else:
            self._arrays = self._target.flatten(target, setting.in_place)

        lead = setting.lead_gpu
        if stream is not None:
            self._launch = Launch(lead, stream_handle(stream))
        else:
            self._launch = Launch(lead, current_stream(sources + self._arrays, lead) if lead else 0)
        self._sources = self._source.take(sources, self._launch, writes=setting.in_place)
        self._targets = self._target.take(self._arrays, self._launch, writes=True)
        self._areas = [] if workspace is None and not setting.borrows else self._take_workspace(workspace)
        self._memories = self._take_memories(source, target)

    def check(self) -> None:
        """Finds what the library would refuse on this rank alone, which would leave the others waiting."""
        self._setting.core.check(self._is_backward, self._sources, self._targets)
        # The library's check takes no workspace.
        for i, (area, need) in enumerate(zip(self._areas, self._setting.lendable, strict=False)):
            slots = self._source.slots + self._target.slots
            for buffer, slot in zip(self._sources + self._targets, slots, strict=True):
                if max(area.first, buffer.first) < min(area.first + need.nbytes, buffer.first + buffer.nbytes):
                    raise Error(f"workspace {i} and {slot.name} overlap.")

    def run(self) -> Any:
        core, stream = self._setting.core, self._launch.stream
        if self._memories:
            core.run_arrays(self._is_backward, *self._memories, stream, self._areas)
        else:
            core.run(self._is_backward, self._sources, self._targets, stream, self._areas)
        self._launch.finish()
        if self._result is not None:
            return self._result
        made = [maker.publish(view, model) for (maker, model), view in zip(self._makers, self._arrays, strict=True)]
        return self._target.group(made, self._is_listed)

    def _target_in_place(self, source: Any, first: Any) -> Any:
        side = self._target
        if isinstance(first, Array):
            return side.by_array([array.view(side.field, side.type) for array in leaves(source)])
        before, after = ([(s.type, s.shape, s.strides) for s in each.slots] for each in self._setting.sides)
        if before != after:
            raise Error(
                f"the {side.name} differs from the {self._source.name} in type or layout, so it needs a view of its "
                "own. Pass both, as Plan.allocate makes them."
            )
        return source

    def _take_memories(self, source: Any, target: Any) -> tuple[list[Memory], list[Memory]] | None:
        """Both sides as the library's own arrays, between which it has a direct schedule."""
        setting = self._setting
        sources = self._source.memories(source, setting.in_place)
        targets = sources and self._target.memories(target, setting.in_place)
        if sources and targets:
            return sources, targets
        if setting.arrays_only:
            raise Error(
                f"the plan was committed with arrays_only, so the {(self._target if sources else self._source).name} "
                "has to be an Array made for its field and type, on the whole team."
            )
        return None

    def _take_workspace(self, workspace: Any) -> list[Buffer]:
        needs = self._setting.lendable
        arrays = [] if workspace is None or not needs else list(leaves(workspace))
        if len(arrays) != len(needs):
            raise Error(f"the workspace has {len(arrays)} arrays, but the plan takes one for each of {needs}.")
        areas = []
        for i, (array, need) in enumerate(zip(arrays, needs, strict=True)):
            areas.append(self._launch.take_memory(array, f"workspace {i}", need.device, writes=True))
            if areas[i].nbytes < need.nbytes:
                raise Error(f"workspace {i} has {areas[i].nbytes} bytes, but the plan needs {need.nbytes}.")
        return areas
