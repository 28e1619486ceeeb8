"""Runs `brickfield fft` and compares what it writes with scipy.fft.

Each test file is a program that takes unittest's arguments:

    BRICKFIELD_COMMAND=build/bin/brickfield python3 tests/cli/test_gpu.py [-k PATTERN]

BRICKFIELD_MPIEXEC names the launcher (default: mpirun); if it is empty, cases with several ranks are skipped.
BRICKFIELD_TEST_DATA names the folder of sample data; without it, the cases that read samples are skipped.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import scipy.fft

COMMAND = Path(os.environ.get("BRICKFIELD_COMMAND", Path(__file__).parents[2] / "build/bin/brickfield")).resolve()
MPIEXEC = shutil.which(os.environ.get("BRICKFIELD_MPIEXEC", "mpirun"))

# Open MPI must accept root and more ranks than cores, and after a failure exit at once and add no words of its own.
ENVIRONMENT = os.environ | {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_orte_execute_quiet": "1",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "PRTE_MCA_prte_execute_quiet": "1",
}

SKIPPED = 77


def random_array(shape, dtype=np.float64):
    generator = np.random.default_rng(1)
    dtype = np.dtype(dtype)
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        return generator.integers(limits.min, limits.max, shape, dtype.newbyteorder("=")).astype(dtype)
    values = generator.standard_normal(shape)
    if dtype.kind == "c":
        values = values + 1j * generator.standard_normal(shape)
    return (values > 0 if dtype.kind == "b" else values).astype(dtype)


def flags_for(function, s=None, axes=None, norm=None):
    """The flags that stand for a call to scipy.fft."""
    flags = {"fftn": [], "ifftn": ["--inverse"], "rfftn": ["--real"], "irfftn": ["--inverse", "--real"]}[function]
    for flag, values in (("--shape", s), ("--axes", axes)):
        if values is not None:
            flags += [flag, ",".join(map(str, values))]
    return flags + (["--norm", norm] if norm else [])


class CommandTest(unittest.TestCase):
    """A test with a folder of its own, in which the command reads `source` and writes `target`."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.source = self.folder / "in.npy"
        self.target = self.folder / "out.npy"

    def run_command(self, *arguments, ranks=1, wrapper=()):
        if ranks > 1 and not MPIEXEC:
            self.skipTest("there is no MPI launcher")
        launcher = [MPIEXEC, "-n", str(ranks)] if ranks > 1 else []
        line = [*launcher, *wrapper, COMMAND, *arguments]
        return subprocess.run(
            line,
            env=ENVIRONMENT,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def transform(self, source, *flags, ranks=1):
        result = self.run_command("fft", source, self.target, *flags, ranks=ranks)
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "", ""))
        return np.load(self.target)

    def assert_same(self, actual, expected):
        self.assertEqual((actual.shape, actual.dtype), (expected.shape, expected.dtype))
        self.assertTrue(actual.flags.c_contiguous)
        error = np.linalg.norm(actual.astype(np.complex128) - expected)
        self.assertLessEqual(error, 10 * np.finfo(expected.dtype).eps * np.linalg.norm(expected))

    def check(self, function, array, ranks=1, device="cpu", **arguments):
        """The command, on `array` in a .npy file, gives what the function of scipy.fft gives."""
        with self.subTest(function, shape=array.shape, dtype=array.dtype.str, ranks=ranks, **arguments):
            np.save(self.source, array)
            actual = self.transform(self.source, *flags_for(function, **arguments), "--device", device, ranks=ranks)
            self.assert_same(actual, getattr(scipy.fft, function)(array, **arguments))

    def assert_fails(self, words, *arguments, status=1, **options):
        """The command fails with one line that has these words, and changes nothing in the folder."""
        with self.subTest(words, arguments=arguments, **options):
            before = self.snapshot()
            result = self.run_command(*arguments, **options)
            self.assertRegex(result.stderr, r"\Abrickfield: [^\n]*\n\Z")
            self.assertIn(words, result.stderr)
            self.assertEqual((result.returncode, result.stdout), (status, ""))
            self.assertEqual(self.snapshot(), before)

    def snapshot(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}


def main():
    """Like unittest's, but tells ctest when every test was skipped."""
    result = unittest.main(exit=False, verbosity=2).result
    if not result.wasSuccessful():
        sys.exit(1)
    whole_tests = [test for test, _ in result.skipped if not hasattr(test, "test_case")]  # Not subtests.
    sys.exit(SKIPPED if len(whole_tests) == result.testsRun else 0)
