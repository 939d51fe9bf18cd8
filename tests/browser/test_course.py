"""A lesson from its first opening, through a run, to a restart and a reopening."""

import nbconvert
import nbformat
import pytest
from playwright.sync_api import expect

from edukit.launch.lessons import all_lessons
from tests.browser.driver import Board, Notebook, Server

START = "00_start.ipynb"


def assert_shows_stills(page):
    expect(page.locator(".jp-OutputArea img:visible").first).to_be_visible()
    expect(page.locator(".edukit")).to_have_count(0)
    expect(page.get_by_text("Error displaying widget").locator("visible=true")).to_have_count(0)


def test_a_lesson_shows_stills_then_plays_then_survives_a_restart(browser, server):
    with Notebook(browser, server, START) as notebook:
        page = notebook.page
        assert_shows_stills(page)
        expect(page.get_by_text("To play, choose Run").first).to_be_visible()

        notebook.run_all()
        board = notebook.board().settle()
        cell = page.locator(".jp-Cell", has=page.locator(".edukit")).first
        expect(cell.locator("img:visible")).to_have_count(0)
        before = board.pixels()
        board.click(9, 1)
        assert (board.settle().pixels() != before).any()
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)

        with page.expect_response(lambda r: r.request.method == "PUT" and START in r.url):
            page.keyboard.press("Control+s")
        drawn = board.settle().pixels()
        page.reload()
        notebook.wait_for_kernel()
        board = notebook.board().settle()
        assert (board.pixels() == drawn).all()

        page.mouse.move(*board.at(9, 1))
        page.mouse.down()
        notebook.restart_kernel()
        page.mouse.move(*board.at(8, 2), steps=3)
        page.mouse.up()
        expect(board.root.get_by_role("alert")).to_contain_text("run all the cells again")
        expect(board.root.get_by_role("alert")).to_be_visible()

        page.reload()
        notebook.wait_for_kernel()
        assert_shows_stills(page)
        nbformat.validate(nbformat.read(server.course / START, as_version=4))

        board = notebook.run(1).settle()
        expect(board.readout).to_contain_text("Undo leads back")
        board.press("Undo")
        expect(board.readout).not_to_contain_text("Undo leads back")
        assert (board.settle().pixels() == drawn).all()


def test_a_presented_lesson_is_live_and_asks_nothing_of_the_internet(browser, tmp_path):
    with Server(tmp_path, "present", "4") as server, browser.new_context() as context:
        outside = []
        context.route(
            lambda url: url.startswith("http") and not url.startswith(server.url),
            lambda route: (outside.append(route.request.url), route.abort()),
        )
        page = context.new_page()
        page.set_viewport_size({"width": 1920, "height": 1080})
        page.goto(
            f"{server.url}/voila/render/04_maximum_margin.ipynb?token={server.token}",
            timeout=90_000,
        )
        board = Board(page.locator(".edukit").first).settle()
        before = board.pixels()
        board.click(1, 1)
        assert (board.settle().pixels() != before).any()
        expect(page.locator("mjx-container").first).to_be_attached()
        expect(page.get_by_text("from edukit import").locator("visible=true")).to_have_count(0)
        answer = page.get_by_text("The widest margin here is 4")
        expect(answer).to_be_hidden()
        page.locator(".edukit-answer", has=answer).locator("summary").first.click()
        expect(answer).to_be_visible()
        expect(page.get_by_text("scaled_to").locator("visible=true").first).to_be_visible()
        right_edges = "cells => cells.map(cell => cell.getBoundingClientRect().right)"
        assert max(page.locator(".jp-Cell").evaluate_all(right_edges)) <= 1920
        assert board.pixels().shape[1] == round(board.canvas.bounding_box()["width"]) > 600
        assert outside == []


@pytest.mark.parametrize("lesson", all_lessons(), ids=lambda path: path.stem)
def test_a_handout_has_every_picture(lesson):
    notebook = nbformat.read(lesson, as_version=4)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    pictures = [
        output.data["image/png"] for output in outputs if "image/png" in output.get("data", {})
    ]
    html, _ = nbconvert.HTMLExporter().from_notebook_node(notebook)
    assert pictures
    assert all(picture[-200:].strip() in html for picture in pictures)
