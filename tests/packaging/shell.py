"""Runs programs as a user would, with nothing in the environment that leads back to the checkout."""

import os
import re
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
TWO_RANKS = ["mpirun", "-n", "2", "--bind-to", "none"]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "LD_LIBRARY_PATH")}


def attempt(*command, cwd="/", **variables):
    """Returns the exit status and all that was printed."""
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=ENVIRONMENT | {name: str(value) for name, value in variables.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=1800,
    )
    return done.returncode, done.stdout


def run(*command, **options):
    status, output = attempt(*command, **options)
    assert status == 0, output
    return output


def binaries(folder):
    """The programs and shared libraries under a folder."""
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink())
    return [path for path in files if path.read_bytes().startswith(b"\x7fELF")]


def exports(library):
    """Demangled names."""
    return run("nm", "--dynamic", "--defined-only", "--demangle", "--format=just-symbols", library).splitlines()


def dynamic_entries(binary, tag):
    return re.findall(rf"\((?:{tag})\).*\[(.*)\]", run("readelf", "--dynamic", binary, LC_ALL="C"))


def loaded_libraries(binary):
    """Where the loader finds each library that it finds."""
    return {name: Path(path).resolve() for name, path in re.findall(r"(\S+) => (/\S+)", run("ldd", binary))}
