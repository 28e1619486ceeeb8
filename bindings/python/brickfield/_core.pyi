import enum
from collections.abc import Callable, Sequence
from typing import Any, overload

class Error(RuntimeError):
    pass

def version() -> str: ...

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
    def __getstate__(self) -> tuple[int, int]: ...
    def __setstate__(self, arg: tuple[int, int], /) -> None: ...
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

    @staticmethod
    def shared() -> Team:
        """
        Those of the world on this node. The first call is collective over the world.
        """

    @property
    def rank(self) -> int: ...
    @property
    def size(self) -> int: ...
    def fence(self) -> None:
        """
        This process's earlier puts and atomics reach each rank before its later ones.
        """

    def quiet(self) -> None:
        """
        Completes this process's puts, atomics and nonblocking gets on the team's memory.
        """

    def barrier(self) -> None:
        """`quiet`, and then waits until every member has called it."""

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
    def split_strided(self, start: int, stride: int, size: int) -> Team | None:
        """
        The team whose member `i` is rank `start + i * stride`; None outside it. Collective.
        """

    def split_2d(self, x_range: int) -> tuple[Team, Team]:
        """
        This rank's row and column, with the ranks in rows of `x_range`. Collective.
        """

    def split(self, colour: int | None, key: int = 0) -> Team | None:
        """
        The ranks of one colour, ordered by key and rank; None if it is None or negative. Collective.
        """

    def split_shared(self) -> Team:
        """The ranks on this node. Collective."""

    @property
    def parent(self) -> Team | None:
        """The team that it was split from."""

    @property
    def in_parent(self) -> tuple[int, int, int] | None:
        """Its start, stride and size in the parent, if it has them."""

    @property
    def in_world(self) -> tuple[int, int, int] | None:
        """Its start, stride and size in the world, if it has them."""

    @property
    def parent_ranks(self) -> list[int]: ...
    @property
    def world_ranks(self) -> list[int]: ...
    def translate(self, rank: int, other: Team | None) -> int | None:
        """The rank that a member has in another team; None unless it is in both."""

class LaunchLimits:
    """The largest launch that a GPU takes."""

    def __init__(self) -> None:
        """The limits that hold on every supported GPU."""

    @property
    def grid(self) -> tuple[int, int, int]: ...
    @property
    def block(self) -> tuple[int, int, int]: ...
    @property
    def threads_per_block(self) -> int: ...
    @property
    def threads_per_axis(self) -> int: ...

def cover(
    items: int | Sequence[int], block: int | Sequence[int], limits: LaunchLimits | None = None
) -> tuple[tuple[int, int, int], tuple[int, int, int]]:
    """
    The smallest grid that has a thread for each item, and the block. The first axis is the fastest.
    """

def check_launch(grid: int | Sequence[int], block: int | Sequence[int], limits: LaunchLimits | None = None) -> None:
    """Raises an `Error` unless every count is within the limits."""

class Vendor(enum.Enum):
    nvidia = 0

    amd = 1

class CpuInfo:
    """The host's processors."""

    @property
    def cores(self) -> int: ...
    @property
    def hardware_threads(self) -> int: ...
    @property
    def usable_threads(self) -> int: ...
    @property
    def l1_bytes(self) -> int: ...
    @property
    def l2_bytes(self) -> int: ...
    @property
    def l3_bytes(self) -> int: ...
    @property
    def simd_target(self) -> str: ...

class GpuInfo:
    """A GPU, as its driver reports it."""

    @property
    def vendor(self) -> Vendor: ...
    @property
    def uuid(self) -> str: ...
    @property
    def pci_address(self) -> str: ...
    @property
    def multiprocessors(self) -> int: ...
    @property
    def warp_size(self) -> int: ...
    @property
    def limits(self) -> LaunchLimits: ...
    @property
    def threads_per_multiprocessor(self) -> int: ...
    @property
    def registers_per_block(self) -> int: ...
    @property
    def shared_bytes_per_block(self) -> int: ...
    @property
    def shared_bytes_per_multiprocessor(self) -> int: ...
    @property
    def l2_bytes(self) -> int: ...
    @property
    def core_clock_khz(self) -> int: ...
    @property
    def memory_clock_khz(self) -> int: ...
    @property
    def memory_bus_bits(self) -> int: ...
    @property
    def is_integrated(self) -> bool: ...
    @property
    def maps_host_memory(self) -> bool: ...
    @property
    def has_fp64(self) -> bool: ...
    @property
    def has_clusters(self) -> bool: ...
    @property
    def peers(self) -> list[int]: ...
    @property
    def driver_version(self) -> tuple[int, int, int]: ...
    @property
    def runtime_version(self) -> tuple[int, int, int]: ...

class DeviceInfo:
    """What a device is, and what it can do."""

    @property
    def device(self) -> Device: ...
    @property
    def name(self) -> str: ...
    @property
    def architecture(self) -> str: ...
    @property
    def memory_bytes(self) -> int: ...
    @property
    def cpu(self) -> CpuInfo | None: ...
    @property
    def gpu(self) -> GpuInfo | None: ...
    def __repr__(self) -> str: ...

def device_info(device: Device) -> DeviceInfo:
    """Describes one of `devices()`."""

