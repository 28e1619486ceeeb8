"""These tests install what `./dev package` has built: the folder build/, and the wheel in dist/."""

import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("checks", "shell")

from shell import CHECKOUT, run  # noqa: E402


@pytest.fixture(scope="session")
def scratch():
    """Unlike pytest's own folders, it is not kept: the environments in it are large."""
    with tempfile.TemporaryDirectory(prefix="brickfield-") as folder:
        yield Path(folder).resolve()


@pytest.fixture(scope="session")
def prefix(scratch):
    """The CMake install, moved away from where it was made."""
    run("cmake", "--install", CHECKOUT / "build", "--prefix", scratch / "installed")
    return (scratch / "installed").rename(scratch / "moved")


@pytest.fixture(scope="session")
def libraries(prefix):
    (library,) = prefix.rglob("libbrickfield.so")
    return library.parent
