"""Times the same transforms from C++, C, Fortran and Python, and with scipy.fft, and prints one table."""

import argparse
import contextlib
import json
import math
import os
import re
import subprocess
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import brickfield as bf
import numpy as np
import scipy.fft  # type: ignore[import-untyped]

PROGRAMS = {"C++": "brickfield_time_cpp", "C": "brickfield_time_c", "Fortran": "brickfield_time_fortran"}
COLUMNS = [*PROGRAMS, "Plan", "brickfield.fft", "back end", "scipy.fft"]
RATIOS = {"Plan / C++": ("Plan", "C++"), "scipy.fft / brickfield.fft": ("scipy.fft", "brickfield.fft")}
BATCHES, BATCH_SECONDS = 7, 0.02  # As in the programs.


class Case(NamedTuple):
    shape: tuple[int, ...]
    type: str
    threads: int

    @property
    def is_complex_cube(self) -> bool:
        """The programs time only these."""
        return self.type == "c128" and self.shape == self.shape[:1] * 3


def cases(cores: int) -> list[Case]:
    small = [Case(shape, type, 1) for shape in [(64,), (1024,), (16,) * 3] for type in ("c128", "f64")]
    large = [((128,) * 3, "c128"), ((256,) * 3, "c128"), ((256,) * 3, "f64"), ((4096, 4096), "c64")]
    return small + [Case(shape, type, threads) for shape, type in large for threads in sorted({1, cores})]


def best_time(call: Callable[[], object]) -> float:
    call()
    number = 1
    while (seconds := timeit.timeit(call, number=number)) < BATCH_SECONDS:
        number *= 2
    return min(seconds, *timeit.repeat(call, number=number, repeat=BATCHES - 1)) / number


def time_programs(case: Case, folder: Path) -> dict[str, float]:
    seconds = {}
    for name, program in PROGRAMS.items():
        if case.is_complex_cube and (folder / program).exists():
            output = subprocess.check_output([folder / program, str(case.shape[0]), str(case.threads)])
            seconds[name] = json.loads(output)["seconds"]
    return seconds


def time_python(case: Case) -> dict[str, float]:
    plan = bf.Fft(bf.Field.whole(case.shape), case.type).commit(threads=case.threads)
    aligned, y = plan.allocate()
    aligned[...] = np.random.default_rng(0).random(case.shape)
    x = aligned.copy()
    name = ("fft" if np.iscomplexobj(x) else "rfft") + ("n" if x.ndim > 1 else "")
    ours, theirs, workers = getattr(bf.fft, name), getattr(scipy.fft, name), case.threads

    expected = theirs(x, workers=workers)
    for result in plan.forward(aligned, y), ours(x, workers=workers):
        if not np.abs(result - expected).max() <= 100 * np.finfo(x.dtype).eps * np.abs(expected).max():
            raise SystemExit(f"{case}: the result differs from SciPy's")

    seconds = {"Plan": best_time(lambda: plan.forward(aligned, y))}
    seconds["brickfield.fft"] = best_time(lambda: ours(x, workers=workers))
    for column, context in ("back end", scipy.fft.set_backend(bf.fft)), ("scipy.fft", contextlib.nullcontext()):
        with context:
            seconds[column] = best_time(lambda: theirs(x, workers=workers))
    return seconds


def measure(case: Case, folder: Path, rounds: int) -> dict[str, Any]:
    seconds: dict[str, float] = {}
    for _ in range(rounds):
        for name, value in (time_programs(case, folder) | time_python(case)).items():
            seconds[name] = min(value, seconds.get(name, math.inf))
    ratios = {name: seconds[a] / seconds[b] for name, (a, b) in RATIOS.items() if b in seconds}
    label = f"{'x'.join(map(str, case.shape))}:{case.type}"
    return {"case": label, "threads": case.threads, "seconds": seconds, "ratios": ratios}


def processor() -> str:
    facts = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    return f"{facts.get('model name')} (family {facts.get('cpu family')}, model {facts.get('model')})"


def print_line(case: str, threads: object, cells: list[str]) -> None:
    widths = [max(len(name), 9) for name in [*COLUMNS, *RATIOS]]
    print(
        f"{case:17} {threads:>7}", *(cell.rjust(width) for cell, width in zip(cells, widths, strict=True)), flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, required=True, help="the folder of brickfield_time_*")
    parser.add_argument("--rounds", type=int, default=3, help="the turns that each takes; the best counts")
    parser.add_argument("--json", type=Path, help="where to write the results, for bench/report.py")
    arguments = parser.parse_args()

    cores = len(os.sched_getaffinity(0))
    print_line("Case (times in µs)", "Threads", [*COLUMNS, *RATIOS])
    results = []
    for case in cases(cores):
        results.append(result := measure(case, arguments.programs, arguments.rounds))
        times = [f"{result['seconds'][name] * 1e6:.2f}" if name in result["seconds"] else "-" for name in COLUMNS]
        ratios = [f"{result['ratios'][name]:.2f}" if name in result["ratios"] else "-" for name in RATIOS]
        print_line(result["case"], case.threads, times + ratios)

    if arguments.json:
        simd = os.environ.get("BRICKFIELD_SIMD", bf.simd_targets()[0])
        run = {
            "row": "I1",
            "title": "The cost of each interface. `Plan` is Python's, with its output supplied",
            "command": f"bench/interfaces/run.py --rounds {arguments.rounds}",
            "hardware": {"device": processor(), "gpu": False, "cores": cores, "ranks": 1, "simd": simd},
            "peers": {"scipy": scipy.__version__},
            "columns": COLUMNS,
            "ratios": list(RATIOS),
            "results": results,
        }
        arguments.json.write_text(json.dumps(run, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
