"""The drawing challenges: each can be solved, and none by a trick."""

import math
import re

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from edukit import Dataset, challenge, check, datasets, hint, solution
from edukit.exercises.challenge import CHALLENGES
from edukit.launch.lessons import all_lessons

NAMES = list(CHALLENGES)


def solved(name):
    notebook = {"challenge": challenge}
    exec(solution(name).code, notebook)
    return notebook["playground"]


def test_every_lesson_sets_a_challenge_and_every_challenge_is_set():
    lessons = [path.read_text("utf-8") for path in all_lessons() if path.name[0].isdigit()]
    names = [re.findall(r'challenge\(\\"(\w+)', lesson) for lesson in lessons]
    assert all(names)
    assert set().union(*names) == set(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_challenge_starts_unsolved_and_its_solution_solves_it(name):
    assert solved(name).verdict[0] is True
    assert challenge(name).verdict[0] is False
    assert "Hint 1" in repr(hint(name))


class Drawing:
    """What a judge sees of a playground, for drawings that would be slow to show."""

    def __init__(self, data):
        self.data = data


@pytest.mark.parametrize("name", NAMES)
def test_a_drawing_that_breaks_the_rules_is_told_why(name):
    X = np.random.default_rng(0).uniform(0, 10, (5000, 2))
    six = ["red", "blue", "green", "purple", "gray", "cyan"]
    for data in [
        Dataset(X[:0], []),
        Dataset(X[:9], ["blue"] * 9),
        Dataset(X[:60], six * 10),
        Dataset(X, ["red", "blue"] * 2500),
    ]:
        done, line = CHALLENGES[name].judge(Drawing(data))
        assert not done
        assert any(words in line for words in ["You ", "Use ", "Leave "])


@pytest.mark.parametrize("name", NAMES)
def test_both_colors_in_one_place_solve_nothing(name):
    playground = challenge(name)
    playground.data = Dataset([(7, 7)] * 40, ["red", "blue"] * 20)
    assert playground.verdict[0] is False


@pytest.mark.parametrize(
    "name",
    ["fool_k_1", "halve_the_margin", "double_the_margin", "give_up_a_point", "keep_the_boundary"],
)
def test_moving_a_starting_point_spoils_a_solution(name):
    playground = solved(name)
    playground.data = playground.data.with_moved(0, playground.data.X[0] + 0.01)
    assert playground.verdict[0] is False
    assert "undo" in playground.verdict[1]


@pytest.mark.parametrize("name", ["fool_k_1", "halve_the_margin", "give_up_a_point"])
def test_one_point_too_many_spoils_a_solution(name):
    playground = solved(name)
    playground.add_point(0.1, 9.9, "red")
    assert playground.verdict[0] is False
    assert "may add only" in playground.verdict[1]


@pytest.mark.parametrize("name", ["halve_the_margin", "give_up_a_point"])
def test_a_point_that_no_line_can_separate_does_not_count(name):
    playground = challenge(name)
    playground.add_point(7.5, 2.5, "red")
    assert playground.verdict[0] is False
    assert "No line separates" in playground.verdict[1]


def test_blue_cannot_be_hidden_by_erasing_it_or_by_leaving_the_plane():
    playground = challenge("hide_the_blues")
    start = playground.data
    for data in [start.without(-1), start.with_moved(-1, (500, 500))]:
        playground.data = data
        assert playground.verdict[0] is False


def test_weakening_the_svm_does_not_make_knn_win():
    playground = solved("knn_wins")
    playground.set(C=0.001)
    assert playground.verdict[0] is False


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("outvote_the_nearest", {"n_neighbors": 1}, {"n_neighbors": 3}),
        ("split_the_metrics", {"n_neighbors": 1}, {"n_neighbors": 1, "p": 1}),
        ("near_beats_many", {"n_neighbors": 5}, {"n_neighbors": 5, "weights": "distance"}),
    ],
)
def test_scikit_learn_disagrees_at_the_star_too(name, first, second):
    data, star = solved(name).data, [CHALLENGES[name].star]
    models = [KNeighborsClassifier(**settings).fit(*data) for settings in (first, second)]
    assert {model.predict(star)[0] for model in models} == {"red", "blue"}


@pytest.mark.parametrize(
    ("name", "low", "high"), [("halve_the_margin", 0.45, 0.55), ("double_the_margin", 2, math.inf)]
)
def test_scikit_learn_measures_the_same_change_of_margin(name, low, high):
    before, after = (
        np.linalg.norm(SVC(kernel="linear", C=1e4).fit(*data).coef_)
        for data in (CHALLENGES[name].data, solved(name).data)
    )
    assert low <= before / after <= high


def test_only_one_erasure_doubles_the_margin():
    task = CHALLENGES["double_the_margin"]
    verdicts = [task.judge(Drawing(task.data.without(i)))[0] for i in range(len(task.data))]
    assert sum(verdicts) == 1


def test_every_support_vector_is_needed_to_keep_the_boundary():
    data, judge = solved("keep_the_boundary").data, CHALLENGES["keep_the_boundary"].judge
    assert not any(judge(Drawing(data.without(i)))[0] for i in range(len(data)))


def test_circles_need_degree_2_and_no_more():
    assert CHALLENGES["beat_the_line"].judge(Drawing(datasets.circles()))[0]
    assert not CHALLENGES["beat_degree_2"].judge(Drawing(datasets.circles()))[0]


def test_a_challenge_and_an_exercise_are_not_mixed_up():
    with pytest.raises(ValueError, match="Did you mean 'knn_wins'"):
        challenge("knn_win")
    with pytest.raises(ValueError, match="judged as you draw"):
        check("knn_wins")
