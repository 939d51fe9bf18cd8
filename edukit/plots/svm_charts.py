"""The figures that explain an SVM: the dot product, scores, slack, the hinge loss and the RBF."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from ..data.dataset import Dataset
from ..models.hyperplane import Hyperplane
from ..models.kernels import rbf_kernel
from .answers import grid_points
from .figures import plot_margin, plot_points
from .lettering import number
from .margin import Lines, Rings
from .palette import BAND, Palette
from .plane import Plane
from .view import View

SHADOW = "#A445B5"


def plot_dot_product(w: ArrayLike, x: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Draw two arrows, and the shadow that x casts on the line through w."""
    direction, point = np.asarray(w, dtype=float), np.asarray(x, dtype=float)
    if direction.shape != (2,) or point.shape != (2,) or not direction.any():
        raise ValueError(f"w is {w!r} and x is {x!r}. Give two numbers each, with w not (0, 0).")
    shadow = direction * (direction @ point) / (direction @ direction)
    reach = 1.3 * np.abs([direction, point, shadow]).max()
    ax = ax or plt.subplots(figsize=(4, 4), layout="constrained")[1]
    layer = Plane(ax, View(-reach, reach, -reach, reach), ("x₁", "x₂"), Palette()).marks
    far = 2 * reach * direction / np.linalg.norm(direction)
    layer.segments(-far, far, linewidth=0.6, alpha=0.5)
    layer.line([(0, 0), shadow], color=SHADOW, linewidth=9, alpha=0.45, solid_capstyle="butt")
    layer.segments(point, shadow, linewidth=1.2, linestyle=":")
    layer.arrow(np.zeros(2), direction, "w")
    layer.arrow(np.zeros(2), point, "x")
    ax.set_title(f"w·x = {number(direction @ point, 4)}")
    return ax


def plot_dot_products(w: ArrayLike, points: Sequence[ArrayLike]) -> Figure:
    """`plot_dot_product` for each of several points, side by side."""
    figure, panels = _row(len(points), size=3)
    for x, ax in zip(points, panels, strict=True):
        plot_dot_product(w, x, ax=ax)
    return figure


def plot_scores(
    plane: Hyperplane, data: Dataset, *, band: bool = False, ax: Axes | None = None
) -> Axes:
    """Draw the boundary, lines of equal score w·x + b, and the direction of w.

    `band` adds the margin, from the score −1 to +1.
    """
    if not plane.w.any():
        raise ValueError("w is all zeros, so every place has the same score. Choose another w.")
    ax = plot_margin(plane, data, ax=ax) if band else plot_points(data, ax=ax)
    lines = Lines(ax, Palette())
    view = lines.view
    # The arrow starts at the place on the boundary that is nearest to the middle of the view.
    middle = view.corner + view.size / 2
    start = middle - plane.decision_function([middle]) * plane.w / (plane.w @ plane.w)
    end = start + 0.14 * view.size.min() * plane.w / np.linalg.norm(plane.w)
    lines.arrow(start, end, "w")

    places = grid_points(*view.grid(60))
    scores = plane.decision_function(places)
    taken = np.vstack([data.X, start, end])
    for level in MaxNLocator(9, steps=[1, 2, 5, 10]).tick_values(scores.min(), scores.max()):
        style = {"linewidth": 0.7, "linestyle": "--", "alpha": 0.6} if level else {"linewidth": 2}
        lines.draw(Hyperplane(plane.w, plane.b - level), **style)
        # Write the score where its line has the most room, away from the points and the frame.
        on_line = places - np.outer(scores - level, plane.w / (plane.w @ plane.w))
        to_frame = (0.5 - np.abs(view.fractions(on_line) - 0.5)).min(axis=1)
        to_points = cdist(view.fractions(on_line), view.fractions(taken)).min(axis=1)
        room = np.minimum(2 * to_frame, to_points)
        if room.max() > 0.07:
            patch = {"facecolor": lines.paper, "edgecolor": "none", "pad": 1}
            lines.text(on_line[room.argmax()], number(level, 4), bbox=patch)
    return ax


