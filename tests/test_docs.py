"""The examples in the docs run, and give what the docs say."""

import doctest
import re
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest

from edukit.exercises.exercise import EXERCISES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture(autouse=True)
def sandbox(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    import_module("edukit.exercises.asking")  # lists the course's own exercises, which must stay
    with patch.dict(EXERCISES):
        yield


@pytest.mark.parametrize("page", ["reference.md", "teaching.md", "architecture.md"])
def test_a_pages_examples_run_in_order(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    blocks = re.findall(r"```(python|pycon)\n(.*?)```", text, re.DOTALL)
    names = {"__name__": "__main__"}
    assert blocks
    for kind, code in blocks:
        if kind == "python":
            exec(code, names)
        else:
            test = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
            assert doctest.DocTestRunner(verbose=False).run(test, clear_globs=False).failed == 0
            names = test.globs


@pytest.mark.parametrize("module", ["edukit.data.dataset", "edukit.exercises.exercise"])
def test_a_modules_examples_hold(module):
    failed, attempted = doctest.testmod(import_module(module), verbose=False)
    assert attempted > failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_that_exist(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
