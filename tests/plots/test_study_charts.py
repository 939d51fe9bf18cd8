"""What the figures of a study draw, checked against scikit-learn and by counting."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from pytest import approx
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.svm import SVC

from edukit import datasets, plot_confusion, plot_digits, plot_search

MOONS = datasets.moons(noise=0.4)


@pytest.fixture
def ax():
    return Figure().subplots()


def words(texts):
    return [text.get_text() for text in texts]


def test_each_cell_of_the_heat_map_has_its_own_settings_score(ax):
    Cs, gammas = [0.01, 10], [0.001, 0.1, 100]
    plot_search(GridSearchCV(SVC(), {"gamma": gammas, "C": Cs}).fit(*MOONS), ax=ax)
    scores = [[cross_val_score(SVC(C=C, gamma=g), *MOONS).mean() for g in gammas] for C in Cs]
    scores = np.array(scores)
    assert np.asarray(ax.images[0].get_array()) == approx(scores)
    for text in ax.texts:
        assert text.get_text() == f"{scores[text.get_position()[::-1]]:.1%}"
    assert (ax.get_xlabel(), words(ax.get_xticklabels())) == ("γ", ["0.001", "0.1", "100"])
    assert (ax.get_ylabel(), words(ax.get_yticklabels())) == ("C", ["0.01", "10"])
    column, row = ax.patches[0].get_center().round().astype(int)
    assert scores[row, column] == scores.max()


def test_a_heat_map_needs_a_fitted_search_over_two_settings(ax):
    search = GridSearchCV(SVC(), {"C": [1, 10]})
    with pytest.raises(ValueError, match="fit"):
        plot_search(search, ax=ax)
    with pytest.raises(ValueError, match="this search has 1"):
        plot_search(search.fit(*MOONS), ax=ax)


@pytest.mark.parametrize(("a", "b"), [("cat", "dog"), (0.5, 1.5), (2, 10), ("$5-$10", r"$\x$")])
def test_rows_are_actual_and_columns_predicted_with_labels_as_typed(ax, a, b):
    plot_confusion([a, a, a, b], [a, b, b, b], ax=ax)
    ax.figure.draw_without_rendering()
    assert ax.images[0].get_array().tolist() == [[1, 2], [0, 1]]
    assert words(ax.get_xticklabels()) == words(ax.get_yticklabels()) == [str(a), str(b)]
    assert not any(text.get_parse_math() for text in ax.get_xticklabels() + ax.get_yticklabels())
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("predicted", "actual")


def test_digits_are_drawn_upright_and_in_order_over_their_captions(ax):
    X = datasets.digits().X[:3]
    plot_digits(X, "abc", ax=ax)
    for place, image in enumerate(ax.images):
        assert image.get_array()[0].tolist() == X[place, :8].tolist()
        left, right, bottom, top = image.get_extent()
        assert (image.origin, (left + right) / 2) == ("upper", approx(place))
        assert ax.get_ylim()[0] < bottom < top < ax.get_ylim()[1]
    assert words(ax.get_xticklabels()) == ["a", "b", "c"]


@pytest.mark.parametrize(("shape", "captions"), [((2, 63), "ab"), ((2, 64), "a"), ((0, 64), "")])
def test_a_digit_needs_64_pixels_and_a_caption(ax, shape, captions):
    with pytest.raises(ValueError, match="64 pixels and a caption"):
        plot_digits(np.zeros(shape), captions, ax=ax)


def test_a_search_with_several_scores_is_refused(ax):
    grid = {"C": [1, 10], "gamma": [0.1, 1]}
    search = GridSearchCV(SVC(), grid, scoring=["accuracy", "f1_macro"], refit=False).fit(*MOONS)
    with pytest.raises(ValueError, match="several"):
        plot_search(search, ax=ax)
