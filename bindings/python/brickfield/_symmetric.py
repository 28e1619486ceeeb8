"""Arrays with a part on each rank of a team, which the others reach."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from . import _core
from ._agreement import Naming, check_same, gather_results
from ._array import Array
from ._core import Device, Error, Scalar, SymmetricMemory, Team, Type, host
from ._frameworks.numpy import dtype_of
from ._region import Region, packed
from ._types import TYPES_BY_NAME

_DLPACK_CODES = {"i": 0, "u": 1, "f": 2, "V": 4, "c": 5, "b": 6}
_KERNEL_HANDLE = np.dtype([("peers", np.uintp), ("rank", np.intc), ("size", np.intc)])
_numbers = itertools.count()


@dataclass(frozen=True)
class Parts:
    """The memory, and how each rank's part lies in it. `number` names it alike on all ranks."""

    core: SymmetricMemory
    team: Team
    dtype: np.dtype[Any]
    regions: list[Region]
    number: int

    def hold_until_quiet(self) -> None:
        """`Team.quiet` completes only the operations on memory that this rank still has."""
        if len(self.regions) > 1:
            self.core.hold_until_quiet(self.core)

    def check_together(self, other: Parts, names: str) -> None:
        if self.team != other.team:
            raise Error(f"{names} belong to different teams.")
        devices = self.core.device, other.core.device
        if devices[0] != devices[1] and any(device.is_gpu for device in devices):
            raise Error(f"{names} are on different devices: {devices}.")

    def scalar(self) -> Scalar:
        name = self.dtype.name
        if name not in Scalar.__members__:
            raise Error(f"the memory has type {name}, but needs one of {', '.join(Scalar.__members__)}.")
        return Scalar[name]


class Place:
    """Some elements of each rank's part of a `Symmetric`, as `memory.at[index]` picks them. It holds the memory."""

    def __init__(self, parts: Parts, key: tuple[Any, ...]) -> None:
        self._parts = parts
        self._key = key

    def _on(self, rank: int) -> Region:
        regions = self._parts.regions
        if not 0 <= operator.index(rank) < len(regions):
            raise Error(f"there is no rank {rank}; the team has 0 to {len(regions) - 1}.")
        return regions[rank].select(self._key)


class Indexer:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    def __getitem__(self, key: object) -> Place:
        return Place(self._parts, key if isinstance(key, tuple) else (key,))