def plot_each(plot: Callable[..., Axes], models: Mapping[str, Any], data: Dataset) -> Figure:
    """Call `plot_margin` or `plot_regions` for each model, side by side under their titles."""
    figure, panels = _row(len(models), size=3.7)
    for (title, model), ax in zip(models.items(), panels, strict=True):
        plot(model, data, ax=ax, legend=ax is panels[-1])
        ax.set_title(title, parse_math=False)
    return figure


def plot_slack(plane: Hyperplane, data: Dataset, *, ax: Axes | None = None) -> Axes:
    """Draw a band, and join each point that falls short to its own edge, with its slack."""
    ax = plot_margin(plane, data, ax=ax)
    layer = Rings(ax, Palette())
    layer.add_slack(plane, data.X, data.y)
    beside = (0.05 * layer.view.size[0], 0.02 * layer.view.size[1])
    for point, slack in zip(data.X, 1 - plane.functional_margins(*data), strict=True):
        if round(slack, 2) > 0:
            layer.text(point + beside, number(round(slack, 2), 4), ha="left", weight="bold")
    return ax


def plot_hinge_loss(*, ax: Axes | None = None) -> Axes:
    """Draw a point's hinge loss against y(w·x + b), with a plain count of mistakes beside it."""
    ax = ax or plt.subplots(figsize=(6.4, 3.4), layout="constrained")[1]
    margins = np.array([-2, 1, 3])
    ax.axvspan(-1, 1, color=BAND, alpha=0.3, linewidth=0, label="the band")
    ax.plot(margins, np.maximum(0, 1 - margins), color=SHADOW, linewidth=3, label="hinge loss")
    ax.plot([-2, 0, 0, 3], [1, 1, 0, 0], color="gray", linestyle="--", label="1 for a mistake")
    ax.set(xlim=(-2, 3), ylabel="loss", yticks=range(4))
    ax.set_xticks(range(-2, 4), ["−2", "−1", "0\nboundary", "1\nits own edge", "2", "3"])
    ax.set_xlabel("y(w·x + b)")
    ax.legend(frameon=False)
    return ax


def plot_descent(
    cost: Callable[[float], float], path: Sequence[float], *, ax: Axes | None = None
) -> Axes:
    """Draw a cost against one weight, and the numbered steps of a `path` of weights down it."""
    ax = ax or plt.subplots(figsize=(6.4, 3.2), layout="constrained")[1]
    span = np.ptp(path) or 1
    weights = np.linspace(min(path) - 0.25 * span, max(path) + 0.8 * span, 200)
    ax.plot(weights, [cost(w) for w in weights], color=SHADOW, linewidth=2)
    ax.plot(path, [cost(w) for w in path], "o", color=ax.xaxis.label.get_color())
    for step, w in enumerate(path):
        ax.annotate(str(step), (w, cost(w)), xytext=(0, 8), textcoords="offset points")
    ax.set(xlabel="w", ylabel="cost")
    return ax


def plot_rbf(gammas: Sequence[float], *, ax: Axes | None = None) -> Axes:
    """Draw how the RBF kernel of two points fades with the distance between them, for each γ."""
    ax = ax or plt.subplots(figsize=(6.4, 3.2), layout="constrained")[1]
    distances = np.linspace(0, 6, 241)
    for gamma, dashes in zip(gammas, cycle(["-", "--", ":", "-."])):
        kernel = rbf_kernel([[0]], distances[:, None], gamma=gamma)[0]
        ax.plot(distances, kernel, dashes, color=SHADOW, linewidth=2, label=f"γ = {gamma:g}")
    ax.set(xlim=(0, 6), xlabel="distance between the two points", ylabel="RBF kernel")
    ax.legend(frameon=False)
    return ax


def _row(count: int, size: float) -> tuple[Figure, list[Axes]]:
    figure, panels = plt.subplots(
        1, count, figsize=(size * count + 1, size + 0.3), layout="compressed", squeeze=False
    )
    return figure, list(panels[0])
