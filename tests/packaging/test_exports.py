import re

from shell import exports

# Every library may export it, so that one can catch what another throws.
ERROR_TYPE = re.compile(r"(typeinfo|typeinfo name|vtable) for brickfield::Error")
FUNCTION_OR_MEMBER = re.compile(r"brickfield::(\w+)(::[^:(]+)?(\[abi:cxx11\])?\(.*")


def own_exports(library):
    return {name for name in exports(library) if not ERROR_TYPE.fullmatch(name)}


def headers(prefix, pattern):
    return "".join(header.read_text() for header in (prefix / "include").rglob(pattern))


def test_library(prefix, libraries):
    cpp, c = headers(prefix, "*.hpp"), headers(prefix, "*.h")
    marked = set(re.findall(r"(?:class|struct) BRICKFIELD_API (\w+)", cpp)) - {"Error"}
    marked |= set(re.findall(r"^BRICKFIELD_API .*?(\w+)\(", cpp, re.MULTILINE))
    marked |= set(re.findall(r"^BF_API .*?(\w+)\(", c, re.MULTILINE))
    names = own_exports(libraries / "libbrickfield.so")
    assert {match[1] if (match := FUNCTION_OR_MEMBER.fullmatch(name)) else name for name in names} == marked


def test_fortran_library(libraries):
    names = own_exports(libraries / "libbrickfield_fortran.so")
    assert names
    assert [name for name in names if not re.match(r"__brickfield\w*_MOD_", name)] == []


def test_plugins(libraries):
    plugins = {path.name.split("-")[0]: path for path in libraries.glob("libbrickfield_*-*.so")}
    assert plugins
    for name, path in plugins.items():
        entry = "brickfield_gpu_platform" if name.endswith(("_cuda", "_hip")) else "brickfield_mpi_entry"
        assert own_exports(path) == {entry}