class Symmetric(Place):
    """A zeroed array on each rank of a team, which the others read and write without its help. Collective.

    Shapes may differ between ranks. It has DLPack, so `numpy.from_dlpack(memory)` is a view of this rank's part. As a
    place, it stands for the whole of a part.
    """

    def __init__(
        self, team: Team | None, shape: int | Sequence[int], dtype: object = np.float64, *, device: Device = host
    ) -> None:
        members = Team.self() if team is None else team

        def describe() -> tuple[np.dtype[Any], Region, int]:
            element = _as_dtype(dtype)
            extents = [operator.index(n) for n in (shape if np.iterable(shape) else [shape])]
            if min(extents, default=0) < 0 or packed([n or 1 for n in extents]).size * element.itemsize > 1 << 56:
                raise Error(f"the shape is {tuple(extents)}; it cannot be negative, or take more than 2^56 bytes.")
            if not isinstance(device, Device):
                raise Error(f"{device!r} is not a Device. Give host, pinned or gpu(index).")
            return element, packed(extents), next(_numbers)

        dtypes, regions, numbers = map(list, zip(*gather_results(members, "Symmetric", describe), strict=True))
        check_same("Symmetric", dtypes)
        core = SymmetricMemory(members, regions[members.rank].size * dtypes[0].itemsize, device)
        super().__init__(Parts(core, members, dtypes[0], regions, numbers[0]), ())

    @classmethod
    def from_array(cls, array: Array) -> Symmetric:
        """The memory of an `Array` with at most one brick on each rank. Collective.

        A part is the brick with its ghosts. A planar one has a first axis of 2, for its real and imaginary parts.
        """
        team, element = array.field.team, array.type
        is_real = array._planes > 1 or element.itemsize == Type.c32.itemsize and element.is_complex

        def describe() -> tuple[Region, int]:
            if array._memory is None or len(array._slots) > array._planes:
                raise Error("the Array has to be made by Array(field, type), with one brick on each rank at most.")
            if not array._slots or array._slots[0].is_empty:
                return packed([0] * (len(array.field.shape) + array._planes - 1)), next(_numbers)
            slot = array._slots[0]
            shape, strides, itemsize = slot.shape, slot.strides, slot.type.itemsize
            if array._planes > 1:
                shape, strides = (2, *shape), (slot.nbytes // itemsize, *strides)
            return Region(shape, strides, slot.start // itemsize), next(_numbers)

        regions, numbers = map(list, zip(*gather_results(team, "Symmetric", describe), strict=True))
        assert array._memory is not None
        dtype = dtype_of(element.real if is_real else element)
        memory = cls.__new__(cls)
        Place.__init__(memory, Parts(SymmetricMemory(array._memory), team, dtype, regions, numbers[0]), ())
        return memory

    @property
    def team(self) -> Team:
        return self._parts.team

    @property
    def device(self) -> Device:
        return self._parts.core.device

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._parts.dtype

    @property
    def shape(self) -> tuple[int, ...]:
        """That of this rank's part."""
        return self._parts.regions[self.team.rank].shape

    @property
    def shapes(self) -> list[tuple[int, ...]]:
        """That of each rank's part."""
        return [region.shape for region in self._parts.regions]

    @property
    def at(self) -> Indexer:
        """`at[index]` is a `Place`. Integers, slices and `...` apply to the part of an operation's rank."""
        return Indexer(self._parts)

    def peer(self, rank: int) -> Any:
        """An object with DLPack for a rank's part, if this process or its GPU can load from it; otherwise None."""
        with Naming("Symmetric.peer"):
            region = self._on(rank)
        core, dtype = self._parts.core, self.dtype
        if region.size > 0 and not core.address(rank):
            return None
        offset = region.offset * dtype.itemsize
        return core.view(rank, region.shape, region.strides, offset, _DLPACK_CODES[dtype.kind], 8 * dtype.itemsize)

    def kernel_handle(self) -> Any:
        """A NumPy record that CuPy passes by value as a `brickfield::KernelTeam`. It is valid as long as the memory."""
        return np.array([self._parts.core.kernel_handle()], _KERNEL_HANDLE)

    def __dlpack__(self, **options: Any) -> Any:
        return self.peer(self.team.rank).__dlpack__(**options)

    def __dlpack_device__(self) -> tuple[int, int]:
        kind, index = self.peer(self.team.rank).__dlpack_device__()
        return kind, index

    def __repr__(self) -> str:
        return f"<Symmetric of {self.dtype.name} with shape {self.shape} on {self.device!r}>"


def as_place(given: object, name: str) -> Place:
    if not isinstance(given, Place):
        raise Error(f"{name} is a {type(given).__name__}, but has to be a Symmetric or one of its `at[index]`.")
    return given


def get_include() -> str:
    """The folder in which a kernel's compiler finds `brickfield/kernel.hpp`."""
    return str(Path(_core.__file__).with_name("include"))


def _as_dtype(value: Any) -> np.dtype[Any]:
    """Takes a `Type`, or a dtype of NumPy, CuPy, PyTorch or JAX, or the name of either."""
    name = value.name if isinstance(value, Type) else str(value).removeprefix("torch.")
    try:
        known = TYPES_BY_NAME.get(name)
        dtype = dtype_of(known) if known else np.dtype(name if str(value).startswith("torch.") else value)
    except (KeyError, TypeError):
        dtype = np.dtype(object)
    if not dtype.isnative or not (dtype.kind in "biu" or dtype.name in TYPES_BY_NAME):
        raise Error(f"{name} is not a type that it holds. Give bool, an integer, or a float of at most 64 bits a part.")
    return dtype
