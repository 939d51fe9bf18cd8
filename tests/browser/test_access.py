"""Keyboard, touch, dense and narrow screens, the dark theme, Notebook 7 and full screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Board, Notebook

CELL = "from edukit import *\np = KNNPlayground(datasets.five_points(), k=1); p"


def assert_a_click_on_the_center_is_within_a_pixel(notebook, board):
    board.click(5, 5)
    board.settle()
    pixel = 10 / (board.at(10, 0)[0] - board.at(0, 0)[0])
    assert notebook.value("p.data.X[-1].tolist()") == pytest.approx([5, 5], abs=pixel)
    board.click(5, 5, button="right")


def test_the_keyboard_draws_with_a_visible_cursor_and_the_description_follows(shared, show):
    board = show("p = KNNPlayground(datasets.five_points(), k=1); p").settle()
    keys = shared.page.keyboard
    before = board.pixels()
    board.canvas.focus()
    for key in ["ArrowUp"] * 12:
        keys.press(key)
    expect(board.readout).to_contain_text("The cursor is at (5, 8)")
    assert (board.settle().pixels() != before).any()
    keys.press("2")
    keys.press("Enter")
    expect(board.canvas).to_have_attribute("aria-label", re.compile(r"blue at \(5, 8\)"))

    board.slider("K").focus()
    keys.press("ArrowRight")
    expect(board.readout).to_contain_text("K = 2")
    expect(board.slider("K")).to_have_attribute("aria-label", "K")
    expect(board.slider("K")).to_have_attribute("aria-valuetext", "2")
    board.root.get_by_role("button", name="Type a point").press("Enter")
    board.root.get_by_label("x", exact=True).fill("2.125")
    keys.press("Tab")
    keys.type("7")
    keys.press("Tab")
    keys.press("Enter")
    expect(board.readout).to_contain_text("7 points")
    assert shared.value("p.data.X[5:].tolist()") == [[5, 8], [2.125, 7]]


def test_full_screen_is_large_and_sharp(browser, server):
    with Notebook(browser, server, server.write(CELL), size=(1920, 1080)) as notebook:
        board = notebook.run().settle()
        assert_a_click_on_the_center_is_within_a_pixel(notebook, board)
        board.press("Full screen")
        expect(board.canvas).to_have_attribute("width", re.compile(r"^(9|10)\d\d$"))
        board = Board(board.root).settle()
        assert board.pixels().shape[1] == round(board.canvas.bounding_box()["width"])
        assert board.root.evaluate("el => el.scrollHeight <= el.clientHeight")
        assert board.readout.evaluate("el => parseFloat(getComputedStyle(el).fontSize)") >= 24
        assert_a_click_on_the_center_is_within_a_pixel(notebook, board)


def test_a_dense_zoomed_dark_screen(browser, server):
    with Notebook(browser, server, server.write(CELL), device_scale_factor=2) as notebook:
        board = notebook.run().settle()
        assert board.pixels().shape[1] == 2 * board.canvas.bounding_box()["width"]
        assert_a_click_on_the_center_is_within_a_pixel(notebook, board)
        board.root.evaluate("el => el.style.zoom = 1.25")
        assert_a_click_on_the_center_is_within_a_pixel(notebook, Board(board.root))

        for theme, paper in [("JupyterLab Dark", 17), ("JupyterLab Light", 255)]:
            notebook.menu("Settings", "Theme", theme)
            corner = "c => c.getContext('2d').getImageData(0, 0, 1, 1).data[0] == " + str(paper)
            notebook.page.wait_for_function(corner, arg=board.canvas.element_handle())
            assert (board.region(9, 8), board.region(1, 8)) == ("red", "blue")


def test_touch_in_a_narrow_window_of_notebook_7(browser, server):
    how = {"app": "notebooks", "size": (400, 800), "has_touch": True}
    with Notebook(browser, server, server.write(CELL), **how) as notebook:
        board = notebook.run().settle()
        assert board.root.evaluate("el => el.scrollWidth <= el.clientWidth + 4")
        assert_a_click_on_the_center_is_within_a_pixel(notebook, board)

        touch = notebook.page.context.new_cdp_session(notebook.page)
        for kind, y in [("Start", 4), ("Move", 6), ("Move", 9), ("End", None)]:
            fingers = [dict(zip("xy", board.at(1, y), strict=True))] if y else []
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
        board.settle()
        assert notebook.value("p.data.X[1].tolist()") == pytest.approx([1, 9], abs=0.1)

        finger = dict(zip("xy", board.at(1, 9), strict=True))
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
        expect(board.readout).to_contain_text("4 points")  # a long press removes
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        for tool, expected in [("Erase", "3 points"), ("Probe", "The nearest point votes")]:
            board.root.get_by_role("radio", name=tool).tap()
            notebook.page.touchscreen.tap(*board.settle().at(5, 2))
            expect(board.readout).to_contain_text(expected)
