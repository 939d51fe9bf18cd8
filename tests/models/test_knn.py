from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage
from sklearn.neighbors import KNeighborsClassifier

from edukit import KNN, datasets
from edukit.models.knn import errors_by_k

METRICS = ["euclidean", "manhattan", "chebyshev"]
WEIGHTS = ["uniform", "distance"]
PLANE = np.linspace(0, 10, 250)
LATTICE = np.array([(x, y) for x in range(-1, 6) for y in range(-1, 6)])
seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)


@st.composite
def lattice_scenes(draw):
    """Points on a small lattice, where distances and votes tie all the time, and KNN's settings."""
    coordinate = st.integers(0, draw(st.integers(1, 4)))
    rows = st.lists(st.tuples(coordinate, coordinate, st.sampled_from("abc")), min_size=2)
    points = draw(rows.filter(lambda rows: len({label for *_, label in rows}) > 1))
    points += points[: draw(st.integers(0, 3))] * draw(st.integers(1, 6))
    X, y = np.array([row[:2] for row in points]), np.array([row[2] for row in points])
    options = {
        "k": draw(st.integers(1, min(9, len(y)))),
        "metric": draw(st.sampled_from(METRICS)),
        "weights": draw(st.sampled_from(WEIGHTS)),
        "prefer": draw(st.sampled_from([None, *np.unique(y).tolist()])),
    }
    return X, y, options


def by_the_rule(X, y, query, k, metric, weights, prefer):
    """The winner, the fractions of the vote and whether it tied, with whole-number distances."""
    offsets = abs(X - query)
    far = {
        "euclidean": (offsets**2).sum(axis=1),
        "manhattan": offsets.sum(axis=1),
        "chebyshev": offsets.max(axis=1),
    }[metric].tolist()
    edge = sorted(far)[k - 1]
    share = Fraction(k - sum(d < edge for d in far), far.count(edge))
    votes = dict.fromkeys(sorted(set(y)), 0)
    for d, label in zip(far, y, strict=True):
        vote = 1 if d < edge else share if d == edge else 0
        if weights == "distance" and min(far) == 0:
            vote *= d == 0
        elif weights == "distance":
            vote /= d**0.5 if metric == "euclidean" else d
        votes[label] += vote
    top = [label for label in votes if votes[label] > max(votes.values()) - 1e-12]
    nearest = min(top, key=lambda label: (min(np.array(far)[y == label]), label))
    fractions = [float(vote / sum(votes.values())) for vote in votes.values()]
    return prefer if prefer in top else nearest, fractions, len(top) > 1


@seeded
@given(lattice_scenes())
def test_knn_follows_its_rule_on_a_lattice_full_of_ties(scene):
    X, y, options = scene
    model = KNN(**options).fit(X, y)
    winners, fractions, tied = zip(*(by_the_rule(X, y, q, **options) for q in LATTICE), strict=True)
    assert_array_equal(model.predict(LATTICE), winners)
    assert_allclose(model.predict_proba(LATTICE), fractions, atol=1e-12)
    assert_array_equal(model.tied(LATTICE), tied)
    assert [model.explain(query).winner for query in LATTICE[::8]] == list(winners[::8])


@seeded
@given(lattice_scenes(), st.sampled_from([0.1, 1e-3, 7e4]), st.sampled_from([0, 0.3, -1e3, 1e6]))
def test_reordering_moving_and_rescaling_change_no_answer(scene, scale, shift):
    X, y, options = scene
    order = np.random.default_rng(0).permutation(len(y))
    moved = KNN(**options).fit(X[order, ::-1] * scale + shift, y[order])
    expected = KNN(**options).fit(X, y).predict(LATTICE)
    assert_array_equal(moved.predict(LATTICE[:, ::-1] * scale + shift), expected)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize("k", [1, 4, 60])
