"""The descriptor of oneMKL, with properties as in dpnp."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from . import _core
from ._core import Buffer, ComplexStorage, Device, Domain, Error, Placement
from ._launch import Launch, stream_handle
from ._slots import leaves
from ._types import as_member, as_type


class Descriptor(_core.Descriptor):
    """DFTs of one strided buffer on one device, with the parameters, defaults and layout rules of oneMKL.

    A buffer is a contiguous array of any shape, in which the strides and distances pick the entries. It is in C order,
    or has those strides itself. Setting a property leaves the descriptor uncommitted. A copy starts with the same plan,
    and is set and committed on its own.
    """

    __slots__ = ("_stream_owner", "_workspace")

    def __init__(self, precision: object, domain: Domain | str, lengths: Sequence[int] | int) -> None:
        lengths = [lengths] if isinstance(lengths, int) else lengths
        super().__init__(as_type(precision, "Descriptor"), as_member(Domain, domain, "Descriptor"), lengths)
        self._stream_owner: object = None
        self._workspace: Any = None

    def __copy__(self) -> Descriptor:
        other = type(self).__new__(type(self))
        _core.Descriptor.__init__(other, self)
        other._stream_owner, other._workspace = self._stream_owner, self._workspace
        return other

    def commit(self, device: Device | None = None, stream: object = 0) -> None:
        """Checks the layouts and plans. On a GPU, computing then queues work on `stream`."""
        if device is not None:
            self.device = device
        _core.commit_descriptor(self, stream_handle(stream))
        self._stream_owner = stream
        self._workspace = None

    def set_workspace(self, workspace: Any) -> None:
        """Lends a contiguous array of `workspace_external_bytes` to all computations until the next `commit`."""
        name = "Descriptor.set_workspace: the workspace"
        _core.lend_to_descriptor(self, Launch(self.device, self.stream).take_memory(workspace, name, self.device, True))
        self._workspace = workspace

    def compute_forward(self, input: Any, output: Any = None) -> Any:
        """Transforms in place, or into `output`, and returns what it wrote. Planar data is a pair of arrays."""
        return self._compute(False, input, output)

    def compute_backward(self, input: Any, output: Any = None) -> Any:
        """As `compute_forward`, from the backward domain to the forward one."""
        return self._compute(True, input, output)

    def _compute(self, is_backward: bool, input: Any, output: Any) -> Any:
        launch = Launch(self.device, self.stream)
        try:
            if not self.is_committed:
                raise Error("the descriptor is not committed. Call commit after setting the last property.")
            if (output is None) != (self.placement is Placement.in_place):
                raise Error(
                    f"the placement is {self.placement.name}, so pass {'an' if output is None else 'no'} output."
                )
            if output is None:
                buffers = self._take(launch, input, "data", [False, True], True)
            else:
                buffers = self._take(launch, input, "input", [is_backward], False)
                buffers += self._take(launch, output, "output", [not is_backward], True)
            if self._workspace is not None:  # Again, for the order of its stream and in case it has moved.
                _core.lend_to_descriptor(self, launch.take_memory(self._workspace, "the workspace", self.device, True))
        except Error as error:
            raise Error(f"Descriptor.compute_{'backward' if is_backward else 'forward'}: {error}") from error.__cause__
        _core.compute_descriptor(self, is_backward, buffers)
        launch.finish()
        return input if output is None else output

    def _take(self, launch: Launch, given: Any, name: str, domains: list[bool], writes: bool) -> list[Buffer]:
        """Checks the arrays that hold some of the domains, where True is the backward one."""
        is_planar = self.complex_storage is ComplexStorage.planar
        names = [f"the {part} part of the {name}" for part in ("real", "imaginary")] if is_planar else [f"the {name}"]
        arrays = list(leaves(given))
        if len(arrays) != len(names):
            raise Error(f"the {name} has {len(arrays)} arrays, but {self.complex_storage.name} data has {len(names)}.")
        is_real = [is_planar or (self.domain is Domain.real and not is_backward) for is_backward in domains]
        types = [self.precision if real else self.precision.complex for real in is_real]
        buffers = []
        for array, label in zip(arrays, names, strict=True):
            buffers.append(buffer := launch.take_memory(array, label, self.device, writes))
            if buffer.type_name not in [type.name for type in types]:
                raise Error(f"{label} has type {buffer.type_name}, but the descriptor takes {types[0].name}.")
            for is_backward, type in zip(domains, types, strict=True):
                if not buffer.is_c_order and buffer.type_name == type.name:
                    self._check_order(buffer, label, is_backward, type.itemsize)
                lowest, highest = self._reach(is_backward)
                if lowest < 0 or (highest + 1) * type.itemsize > buffer.nbytes:
                    raise Error(
                        f"{label} has room for {buffer.nbytes // type.itemsize} elements of {type.name}, but the "
                        f"{'backward' if is_backward else 'forward'} strides reach from index {lowest} to {highest}."
                    )
        return buffers

    def _check_order(self, buffer: Buffer, name: str, is_backward: bool, itemsize: int) -> None:
        """The array's axes have to be the descriptor's, with that of the transforms anywhere among them."""
        _, extents, strides = self._layout(is_backward)
        own = [step // itemsize for n, step in zip(buffer.shape, buffer.strides, strict=True) if n > 1]
        wanted = [step for n, step in zip(extents[:-1], strides[:-1], strict=True) if n > 1]
        batch = strides[-1:] if extents[-1] > 1 else []
        if all(own != wanted[:i] + batch + wanted[i:] for i in range(len(wanted) + 1)):
            raise Error(
                f"{name} is not in C order, and its strides {tuple(own)}, in elements, are not the "
                f"{'backward' if is_backward else 'forward'} ones, {tuple(batch + wanted)}. Copy it, or set those."
            )

    def _reach(self, is_backward: bool) -> tuple[int, int]:
        """The lowest and the highest index of a domain's entries."""
        offset, extents, strides = self._layout(is_backward)
        spans = [(extent - 1) * stride for extent, stride in zip(extents, strides, strict=True)]
        return offset + sum(min(span, 0) for span in spans), offset + sum(max(span, 0) for span in spans)

    def _layout(self, is_backward: bool) -> tuple[int, list[int], list[int]]:
        """A domain's offset, extents and strides. The last axis counts the transforms."""
        offset, *strides = self.backward_strides if is_backward else self.forward_strides
        strides.append(self.backward_distance if is_backward else self.forward_distance)
        extents = [*self.lengths, self.number_of_transforms]
        if is_backward and self.domain is Domain.real:
            extents[-2] = extents[-2] // 2 + 1
        return offset, extents, strides
