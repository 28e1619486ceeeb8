"""Turns the benchmark's JSON files into the tables and the plot of a Markdown page.

usage: report.py [--page docs/performance.md] FILE...
"""

import argparse
import json
import re
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, FormatStrFormatter, NullLocator

Json = dict[str, Any]

BEGIN = "<!-- bench: begin -->"
END = "<!-- bench: end -->"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    scale, unit = (1e9, "ns") if seconds < 1e-6 else (1e6, "µs") if seconds < 1e-3 else (1e3, "ms")
    return f"{seconds * scale:.{2 if seconds * scale < 10 else 1}f} {unit}"


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"


def table(heading: list[str], lines: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [heading, ["---"] * len(heading), *lines])


def machine(run: Json) -> str:
    hardware = run["hardware"]
    if hardware["gpu"]:
        return str(hardware["device"])
    width = f"{hardware['ranks']} ranks" if hardware["ranks"] > 1 else f"{hardware['cores']} cores"
    return f"{hardware['device']}, {width}"


def label(run: Json) -> str:
    """The row's name, with whatever sets the run apart from a default one."""
    remarks = [
        "backward" if any(result["backward"] for result in run["results"]) else "",
        f"{run['memory']} memory" if run["memory"] != "aligned" else "",
        "in part" if run["row"] and run["altered"] else "",
        "" if run["complete"] else "incomplete",
        "" if run["checked"] else "unchecked",
        "with failures" if any(result["failed"] for result in run["results"]) else "",
    ]
    return ", ".join(filter(None, [run["row"] or "Chosen cases", *remarks]))


def overview(runs: list[Json]) -> str:
    """A line for each run, followed by one for each of its halves if it has both DFTs and real kinds."""

    def ratios(summary: Json) -> list[str]:
        mean, worst = summary["geometric_mean"], summary["worst"]
        return [str(summary["cases"]), f"**{figure(mean)}**", f"{figure(worst['ratio'])} (`{worst['case']}`)"]

    lines = []
    for run in runs:
        peers = [*run["peers"], *(f"{name} (missing)" for name in run["missing"])]
        lines.append([label(run), run["title"], machine(run), ", ".join(peers), *ratios(run["summary"])])
        lines += [["", f"of which {name}", "", "", *ratios(half)] for name, half in run.get("halves", {}).items()]
    return table(["Row", "Work", "Machine", "Peers", "Cases", "Mean ratio", "Worst ratio"], lines)


def conditions(run: Json) -> str:
    command = re.sub(r" --json[ =]\S+", "", run["command"])
    facts = [f"Command: `{command}`", f"Seed: {run['seed']}"]
    if not run["hardware"]["gpu"]:
        facts.append(f"brickfield: {run['hardware']['simd']}")
    facts += [f"{name}: {version}" for name, version in run["peers"].items()]
    facts += [f"{name}: **missing**" for name in run["missing"]]
    if run["fftw_time_limit"] is not None:
        facts.append(f"FFTW was given {run['fftw_time_limit']:g} s for each plan")
    return "\n".join(f"- {fact}" for fact in facts)


def cases(run: Json) -> str:
    """The table of a run's cases, without the columns that are empty throughout."""
    names = run["columns"]
    heading = ["Case", "Threads", *names, "Copies", "Ratio", f"Error ({' / '.join(names)})", "Notes"]
    lines = []
    for result in run["results"]:
        errors = [f"{result['errors'][name]:.1e}" if result["errors"].get(name) is not None else "-" for name in names]
        lines.append(
            [
                f"`{result['case']}`",
                "-" if run["hardware"]["gpu"] else str(result["threads"]),
                *(duration(result["seconds"].get(name)) for name in names),
                figure(result["copies"]),
                figure(result["ratio"]),
                " / ".join(errors) if result["errors"] else "-",
                "; ".join(f"{name}: {' '.join(note.split())}" for name, note in result["notes"].items()) or "-",
            ]
        )
    kept = [column for column in range(len(heading)) if any(line[column] != "-" for line in lines)]
    return table([heading[column] for column in kept], [[line[column] for column in kept] for line in lines])


