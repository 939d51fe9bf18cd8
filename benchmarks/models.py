"""Our KNN and SVM against scikit-learn's, which runs with its default settings.

Each case checks that both sides gave the same answer, and raises if they did not.
"""

import itertools
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
import psutil
from sklearn.datasets import make_blobs, make_classification
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from edukit import KNN, SVM, datasets
from edukit.models.inputs import Floats, Indices

from .timing import Row, best_time

DRAWINGS = ["moons", "overlapping", "spirals"]
KERNELS: list[dict[str, Any]] = [
    {"kernel": "linear"},
    {"kernel": "poly", "gamma": 0.02},
    {"kernel": "rbf", "gamma": 0.5},
]


def rows() -> Iterator[Row]:
    """The model rows of the table."""
    product = itertools.product
    two = [knn_case(*case) for case in product(DRAWINGS, [40, 200, 1000], [1, 4, 7, 15])]
    yield summary("KNN fit and grid, 2 classes", two, target=10)

    blobs = ["3 blobs", "4 blobs", "5 blobs"]
    many = [knn_case(*case) for case in product(blobs, [40, 200, 1000], [1, 4, 7, 15])]
    yield summary("KNN fit and grid, 3 to 5 classes", many, target=4)

    svm = [svm_case(*case) for case in product(DRAWINGS, [30, 100, 300], KERNELS, [0.1, 10, 1000])]
    yield summary("SVM fit and surface", svm, target=10)

    noise = ["2 random labels", "5 random labels"]
    metrics, weights = ["euclidean", "manhattan", "chebyshev"], ["uniform", "distance"]
    mixed = [*noise, "2 in a dab"]
    hard = [knn_case(*case) for case in product(mixed, [40, 1000], [1, 4, 15], metrics, weights)]
    hard += [svm_case(*case) for case in product(noise[:1], [30, 300], KERNELS, [0.1, 1000])]
    hard += [svm_case(*case) for case in product(["separable"], [30, 300], KERNELS, [0.1, 1000])]
    cases = two + many + svm + hard
    worst = min(cases, key=lambda row: row.ratio)
    yield replace(worst, work=f"Worst of {len(cases)} single cases", target=1, note=worst.work)

    for kernel in ["linear", "poly", "rbf"]:
        yield table_case(4000, kernel, target=10 if kernel == "linear" else 1 / 3)

    yield from map(digits_case, ["linear", "rbf"])
    yield from growth_rows()


def growth_rows() -> Iterator[Row]:
    """What ten times the size costs each side, in time and in memory."""
    drawings = [(f"KNN, {name}", 1000, partial(knn_case, name, k=7)) for name in DRAWINGS[:2]]
    for options in KERNELS:
        case = partial(svm_case, "moons", options=options, C=10)
        drawings.append((f"SVM {options['kernel']}", 300, case))
    for name, n, case in drawings:
        small, work = case(n), f"{name}, {n:,} to {10 * n:,} points"
        yield growth(f"{work} and ten times the cells", small, case(10 * n, side=790))
        yield growth(f"{work} on the same grid", small, case(10 * n))
    for kernel in ["linear", "poly", "rbf"]:
        small, large = (table_case(n, kernel) for n in (4000, 40_000))
        yield growth(f"SVM {kernel} fit, 4,000 to 40,000 rows", small, large)

    X, y = points("moons", 10_000)
    axis, cells = plane()
    ours = peak_megabytes(lambda: KNN(7).fit(X, y).predict_grid(axis, axis))
    theirs = peak_megabytes(lambda: KNeighborsClassifier(7).fit(X, y).predict(cells))
    yield Row("Memory: KNN, 10,000 points", "KNeighborsClassifier", ours, theirs, unit="MB")
    for kernel in ["linear", "poly", "rbf"]:
        work = f"Memory: the whole process, SVM {kernel}, 20,000 rows"
        yield Row(work, "the 1 GB limit", process_megabytes(kernel), 1000, 1, unit="MB")


def growth(work: str, small: Row, large: Row) -> Row:
    note = f"at the larger size, {large.ours:,.0f} ms against {large.theirs:,.0f} ms"
    ours, theirs = large.ours / small.ours, large.theirs / small.theirs
    return Row(f"Growth in time: {work}", small.peer, ours, theirs, 1, note, unit="×")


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


def summary(work: str, cases: list[Row], target: float) -> Row:
    """The geometric mean of some cases."""
    ratios = [case.ratio for case in cases]
    note = f"geometric mean of {len(cases)} cases, from {min(ratios):.1f}× to {max(ratios):.1f}×"
    ours = geometric_mean(case.ours for case in cases)
    theirs = geometric_mean(case.theirs for case in cases)
    return Row(work, cases[0].peer, ours, theirs, target, note)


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
    if kind == "blobs":
        return make_blobs(n, centers=int(count), center_box=(-3, 3), random_state=n + int(count))
    X, y = getattr(datasets, name)(n, seed=n)
    return X, np.unique(y, return_inverse=True)[1]


def table(n: int) -> tuple[Floats, Indices]:
    """Two overlapping classes in ten standardized features."""
    X, y = make_classification(n, 10, n_informative=6, flip_y=0.05, random_state=0)
    return (X - X.mean(axis=0)) / X.std(axis=0), y


def peak_megabytes(work: Callable[[], object]) -> float:
    """The most memory that `work` holds in arrays and other Python objects."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def process_megabytes(kernel: str) -> float:
    """The most memory that a new Python process holds while it fits 20,000 rows."""
    fit = f"from benchmarks.models import *; SVM(kernel={kernel!r}, gamma=0.1).fit(*table(20_000))"
    process = psutil.Popen([sys.executable, "-c", fit], cwd=Path(__file__).parents[1])
    peak = 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
    if process.returncode:
        raise RuntimeError(f"The {kernel} fit on 20,000 rows failed.")
    return peak / 1e6
