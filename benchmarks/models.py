"""Our KNN and SVM against scikit-learn's, which runs with its default settings.

Each case checks that both sides gave the same answer, and raises if they did not.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from statistics import geometric_mean
from typing import Any

import numpy as np
from sklearn.datasets import make_blobs, make_classification
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from edukit import KNN, SVM, datasets
from edukit.models.inputs import Floats, Indices
from edukit.models.neighbors import METRICS

from .timing import Row, best_time

DRAWINGS = ["moons", "overlapping", "spirals"]
KERNELS: list[dict[str, Any]] = [
    {"kernel": "linear"},
    {"kernel": "poly", "gamma": 0.02},
    {"kernel": "rbf", "gamma": 0.5},
]


def drawings(scale: int = 1, side: int = 250) -> list[tuple[str, list[Row], float]]:
    """Each kind of work on drawings, with its cases at `scale` times the points, and its target."""

    def knn(names: list[str]) -> list[Row]:
        cases = product(names, [40, 200, 1000], [1, 4, 7, 15])
        return [knn_case(name, scale * n, k, side=side) for name, n, k in cases]

    cases = product(DRAWINGS, [30, 100, 300], KERNELS, [0.1, 10, 1000])
    svm = [svm_case(name, scale * n, options, C, side) for name, n, options, C in cases]
    return [
        ("KNN fit and grid, 2 classes", knn(DRAWINGS), 10),
        ("KNN fit and grid, 3 to 5 classes", knn(["3 blobs", "4 blobs", "5 blobs"]), 4),
        ("SVM fit and surface", svm, 10),
    ]


def rows() -> Iterator[Row]:
    """The model rows of the table."""
    cases = []
    for work, group, target in drawings():
        yield summary(work, group, target)
        cases += group

    noise = ["2 random labels", "5 random labels"]
    settings = [40, 1000], [1, 4, 15], METRICS, ["uniform", "distance"]
    cases += [knn_case(*case) for case in product([*noise, "2 in a dab"], *settings)]
    for name in (noise[0], "separable"):
        cases += [svm_case(name, *case) for case in product([30, 300], KERNELS, [0.1, 1000])]
    yield worst("single cases", cases)
    lines = [knn_case(*case) for case in product(["2 in a row", "2 on a diagonal"], *settings)]
    yield worst("cases with every point on one line", lines)

    for kernel in ["linear", "poly", "rbf"]:
        yield table_case(4000, kernel, target=10 if kernel == "linear" else 1 / 3)
    yield from map(digits_case, ["linear", "rbf"])


def knn_case(
    name: str, n: int, k: int, metric: str = "euclidean", weights: str = "uniform", side: int = 250
) -> Row:
    X, y = points(name, n)
    work = f"KNN, {name}, {n} points, K={k}, {metric}, {weights}"
    model = KNN(k, metric=metric, weights=weights)
    peer = KNeighborsClassifier(k, metric=metric, weights=weights)
    axis, cells = plane(side)
    ours, grid = best_time(lambda: model.fit(X, y).predict_grid(axis, axis))
    theirs, answers = best_time(lambda: peer.fit(X, y).predict(cells), budget_ms=100)

    # The two break ties differently, in the vote and at the K-th distance, and agree elsewhere.
    differing = cells[grid.ravel() != answers]
    differing = differing[~model.tied(differing)]
    if len(differing):
        distances, _ = peer.kneighbors(differing, k + 1)
        if not np.allclose(distances[:, -1], distances[:, -2], rtol=1e-9, atol=0):
            raise AssertionError(f"The answers differ: {work}")
    return Row(work, "KNeighborsClassifier", ours, theirs)


def svm_case(name: str, n: int, options: dict[str, Any], C: float, side: int = 250) -> Row:
    X, y = points(name, n)
    work = f"SVM, {name}, {n} points, {options['kernel']}, C={C:g}"
    axis, cells = plane(side)
    model, peer = SVM(C, **options), SVC(C=C, coef0=1, **options)
    ours, _ = best_time(lambda: model.fit(X, y).decision_grid(axis, axis))
    theirs, _ = best_time(lambda: peer.fit(X, y).decision_function(cells), budget_ms=100)
    require_as_good(model, peer, X, y, work)
    return Row(work, "SVC", ours, theirs)


def table_case(n: int, kernel: str, target: float | None = None) -> Row:
    X, y = table(n)
    work = f"SVM fit, {n:,} rows of 10 features, {kernel}"
    model, peer = SVM(kernel=kernel, gamma=0.1), SVC(kernel=kernel, gamma=0.1, coef0=1)
    ours, _ = best_time(lambda: model.fit(X, y), budget_ms=1000)
    theirs, _ = best_time(lambda: peer.fit(X, y), budget_ms=1000)
    require_as_good(model, peer, X, y, work)
    return Row(work, "SVC", ours, theirs, target)


def digits_case(kernel: str) -> Row:
    X, y = datasets.digits()
    work = f"SVM fit, the digits: 10 classes, {len(X):,} rows of 64 features, {kernel}"
    model, peer = SVM(kernel=kernel, gamma=1e-3), SVC(kernel=kernel, gamma=1e-3)
    ours, theirs = (best_time(partial(each.fit, X, y), budget_ms=1000)[0] for each in (model, peer))
    if (model.predict(X) != peer.predict(X)).any():
        raise AssertionError(f"The answers differ: {work}")
    return Row(work, "SVC", ours, theirs)


def require_as_good(model: SVM, peer: SVC, X: Floats, y: Indices, work: str) -> None:
    """SVC stops short of the optimum, so our objective must lie between its dual and its primal."""
    weights = peer.dual_coef_[0]
    scores = peer.decision_function(peer.support_vectors_) - peer.intercept_[0]
    half_square = weights @ scores / 2
    slack = np.maximum(0, 1 - (2 * y - 1) * peer.decision_function(X)).sum()
    dual, primal = abs(weights).sum() - half_square, half_square + peer.C * slack
    if not dual * (1 - 1e-6) <= model.objective_ <= primal * (1 + 1e-6):
        raise AssertionError(f"The answers differ: {work}")


def summary(work: str, cases: list[Row], target: float | None) -> Row:
    """The geometric mean of some cases."""
    ratios = [case.ratio for case in cases]
    note = f"geometric mean of {len(cases)} cases, from {min(ratios):.1f}× to {max(ratios):.1f}×"
    ours = geometric_mean(case.ours for case in cases)
    theirs = geometric_mean(case.theirs for case in cases)
    return Row(work, cases[0].peer, ours, theirs, target, note)


def worst(kind: str, cases: list[Row]) -> Row:
    """The case in which we do worst, which should still be no slower."""
    case = min(cases, key=lambda row: row.ratio)
    return replace(case, work=f"Worst of {len(cases)} {kind}", target=1, note=case.work)


def plane(side: int = 250) -> tuple[Floats, Floats]:
    """The axis of a square grid that covers the points, and its cells as points."""
    axis = np.linspace(-5, 5, side)
    return axis, np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)


def points(name: str, n: int) -> tuple[Floats, Indices]:
    """An example set by its name, or one such as "4 blobs", "2 random labels", "2 in a dab"."""
    count, _, kind = name.partition(" ")
    rng = np.random.default_rng(n)
    if kind == "random labels":
        return rng.uniform(-5, 5, (n, 2)), np.arange(n) % int(count)
    if kind == "in a dab":
        return rng.normal((-1, 1), 0.05, (n, 2)), np.arange(n) % int(count)
    if kind in ("in a row", "on a diagonal"):
        return rng.uniform(-4, 4, (n, 1)) * [1, kind == "on a diagonal"], np.arange(n) % int(count)
    if kind == "blobs":
        return make_blobs(n, centers=int(count), center_box=(-3, 3), random_state=n + int(count))
    X, y = getattr(datasets, name)(n, seed=n)
    return X, np.unique(y, return_inverse=True)[1]


def table(n: int) -> tuple[Floats, Indices]:
    """Two overlapping classes in ten standardized features."""
    X, y = make_classification(n, 10, n_informative=6, flip_y=0.05, random_state=0)
    return (X - X.mean(axis=0)) / X.std(axis=0), y
