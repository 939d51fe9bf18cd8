import math

import pytest

from edukit import Hyperplane
from edukit.models.svm import is_support_vector


def test_the_three_dimensional_example():
    plane = Hyperplane([1, 2, 2], 3)
    margins = plane.functional_margins([(-1, -1, -2), (2, -2, -1), (-2, -2, 2)], [-1, -1, 1])
    assert plane.margin == pytest.approx(2 / 3)
    assert margins.tolist() == [4, 1, 1]
    assert is_support_vector(margins).tolist() == [False, True, True]


@pytest.mark.parametrize(
    ("y", "margins"),
    [
        (["red", "blue"], [2, -3]),
        ([0.0, 1.0], [-2, 3]),
        ([-1, -1], [-2, -3]),
        ([1, 1], [2, 3]),
    ],
)
def test_the_second_label_in_sorted_order_is_plus_one(y, margins):
    assert Hyperplane([1], 0).functional_margins([[2], [3]], y).tolist() == margins


@pytest.mark.parametrize("y", [["a", "a", "a"], ["a", "b", "c"]])
def test_other_numbers_of_classes_are_refused(y):
    with pytest.raises(ValueError, match="two classes"):
        Hyperplane([1], 0).functional_margins([[1], [2], [3]], y)


def test_scaling_makes_the_nearest_point_score_one():
    scaled = Hyperplane([3, 0], -6).scaled_to([(0, 0), (5, 1)], ["a", "b"])
    assert (scaled.w.tolist(), scaled.b, scaled.margin) == ([0.5, 0], -1, 4)


@pytest.mark.parametrize(
    ("w", "b", "words"),
    [([1], 5, "does not separate"), ([3], -0.3, "on it"), ([-1], 0, "Change the signs")],
)
def test_only_a_separating_plane_can_be_scaled(w, b, words):
    with pytest.raises(ValueError, match=words):
        Hyperplane(w, b).scaled_to([[-1], [0.1]], [-1, 1])


def test_a_zero_w_has_an_endless_margin():
    assert Hyperplane([0, 0], 1).margin == math.inf


def test_a_plane_prints_plain_numbers():
    assert repr(Hyperplane([[1.0, -0.0, 1 / 3]], [3])) == "Hyperplane(w=[1, 0, 0.333333], b=3)"


def test_a_point_on_the_boundary_is_a_mistake_even_if_rounding_gives_it_a_score():
    plane, X = Hyperplane([1, 1], -0.3), [(0.1, 0.2), (1, 1), (0, 0)]
    assert plane.decision_function(X)[0] > 0
    assert plane.mistakes(X, [1, 1, 1]).tolist() == [True, False, True]
