"""SciPy's own tests of `scipy.fft`, slow ones included, with brickfield as the global back end."""

import json
import os
import subprocess
import sys
from pathlib import Path

import brickfield as bf
import scipy.fft


def test_scipy_passes_its_tests_on_brickfield(tmp_path):
    file = tmp_path / "counts.json"
    path = os.pathsep.join([str(Path(__file__).parent), str(Path(bf.__file__).parent.parent)])
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-p", "scipy_backend"]
    environment = os.environ | {"PYTHONPATH": path, "BRICKFIELD_COUNTS": str(file)}
    subprocess.run([*command, "--pyargs", "scipy.fft.tests"], cwd=tmp_path, env=environment, check=True)

    counts = json.loads(file.read_text())
    print(counts)
    assert counts["passed"] > 3000
    assert set(counts["served"]) == {name for name in bf.fft.__all__ if hasattr(scipy.fft, name)}
    assert counts["plans_run"] >= 0.99 * sum(counts["served"].values()) > 10000
    assert set(counts["declined"]) == {"long double", "plan", "Hankel"}
