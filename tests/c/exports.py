"""Checks that the library exports exactly the functions of brickfield.h, and that the tests call each."""

import re
import subprocess
import sys
from pathlib import Path


def symbols(binary, which):
    listing = subprocess.run(["nm", "--dynamic", which, binary], check=True, capture_output=True, text=True).stdout
    return set(re.findall(r" (bf_\w+)", listing))


folder, library, tests = sys.argv[1:]
text = "".join(header.read_text() for header in Path(folder).glob("*.h"))
declared = set(re.findall(r"^BF_API .*?(bf_\w+)\(", text, re.MULTILINE))
exported = symbols(library, "--defined-only")
called = symbols(tests, "--undefined-only")
assert "bf_plan_forward" in declared
assert exported == declared, f"exported or declared, but not both: {sorted(exported ^ declared)}"
assert called == declared, f"no test calls {sorted(declared - called)}"
