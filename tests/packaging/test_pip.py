import re
import shutil
import sys
from pathlib import Path

import pytest
from checks import check_command, check_example, check_search_paths
from shell import CHECKOUT, attempt, binaries, dynamic_entries, exports, loaded_libraries, run

LAST_COMMIT = f"git+{CHECKOUT.as_uri()}"

ALONE = """
import numpy as np
import brickfield as bf
import brickfield.fft

x = np.random.default_rng(1).standard_normal((12, 10, 9))
np.testing.assert_allclose(bf.fft.rfftn(x), np.fft.rfftn(x), rtol=0, atol=1e-13)
"""

# NVRTC loads a second library of its own only when it compiles.
COMPILE = """
import ctypes, sys

nvrtc, program = ctypes.CDLL(sys.argv[1]), ctypes.c_void_p()
assert nvrtc.nvrtcCreateProgram(ctypes.byref(program), b"__global__ void kernel() {}", None, 0, None, None) == 0
assert nvrtc.nvrtcCompileProgram(program, 0, None) == 0
print(*(line.split()[-1] for line in open("/proc/self/maps") if "libnvrtc" in line))
"""


class Environment:
    """A new virtual environment."""

    def __init__(self, folder):
        run(sys.executable, "-m", "venv", "--without-pip", folder)
        self.folder = folder
        self.python = folder / "bin/python"
        self.command = folder / "bin/brickfield"
        self.package = Path(
            run(self.python, "-c", "import site; print(site.getsitepackages()[0])").strip(), "brickfield"
        )

    def pip_install(self, *arguments):
        return [sys.executable, "-m", "pip", "--python", self.python, "install", "--no-compile", *arguments]


@pytest.fixture(scope="module")
def wheel():
    (path,) = (CHECKOUT / "dist").glob("*.whl")
    return path


@pytest.fixture(scope="module")
def from_wheel(wheel, scratch):
    environment = Environment(scratch / "wheel")
    run(*environment.pip_install("--only-binary=:all:", f"{wheel}[mpi]"))
    return environment


@pytest.fixture(scope="module")
def from_git(scratch):
    environment = Environment(scratch / "git")
    # pip clones into TMPDIR, and ccache must know that to find the objects that the checkout compiled.
    run(*environment.pip_install(LAST_COMMIT, "mpi4py"), TMPDIR=scratch, CCACHE_BASEDIR=scratch)
    return environment


@pytest.fixture(params=["from_wheel", "from_git"])
def installed(request):
    return request.getfixturevalue(request.param)


def test_two_ranks(installed, tmp_path):
    check_example(installed.python, shutil.copy(CHECKOUT / "examples/python/poisson.py", tmp_path))


def test_command(installed, tmp_path):
    check_command(installed.command, tmp_path)
    status, output = attempt(installed.command, "fft")
    assert (status, output.split()[0]) == (2, "brickfield:")


def test_contents(installed):
    check_search_paths(installed.package)
    assert (installed.package / "py.typed").exists()
    assert (installed.package / "_core.pyi").exists()
    assert len(list(installed.package.rglob("libbrickfield.so*"))) == 1
    (module,) = installed.package.glob("_core*.so")
    assert [name for name in exports(module) if not name.endswith(" brickfield::Error")] == ["PyInit__core"]


def test_wheel_bundles_no_mpi_or_cuda(wheel, from_wheel):
    assert "manylinux" in wheel.name
    bundled = {re.split(r"[-.]", path.name)[0] for path in binaries(from_wheel.package.with_suffix(".libs"))}
    assert bundled <= {"libfmt", "libhwy", "libgomp"}


def test_wheel_needs_no_system_packages(wheel, scratch, tmp_path):
    environment = Environment(scratch / "bare")
    run(*environment.pip_install("--only-binary=:all:", wheel))
    # The loader meets an empty file in place of each of these, and fails if it wants one.
    hidden = re.compile(r"lib(fmt|hwy|gomp|mpi|cuda|nvrtc)\.so\S*")
    for name in {match[0] for match in hidden.finditer(run("/sbin/ldconfig", "--print-cache"))}:
        (tmp_path / name).touch()
    bare = {"LD_LIBRARY_PATH": tmp_path, "PATH": environment.folder / "bin"}
    run(environment.python, "-c", ALONE, **bare)
    check_command(environment.command, tmp_path, launcher=[], **bare)

    # A rank that was started by mpirun must not go on alone.
    status, output = attempt(environment.command, "--version", OMPI_COMM_WORLD_SIZE=2, **bare)
    assert status == 1
    assert "plug-in does not load" in output
    assert "libmpi" in output


def test_wheel_finds_nvrtc_from_pypi(wheel, from_wheel):
    plugin = next(from_wheel.package.rglob("libbrickfield_cuda*"), None)
    if plugin is None:
        pytest.skip("the CUDA toolkit was not found")
    (name,) = (name for name in dynamic_entries(plugin, "NEEDED") if name.startswith("libnvrtc"))
    run(*from_wheel.pip_install(f"{wheel}[cuda{name.split('.')[-1]}]"))
    mapped = run(from_wheel.python, "-c", COMPILE, loaded_libraries(plugin)[name]).split()
    assert mapped
    assert [path for path in mapped if not Path(path).is_relative_to(from_wheel.folder)] == []


def test_missing_package_is_named(scratch):
    environment = Environment(scratch / "missing")
    hide = "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON;-DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON"
    status, output = attempt(*environment.pip_install(LAST_COMMIT), SKBUILD_CMAKE_ARGS=hide)
    assert status != 0
    assert "Highway" in output
    assert "sudo apt install libhwy-dev libcli11-dev\n" in output
