"""Times one-sided and collective operations on one node, beside MPI's and OpenSHMEM's, and prints one table."""

import argparse
import json
import re
import subprocess
from pathlib import Path
from typing import Any, NamedTuple


class Entrant(NamedTuple):
    program: str
    launcher: list[str]


OURS = "brickfield"
ENTRANTS = {
    OURS: Entrant("ours", ["mpirun", "-x", "BRICKFIELD_TRANSPORT=shared"]),
    "MPI": Entrant("mpi", ["mpirun", "--mca", "osc", "sm"]),
    # With its memory hooks, Open MPI 4.1 crashes in shmem_finalize.
    "OpenSHMEM": Entrant("openshmem", ["oshrun", "--mca", "spml", "ucx", "--mca", "memory", "^patcher"]),
    "brickfield on MPI": Entrant("ours", ["mpirun", "-x", "BRICKFIELD_TRANSPORT=messages"]),
}
PEERS = ["MPI", "OpenSHMEM"]


def output_of(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def case_name(name: str, size: int) -> str:
    shift, unit = (20, "MiB") if size >> 20 else (10, "KiB") if size >> 10 else (0, "B")
    return f"{name}, {size >> shift} {unit}" if size else name


def measure(programs: Path, ranks: int, rounds: int) -> list[dict[str, Any]]:
    times: dict[tuple[str, int], dict[str, float]] = {}
    for _ in range(rounds):
        for column, (program, launcher) in ENTRANTS.items():
            command = [*launcher, "-n", str(ranks), str(programs / f"brickfield_one_sided_{program}")]
            for line in map(json.loads, output_of(command).splitlines()):
                best = times.setdefault((line["name"], line["bytes"]), {})
                best[column] = min(line["seconds"], best.get(column, line["seconds"]))
    return [
        {
            "case": case_name(name, size),
            "seconds": seconds,
            "ratios": {"Ratio": min(seconds[peer] for peer in PEERS) / seconds[OURS]}
            | ({"GB/s": size / seconds[OURS] / 1e9} if size >> 10 else {}),
        }
        for (name, size), seconds in times.items()
    ]


def print_line(case: str, cells: list[str]) -> None:
    print(f"{case:30}", *(cell.rjust(17) for cell in cells))


def processor() -> str:
    facts = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    return f"{facts.get('model name')} (family {facts.get('cpu family')}, model {facts.get('model')})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, required=True, help="the folder of brickfield_one_sided_*")
    parser.add_argument("--ranks", type=int, default=2, help="an even number, with a core for each")
    parser.add_argument("--rounds", type=int, default=3, help="the turns that each takes; the best counts")
    parser.add_argument("--json", type=Path, help="where to write the results, for bench/report.py")
    arguments = parser.parse_args()
    if arguments.ranks < 2 or arguments.ranks % 2 or arguments.rounds < 1:
        parser.error("--ranks has to be even and positive, and --rounds positive")

    results = measure(arguments.programs, arguments.ranks, arguments.rounds)
    ratios = ["Ratio", "GB/s"]
    print_line("Case (times in µs)", [*ENTRANTS, *ratios])
    for result in results:
        times = [f"{result['seconds'][name] * 1e6:.3f}" for name in ENTRANTS]
        figures = [f"{result['ratios'][name]:.2f}" if name in result["ratios"] else "-" for name in ratios]
        print_line(result["case"], times + figures)

    if arguments.json:
        run = {
            "row": "S1",
            "title": "One-sided and collective operations on host memory. Ratio and GB/s are for the direct back end",
            "command": f"bench/one_sided/compare.py --ranks {arguments.ranks} --rounds {arguments.rounds}",
            "hardware": {"device": processor(), "gpu": False, "ranks": arguments.ranks},
            "peers": {"Open MPI": output_of(["mpirun", "--version"]).splitlines()[0].split()[-1]},
            "columns": list(ENTRANTS),
            "ratios": ratios,
            "results": results,
        }
        arguments.json.write_text(json.dumps(run, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
