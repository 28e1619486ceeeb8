"""Element types, and members of enumerations given by name."""

from enum import Enum
from typing import TypeVar

import numpy as np

from ._core import Error, Type

f16, bf16, f32, f64 = Type.f16, Type.bf16, Type.f32, Type.f64
c32, bc32, c64, c128 = Type.c32, Type.bc32, Type.c64, Type.c128

DTYPE_NAMES = {
    f16: "float16",
    bf16: "bfloat16",
    f32: "float32",
    f64: "float64",
    c32: "complex32",
    c64: "complex64",
    c128: "complex128",
}
TYPES_BY_NAME = {name: type for type, name in DTYPE_NAMES.items()} | dict(Type.__members__)

Member = TypeVar("Member", bound=Enum)


def as_type(value: object, call: str) -> Type:
    """Takes a `Type`, its name, or a dtype of NumPy, CuPy, PyTorch or JAX."""
    if isinstance(value, Type):
        return value
    name = str(np.dtype(value) if isinstance(value, type) else value).removeprefix("torch.")
    if name not in TYPES_BY_NAME:
        raise Error(f"{call}: {name} is not a type that can be transformed. Give one of {', '.join(Type.__members__)}.")
    return TYPES_BY_NAME[name]


def as_member(choices: type[Member], value: Member | str, call: str) -> Member:
    if isinstance(value, choices):
        return value
    if not isinstance(value, str) or value not in choices.__members__:
        raise Error(f"{call}: {value!r} is not a {choices.__name__}. Give one of {', '.join(choices.__members__)}.")
    return choices[value]
