"""Starts the `brickfield` command, a program that pip installs inside this package."""

import os
import signal
import sys
from pathlib import Path

from brickfield import _core


def main() -> None:
    """Replaces this process with the command, so that mpirun and signals reach it directly."""
    program = str(Path(_core.__file__).parent / "bin" / "brickfield")
    # Python ignores this signal, and the command would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
