"""The figures of a study: a search as a heat map, a confusion matrix, and digits as images."""

from collections.abc import Iterable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike
from sklearn.metrics import ConfusionMatrixDisplay

SIDE, INK = 8, 16  # a digit's width in pixels, and its darkest value


def plot_search(search: Any, *, ax: Axes | None = None) -> Axes:
    """Draw the scores of a fitted `GridSearchCV` over two settings, with the best one boxed."""
    if not hasattr(search, "cv_results_"):
        raise ValueError("This picture needs a fitted GridSearchCV. Call its fit(X, y) first.")
    if "mean_test_score" not in search.cv_results_:
        raise ValueError("A heat map shows one score, but this search has several. Give it one.")
    tried, means = search.cv_results_["params"], search.cv_results_["mean_test_score"]
    names = sorted({name for settings in tried for name in settings})
    if len(names) != 2:
        raise ValueError(f"A heat map shows two settings, but this search has {len(names)}.")
    ups, acrosses = (list(dict.fromkeys(s.get(name) for s in tried)) for name in names)
    cells = [(acrosses.index(s.get(names[1])), ups.index(s.get(names[0]))) for s in tried]
    scores = np.full((len(ups), len(acrosses)), np.nan)
    for (column, row), mean in zip(cells, means, strict=True):
        scores[row, column] = mean

    ax = ax or plt.subplots(figsize=(5.8, 4.2), layout="constrained")[1]
    # The good scores lie close together, so the colors are spent on the top tenth of the scale.
    best = np.nanmax(scores)
    image = ax.imshow(scores, origin="lower", cmap="Blues", vmin=best - 0.1, vmax=best)
    for (column, row), mean in zip(cells, means, strict=True):
        ink = "white" if mean > best - 0.04 else "black"
        ax.text(column, row, f"{mean:.1%}", ha="center", va="center", color=ink)
    column, row = cells[np.nanargmax(means)]
    box = Rectangle((column - 0.5, row - 0.5), 1, 1, fill=False, edgecolor="gold", linewidth=3)
    ax.add_patch(box).set(clip_on=False, zorder=3)
    up, across = (name.split("__")[-1].replace("gamma", "γ") for name in names)
    ax.set(xlabel=across, ylabel=up)
    ax.set_xticks(range(len(acrosses)), map(str, acrosses), parse_math=False)
    ax.set_yticks(range(len(ups)), map(str, ups), parse_math=False)
    percent = PercentFormatter(1, decimals=0)
    ax.figure.colorbar(image, ax=ax, extend="min", format=percent, label="cross-validation score")
    return ax


def plot_confusion(actual: ArrayLike, predicted: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Count the points of each actual class (a row) that were given each class (a column)."""
    ax = ax or plt.subplots(figsize=(4.6, 3.8), layout="constrained")[1]
    # scikit-learn gets class numbers, because it takes a label such as 0.5 for a measurement.
    labels = np.asarray(actual), np.asarray(predicted)
    classes = np.unique(np.concatenate(labels))
    ConfusionMatrixDisplay.from_predictions(
        *(np.searchsorted(classes, side) for side in labels), cmap="Blues", colorbar=False, ax=ax
    )
    names = [str(label) for label in classes.tolist()]
    crowded = sum(map(len, names)) > 30
    ax.set_xticks(range(len(names)), names, parse_math=False, rotation=90 if crowded else 0)
    ax.set_yticks(range(len(names)), names, parse_math=False)
    ax.set(xlabel="predicted", ylabel="actual")
    return ax


def plot_digits(
    X: ArrayLike, captions: Iterable[object], *, title: str = "", ax: Axes | None = None
) -> Axes:
    """Draw each row of 64 pixels as an 8 × 8 image, in one strip, with a caption under each."""
    pixels, words = np.atleast_2d(np.asarray(X, dtype=float)), [str(c) for c in captions]
    if pixels.shape != (len(words), SIDE * SIDE) or not words:
        raise ValueError(
            f"X has shape {pixels.shape}, and there are {len(words)} captions. Give a row of "
            "64 pixels and a caption for each digit, as in plot_digits(data.X[:5], data.y[:5])."
        )
    ax = ax or plt.subplots(figsize=(min(0.85 * len(words) + 0.5, 9), 1.6), layout="constrained")[1]
    for place, row in enumerate(pixels):
        frame = (place - 0.44, place + 0.44, 0, 0.88)
        ax.imshow(row.reshape(SIDE, SIDE), cmap="gray_r", vmin=0, vmax=INK, extent=frame)
        ax.add_patch(Rectangle((frame[0], 0), 0.88, 0.88, fill=False, edgecolor="silver"))
    ax.set(xlim=(-0.5, len(words) - 0.5), ylim=(-0.02, 0.9), yticks=[], frame_on=False)
    ax.set_xticks(range(len(words)), words, parse_math=False)
    ax.tick_params(length=0)
    ax.set_title(title, loc="left", fontsize="medium", parse_math=False)
    return ax