def test_without_ties_the_vote_is_scikit_learns(metric, weights, k):
    rng = np.random.default_rng(k)
    X, y, queries = rng.normal(size=(60, 5)), rng.integers(0, 4, 60), rng.normal(size=(3000, 5))
    ours = KNN(k, metric=metric, weights=weights).fit(X, y)
    theirs = KNeighborsClassifier(k, metric=metric, weights=weights).fit(X, y)
    assert_allclose(ours.predict_proba(queries), theirs.predict_proba(queries))


@pytest.mark.parametrize(("k", "answer"), [(1, "blue"), (3, "red")])
def test_the_five_point_example(k, answer):
    X, y = [(1, 1), (1, 4), (5, 2), (8, 5), (6, 3)], ["red", "blue", "red", "red", "blue"]
    assert KNN(k).fit(X, y).predict([(1, 3)]).tolist() == [answer]


def test_outliers_make_islands_at_k_1_and_none_at_k_3():
    def count_regions(k):
        grid = KNN(k).fit(*datasets.outliers()).predict_grid(PLANE, PLANE)
        return sum(ndimage.label(grid == label)[1] for label in ["red", "blue"])

    assert count_regions(1) > 2
    assert count_regions(3) == 2


@pytest.mark.parametrize(("k", "has_blue"), [(1, True), (5, False)])
def test_a_large_k_erases_a_rare_class(k, has_blue):
    assert ("blue" in KNN(k).fit(*datasets.rare_class()).predict_grid(PLANE, PLANE)) == has_blue


def test_three_points_share_the_last_vote():
    model = KNN(3).fit([(1, 0), (0, 2), (5, 0), (0, 5), (-5, 0)], list("ababb"))
    assert_allclose(model.predict_proba([(0, 0)]), [[4 / 9, 5 / 9]])


@pytest.mark.parametrize(
    ("near", "prefer", "answer"),
    [("cat", None, "cat"), ("tiger", None, "tiger"), ("cat", "dog", "dog")],
)
def test_a_tied_vote_goes_to_the_preferred_class_or_the_nearest(near, prefer, answer):
    model = KNN(2, prefer=prefer).fit([(1, 0), (4, 0)], [near, "dog"])
    assert model.predict([(0, 0)]).tolist() == [answer]


def test_small_differences_count_far_from_the_origin():
    model = KNN(1).fit([(1e9, 0), (1e9 + 3, 0)], ["a", "b"])
    assert model.predict([(1e9 + 2, 0)]).tolist() == ["b"]


def test_with_distance_weights_a_point_at_the_query_decides():
    model = KNN(3, weights="distance").fit([(0, 0), (0.1, 0), (0, 0.1)], list("baa"))
    assert model.predict_proba([(0, 0)]).tolist() == [[0, 1]]


def test_k_above_the_number_of_points_is_refused_with_both_numbers():
    with pytest.raises(ValueError, match="K is 7, but there are only 5 points"):
        KNN(7).fit(*datasets.five_points())


def test_preferring_an_unknown_class_is_refused_with_the_classes():
    with pytest.raises(ValueError, match=r"'green'.*'blue', 'red'"):
        KNN(prefer="green").fit(*datasets.five_points())


def test_raising_k_after_fit_counts_every_point_of_a_pile():
    model = KNN(1).fit([(0, 0)] * 4 + [(1, 0)] * 9, list("aaaa" + "b" * 9))
    model.k = 6
    assert_allclose(model.predict_proba([(0, 0)]), [[4 / 6, 2 / 6]])


@seeded
@given(lattice_scenes())
def test_errors_by_k_are_those_of_separate_models(scene):
    X, y, options = scene
    ks = range(options.pop("k"), 0, -1)
    truth = np.resize(list("abcd"), len(LATTICE))
    expected = [np.mean(KNN(k, **options).fit(X, y).predict(LATTICE) != truth) for k in ks]
    assert_allclose(errors_by_k(X, y, LATTICE, truth, ks, **options), expected)
