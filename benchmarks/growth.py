"""What ten times the size costs each side, in time and in memory."""

import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil
from sklearn.neighbors import KNeighborsClassifier

from edukit import KNN

from . import browser, plots
from .models import drawings, plane, points, summary, table_case, worst
from .timing import Row

KERNELS = ["linear", "poly", "rbf"]
TEN_TIMES_THE_CELLS = 790


def rows() -> Iterator[Row]:
    """The growth rows of the table."""
    yield from model_times()
    small, large = (summary("", plots.cases(scale), None) for scale in (1, 10))
    yield growth("`plot_regions`, ten times the points", small, large)
    for small, large in zip(list(browser.rows(100)), list(browser.rows(1000)), strict=True):
        if small.target:
            yield growth(f"{small.work}, 100 to 1,000 points", small, large)
    yield from memory()


def model_times() -> Iterator[Row]:
    def means(scale: int, side: int) -> tuple[list[Row], list[Row]]:
        groups = drawings(scale, side)
        cases = [case for _, group, _ in groups for case in group]
        groups.append(("RBF alone", [case for case in cases if "rbf" in case.work], 10))
        return [summary(*group) for group in groups], cases

    smalls, _ = means(1, 250)
    for how, side in [("and the cells", TEN_TIMES_THE_CELLS), ("on the same grid", 250)]:
        larges, cases = means(10, side)
        for small, large in zip(smalls, larges, strict=True):
            yield growth(f"{small.work}, ten times the points {how}", small, large)
        yield worst(f"single cases at ten times the points {how}", cases)
    for kernel in KERNELS:
        small, large = (table_case(n, kernel) for n in (4000, 40_000))
        yield growth(f"SVM {kernel} fit, 4,000 to 40,000 rows", small, large)


def memory() -> Iterator[Row]:
    small, large = knn_memory(1000, 250), knn_memory(10_000, TEN_TIMES_THE_CELLS)
    yield growth("KNN, ten times the points and the cells", small, large)
    yield growth("KNN, ten times the points on the same grid", small, knn_memory(10_000, 250))
    for kernel in KERNELS:
        small, large = (svm_memory(kernel, n) for n in (4000, 40_000))
        yield growth(f"the whole process, SVM {kernel}, 4,000 to 40,000 rows", small, large)
    for kernel in KERNELS:
        work = f"Memory: the whole process, SVM {kernel}, 20,000 rows"
        ours = process_megabytes(f"SVM(kernel={kernel!r}, gamma=0.1)", 20_000)
        yield Row(work, "the 1 GB limit", ours, 1000, 1, unit="MB")


def growth(work: str, small: Row, large: Row) -> Row:
    """Each side's cost at the larger size, over its cost at the smaller."""
    unit, kind = large.unit, "time" if large.unit == "ms" else "memory"
    note = f"at the larger size, {large.ours:,.0f} {unit} against {large.theirs:,.0f} {unit}"
    ours, theirs = large.ours / small.ours, large.theirs / small.theirs
    return Row(f"Growth in {kind}: {work}", small.peer, ours, theirs, 1, note, unit="×")


def knn_memory(n: int, side: int) -> Row:
    (X, y), (axis, cells) = points("moons", n), plane(side)
    ours = peak_megabytes(lambda: KNN(7).fit(X, y).predict_grid(axis, axis))
    theirs = peak_megabytes(lambda: KNeighborsClassifier(7).fit(X, y).predict(cells))
    return Row("KNN", "KNeighborsClassifier", ours, theirs, unit="MB")


def svm_memory(kernel: str, n: int) -> Row:
    models = (f"{name}(kernel={kernel!r}, gamma=0.1, coef0=1)" for name in ("SVM", "SVC"))
    return Row("SVM", "SVC", *(process_megabytes(model, n) for model in models), unit="MB")


def peak_megabytes(work: Callable[[], object]) -> float:
    """The most memory that `work` holds in arrays and other Python objects."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def process_megabytes(model: str, n: int) -> float:
    """The most memory that a new Python process holds while it fits a model to `n` rows."""
    fit = f"from benchmarks.models import *; {model}.fit(*table({n}))"
    process = psutil.Popen([sys.executable, "-c", fit], cwd=Path(__file__).parents[1])
    peak = 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
    if process.returncode:
        raise RuntimeError(f"{model} failed on {n:,} rows.")
    return peak / 1e6
