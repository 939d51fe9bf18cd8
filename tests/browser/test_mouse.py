"""Clicks, drags and sliders, checked in the pixels and in the kernel."""

import pytest
from playwright.sync_api import expect

FIVE = "p = KNNPlayground(datasets.five_points(), k=1); p"
PIXEL = 10 / 348 + 0.005  # on a plane that is 10 wide, where clicks are rounded to 0.01


def test_a_click_a_drag_and_a_right_click_reach_the_pixels_and_the_kernel(shared, show):
    board = show(FIVE)
    assert board.region(9, 9) == "red"
    board.choose("blue")
    board.click(8, 8)
    assert board.region(9, 9) == "blue"
    assert shared.value("p.data.X[5].tolist()") == pytest.approx([8, 8], abs=PIXEL)

    board.drag((8, 8), (3, 0.5))
    assert (board.region(9, 9), board.region(3.5, 0.3)) == ("red", "blue")
    assert shared.value("p.data.X[5].tolist()") == pytest.approx([3, 0.5], abs=PIXEL)

    board.click(3, 0.5, button="right")
    assert board.region(3.5, 0.3) == "red"
    assert shared.value("p.data == datasets.five_points()")
    expect(shared.page.locator(".lm-Menu")).to_have_count(0)


def test_a_fast_sweep_ends_at_the_last_value_and_fifty_fast_clicks_make_fifty_points(shared, show):
    board = show("p = KNNPlayground(); p")
    for n in range(50):
        board.click(0.5 + n % 10, 1 + 2 * (n // 10))
    expect(board.readout).to_contain_text("Every point is red")
    board.choose("blue")
    board.click(5, 4)
    board.slider("K").hover()
    shared.page.mouse.down()
    shared.page.mouse.move(1360, 400, steps=40)
    shared.page.mouse.up()
    expect(board.readout).to_contain_text("51 points: blue 1, red 50")
    expect(board.readout).to_contain_text("K = 25")
    assert shared.value("p.model.k") == 25
    expect(shared.page.locator(".jp-OutputArea :is(canvas, img):visible")).to_have_count(1)


def test_the_margin_follows_a_dragged_point_and_the_probe_works_it_out(shared, show):
    board = show("p = SVMPlayground(Dataset([(2, 5), (8, 5)], ['blue', 'red'])); p")
    red, green, blue = board.color(7, 8)
    assert min(red, green) > blue + 40
    board.drag((8, 5), (6, 5))
    assert board.color(7, 8)[1] < 225
    assert shared.value("p.model.margin_") == pytest.approx(4, abs=PIXEL)
    shared.page.mouse.move(*board.at(2, 5))
    expect(board.readout).to_contain_text("so it is a support vector")


def test_the_end_key_goes_to_the_end_of_a_slider_that_has_grown(shared, show):
    board = show(FIVE)
    for x in (1, 3):
        board.click(x, 9)
    expect(board.readout).to_contain_text("7 points")
    board.settle().slider("K").press("End")
    expect(board.readout).to_contain_text("K = 7")
    board.slider("K").press("ArrowLeft")
    expect(board.readout).to_contain_text("K = 6")


def test_two_views_of_one_playground_agree_and_two_playgrounds_share_nothing(shared, show):
    show("p, q = KNNPlayground(size=200), KNNPlayground(size=200); display(p, p, q)")
    first, second, other = map(shared.board, range(3))
    first.click(5, 5)
    assert first.region(5, 5) == second.region(5, 5) == "red"
    assert other.region(5, 5) is None
    assert shared.value("[len(p.data), len(q.data)]") == [1, 0]


def test_a_playground_plays_inside_another_widget(show):
    board = show(f"from ipywidgets import VBox\n{FIVE}\nVBox([p.widget])")
    assert (board.region(9, 9), board.region(1, 5)) == ("red", "blue")


def test_jupyters_shortcuts_leave_the_notebook_alone_but_still_run_the_cell(shared, show):
    board = show(FIVE)
    source = shared.cells.first.locator(".cm-content").inner_text()
    shared.page.keyboard.down("Shift")
    board.click(3, 8)
    shared.page.keyboard.up("Shift")
    for key in ["Control+z", "d", "d", "m"]:
        shared.page.keyboard.press(key)
    board.settle()
    assert shared.value("[len(p.data), len(p.editor.future)]") == [5, 1]
    assert shared.cells.first.locator(".cm-content").inner_text() == source

    prompt = shared.cells.first.locator(".jp-InputPrompt")
    before = prompt.text_content()
    shared.page.keyboard.press("Control+Enter")
    expect(prompt).not_to_have_text(before)


def test_a_line_of_the_walkthrough_and_its_description_light_up_together(show):
    board = show("Walkthrough()").settle()
    parts = board.root.locator(".edukit-part")
    lit = "ps => ps.filter(p => getComputedStyle(p).outlineStyle != 'none').map(p => p.innerText)"
    for text, other in [("math.dist", "Measure from"), ("Count their votes", "votes[labels[row]]")]:
        parts.locator("> pre, > span").filter(has_text=text).click()
        (part,) = parts.evaluate_all(lit)
        assert text in part
        assert other in part


def test_a_file_goes_up_and_comes_down_again(shared, show, tmp_path):
    board = show(FIVE)
    # Past the 10 MB at which Jupyter drops a single message.
    rows = "".join(f"{n}.5;{n % 7};{'x' * 6000};{'ab'[n % 2]}\n" for n in range(2000))
    (tmp_path / "wide.csv").write_text(f"left;right;remark;kind\n{rows}")
    board.press("Data")
    board.root.locator("input[type=file]").set_input_files(tmp_path / "wide.csv")
    expect(board.readout).to_contain_text("Loaded 2,000 rows")
    board.press("Save")
    with shared.page.expect_download() as download:
        board.press("CSV")
    assert shared.value(f"read_table({str(download.value.path())!r}) == p.data")


@pytest.mark.parametrize(
    "call",
    [
        "KNNPlayground(datasets.moons())",
        "SVMPlayground(datasets.moons(), kernel='poly')",
        "PerceptronPlayground(datasets.separable())",
        "LiftPlayground(datasets.circles(), lift=1)",
        "ComparePlayground(datasets.moons(), kernel='poly')",
        "Walkthrough(step=30)",
    ],
)
def test_a_playground_fits_on_a_small_laptops_screen(shared, show, call):
    box = show(call).settle().root.bounding_box()
    room = shared.page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert box["height"] < room["height"] - 30
    assert box["x"] + box["width"] <= room["x"] + room["width"]
