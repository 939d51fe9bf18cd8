import numpy as np
import pytest
from numpy.testing import assert_array_equal

from edukit import KNN
from edukit.models import knn_grid


def assert_grids_equal_predict(model, xs, ys):
    cells = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    expected = model.predict(cells).reshape(len(ys), len(xs))
    assert_array_equal(model.predict_grid(xs, ys), expected, strict=True)
    assert_array_equal(model.classes_[model.class_grid(xs, ys)], expected)
    assert_array_equal(model.tie_grid(xs, ys), model.tied(cells).reshape(expected.shape))


@pytest.fixture(autouse=True, params=["few points", "many points"])
def each_method(request, monkeypatch):
    monkeypatch.setattr(knn_grid, "MANY", 0 if request.param == "many points" else 10**6)
    monkeypatch.setattr(knn_grid.Census, "pays", lambda _: True)


@pytest.mark.parametrize("layout", ["scattered", "lattice", "dab"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize("seed", range(6))
def test_a_grid_equals_predict(seed, metric, weights, layout):
    rng = np.random.default_rng([seed, *f"{metric}{weights}{layout}".encode()])
    n, n_classes = rng.choice([12, 40, 300]), rng.choice([2, 2, 3, 5])
    X = {
        "scattered": rng.uniform(0, 10, (n, 2)),
        "lattice": rng.integers(0, 6, (n, 2)) * 2.0,
        "dab": rng.normal(5, 0.2, (n, 2)),
    }[layout]
    score = (X - 5).sum(axis=1) / X.std() + rng.choice([0, 0.5, 50]) * rng.normal(size=n)
    y = score.argsort().argsort() * n_classes // n
    prefer = 1 if seed % 3 == 0 else None
    shift = 1e6 if seed == 5 else 0
    model = KNN(int(rng.integers(1, 13)), metric=metric, weights=weights, prefer=prefer)
    model.fit(X + shift, y)
    assert_grids_equal_predict(
        model, np.linspace(0, 10, 101) + shift, np.linspace(-1, 9, 51) + shift
    )


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize(
    ("n", "k", "center", "spread"),
    [
        (40, 1, (4, 6), 0.03),
        (40, 4, (0, 10), (0.5, 0)),
        (40, 7, (5, 5), 1e-9),
        (200, 4, (-30, 2), 0.3),
        (1000, 15, (7, 3), 0.1),
    ],
    ids=["dab", "dash", "speck", "out of view", "crowd"],
)
def test_a_grid_equals_predict_far_from_a_mixed_cluster(n, k, center, spread, metric, weights):
    X = np.random.default_rng(k).normal(center, spread, (n, 2))
    model = KNN(k, metric=metric, weights=weights).fit(X, np.arange(n) % (2 + k % 2))
    assert_grids_equal_predict(model, np.linspace(0, 10, 81), np.linspace(0, 10, 65))


@pytest.mark.parametrize(
    ("xs", "ys"),
    [
        (np.linspace(10, 0, 70), np.geomspace(0.01, 100, 33)),
        (np.random.default_rng(0).uniform(0, 10, 40), [3, 3, 1, 9]),
        ([5], [5]),
        ([1, 2], np.linspace(0, 10, 700)),
        ([], [1, 2]),
        ([1, 2], []),
    ],
    ids=["descending", "unsorted", "one cell", "thin", "no columns", "no rows"],
)
def test_any_axes_will_do(xs, ys):
    rng = np.random.default_rng(0)
    model = KNN(4).fit(rng.uniform(0, 10, (50, 2)), rng.choice(["a", "b", "c"], 50))
    assert_grids_equal_predict(model, xs, ys)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize("apart", [1e-13, 1e-12, 1e-11])
def test_a_grid_equals_predict_where_distances_are_all_but_tied(apart, metric):
    rng = np.random.default_rng(0)
    X = rng.uniform(0, 10, (6, 2)).repeat(5, axis=0) + rng.normal(0, apart, (30, 2))
    axis = np.linspace(0, 10, 120)
    assert_grids_equal_predict(KNN(3, metric=metric).fit(X, np.arange(30) % 3), axis, axis)


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("k", [1, 4, 15])
@pytest.mark.parametrize("width", [0, 0.05])
def test_a_grid_equals_predict_beside_a_slanting_line(width, k, weights):
    rng = np.random.default_rng(k)
    X = rng.uniform(1, 9, (500, 1)) * [1, 0.6] + rng.normal(0, width, (500, 2))
    model = KNN(k, weights=weights).fit(X, rng.integers(0, 2, 500))
    assert_grids_equal_predict(model, np.linspace(0, 10, 90), np.linspace(0, 10, 70))


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_a_grid_equals_predict_where_a_row_is_straight_only_to_within_rounding(weights):
    X = np.column_stack([np.linspace(0, 10, 60), np.random.default_rng(0).normal(0, 0.002, 60)])
    model = KNN(2, metric="chebyshev", weights=weights).fit(X + 1e12, np.arange(60) % 20)
    axis = np.linspace(0, 10, 81) + 1e12
    assert_grids_equal_predict(model, axis, axis)


def test_hundreds_of_classes_fit_in_a_grid():
    X = np.random.default_rng(0).uniform(0, 10, (300, 2))
    axis = np.linspace(0, 10, 80)
    assert_grids_equal_predict(KNN(1).fit(X, np.arange(300)), axis, axis)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize(("k", "weights"), [(1, "uniform"), (6, "uniform"), (15, "distance")])
def test_a_grid_equals_predict_among_thousands_of_points(k, weights, metric):
    # Rounding makes piles and ties, and the cloud runs over the grid's edges.
    rng = np.random.default_rng(k)
    X = rng.normal(5, 2.5, (4000, 2)).round(1)
    y = np.digitize(X[:, 0] + rng.normal(0, 0.5, len(X)), [4, 6]) * (rng.random(len(X)) > 0.03)
    model = KNN(k, metric=metric, weights=weights).fit(X, y)
    assert_grids_equal_predict(model, np.linspace(2, 12, 130), np.linspace(0, 8, 90))


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("metric", ["manhattan", "chebyshev"])
@pytest.mark.parametrize(("k", "prefer", "shift"), [(1, None, 0), (4, 1, 0), (9, None, 1e6)])
def test_a_grid_equals_predict_where_rows_of_points_tie(k, prefer, shift, metric, weights):
    # Two rows along the flat side of the metric's circle, with a pile, a stray and many tied votes.
    along = np.append(np.full(14, 2.0), np.linspace(2, 8, 76))
    X = np.column_stack([along, np.where(np.arange(90) % 5, 5.0, 7.0)])
    X[-1] = 3, 2.5
    if metric == "manhattan":
        X = (X - 5) @ [[0.7, 0.7], [0.7, -0.7]] + 5
    model = KNN(k, metric=metric, weights=weights, prefer=prefer)
    model.fit(X + shift, np.arange(90) % (2 + k % 2))
    axis = np.linspace(0, 10, 81) + shift
    assert_grids_equal_predict(model, axis, axis)
