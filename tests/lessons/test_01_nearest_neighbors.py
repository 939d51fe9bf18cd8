"""The claims of lesson 1."""

import math

import numpy as np
import pytest

from edukit import KNN, Dataset, KNNPlayground, datasets
from tests.lessons.scenes import Lesson, pieces, regions, vote_at_star


@pytest.fixture(scope="module")
def lesson():
    return Lesson("01_nearest_neighbors")


def tied_share(playground):
    return playground.model.tie_grid(*playground.editor.drawing.view.grid(250)).mean()


def test_the_hidden_answer_is_blue(lesson):
    playground = lesson.scene("hide=True")
    assert playground.data == datasets.five_points()
    assert vote_at_star(playground).winner == "blue"


@pytest.mark.parametrize(
    ("k", "point", "distance", "red", "blue"),
    [
        (1, (1, 4), 1, 0, 1),
        (2, (1, 1), 2, 1, 1),
        (3, (5, 2), 4.12, 2, 1),
        (4, (6, 3), 5, 2, 2),
        (5, (8, 5), 7.28, 3, 2),
    ],
)
def test_the_table_worked_by_hand(lesson, k, point, distance, red, blue):
    vote = KNN(k).fit(*lesson.names.five).explain(lesson.names.query)
    assert lesson.names.points[vote.indices[-1]] == point
    assert round(vote.radius, 2) == distance
    assert vote.votes == {"red": red, "blue": blue}


def test_all_five_voters_make_everything_red(lesson):
    playground = lesson.scene("hide=True")
    playground.set(k=5)
    assert pieces(playground, "blue") == 0


def test_k_2_ties_on_most_of_the_plane_and_k_3_on_no_area(lesson):
    playground = lesson.scene("show_ties")
    assert tied_share(playground) > 0.5
    playground.set(k=3)
    assert tied_share(playground) < 0.005  # cells that lie exactly on a boundary


def test_the_tie_at_the_star_goes_to_blue_unless_red_is_preferred(lesson):
    playground = lesson.scene("show_ties")
    assert vote_at_star(playground).winner == "blue"
    playground.set(prefer="red")
    assert vote_at_star(playground).winner == "red"


def test_three_points_share_the_last_vote_until_one_comes_nearer(lesson):
    playground = lesson.scene("ring")
    assert vote_at_star(playground).votes == pytest.approx({"red": 4 / 3, "blue": 5 / 3})
    playground.data = playground.data.with_moved(2, (4.8, 0))
    assert playground.model.explain((0, 0)).votes == {"red": 2, "blue": 1}


def test_the_boundary_of_a_pair_bisects_it_at_a_right_angle(lesson):
    playground = lesson.scene("pair")
    red, blue = playground.data.X
    places = np.random.default_rng(0).uniform(0, 10, (500, 2))
    beyond_the_middle = (places - (red + blue) / 2) @ (blue - red) > 0
    assert np.array_equal(playground.model.predict(places) == "blue", beyond_the_middle)


def test_three_red_points_close_in_a_blue_one():
    data = Dataset([(5, 5), (5, 6), (4, 4), (6, 4)], ["blue", "red", "red", "red"])
    blue = regions(KNNPlayground(data, k=1, view=(0, 10, 0, 10))) == "blue"
    assert 0 < blue.sum() == blue[1:-1, 1:-1].sum()


def test_a_larger_k_smooths_away_the_patches_in_overlapping_clouds(lesson):
    playground = lesson.scene("pair")
    playground.data = datasets.overlapping(200, noise=0.7)
    ragged = pieces(playground, "red") + pieces(playground, "blue")
    playground.set(k=25)
    assert ragged > 2 * (pieces(playground, "red") + pieces(playground, "blue"))


def test_k_3_sinks_both_islands(lesson):
    playground = lesson.scene("outliers")
    assert pieces(playground, "blue") == 3
    playground.set(k=3)
    assert (pieces(playground, "red"), pieces(playground, "blue")) == (1, 1)
    for outlier in playground.data.X[-2:]:
        assert playground.model.explain(outlier).votes == {"red": 2, "blue": 1}


@pytest.mark.parametrize("angle", range(0, 360, 45))
def test_outliers_side_by_side_win_at_k_3_and_lose_at_k_5(lesson, angle):
    data = lesson.scene("outliers").data
    lower = data.X[-2]
    step = 0.5 * np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])
    data = data.with_moved(-1, lower + step)
    assert [KNN(k).fit(*data).predict([lower])[0] for k in (3, 5)] == ["blue", "red"]


def test_k_5_erases_the_two_rare_points(lesson):
    playground = lesson.scene("rare_class")
    assert (playground.data.y == "blue").sum() == 2
    assert pieces(playground, "blue") == 1
    playground.set(k=5)
    assert pieces(playground, "blue") == 0


def slot_history(walkthrough):
    """Each different filling of the slots, once all of them are full."""
    fillings = (tuple(step.variables.get("slots", [-1])) for step in walkthrough.steps)
    return [slots for slots in dict.fromkeys(fillings) if -1 not in slots]


def test_the_fourth_point_pushes_out_the_second(lesson):
    walkthrough = lesson.scene("Walkthrough(")
    assert slot_history(walkthrough)[:2] == [(0, 1, 2), (0, 3, 2)]
    assert round(math.dist(walkthrough.query, (1, 4)), 2) == 6.32


@pytest.mark.parametrize("star", [(1, 3), (0.6, 2.6), (1.4, 3.3)])
def test_near_1_3_the_last_two_points_get_no_slot(lesson, star):
    walkthrough = lesson.scene("Walkthrough(")
    walkthrough.set(probe=star)
    assert slot_history(walkthrough) == [(0, 1, 2)]


def test_the_answers_to_the_questions():
    row = Dataset([(x, 0) for x in range(1, 6)], ["blue"] * 2 + ["red"] * 3)
    assert [KNN(k).fit(*row).predict([(0, 0)])[0] for k in (3, 5)] == ["blue", "red"]

    assert KNN(1).fit([(-1, 0), (1, 0)], ["red", "blue"]).tied([(0, 0)])[0]

    huddle = [(20, 20), (20, 21), (21, 20), (21, 21)]
    data = Dataset(np.random.default_rng(0).uniform(0, 10, (96, 2)), ["red"] * 96)
    assert set(KNN(9).fit(*data.with_points(huddle, "blue")).predict(huddle)) == {"red"}
