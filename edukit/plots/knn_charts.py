"""The figures that explain KNN: error curves, wobbling boundaries, folds and kinds of distance."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from ..models.inputs import require_choice
from ..models.neighbors import METRICS
from .answers import CELLS, class_grid
from .curves import HELD_OUT, TRAINING
from .lettering import legend_as_typed
from .neighbors import circle
from .outlines import Contours
from .palette import Palette
from .plane import Plane
from .view import Point, View

ACCENT = HELD_OUT["color"]


def plot_errors(
    settings: Sequence[float],
    curves: Mapping[str, ArrayLike],
    *,
    xlabel: str = "K",
    best_possible: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw named curves of error against a positive setting, which gets a log scale."""
    ax = ax or plt.subplots(figsize=(6.4, 3.6), layout="constrained")[1]
    keys = []
    for (name, errors), style in zip(curves.items(), cycle([HELD_OUT, TRAINING])):
        keys += ax.plot(settings, errors, marker="o", ms=5, clip_on=False, label=name, **style)
    if best_possible is not None:
        ink = ax.xaxis.label.get_color()
        keys.append(ax.axhline(best_possible, color=ink, linestyle=":", label="best possible"))
    ax.set(xscale="log", xlabel=xlabel, ylabel="error", ylim=(0, None))
    ax.set_xticks(settings, [f"{setting:g}" for setting in settings])
    ax.minorticks_off()
    ax.locator_params(axis="y", nbins=6, steps=[1, 2, 5, 10])
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend_as_typed(ax, [(str(key.get_label()), key) for key in keys], loc="lower right")
    return ax


def plot_wobble(models: Iterable[Any], view: Sequence[float], *, ax: Axes | None = None) -> Axes:
    """Draw the boundaries of fitted two-class models on top of each other, in faint lines.

    `view` is the part of the plane to show: (left, right, bottom, top).
    """
    ax = ax or plt.subplots(figsize=(4.2, 4.2), layout="constrained")[1]
    plane = Plane(ax, View.checked(view), ("x", "y"), Palette())
    xs, ys = plane.view.grid(CELLS)
    for model in models:
        classes = list(model.classes_)
        if len(classes) != 2:
            raise ValueError(
                f"One boundary lies between two classes, but a model has {len(classes)}. "
                "Use plot_regions for that one."
            )
        path = Contours(class_grid(model, xs, ys, classes), xs, ys).level(0.5)
        plane.lines.shape(path, fill=False, edgecolor=ACCENT, alpha=0.55, linewidth=1)
    return ax


def plot_folds(errors: Sequence[float], *, ax: Axes | None = None) -> Axes:
    """Draw a row for each round of cross-validation, with the error on its held-out fold."""
    ax = ax or plt.subplots(figsize=(6.4, 2.6), layout="constrained")[1]
    folds = range(len(errors))
    for turn, error in enumerate(errors):
        colors = [ACCENT if fold == turn else TRAINING["color"] for fold in folds]
        bars = ax.barh(turn, 0.96, left=np.subtract(folds, 0.48), color=colors, alpha=0.35)
        roles = ["held out" if fold == turn else "train" for fold in folds]
        ax.bar_label(bars, roles, label_type="center")
        ax.text(len(folds) - 0.4, turn, f"error {error:.1%}", va="center")
    ax.set(xlim=(-0.5, len(folds) + 0.6), ylim=(len(folds) - 0.5, -0.5), frame_on=False)
    ax.set_xticks(folds, [f"fold {fold + 1}" for fold in folds])
    ax.set_yticks(folds, [f"round {turn + 1}" for turn in folds])
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    return ax


def plot_distance(a: Point, b: Point, metric: str, *, ax: Axes | None = None) -> Axes:
    """Draw what a metric measures from a to b, and dash all the places that are as far from a."""
    require_choice("metric", metric, METRICS)
    start, end = np.array([a, b], dtype=float)
    across, up = np.abs(end - start)
    corner = (end[0], start[1])
    measured: dict[str, Any] = {
        "euclidean": [start, end],
        "manhattan": [start, corner, end],
        "chebyshev": [start, corner] if across >= up else [corner, end],
    }
    distance = float(np.linalg.norm(end - start, METRICS[metric]))

    # Manhattan's diamond reaches farthest. Leaving room for it gives each metric the same view.
    view = View.around(circle(start, across + up, "manhattan"))
    ax = ax or plt.subplots(figsize=(4.2, 4.2), layout="constrained")[1]
    layer = Plane(ax, view, ("x", "y"), Palette()).marks
    layer.line(circle(start, distance, metric), linewidth=1.2, linestyle="--")
    layer.line([start, corner, end], linewidth=1, linestyle=":")
    layer.line(measured[metric], color=ACCENT, linewidth=3.5)
    layer.markers([start, end], "o", 6)
    for name, point in (("a", start), ("b", end)):
        outward = np.sign(2 * point - start - end)
        layer.text(point + 0.035 * view.size * outward, name, style="italic", size="large")
    rightward, upward = 0.045 * view.size * np.sign(end - start)
    if across and up:  # the second label goes inside the corner, clear of the dashed circle
        layer.text(((start[0] + end[0]) / 2, start[1] - upward), f"{across:.3g}")
        layer.text((end[0] - rightward, (2 * start[1] + end[1]) / 3), f"{up:.3g}")
    ax.set_title(f"{metric.capitalize()}: {distance:.3g}")
    return ax


def plot_spread(distances: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Draw a histogram of the distances from one query, as shares of the largest of them."""
    lengths = np.asarray(distances, dtype=float)
    if not lengths.any():
        raise ValueError("There is no distance above 0. Give the distances to some other points.")
    shares = lengths / lengths.max()
    ax = ax or plt.subplots(figsize=(4.2, 3), layout="constrained")[1]
    ax.hist(shares, bins=40, range=(0, 1), color=ACCENT, alpha=0.6)
    ink = ax.xaxis.label.get_color()
    nearest = shares.min()
    ax.axvline(nearest, ymax=0.8, color=ink, linestyle="--", label=f"nearest: {nearest:.0%}")
    ax.margins(y=0.25)  # room for the legend
    ax.set(xlim=(-0.02, 1.02), xlabel="distance (farthest = 100%)", ylabel="number of points")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="upper left", frameon=False)
    return ax
