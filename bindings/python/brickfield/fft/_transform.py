"""The one call behind all transforms: finds a recipe for the input and the arguments, and runs it."""

import operator
import os
import sys
from typing import Any

import numpy as np

from .._frameworks import DLPACK, NUMPY, framework_of
from .._frameworks.native import Native
from ._cache import CACHE
from ._recipe import Recipe
from ._request import Arguments, Unsupported


def transform(x: Any, arguments: Arguments, overwrite_x: bool, workers: int | None, plan: object) -> Any:
    if plan is not None:
        raise Unsupported("Passing a precomputed plan is not supported. For plans of your own, use brickfield.Fft.")
    if workers is None:
        scipy_fft = sys.modules.get("scipy.fft")
        workers = 1 if scipy_fft is None else scipy_fft.get_workers()
    else:
        workers = operator.index(workers)

    framework: Native = NUMPY
    if type(x) is not np.ndarray:
        found = framework_of(x)
        if isinstance(found, Native) and found is not NUMPY:
            framework = found
        else:
            x = np.from_dlpack(x) if found is DLPACK else np.asarray(x)
    overwrites = bool(overwrite_x) and framework.is_writable(x)
    if framework is NUMPY:
        key: tuple[Any, ...] = (arguments, workers, overwrites, x.shape, x.strides, x.dtype)
    else:
        layout = (tuple(x.shape), framework.strides(x), str(x.dtype), framework.is_shareable(x), framework.device(x))
        key = (arguments, workers, overwrites, framework, framework.default_precision(), *layout)

    entry = CACHE.entries.get(key)
    recipe = None if entry is None else entry.borrow()
    if entry is None or recipe is None:
        entry, recipe = CACHE.add(key, lambda: Recipe(framework, x, arguments, _threads(workers), overwrites))
    try:
        return recipe.run(x)
    finally:
        entry.idle.append(recipe)


def _threads(workers: int) -> int:
    cpus = os.cpu_count() or 1
    if workers == 0:
        raise ValueError("workers must not be zero")
    if workers < -cpus:
        raise ValueError(f"workers value out of range; got {workers}, must not be less than {-cpus}")
    return workers + 1 + cpus if workers < 0 else min(workers, cpus)
