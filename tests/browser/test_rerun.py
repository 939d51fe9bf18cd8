"""Running a cell again: nothing is lost, and nothing piles up."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Notebook

NEW = "KNNPlayground(datasets.five_points(), k=1)"
FIVE = f"p = {NEW}; p"
AGAIN = f"same = globals().get('same') or {NEW}; same"
INSIDE = f"from ipywidgets import VBox; VBox([{NEW}.widget])"
AGAIN_INSIDE = f"from ipywidgets import VBox; {AGAIN}; VBox([same.widget])"
LIVE = "sum(isinstance(o, W) and o.comm is not None for o in gc.get_objects())"
WHOLE = ".edukit, .edukit *"


@pytest.mark.parametrize("code", [FIVE, AGAIN])
def test_running_a_cell_again_leaves_no_widgets_behind(shared, show, code):
    counts = []
    for _ in range(3):
        show(f"import gc; from ipywidgets import Widget as W\n{code}").settle()
        counts.append(shared.value(LIVE))
    assert counts[0] == counts[2] > 0


@pytest.mark.parametrize("code", [INSIDE, AGAIN_INSIDE])
def test_only_the_last_two_runs_of_a_cell_keep_the_widget_that_they_boxed(shared, show, code):
    # The run before stays open until the page has said that it is gone.
    show(f"import gc; from edukit.widgets.canvas import Canvas as W\n{code}").settle()
    for _ in range(3):
        shared.run().settle()
        assert shared.value(LIVE) in (1, 2)


# The box around a `widget` keeps its empty root, and the rest is freed a run later.
@pytest.mark.parametrize(
    ("code", "parts", "runs"),
    [(FIVE, WHOLE, 2), (AGAIN, WHOLE, 2), (INSIDE, ".edukit *", 3), (AGAIN_INSIDE, ".edukit *", 3)],
)
def test_the_browser_frees_a_playground_once_its_cell_has_run_again(
    shared, show, code, parts, runs
):
    board = show(code).settle()
    board.press("Save")
    expect(board.root.get_by_role("button", name="CSV")).to_be_visible()
    # Not through a locator, which could itself hold on to the elements.
    watch = f"[...document.querySelectorAll({parts!r})].map(el => new WeakRef(el))"
    assert shared.page.evaluate(f"(window.watched = {watch}).length") > 50
    for _ in range(runs):  # a cell holds on to the last element that lost the focus
        shared.run().settle().canvas.click()
    freed = "watched.every(ref => !ref.deref())"
    for _ in range(20):  # timers hold a new widget for its first seconds
        shared.page.request_gc()
        if shared.page.evaluate(freed):
            break
        shared.page.wait_for_timeout(500)
    assert shared.page.evaluate(freed)


@pytest.mark.parametrize("code", [FIVE, INSIDE])
def test_undo_brings_back_a_drawing_after_its_cell_has_run_again(shared, show, code):
    board = show(code)
    board.click(1, 8)
    board.settle()
    shared.run()
    board = shared.run()
    assert board.region(1, 9) == "blue"
    board.press("Undo")
    expect(board.readout).to_contain_text("6 points")
    assert board.region(1, 9) == "red"


def test_a_widget_that_another_cell_shows_outlives_the_cell_that_made_it(browser, server):
    cells = f"from edukit import *\np = {NEW}; box = p.widget; p", "box"
    with Notebook(browser, server, server.write(*cells)) as notebook:
        notebook.run(0).settle()
        board = notebook.run(1).settle()
        for _ in range(2):
            notebook.run(0).settle()
        board.click(1, 8)
        expect(board.readout).to_contain_text("6 points")


def test_two_cells_show_one_playground_and_either_can_run_again(browser, server):
    cells = f"from edukit import *\np = {NEW}", "p", "p"
    with Notebook(browser, server, server.write(*cells)) as notebook:
        notebook.run(0)
        first = notebook.run(1).settle()
        for _ in range(2):
            second = notebook.run(2).settle()
        second.click(1, 8)
        expect(first.readout).to_contain_text("6 points")
        first.press("Undo")
        expect(second.readout).to_contain_text("5 points")
        assert notebook.value("len(p.boards.open)") == 2
