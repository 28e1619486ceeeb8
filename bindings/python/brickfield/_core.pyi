import enum
from collections.abc import Callable, Sequence
from typing import Any, overload

class Error(RuntimeError):
    pass

class Type(enum.Enum):
    """The type of an element."""

    f32 = 0

    f64 = 1

    f16 = 2

    bf16 = 3

    c64 = 4

    c128 = 5

    c32 = 6

    bc32 = 7

    @property
    def is_complex(self) -> bool: ...
    @property
    def real(self) -> Type:
        """The real type of the same precision."""

    @property
    def complex(self) -> Type:
        """The complex type of the same precision."""

    @property
    def computed_as(self) -> Type:
        """The type in which elements of this one are computed."""

    @property
    def itemsize(self) -> int:
        """The bytes in one element."""

class Device:
    """Where memory lies: `host`, `pinned` or `gpu(index)`."""

    @property
    def index(self) -> int: ...
    @property
    def is_gpu(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __repr__(self) -> str: ...

host: Device = ...

pinned: Device = ...

def gpu(index: int = 0) -> Device:
    """One of this process's GPUs, as CUDA numbers them."""

def devices() -> list[Device]:
    """The host, then each GPU that this process can use."""

def gpu_available() -> bool:
    """Whether `devices()` lists a GPU."""

def why_no_gpu() -> str:
    """Why no GPU is available; empty if one is."""

def simd_targets() -> list[str]:
    """The instruction sets that CPU passes can use here, best first."""

class Team:
    """
    An ordered set of processes, which make its collective calls in one order.
    """

    def __init__(self, communicator: object | None = None) -> None:
        """
        The processes of an mpi4py communicator, which is duplicated, or this process alone. Collective.
        """

    @staticmethod
    def self() -> Team:
        """This process alone. Needs no MPI."""

    @staticmethod
    def world() -> Team:
        """
        All processes that mpirun or srun started, or this one alone. Needs no mpi4py. Collective.
        """

    @property
    def rank(self) -> int: ...
    @property
    def size(self) -> int: ...
    def barrier(self) -> None:
        """Returns once every member has called it."""

    def all_gather_bytes(self, data: bytes) -> list[bytes]:
        """Every member's bytes, in rank order. Collective."""

    def all_gather(self, value: object) -> list[Any]:
        """Every member's value, sent by pickle, in rank order. Collective."""

    def agree(self, work: Callable[[], object]) -> None:
        """
        Calls `work`, which must not communicate. If it raises on any member, all raise its message.
        """

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __repr__(self) -> str: ...

class Brick:
    """
    The box `lower <= i < upper` of a field's indices, and how it lies in an array.
    """

    def __init__(
        self,
        lower: Sequence[int],
        upper: Sequence[int],
        strides: Sequence[int] | None = None,
        *,
        ghosts_lower: Sequence[int] | None = None,
        ghosts_upper: Sequence[int] | None = None,
        device: Device = host,
    ) -> None:
        """
        `strides` count elements, and by default pack the brick and its ghosts in C order.
        """

    @property
    def lower(self) -> tuple[int, ...]: ...
    @property
    def upper(self) -> tuple[int, ...]: ...
    @property
    def strides(self) -> tuple[int, ...]: ...
    @property
    def ghosts_lower(self) -> tuple[int, ...]: ...
    @property
    def ghosts_upper(self) -> tuple[int, ...]: ...
    @property
    def device(self) -> Device: ...
    @property
    def shape(self) -> tuple[int, ...]:
        """`upper - lower`."""

    @property
    def array_shape(self) -> tuple[int, ...]:
        """The shape of its array, which has the ghosts too."""

    @property
    def size(self) -> int:
        """The number of elements, without ghosts."""

    @property
    def buffer_size(self) -> int:
        """The elements of memory that its array spans."""

    @property
    def slices(self) -> tuple[slice, ...]:
        """Picks the brick from a global array whose origin is 0."""

    @property
    def interior(self) -> tuple[slice, ...]:
        """Picks the brick from its own array, leaving out the ghosts."""

    def position(self, index: Sequence[int]) -> int:
        """Where a global index lies, in elements from the lowest address."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __repr__(self) -> str: ...

class Field:
    """A global shape and the bricks that hold it. It holds no data."""

    def __init__(
        self,
        shape: Sequence[int],
        bricks: Sequence[Brick],
        team: Team | None = None,
        *,
        origin: Sequence[int] | None = None,
        replicas: bool = False,
        planar: bool = False,
    ) -> None:
        """`bricks` are this process's own: none, one or many. Collective."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def origin(self) -> tuple[int, ...]: ...
    @property
    def has_replicas(self) -> bool: ...
    @property
    def is_planar(self) -> bool: ...
    @property
    def team(self) -> Team: ...
    @property
    def bricks(self) -> list[Brick]:
        """This process's, with their defaults filled in."""

    def __repr__(self) -> str: ...
    @staticmethod
    def whole(
        shape: Sequence[int],
        team: Team | None = None,
        *,
        device: Device = host,
        ghosts: Sequence[int] | None = None,
        origin: Sequence[int] | None = None,
        planar: bool = False,
    ) -> Field:
        """One brick on rank 0. Collective."""

    @staticmethod
    def slabs(
        shape: Sequence[int],
        team: Team | None = None,
        axis: int = 0,
        *,
        device: Device = host,
        ghosts: Sequence[int] | None = None,
        origin: Sequence[int] | None = None,
        planar: bool = False,
    ) -> Field:
        """One brick on each rank, cut along `axis`. Collective."""

    @staticmethod
    def pencils(
        shape: Sequence[int],
        team: Team | None = None,
        axes: Sequence[int] = [0, 1],
        grid: Sequence[int] = [0, 0],
        *,
        device: Device = host,
        ghosts: Sequence[int] | None = None,
        origin: Sequence[int] | None = None,
        planar: bool = False,
    ) -> Field:
        """One brick on each rank, cut along two axes. Collective."""

class Buffer:
    """A caller's array that has passed its checks."""

    @property
    def address(self) -> int: ...
    @property
    def first(self) -> int: ...
    @property
    def nbytes(self) -> int: ...
    @property
    def type_name(self) -> str: ...

def take_memory(array: object | None, name: str, device: Device, writes: bool) -> Buffer:
    """Takes a contiguous array as plain memory."""

def address_of(array: object) -> int: ...

class Slot:
    """The array that stands for one buffer of a brick."""

    def __init__(self, name: str, brick: Brick, type: Type) -> None: ...
    def take(self, array: object | None, writes: bool) -> Buffer: ...
    @property
    def name(self) -> str: ...
    @property
    def type(self) -> Type: ...
    @property
    def is_pairs(self) -> bool: ...
    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def strides(self) -> tuple[int, ...]: ...
    @property
    def device(self) -> Device: ...
    @property
    def nbytes(self) -> int: ...
    @property
    def start(self) -> int: ...
    @property
    def is_empty(self) -> bool: ...
    @property
    def is_full(self) -> bool: ...

class Memory:
    """The zeroed buffers of a field's bricks."""

    def __init__(self, field: Field, type: Type) -> None: ...
    def nbytes(self, brick: int) -> int: ...
    def view(self, brick: int, slot: Slot, offset: int) -> Any: ...
    def read(self, brick: int, to: int, stream: int) -> None: ...
    def write(self, brick: int, source: int, stream: int) -> None: ...

class Options:
    def __init__(self, threads: int, reproducible: bool, external_workspace: bool) -> None: ...

class Workspace:
    """Memory that a plan needs on one device of this process."""

    @property
    def device(self) -> Device: ...
    @property
    def nbytes(self) -> int: ...
    def __repr__(self) -> str: ...

class Description:
    """What a plan does on this process."""

    @property
    def input(self) -> Field: ...
    @property
    def output(self) -> Field: ...
    @property
    def output_type(self) -> Type: ...
    @property
    def exchanges(self) -> int:
        """How often data changes its owner in one transform."""

    @property
    def passes(self) -> int:
        """The passes that this rank runs in a forward transform."""

    @property
    def workspace(self) -> list[Workspace]:
        """One entry for each device that needs any."""

    @property
    def external_workspace(self) -> list[Workspace]:
        """The part of `workspace` that a run may bring."""

    @property
    def text(self) -> str:
        """Both schedules and the workspace, for people to read."""

    def __str__(self) -> str: ...

class Plan:
    def run(
        self,
        is_backward: bool,
        sources: Sequence[Buffer],
        targets: Sequence[Buffer],
        stream: int,
        workspace: Sequence[Buffer],
    ) -> None: ...
    def describe(self) -> Description: ...
    def normalisation(self) -> float: ...

class Call:
    """One direction of a plan that has one host buffer on each side."""

    def __init__(self, plan: Plan, is_backward: bool, source: Slot, target: Slot, writes_source: bool) -> None: ...
    def run(self, arg0: object, arg1: object, /) -> None: ...

class Kind(enum.Enum):
    """What an `Fft` does along one axis, defined as in FFTW and unscaled."""

    dft = 0

    dct1 = 1

    dct2 = 2

    dct3 = 3

    dct4 = 4

    dst1 = 5

    dst2 = 6

    dst3 = 7

    dst4 = 8

    halfcomplex = 9

    hartley = 10

    none = 11

    whole = 12

class Fft:
    def __init__(
        self,
        input: Field,
        output: Field | None,
        type: Type,
        axes: Sequence[int] | None,
        kinds: Sequence[Kind],
        in_place: bool,
        forward_scale: float,
        backward_scale: float,
        output_type: Type | None,
        arrays: int,
    ) -> None: ...
    def describe(self, options: Options) -> Description: ...
    def commit(self, options: Options) -> Plan: ...

class Domain(enum.Enum):
    complex = 0

    real = 1

class Placement(enum.Enum):
    in_place = 0

    out_of_place = 1

class ComplexStorage(enum.Enum):
    interleaved = 0

    planar = 1

class WorkspacePlacement(enum.Enum):
    automatic = 0

    external = 1

class Descriptor:
    @overload
    def __init__(self, precision: Type, domain: Domain, lengths: Sequence[int]) -> None: ...
    @overload
    def __init__(self, other: Descriptor) -> None: ...
    @property
    def precision(self) -> Type: ...
    @property
    def domain(self) -> Domain: ...
    @property
    def lengths(self) -> tuple[int, ...]: ...
    @property
    def dimension(self) -> int: ...
    @property
    def is_committed(self) -> bool: ...
    @property
    def stream(self) -> int: ...
    @property
    def workspace_external_bytes(self) -> int: ...
    @property
    def number_of_transforms(self) -> int: ...
    @number_of_transforms.setter
    def number_of_transforms(self, arg: int, /) -> None: ...
    @property
    def forward_strides(self) -> tuple[int, ...]: ...
    @forward_strides.setter
    def forward_strides(self, arg: Sequence[int], /) -> None: ...
    @property
    def backward_strides(self) -> tuple[int, ...]: ...
    @backward_strides.setter
    def backward_strides(self, arg: Sequence[int], /) -> None: ...
    @property
    def forward_distance(self) -> int: ...
    @forward_distance.setter
    def forward_distance(self, arg: int, /) -> None: ...
    @property
    def backward_distance(self) -> int: ...
    @backward_distance.setter
    def backward_distance(self, arg: int, /) -> None: ...
    @property
    def forward_scale(self) -> float: ...
    @forward_scale.setter
    def forward_scale(self, arg: float, /) -> None: ...
    @property
    def backward_scale(self) -> float: ...
    @backward_scale.setter
    def backward_scale(self, arg: float, /) -> None: ...
    @property
    def device(self) -> Device: ...
    @device.setter
    def device(self, arg: Device, /) -> None: ...
    @property
    def threads(self) -> int: ...
    @threads.setter
    def threads(self, arg: int, /) -> None: ...
    @property
    def placement(self) -> Placement: ...
    @placement.setter
    def placement(self, arg: Placement | str, /) -> None: ...
    @property
    def complex_storage(self) -> ComplexStorage: ...
    @complex_storage.setter
    def complex_storage(self, arg: ComplexStorage | str, /) -> None: ...
    @property
    def workspace_placement(self) -> WorkspacePlacement: ...
    @workspace_placement.setter
    def workspace_placement(self, arg: WorkspacePlacement | str, /) -> None: ...

def commit_descriptor(descriptor: Descriptor, stream: int) -> None: ...
def compute_descriptor(descriptor: Descriptor, is_backward: bool, buffers: Sequence[Buffer]) -> None: ...
def lend_to_descriptor(descriptor: Descriptor, workspace: Buffer) -> None: ...
