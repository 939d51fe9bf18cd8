"""The claims of the start page."""

import re

import nbformat
import pytest

from edukit import check
from tests.lessons.scenes import NOTEBOOKS, Lesson, pieces

CELLS = nbformat.read(NOTEBOOKS / "00_start.ipynb", as_version=4).cells


@pytest.fixture(scope="module")
def lesson():
    return Lesson("00_start")


def test_the_first_code_cell_needs_no_other_and_shows_a_playground():
    assert [cell.cell_type for cell in CELLS[:2]] == ["markdown", "code"]
    assert re.match(r"# .*Shift\+Enter.*\nfrom edukit import", CELLS[1].source)
    assert any("image/png" in output.get("data", {}) for output in CELLS[1].outputs)


def test_the_live_page_asks_nobody_to_run_a_cell():
    *lesson, _recap = CELLS
    hidden = {"exercise", "setup", "hide-input"}
    shown = [cell.source for cell in lesson if hidden.isdisjoint(cell.metadata.get("tags", []))]
    assert not re.search(r"Shift\+Enter|code below|Run ", "".join(shown))


def test_the_map_links_to_every_other_notebook():
    links = re.findall(r"\]\((\S+\.ipynb)\)", "".join(cell.source for cell in CELLS))
    assert {*links, "00_start.ipynb"} == {path.name for path in NOTEBOOKS.glob("*.ipynb")}


def test_a_blue_point_among_the_red_turns_only_a_patch_blue(lesson):
    playground = lesson.scene("outliers")
    before = pieces(playground, "blue")
    playground.add_point(1.5, 8, "blue")
    assert pieces(playground, "blue") == before + 1
    assert playground.model.predict(playground.data.X).tolist() == playground.data.y.tolist()


def test_the_mistake_made_on_purpose_gets_its_own_remark():
    report = check("halfway", lambda a, b: a + b / 2)
    assert not report.passed
    assert "parentheses" in repr(report)
