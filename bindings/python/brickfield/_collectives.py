"""Collective operations on symmetric memory.

A target is a place without gaps, at the same offset on every rank. A source is such a place or an ordinary array. With
`check=False` on all ranks, they neither compare their arguments nor tell each other of bad ones.
"""

import operator
from collections.abc import Callable
from typing import Any

from ._access import Access
from ._agreement import Naming, check_same, gather_results
from ._core import Buffer, Error, Reduction, SymmetricMemory
from ._memory import wait
from ._region import Region, packed
from ._symmetric import Place, as_place
from ._types import as_member


def barrier(memory: Place, *, stream: object = None) -> None:
    """`Team.barrier`, or with `stream` its form for a GPU: no rank's stream goes on until all have come this far."""
    with Naming("barrier"):
        parts = as_place(memory, "the memory")._parts
        access = Access(parts, stream)
    if stream is None:
        _await_default_stream(parts.core)
        parts.team.barrier()
    else:
        parts.core.barrier(access.when)


def broadcast(to: Place, source: Any = None, root: int = 0, *, stream: object = None, check: bool = True) -> None:
    """Copies the root's source, by default its target, to every rank's target."""
    call = _Collective("broadcast", to)

    def prepare() -> str:
        to._on(root)
        is_read = isinstance(source, Place) or operator.index(root) == call.team.rank
        return f"{call.take(source if is_read else None, stream)} of rank {root}"

    call.agree(prepare, check)
    call.stage()
    call.core.broadcast(call.offset, *call.source, call.nbytes, root, call.access.when)
    call.access.finish()


def all_reduce(
    to: Place, source: Any = None, op: Reduction | str = "sum", *, stream: object = None, check: bool = True
) -> None:
    """Combines the ranks' sources, by default their targets, element by element into every rank's target."""
    call = _Collective("all_reduce", to)

    def prepare() -> str:
        to._parts.scalar()
        return f"{call.take(source, stream)} by {as_member(Reduction, op, 'op').name}"

    call.agree(prepare, check)
    call.stage()
    reduction = as_member(Reduction, op, "all_reduce")
    call.core.all_reduce(call.offset, *call.source, call.region.size, to._parts.scalar(), reduction, call.access.when)
    call.access.finish()


def all_gather(to: Place, source: Any, *, stream: object = None, check: bool = True) -> None:
    """Gives every rank's target the ranks' sources, stacked or concatenated along its first axis."""
    call = _Collective("all_gather", to)
    call.agree(lambda: call.take_blocks(source, stream, gathers=True), check)
    call.exchange(call.core.all_gather, gathers=True)


def all_to_all(to: Place, source: Any, *, stream: object = None, check: bool = True) -> None:
    """Cuts the first axis into a block for each rank. Block `r` of rank `s`'s target gets block `s` of `r`'s source."""
    call = _Collective("all_to_all", to)
    call.agree(lambda: call.take_blocks(source, stream, gathers=False), check)
    call.exchange(call.core.all_to_all, gathers=False)


class _Collective:
    def __init__(self, name: str, to: Place) -> None:
        with Naming(name):
            self._parts = as_place(to, "the target")._parts
        self._name, self._to = name, to
        self._array: Buffer | None = None
        self.core, self.team = self._parts.core, self._parts.team

    def agree(self, prepare: Callable[[], str], check: bool) -> None:
        """`prepare` does all that may fail on one rank alone, and returns what has to be the same on all."""
        if check:
            check_same(self._name, gather_results(self.team, self._name, prepare))
        else:
            with Naming(self._name):
                prepare()
        if self.access.stream is None:
            _await_default_stream(self.core)
            self.team.quiet()

    def take(self, source: Any, stream: object, is_alike: bool = True) -> str:
        """Checks the arguments, and says what they are. `is_alike` if the source has the target's shape."""
        parts, itemsize = self._parts, self._parts.dtype.itemsize
        self.access = Access(parts, stream)
        self.region = self._packed(self._to, "the target")
        self.offset, self.nbytes = self.region.offset * itemsize, self.region.size * itemsize
        place = source if isinstance(source, Place) else self._to
        region = self._packed(place, "the source")
        self.source, self._shape = (place._parts.core, region.offset * itemsize), region.shape
        if place._parts.dtype != parts.dtype:
            raise Error(f"the source has type {place._parts.dtype.name}, but the target has {parts.dtype.name}.")
        parts.check_together(place._parts, "the source and the target")
        if is_alike and region.shape != self.region.shape:
            raise Error(f"the source has shape {region.shape}, but the target has {self.region.shape}.")
        if source is not None and place is not source:
            self._array = self.access.take(source, "the source", False, self.region.shape if is_alike else None)
            self._shape = self._array.shape
            self._check_apart(self._array)
        return (
            f"{self._name}{'' if stream is None else ' on a stream'} of shape {self.region.shape} to element "
            f"{self.region.offset} of memory {parts.number} from {region.offset} of memory {place._parts.number}"
        )

    def take_blocks(self, source: Any, stream: object, gathers: bool) -> str:
        if source is None:
            raise Error("it has no form in place, so it needs a source.")
        text = self.take(source, stream, is_alike=not gathers)
        ranks, whole, part = self.team.size, self.region.shape, self._shape
        if gathers and whole != (ranks, *part) and not (part and whole == (ranks * part[0], *part[1:])):
            raise Error(f"the target has shape {whole}, which is not {ranks} sources of {part} along its first axis.")
        if not whole or whole[0] % ranks:
            raise Error(f"the first axis of the shape {whole} cannot be cut into {ranks} equal blocks.")
        return text if self._array is None else f"{text}, with an ordinary array as the source"

    def stage(self) -> None:
        """Copies an ordinary source into this rank's target, for an operation in place."""
        if self._array is not None:
            self.core.put(self.access.move(self.region), self.team.rank, self.access.when)

    def exchange(self, run: Callable[..., None], gathers: bool) -> None:
        """The blocks of an ordinary source are put where they belong."""
        ranks, when = self.team.size, self.access.when
        if self._array is None:
            run(self.offset, *self.source, self.nbytes // ranks, when)
            return
        rows = 0 if gathers else self._shape[0] // ranks
        shape = self._shape if gathers else (rows, *self._shape[1:])
        block = packed(shape, self.region.offset + self.team.rank * self.region.size // ranks)
        self.core.barrier(when)
        for i in range(ranks):
            rank = (self.team.rank + i) % ranks
            self.core.put(self.access.move(block, rank * rows), rank, when)
        self.core.barrier(when)
        self.access.finish()

    def _packed(self, place: Place, name: str) -> Region:
        region = place._on(place._parts.team.rank)
        if not region.is_packed:
            raise Error(f"{name} has shape {region.shape} and strides {region.strides}, but has to be contiguous.")
        return region

    def _check_apart(self, array: Buffer) -> None:
        reaches = [(n - 1) * stride for n, stride in zip(array.shape, array.strides, strict=True)]
        lowest = array.address + sum(reach for reach in reaches if reach < 0)
        highest = array.address + sum(reach for reach in reaches if reach > 0)
        start = self.core.address(self.team.rank) + self.offset
        if self.nbytes > 0 and start <= highest and lowest < start + self.nbytes:
            raise Error("the source is a view that overlaps the target.")


def _await_default_stream(core: SymmetricMemory) -> None:
    if core.device.is_gpu:
        wait(core.device, 0)