def section(run: Json) -> str:
    details = f"<details><summary>{len(run['results'])} cases</summary>\n\n{cases(run)}\n\n</details>"
    return "\n\n".join(filter(None, [f"### {label(run)}: {machine(run)}", run["title"], conditions(run), details]))


def comparison(run: Json) -> str:
    """The section of row I1 or S1, whose cases have several ratios and no summary."""
    threads = ["Threads"] if "threads" in run["results"][0] else []
    lines = [
        [
            f"`{result['case']}`",
            *([str(result["threads"])] if threads else []),
            *(duration(result["seconds"].get(name)) for name in run["columns"]),
            *(figure(result["ratios"].get(name)) for name in run["ratios"]),
        ]
        for result in run["results"]
    ]
    facts = [f"Command: `{run['command']}`"]
    if "simd" in run["hardware"]:
        facts.append(f"brickfield: {run['hardware']['simd']}")
    facts += [f"{name}: {version}" for name, version in run["peers"].items()]
    times = table(["Case", *threads, *run["columns"], *run["ratios"]], lines)
    return "\n\n".join([f"### {run['row']}: {machine(run)}", run["title"], "\n".join(f"- {f}" for f in facts), times])


def plot(runs: list[Json], path: Path) -> None:
    """Draws each case's ratio as a dot, and each run's geometric mean as a bar."""
    canvas = Figure(figsize=(9, 1.2 + 0.55 * len(runs)), layout="constrained")
    axes = canvas.add_subplot(xscale="log")
    for height, run in enumerate(runs):
        ratios = [result["ratio"] for result in run["results"] if result["ratio"] is not None]
        heights = [height + 0.4 * ((index + 0.5) / len(ratios) - 0.5) for index in range(len(ratios))]
        axes.plot(ratios, heights, "o", color="tab:blue", markersize=4, alpha=0.5, markeredgewidth=0)
        mean = run["summary"]["geometric_mean"]
        axes.vlines(mean, height - 0.3, height + 0.3, color="black", linewidth=2)
        axes.text(1.01, height, figure(mean), transform=axes.get_yaxis_transform(), va="center", weight="bold")
    axes.axvline(1, color="grey", linewidth=1, linestyle="--")
    axes.set_yticks(range(len(runs)), [f"{label(run)}\n{machine(run)}" for run in runs], fontsize=8)
    axes.set_ylim(len(runs) - 0.5, -0.5)
    axes.xaxis.set_major_locator(FixedLocator([0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 10, 15, 25, 50]))
    axes.xaxis.set_major_formatter(FormatStrFormatter("%g"))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_xlabel("best peer's time / brickfield's (dots: cases; bars: geometric means)")
    # The same results give the same file.
    with rc_context({"svg.hashsalt": "brickfield", "svg.fonttype": "none"}):
        canvas.savefig(path, metadata={"Date": None})


def splice(page: Path, text: str) -> None:
    """Replaces what stands between the page's markers, which are added at its end if it has none."""
    old = page.read_text(encoding="utf-8") if page.exists() else "# Performance\n"
    if BEGIN not in old:
        old += f"\n{BEGIN}\n{END}\n"
    before, _, rest = old.partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        raise SystemExit(f"{page} has '{BEGIN}' but no '{END}' after it")
    page.write_text(f"{before}{BEGIN}\n\n{text}\n\n{END}{after}", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the benchmark's results into a Markdown page.")
    parser.add_argument("--page", type=Path, default=Path(__file__).parent.parent / "docs" / "performance.md")
    parser.add_argument("files", type=Path, nargs="+", help="what the benchmark wrote with --json")
    arguments = parser.parse_args()
    page: Path = arguments.page
    page.parent.mkdir(parents=True, exist_ok=True)

    runs = [json.loads(file.read_text(encoding="utf-8")) for file in arguments.files]
    endings = [comparison(run) for run in runs if "ratios" in run]
    runs = [run for run in runs if "ratios" not in run]
    runs.sort(key=lambda run: (label(run), machine(run)))
    parts = []
    if compared := [run for run in runs if run["summary"]]:
        picture = page.with_suffix(".svg")
        plot(compared, picture)
        parts += [overview(compared), f"![The ratio of each case]({picture.name})"]
    splice(page, "\n\n".join(parts + [section(run) for run in runs] + endings))


if __name__ == "__main__":
    main()
