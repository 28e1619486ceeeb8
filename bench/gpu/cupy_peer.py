"""Runs CuPy's cosine and sine transforms for the GPU benchmark, which starts this script and talks to it in lines.

version                            ok VERSION
plan SHAPE TYPE AXES KINDS SEED    ok ENERGY FIRST SECOND    the fingerprint of the transformed noise
time REPEATS                       ok SECONDS                of so many runs of the last plan

Lists have commas between their entries. A request that fails is answered with `error REASON`.
"""

import math
import sys
from collections.abc import Callable
from typing import Any

try:
    import cupy  # type: ignore[import-not-found, unused-ignore]
    from cupyx.scipy import fft  # type: ignore[import-not-found, unused-ignore]
except ImportError as error:
    print(f"error {sys.executable} lacks CuPy ({' '.join(str(error).split())}); name another with --python", flush=True)
    sys.exit(1)

Array = Any


# These three give what their namesakes in harness/noise.hpp do.
def random_bits(seed: int, count: int) -> Array:
    bits = cupy.arange(1, count + 1, dtype=cupy.uint64)
    bits *= cupy.uint64(0x9E3779B97F4A7C15)
    bits += cupy.uint64(seed)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        bits ^= bits >> cupy.uint64(shift)
        bits *= cupy.uint64(factor)
    return bits


def noise(seed: int, count: int) -> Array:
    return random_bits(seed, count).view(cupy.int64).astype(cupy.float64) * 2.0**-63


def fingerprint(array: Array) -> list[float]:
    values = array.astype(cupy.float64, order="C").ravel()
    weights = random_bits(0x5BD1E9955BD1E995, values.size).view(cupy.int32).astype(cupy.float64) * (3**0.5 * 2.0**-31)
    return [float((values * other).sum()) for other in (values, weights[0::2], weights[1::2])]


def transform(array: Array, axes_by_kind: dict[str, list[int]]) -> Array:
    for kind, axes in axes_by_kind.items():
        array = (fft.dctn if kind.startswith("dct") else fft.dstn)(array, type=int(kind[-1]), axes=axes)
    return array


class Peer:
    def __init__(self) -> None:
        self.run: Callable[[], Array] = lambda: None

    def version(self) -> str:
        runtime = cupy.cuda.runtime.runtimeGetVersion()
        return f"{cupy.__version__} on CUDA {runtime // 1000}.{runtime // 10 % 100}"

    def plan(self, shape: str, type_name: str, axes: str, kinds: str, seed: str) -> str:
        self.run = lambda: None
        cupy.fft.config.get_plan_cache().clear()
        cupy.get_default_memory_pool().free_all_blocks()

        extents = tuple(int(extent) for extent in shape.split(","))
        dtype = cupy.float32 if type_name == "f32" else cupy.float64
        source = noise(int(seed), math.prod(extents)).astype(dtype).reshape(extents)
        axes_by_kind: dict[str, list[int]] = {}
        for axis, kind in zip(axes.split(","), kinds.split(","), strict=True):
            axes_by_kind.setdefault(kind, []).append(int(axis))
        self.run = lambda: transform(source, axes_by_kind)

        # This run also fills the caches of kernels and plans, and the pool of memory.
        return " ".join(map(repr, fingerprint(self.run())))

    def time(self, repeats: str) -> str:
        start, stop = cupy.cuda.Event(), cupy.cuda.Event()
        start.record()
        for _ in range(int(repeats)):
            self.run()
        stop.record()
        stop.synchronize()
        return repr(float(cupy.cuda.get_elapsed_time(start, stop)) / 1e3)


def main() -> None:
    peer = Peer()
    requests: dict[str, Callable[..., str]] = {"version": peer.version, "plan": peer.plan, "time": peer.time}
    for line in sys.stdin:
        name, *arguments = line.split()
        try:
            answer = f"ok {requests[name](*arguments)}"
        except Exception as error:  # Whatever stops CuPy is the benchmark's to report.
            answer = f"error {type(error).__name__}: {' '.join(str(error).split())}"
        print(answer, flush=True)


if __name__ == "__main__":
    main()
