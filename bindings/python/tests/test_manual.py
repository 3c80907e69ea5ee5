"""The manual's examples run, and print what it says."""

import contextlib
import doctest
import inspect
import io
import re
import runpy
import sys
import tomllib
import types

import pytest

import gadgetry


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def assert_shows(printed, quoted):
    """Each quoted line was printed, with … for anything."""
    for line in quoted.splitlines():
        assert re.search(".*".join(map(re.escape, line.split("…"))), printed), f"{line!r} is not in\n{printed}"


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_run_in_order(checkout, page, monkeypatch):
    module, printed = types.ModuleType("page"), ""
    monkeypatch.setitem(sys.modules, "page", module)
    for language, text in blocks(checkout / page):
        if language == "python":
            with contextlib.redirect_stdout(io.StringIO()) as out:
                exec(text, vars(module))
            printed = out.getvalue()
        elif language == "text" and printed:
            assert_shows(printed, text)
    assert "gadgetry" in vars(module)
    for name, test in vars(module).items():
        if name.startswith("test_"):
            test()


def test_the_worked_paper_quotes_its_script(checkout, capsys):
    script = checkout / "examples/domination.py"
    runpy.run_path(script, run_name="__main__")
    printed, quoted = capsys.readouterr().out, blocks(checkout / "docs/worked-paper.md")
    assert {language for language, _ in quoted} >= {"python", "text"}
    for language, text in quoted:
        if language == "python":
            assert_shows(script.read_text(encoding="utf-8"), text)
        elif language == "text":
            assert_shows(printed, text)


def test_the_docstrings_are_there_and_right():
    assert all(inspect.getdoc(getattr(gadgetry, name)) for name in gadgetry.__all__)
    modules = [module for name, module in sys.modules.items() if name.split(".")[0] == "gadgetry"]
    results = [doctest.testmod(module) for module in modules]
    assert sum(one.attempted for one in results) > 5 and not any(one.failed for one in results)


def test_both_ways_to_install_give_one_package(checkout):
    def read(path):
        return tomllib.loads((checkout / path).read_text(encoding="utf-8"))

    outer, inner = read("pyproject.toml"), read("bindings/python/pyproject.toml")
    assert (outer["project"], outer["build-system"]) == (inner["project"], inner["build-system"])
    assert gadgetry.__version__ == read("Cargo.toml")["package"]["version"]