def gpu_for(team: Team) -> Device:
    """
    A GPU for this rank, distinct on its node as far as there are enough. Collective.
    """

def decode_version(vendor: Vendor, code: int) -> tuple[int, int, int]:
    """
    The major, minor and patch of the number that a vendor's driver or runtime gives.
    """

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
    def __getstate__(self) -> tuple[list[int], list[int], list[int], int | None, list[int], list[int], Device]: ...
    def __setstate__(
        self,
        arg: tuple[Sequence[int], Sequence[int], Sequence[int], int | None, Sequence[int], Sequence[int], Device],
        /,
    ) -> None: ...
    def __hash__(self) -> int: ...
    def __repr__(self) -> str: ...

class Field:
    """A global shape and the bricks that hold it. It holds no data."""

    def __init__(
        self,
        shape: Sequence[int] | None,
        bricks: Sequence[Brick] | None,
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
        shape: Sequence[int] | None,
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
        shape: Sequence[int] | None,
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
        shape: Sequence[int] | None,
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
    def shape(self) -> tuple[int, ...]: ...
    @property
    def strides(self) -> tuple[int, ...]:
        """In bytes."""

    @property
    def is_c_order(self) -> bool: ...
    @property
    def type_name(self) -> str: ...

def take_memory(array: object | None, name: str, device: Device, writes: bool) -> Buffer:
    """Takes a contiguous array as plain memory."""

def take_view(array: object | None, name: str, device: Device, writes: bool) -> Buffer:
    """
    Takes an array with any strides. Its address is that of its first element.
    """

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

class Compare(enum.Enum):
    """How a variable has to stand to a value for a wait to end."""

    equal = 0

    not_equal = 1

    greater = 2

    greater_equal = 3

    less = 4

    less_equal = 5

class SignalOp(enum.Enum):
    """What a signal does to its variable."""

    set = 0

    add = 1

class Atomic(enum.Enum):
    """What an atomic operation does to a variable."""

    fetch = 0

    set = 1

    swap = 2

    compare_swap = 3

    add = 4

    bit_and = 5

    bit_or = 6

    bit_xor = 7

class Reduction(enum.Enum):
    """How a reduction combines the ranks' values."""

    sum = 0

    product = 1

    min = 2

    max = 3

    bit_and = 4

    bit_or = 5

    bit_xor = 6

class Scalar(enum.Enum):
    """The types of atomic operations, waits and reductions."""

    int32 = 0

    int64 = 1

    uint32 = 2

    uint64 = 3

    float32 = 4

    float64 = 5

    complex64 = 6

    complex128 = 7

class When:
    def __init__(self, nonblocking: bool, stream: int | None) -> None: ...

class Move:
    """
    Elements that lie with any strides in symmetric memory and in a local array.
    """

    def __init__(
        self,
        shape: Sequence[int],
        itemsize: int,
        offset: int,
        remote_strides: Sequence[int],
        address: int,
        local_strides: Sequence[int],
    ) -> None: ...

class SymmetricMemory:
    """Zeroed bytes on each rank of a team."""

    @overload
    def __init__(self, team: Team, nbytes: int, device: Device) -> None: ...
    @overload
    def __init__(self, array: Memory) -> None: ...
    @property
    def device(self) -> Device: ...
    def address(self, rank: int) -> int: ...
    def view(
        self, rank: int, shape: Sequence[int], strides: Sequence[int], offset: int, code: int, bits: int
    ) -> Any: ...
    def kernel_handle(self) -> tuple[int, int, int]: ...
    def put(self, move: Move, rank: int, when: When) -> None: ...
    def get(self, move: Move, rank: int, when: When) -> None: ...
    def put_signal(
        self, move: Move, signal: SymmetricMemory, offset: int, value: int, op: SignalOp, rank: int, when: When
    ) -> None: ...
    def atomic(
        self, offset: int, type: Scalar, op: Atomic, value: int, expected: int, fetches: bool, rank: int, when: When
    ) -> int: ...
    def poll(self, offset: int, type: Scalar, compare: Compare, value: int) -> bool: ...
    def wait_until(self, offset: int, type: Scalar, compare: Compare, value: int, when: When) -> None: ...
    def hold_until_quiet(self, used: object) -> None: ...
    def all_gather(self, to: int, source: SymmetricMemory, offset: int, nbytes: int, when: When) -> None: ...
    def all_to_all(self, to: int, source: SymmetricMemory, offset: int, nbytes: int, when: When) -> None: ...
    def barrier(self, when: When) -> None: ...
    def broadcast(self, to: int, source: SymmetricMemory, offset: int, nbytes: int, root: int, when: When) -> None: ...
    def all_reduce(
        self, to: int, source: SymmetricMemory, offset: int, count: int, type: Scalar, op: Reduction, when: When
    ) -> None: ...

class Options:
    def __init__(self, threads: int, reproducible: bool, external_workspace: bool, arrays_only: bool) -> None: ...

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
    def check(self, is_backward: bool, sources: Sequence[Buffer], targets: Sequence[Buffer]) -> None: ...
    def run_arrays(
        self,
        is_backward: bool,
        sources: Sequence[Memory],
        targets: Sequence[Memory],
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
