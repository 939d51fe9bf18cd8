import pytest

from edukit import KNN, datasets


def test_an_explanation_lists_the_neighbors_nearest_first():
    X, y = [(1, 1), (1, 4), (5, 2), (8, 5), (6, 3)], ["red", "blue", "red", "red", "blue"]
    explanation = KNN(3).fit(X, y).explain((1, 3))
    assert explanation.indices.tolist() == [1, 0, 2]
    assert explanation.distances == pytest.approx([1, 2, 17**0.5])
    assert explanation.radius == pytest.approx(17**0.5)
    assert (explanation.votes, explanation.tied) == ({"blue": 1, "red": 2}, ())
    assert repr(explanation).splitlines() == [
        "row  label  distance  share",
        "  1   blue         1      1",
        "  0    red         2      1",
        "  2    red     4.123      1",
        "The 3 nearest vote: red 2, blue 1. The answer is red.",
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_a_complete_tie_is_reported_and_has_one_answer_in_either_row_order(order):
    explanation = KNN(1).fit([(-2, 0), (2, 0)][::order], ["a", "b"][::order]).explain((0, 5))
    assert (explanation.winner, explanation.tied) == ("a", ("a", "b"))
    assert explanation.shares.tolist() == [0.5, 0.5]
    assert "first in sorted order" in explanation.summary


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "The tie goes to cat, the tied class with the nearest point."),
        ({"prefer": "dog"}, "The tie goes to dog, the preferred class."),
        ({"weights": "distance"}, "weighted by 1/distance: cat 1, dog 0.25."),
    ],
)
def test_the_summary_names_the_rule_that_decided(options, words):
    model = KNN(2, **options).fit([(1, 0), (4, 0)], ["cat", "dog"])
    assert words in model.explain((0, 0)).summary


def test_every_point_of_a_pile_is_listed_with_its_share():
    explanation = KNN(2).fit([(1, 0)] * 30 + [(0, 0)], ["a"] * 30 + ["b"]).explain((0, 0))
    assert explanation.indices.tolist() == [30, *range(30)]
    assert explanation.shares == pytest.approx([1] + [1 / 30] * 30)
    assert "30 equally near points sharing the last vote" in explanation.summary
    assert "... and 11 more" in repr(explanation)


def test_a_narrow_win_does_not_read_as_a_tie():
    model = KNN(2, weights="distance").fit([(1, 0), (-1.0001, 0)], ["a", "b"])
    assert "a 1, b 0.9999." in model.explain((0, 0)).summary


def test_explain_takes_one_point():
    with pytest.raises(ValueError, match="one point"):
        KNN().fit(*datasets.five_points()).explain([(0, 0), (1, 1)])
