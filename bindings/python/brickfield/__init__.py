"""Fast Fourier transforms of arrays that are spread over processes, CPUs and GPUs.

`Fft` plans a transform between fields, `Descriptor` follows oneMKL, and `brickfield.fft` follows `scipy.fft`.
"""

from . import fft
from ._array import Array
from ._core import (
    Brick,
    ComplexStorage,
    Description,
    Device,
    Domain,
    Error,
    Field,
    Kind,
    Placement,
    Team,
    Type,
    Workspace,
    WorkspacePlacement,
    devices,
    gpu,
    gpu_available,
    host,
    pinned,
    simd_targets,
    why_no_gpu,
)
from ._descriptor import Descriptor
from ._fft import Fft
from ._plan import Plan
from ._types import bc32, bf16, c32, c64, c128, f16, f32, f64

__all__ = [
    "Array",
    "Brick",
    "ComplexStorage",
    "Description",
    "Descriptor",
    "Device",
    "Domain",
    "Error",
    "Fft",
    "Field",
    "Kind",
    "Placement",
    "Plan",
    "Team",
    "Type",
    "Workspace",
    "WorkspacePlacement",
    "bc32",
    "bf16",
    "c32",
    "c64",
    "c128",
    "devices",
    "f16",
    "f32",
    "f64",
    "fft",
    "gpu",
    "gpu_available",
    "host",
    "pinned",
    "simd_targets",
    "why_no_gpu",
]
