import shlex
import shutil

import pytest
from checks import check_command, check_example, check_search_paths
from shell import CHECKOUT, attempt, dynamic_entries, run

# The example, the CMake target, the pkg-config package and the compiler.
LANGUAGES = {
    "CXX": ("demo/main.cpp", "brickfield::brickfield", "brickfield", ["c++", "-std=c++20"]),
    "C": ("c/poisson.c", "brickfield::brickfield", "brickfield", ["mpicc"]),
    "Fortran": ("fortran/poisson.f90", "brickfield::fortran", "brickfield-fortran", ["mpifort"]),
}


def configure_consumer(language, prefix, folder, *options):
    example, target, _, _ = LANGUAGES[language]
    shutil.copy(CHECKOUT / "tests/packaging/consumer/CMakeLists.txt", folder)
    source = shutil.copy(CHECKOUT / "examples" / example, folder)
    settings = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DLANGUAGE={language}", f"-DSOURCE={source}", f"-DLIBRARY={target}"]
    return attempt("cmake", "-G", "Ninja", "-B", "build", *settings, *options, cwd=folder)


@pytest.mark.parametrize("language", LANGUAGES)
def test_find_package(language, prefix, tmp_path):
    status, output = configure_consumer(language, prefix, tmp_path)
    assert status == 0, output
    run("cmake", "--build", tmp_path / "build")
    check_example(tmp_path / "build/app")


def test_find_package_refuses_another_minor_version(prefix, tmp_path):
    status, output = configure_consumer("C", prefix, tmp_path, "-DWANTED_VERSION=0.0")
    assert status != 0
    assert "considered but not accepted" in output


@pytest.mark.parametrize("language", LANGUAGES)
def test_pkg_config(language, libraries, tmp_path):
    example, _, package, compiler = LANGUAGES[language]
    source = shutil.copy(CHECKOUT / "examples" / example, tmp_path)
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", package, PKG_CONFIG_PATH=libraries / "pkgconfig"))
    run(*compiler, source, *flags, "-lm", f"-Wl,-rpath,{libraries}", "-o", "app", cwd=tmp_path)
    check_example(tmp_path / "app")


def test_command(prefix, tmp_path):
    check_command(prefix / "bin/brickfield", tmp_path)


def test_nothing_leads_back(prefix, libraries, scratch):
    check_search_paths(prefix)
    for file in [*libraries.glob("cmake/brickfield/*"), *libraries.glob("pkgconfig/*")]:
        assert str(CHECKOUT) not in file.read_text()
        assert str(scratch) not in file.read_text()


@pytest.mark.parametrize("name", ["libbrickfield.so", "libbrickfield_fortran.so"])
def test_libraries_are_versioned(name, prefix, libraries):
    major, minor, patch = run(prefix / "bin/brickfield", "--version").split()[1].split(".")
    assert dynamic_entries(libraries / name, "SONAME") == [f"{name}.{major}.{minor}"]
    assert (libraries / name).resolve().name == f"{name}.{major}.{minor}.{patch}"
