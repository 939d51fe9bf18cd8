import numpy as np
import pytest

from edukit import Dataset, KNNPlayground, SVMPlayground, datasets
from tests.widgets.hand import Hand


def points(playground):
    return [
        (*point, label)
        for point, label in zip(*map(np.ndarray.tolist, playground.data), strict=True)
    ]


@pytest.fixture
def hand():
    return Hand(KNNPlayground(datasets.five_points(), k=1))


def test_a_click_adds_a_point_of_the_chosen_class(hand):
    hand.choose("blue")
    hand.click((3, 8))
    assert points(hand.playground)[5:] == [(3, 8, "blue")]


def test_a_whole_drag_is_one_step_of_undo(hand):
    hand.drag((1, 1), (2, 2), (3, 3), (4, 9))
    assert points(hand.playground)[0] == (4, 9, "red")
    hand.press("Undo")
    assert hand.playground.data == datasets.five_points()
    assert hand.control("Undo").disabled
    hand.press("Redo")
    assert points(hand.playground)[0] == (4, 9, "red")


def test_a_point_dragged_off_the_plane_stops_at_its_edge(hand):
    hand.drag((1, 1), (-3, 14))
    assert points(hand.playground)[0] == (0, 10, "red")


def test_a_click_outside_the_axes_adds_nothing(hand):
    hand.click((-0.8, 5))
    assert len(hand.playground.data) == 5


def test_undo_in_mid_drag_lets_go_of_the_point(hand):
    hand.send(hand.event("down", (3, 8)))
    hand.keys("z", control=True)
    hand.hover((4, 4))
    assert hand.playground.data == datasets.five_points()


def test_right_click_removes_one_point_and_the_eraser_all_on_its_way(hand):
    hand.right_click((8, 5))
    hand.choose("erase")
    hand.drag((1, 0), (1, 9))
    assert points(hand.playground) == [(5, 2, "red"), (6, 3, "blue")]


def test_the_brush_leaves_many_points_along_its_stroke():
    hand = Hand(KNNPlayground())
    hand.choose("brush")
    hand.drag((1, 5), (9, 5))
    X = hand.playground.data.X
    assert len(X) > 30
    assert np.abs(X[:, 1] - 5).max() < 1.5
    hand.press("Undo")
    assert len(hand.playground.data) == 0


def test_the_keyboard_adds_moves_and_removes_points():
    hand = Hand(KNNPlayground())
    hand.keys("Enter", *["ArrowRight"] * 8, "2", " ")
    assert points(hand.playground) == [(5, 5, "red"), (7, 5, "blue")]
    hand.keys("n", "Enter", *["ArrowUp"] * 4, "Enter", "ArrowLeft")
    assert points(hand.playground) == [(5, 6, "red"), (7, 5, "blue")]
    assert "The cursor is at (4.75, 6)" in hand.text
    hand.keys("n", "Delete")
    assert points(hand.playground) == [(5, 6, "red")]


def test_a_typed_point_is_exact_and_the_view_grows_to_hold_it(hand):
    hand.press("Type a point")
    hand.control("x").value, hand.control("y").value = 25.123456789, -3
    hand.press("Add")
    assert points(hand.playground)[-1] == (25.123456789, -3, "red")
    assert hand.board.picture.plane.ax.get_xlim()[1] > 26


def test_there_are_up_to_six_classes_to_draw_in(hand):
    for n in range(4):
        hand.press("+ class")
        hand.click((2 + n, 8))
    assert len(hand.playground.model.classes_) == 6
    assert "+ class" not in hand.labels()


@pytest.mark.parametrize("labels", [("a", "b"), (10, 20), (0.0, 1.0)])
def test_a_class_that_is_erased_and_drawn_again_keeps_its_color(labels):
    hand = Hand(KNNPlayground(Dataset([(2, 2), (8, 8)], labels), k=1))
    before = hand.pixels()
    hand.right_click((2, 2))
    hand.click((2, 2))
    assert np.array_equal(hand.pixels(), before)


def test_clearing_and_switching_examples_can_be_undone(hand):
    hand.control("Example").value = "Moons"
    assert hand.playground.data == datasets.moons()
    hand.press("Clear")
    hand.press("Undo")
    assert hand.playground.data == datasets.moons()
    hand.press("Undo")
    assert hand.playground.data == datasets.five_points()
    assert hand.control("Example").value == "Five points"


def test_an_example_set_has_size_noise_and_a_new_draw():
    hand = Hand(KNNPlayground(datasets.moons(), controls=["sample"]))
    hand.control("Size").value = 150
    hand.control("Noise").value = 0.5
    hand.press("New draw")
    assert hand.playground.data == datasets.moons(150, noise=0.5, seed=1)


@pytest.mark.parametrize("kind", [KNNPlayground, SVMPlayground])
def test_with_no_model_the_points_show_with_a_line_that_says_why(kind):
    hand = Hand(kind())
    assert "empty" in hand.text
    hand.click((5, 5))
    assert "Every point is red" in hand.text
    lone = hand.pixels()
    assert (lone == (0xD7, 0x30, 0x1F)).all(axis=2).sum() > 100

    for point in [(1, 1), (9, 9)]:
        hand.playground.add_point(*point, "blue")
    assert hand.playground.model is not None
    hand.right_click((1, 1))
    hand.right_click((9, 9))
    assert hand.playground.model is None
    assert np.array_equal(hand.pixels(), lone)


def test_too_few_points_for_k_gives_both_numbers(hand):
    hand.playground.set(k=7)
    assert "K is 7, but there are only 5 points" in hand.text


def test_past_the_limit_a_playground_refuses_and_names_sample():
    with pytest.raises(ValueError, match=r"5,000.*data\.sample\(n\)"):
        KNNPlayground(datasets.moons(5001))
    hand = Hand(KNNPlayground(datasets.moons(5000)))
    hand.click((-4.8, -4.8))
    assert "data.sample(n)" in hand.text
    assert len(hand.playground.data) == 5000


def test_the_history_does_not_grow_without_bound():
    playground = KNNPlayground()
    for n in range(1000):
        playground.add_point(n / 100, 1, "red")
    assert len(playground.editor.past) == 200
