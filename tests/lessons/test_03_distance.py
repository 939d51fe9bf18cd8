"""The claims of lesson 3."""

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

from edukit import KNN
from tests.lessons.scenes import Lesson, pieces, vote_at_star


@pytest.fixture(scope="module")
def lesson():
    return Lesson("03_distance")


@pytest.mark.parametrize(
    ("metric", "winner", "distances"),
    [
        ("euclidean", "blue", {"red": 6, "blue": 5.39, "green": 5.66}),
        ("manhattan", "red", {"red": 6, "blue": 7, "green": 8}),
        ("chebyshev", "green", {"red": 6, "blue": 5, "green": 4}),
    ],
)
def test_each_metric_picks_another_neighbor(lesson, metric, winner, distances):
    playground = lesson.scene("trio")
    playground.set(metric=metric)
    assert vote_at_star(playground).winner == winner
    playground.set(k=3)
    vote = vote_at_star(playground)
    assert dict(zip(vote.labels, vote.distances.round(2), strict=True)) == distances


def test_weights_bring_the_rare_class_back(lesson):
    playground = lesson.scene("rare_class")
    assert pieces(playground, "blue") == 0
    playground.set(weights="distance")
    vote = vote_at_star(playground)
    assert vote.distances.round(2).tolist() == [0.76, 0.76, 2.69, 2.95, 2.97]
    assert vote.votes == pytest.approx({"blue": 2.6, "red": 1.0}, abs=0.05)


@pytest.mark.parametrize("k", [1, 5, 15, 21])
def test_with_weights_every_point_owns_a_patch(lesson, k):
    playground = lesson.scene("rare_class")
    playground.data = playground.data.with_moved(-1, (6.5, 4.7))
    playground.set(k=k, weights="distance")
    X, y = playground.data
    assert y[-1] == "blue"
    assert pieces(playground, "blue") == 2
    assert playground.model.score(X, y) == playground.model.score(X + 0.02, y) == 1


def test_three_votes_of_seven_win(lesson):
    vote = vote_at_star(lesson.scene("three_classes"))
    assert (vote.votes, vote.winner) == ({"red": 3, "blue": 2, "green": 2}, "red")


def test_in_grams_the_neighbors_share_only_their_mass(lesson):
    bills, masses = lesson.names.penguins.X[lesson.names.by_grams.explain((49, 3500)).indices].T
    assert set(masses) == {3500}
    assert bills.min() < 39


def test_in_kilograms_the_neighbors_share_their_bill(lesson):
    bills, masses = lesson.names.penguins.X[lesson.names.by_kg.explain((49, 3.5)).indices].T
    assert bills == pytest.approx(49, abs=1)
    assert np.ptp(masses) > 500


def test_ten_millimeters_of_bill_separate_two_species(lesson):
    X, y = lesson.names.penguins
    assert round(X[y == "Chinstrap", 0].mean() - X[y == "Adelie", 0].mean()) == 10


def test_the_standardized_penguin_is_the_star_and_a_chinstrap(lesson):
    playground = lesson.scene("scaled")
    for data, mass in ((lesson.names.penguins, 3500), (lesson.names.in_kg, 3.5)):
        standardized = StandardScaler().fit(data.X).transform([(49, mass)])[0]
        assert tuple(standardized.round(2)) == playground.pinned == (0.93, -0.88)
    assert vote_at_star(playground).winner == "Chinstrap"
    radius = np.sort(np.linalg.norm(playground.data.X - playground.pinned, axis=1))[14]
    assert playground.editor.drawing.view.holds(np.add(playground.pinned, [[-radius], [radius]]))


def test_in_a_thousand_dimensions_the_nearest_is_89_percent_as_far(lesson):
    few, many = map(lesson.names.random_distances, (2, 1000))
    assert few.min() / few.max() < 0.05
    assert round(many.min() / many.max(), 2) == 0.89


def test_useless_features_make_knn_no_better_than_always_saying_adelie(lesson):
    errors = lesson.names.errors
    assert errors == sorted(errors)
    assert round(errors[0], 2) == 0.06
    assert errors[-1] > 0.5
    assert errors[-1] == pytest.approx(np.mean(lesson.names.penguins.y != "Adelie"), abs=0.03)


def test_p_is_nearer_in_a_straight_line_and_q_along_the_streets():
    models = [KNN(1, metric=metric) for metric in ("euclidean", "manhattan")]
    answers = [model.fit([(3, 3), (5, 0)], ["P", "Q"]).predict([(0, 0)])[0] for model in models]
    assert answers == ["P", "Q"]


def test_only_rescaling_one_feature_changes_the_predictions():
    rng = np.random.default_rng(0)
    people, queries = rng.uniform((20, 10_000), (80, 90_000), (2, 100, 2))
    labels = rng.integers(2, size=100)

    def answers(change):
        return KNN(3).fit(change(people), labels).predict(change(queries)).tolist()

    before = answers(lambda X: X)
    assert answers(lambda X: np.add(X, (100, 0))) == answers(lambda X: 10 * X) == before
    assert answers(lambda X: X / (1, 1000)) != before
