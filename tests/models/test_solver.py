"""Each fit is the optimum, judged from the kernel's formula and against LIBSVM."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.datasets import load_wine
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import PolynomialFeatures, scale
from sklearn.svm import SVC

from edukit import SVM, NotSeparableError, datasets
from edukit.models import kernel_solver
from edukit.models.errors import PrecisionError

pytestmark = pytest.mark.filterwarnings("error", "ignore:Solver terminated early")
seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def sample(n, n_features=2, noise=1.0, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, n_features))
    score = X[:, 0] + noise * rng.normal(size=n)
    return X, np.where(score.argsort().argsort() < max(1, rng.choice([0.2, 0.5]) * n), 1, -1)


@st.composite
def problems(draw, kernels=("linear", "poly", "rbf")):
    n, n_features = draw(st.sampled_from([2, 3, 5, 12, 40, 170])), draw(st.integers(1, 4))
    X, y = sample(n, n_features, draw(st.sampled_from([0, 1, 100])), draw(st.integers(0, 999)))
    options = {
        "C": 10.0 ** draw(st.integers(-2, 4)),
        "kernel": draw(st.sampled_from(kernels)),
        "gamma": 10.0 ** draw(st.integers(-2, 0)),
        "degree": draw(st.integers(1, 4)),
        "coef0": draw(st.sampled_from([1.0, 0.0])),
    }
    # Rounding puts points in line and on top of each other.
    return X.round(draw(st.sampled_from([0, 8]))), y, options


def gram(model, X):
    options = {"gamma": model.gamma, "degree": model.degree, "coef0": model.coef0}
    return pairwise_kernels(X, metric=model.kernel, filter_params=True, **options)


def assert_optimal(model, X, y):
    """The Karush-Kuhn-Tucker conditions, which only the optimum meets."""
    alpha, f, kernel = model.alpha_, model.decision_function(X), gram(model, X)
    assert ((alpha >= 0) & (alpha <= model.C)).all()
    assert abs(alpha @ y) <= 1e-8 * alpha.sum()
    assert (y * f <= 1 + 1e-5)[alpha > 0].all()
    assert (y * f >= 1 - 1e-5)[alpha < model.C].all()
    rounding = 1e-6 + 1e-11 * (abs(kernel) @ alpha).max()
    assert np.ptp(kernel @ (alpha * y) - f) <= rounding
    assert set(model.support_) == set(np.flatnonzero(y * f <= 1 + 1e-5))


@seeded
@given(problems())
def test_a_fit_is_optimal_and_no_worse_than_svcs(problem):
    X, y, options = problem
    model = SVM(**options).fit(X, y)
    assert_optimal(model, X, y)

    svc = SVC(**options, max_iter=100_000).fit(X, y)
    weights = svc.dual_coef_[0]
    slack = np.maximum(0, 1 - y * svc.decision_function(X)).sum()
    objective = weights @ gram(svc, svc.support_vectors_) @ weights / 2 + svc.C * slack
    assert model.objective_ <= objective * (1 + 1e-6)


@seeded
@given(problems())
def test_reordering_rows_and_columns_changes_nothing(problem):
    X, y, options = problem
    expected = SVM(**options).fit(X, y).decision_function(X)
    reordered = SVM(**options).fit(X[::-1, ::-1], y[::-1])
    assert_allclose(reordered.decision_function(X[:, ::-1]), expected, rtol=1e-4, atol=1e-4)


@seeded
@given(problems(kernels=("linear", "rbf")))
def test_moving_every_point_changes_nothing(problem):
    X, y, options = problem
    expected = SVM(**options).fit(X, y).decision_function(X)
    moved = SVM(**options).fit(X + 1e4, y)
    assert_allclose(moved.decision_function(X + 1e4), expected, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_a_hard_margin_exists_exactly_when_a_linear_program_says_so(degree):
    outcomes = set()
    for seed in range(20):
        X, y = sample(3 * degree**2 + 5, noise=1, seed=seed)
        rows = y[:, None] * PolynomialFeatures(degree).fit_transform(X)
        program = linprog(0 * rows[0], -rows, -np.ones(len(y)), bounds=(None, None))
        model = SVM(math.inf, kernel="poly", degree=degree, gamma=1)
        if program.success:
            assert_optimal(model.fit(X, y), X, y)
        else:
            with pytest.raises(NotSeparableError):
                model.fit(X, y)
        outcomes.add(program.success)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("n", "n_features", "options"),
    [
        (700, 2, {"C": 1e6, "kernel": "rbf", "gamma": 0.1}),
        (700, 2, {"C": 1e3, "kernel": "rbf", "gamma": 30}),
        (700, 10, {"C": 100, "kernel": "rbf", "gamma": 0.1}),
        (300, 2, {"C": math.inf, "kernel": "rbf", "gamma": 30}),
        (700, 6, {"C": 1, "kernel": "poly", "gamma": 0.2}),
        (200, 40, {"C": 1, "kernel": "poly", "gamma": 1}),
        (20, 300, {"C": math.inf, "kernel": "linear"}),
    ],
)
def test_larger_fits_are_optimal(n, n_features, options):
    X, y = sample(n, n_features)
    assert_optimal(SVM(**options).fit(X, y), X, y)


@pytest.mark.parametrize("table", ["penguins", "wine"])
@pytest.mark.parametrize("seed", range(2))
def test_nearly_flat_fits_on_the_folds_of_a_real_table_are_optimal(table, seed):
    # With a small C and a small γ, a whole class lies within rounding of the margin.
    X, labels = load_wine(return_X_y=True) if table == "wine" else datasets.penguins()
    for rows, _ in StratifiedKFold(shuffle=True, random_state=seed).split(X, labels):
        points, classes = scale(X[rows]), labels[rows]
        for first, second in itertools.combinations(np.unique(classes), 2):
            pair = np.isin(classes, [first, second])
            y = np.where(classes[pair] == first, 1, -1)
            for C, gamma in [(0.1, 1e-3), (0.01, 1e-3), (1e-3, 1e-6), (1e-4, 1e-6)]:
                model = SVM(C, kernel="rbf", gamma=gamma).fit(points[pair], y)
                assert_optimal(model, points[pair], y)


def test_more_points_on_the_margin_than_fit_in_a_block(monkeypatch):
    monkeypatch.setattr(kernel_solver, "MAX_BLOCK", 200)
    X, y = sample(500)
    model = SVM(1e4, kernel="rbf", gamma=100).fit(X, y)
    assert np.count_nonzero((model.alpha_ > 0) & (model.alpha_ < model.C)) > 200
    assert_optimal(model, X, y)


@pytest.mark.parametrize(("C", "gamma"), [(1, 1), (1e4, 1), (1e3, 30), (math.inf, 100)])
def test_a_fit_that_starts_from_the_one_before_an_edit_is_optimal(C, gamma, monkeypatch):
    X, y = sample(400)
    model = SVM(C, kernel="rbf", gamma=gamma).fit(X, y)
    monkeypatch.delattr(kernel_solver, "first_guess")  # so that no fit can start afresh
    rng = np.random.default_rng(0)
    for edit in ["move", "add", "erase", "copy"] * 2:
        row = rng.choice(model.support_)
        place, label = X[row] + rng.normal(0, 0.3, 2) * (edit != "copy"), y[row]
        if edit in ("move", "erase"):
            X, y = np.delete(X, row, axis=0), np.delete(y, row)
        if edit != "erase":
            X, y = np.vstack([place, X]), np.append(label, y)
        model = SVM(C, kernel="rbf", gamma=gamma).fit(X, y, start=model)
        assert_optimal(model, X, y)


@pytest.mark.parametrize(
    ("gamma", "steps"), [(1, [500, 1000, 2000, 5000, 2000]), (300, [1e5, math.inf, 2e5])]
)
def test_a_fit_that_starts_from_the_one_before_a_step_of_c_is_optimal(gamma, steps, monkeypatch):
    X, y = sample(600)
    model = SVM(steps[0], kernel="rbf", gamma=gamma).fit(X, y)
    monkeypatch.delattr(kernel_solver, "first_guess")  # so that no fit can start afresh
    for C in steps[1:]:
        model = SVM(C, kernel="rbf", gamma=gamma).fit(X, y, start=model)
        assert_optimal(model, X, y)


def test_a_start_that_has_nothing_to_do_with_the_points_does_no_harm():
    (X, y), options = sample(300), {"kernel": "rbf", "gamma": 3}
    starts = [
        SVM(**options),
        SVM(**options).fit(X, -y),
        SVM(**options).fit(X, np.arange(300) % 3),
        SVM(**options).fit(*sample(200, n_features=3)),
        SVM(**options).fit(X[:20], y[:20]),
        SVM(100, **options).fit(X, y).set_params(C=1),
        SVM(1e-3, **options).fit(X, y),
        SVM().fit(X, y),
    ]
    for start in starts:
        assert_optimal(SVM(**options).fit(X, y, start=start), X, y)


def test_a_lattice_on_which_long_steps_go_in_circles():
    across, up = "22022111202212212110", "12212011012212011111"
    X = np.array([[int(x), int(y)] for x, y in zip(across, up, strict=True)])
    y = np.array([1 if mark == "+" else -1 for mark in "+--+---++-+-+--+++++"])
    model = SVM(0.22771911208980383, kernel="rbf", gamma=0.001813035871188811)
    assert_optimal(model.fit(X, y), X, y)


def test_a_huge_c_still_gives_the_widest_margin_beside_a_contradiction():
    # Both labels at one place cost the same slack wherever the band covers that place.
    X, y = [(0, 0), (4, 0), (2.5, 3), (2.5, 3)], list("abab")
    assert_allclose(SVM(1e20).fit(X, y).margin_, SVM(100).fit(X, y).margin_, rtol=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_huge_polynomials_on_rated_data_give_the_widest_margin_or_refuse(seed):
    rng = np.random.default_rng(seed)
    X, y = 2 * rng.integers(0, 5, (24, 2)), rng.choice([-1, 1], 24)
    options = {"kernel": "poly", "degree": 6, "gamma": 100}
    # This C is small enough to compute with, and large enough to leave the least slack.
    modest = SVM(1e-8, **options).fit(X, y)
    try:
        huge = SVM(1, **options).fit(X, y)
    except PrecisionError as refusal:
        assert "Standardize" in str(refusal)
    else:
        assert huge.slack_.sum() == pytest.approx(modest.slack_.sum(), abs=1e-3)
        assert huge.margin_ == pytest.approx(modest.margin_, rel=1e-3)


@pytest.mark.parametrize(
    "name", ["five_points", "outliers", "rare_class", "overlapping", "moons", "xor", "spirals"]
)
def test_the_ends_of_the_sliders_give_the_optimum_or_a_true_refusal(name):
    X, labels = getattr(datasets, name)()
    y = np.where(labels == "red", 1, -1)
    kernels = [("linear", 1), ("rbf", 1), ("poly", 2), ("poly", 6)]
    for C, gamma, (kernel, degree) in itertools.product(
        [0.01, 1e6, math.inf], [0.001, 1, 100], kernels
    ):
        model = SVM(C, kernel=kernel, gamma=gamma, degree=degree)
        try:
            model.fit(X, y)
        except (NotSeparableError, PrecisionError) as refusal:
            assert math.isinf(C)
            assert isinstance(refusal, PrecisionError) == (kernel == "rbf")
        else:
            assert_optimal(model, X, y)
