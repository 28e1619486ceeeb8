"""The stub of the extension says what the extension does. To renew it, run this file and then `ruff format`."""

import ast
from pathlib import Path

import brickfield as bf
from nanobind.stubgen import StubGen

STUB = Path(bf.__file__).with_name("_core.pyi")


def generated():
    generator = StubGen(bf._core, include_docstrings=True)
    generator.put(bf._core)
    return generator.get()


def declarations(text):
    """The syntax tree, without the imports, whose order is the formatter's, and without the layout of docstrings."""
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = " ".join(node.value.split())
    return [ast.unparse(node) for node in tree.body if not isinstance(node, ast.Import | ast.ImportFrom)]


def test_the_stub_is_current():
    assert declarations(STUB.read_text()) == declarations(generated())
    assert STUB.with_name("py.typed").exists()


if __name__ == "__main__":
    (Path(__file__).parents[2] / "bindings/python/brickfield/_core.pyi").write_text(generated())
