"""What differs between array libraries. None is imported before one of its arrays is seen."""

import functools
import importlib
from typing import Any

from .base import Framework
from .numpy import NUMPY

__all__ = ["DLPACK", "NUMPY", "Framework", "framework_of"]

DLPACK = Framework()

_MODULES = {"numpy": "numpy", "cupy": "cupy", "torch": "torch", "jax": "jax", "jaxlib": "jax"}


@functools.cache
def _framework_of(kind: type) -> Framework:
    for base in kind.__mro__:
        if name := _MODULES.get(base.__module__.partition(".")[0]):
            framework: Framework = getattr(importlib.import_module(f".{name}", __name__), name.upper())
            return framework
    return DLPACK if hasattr(kind, "__dlpack__") else NUMPY


def framework_of(array: Any) -> Framework:
    """NumPy also stands for all that has no DLPack, such as a `bytearray`."""
    kind: Any = type(array)
    return _framework_of(kind)
