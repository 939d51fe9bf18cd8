"""Pictures for the reports. Each returns its own description, or None where it cannot help."""

import math
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from ...data import datasets
from ...data.dataset import Dataset
from ...models.hyperplane import Hyperplane
from ...models.knn import KNN
from ...models.svm import is_support_vector
from ...plots.figures import plot_neighbors
from ...plots.palette import Palette
from ...plots.plane import Plane
from ...plots.view import View

Point = list[float]

# Every cell costs a call of the student's function. The boundary is then traced between cells.
CELLS = 30


def right_triangle(ax: Axes, answer: Any, a: Point, b: Point) -> str | None:
    across, up = abs(a[0] - b[0]), abs(a[1] - b[1])
    if len(a) != 2 or not across or not up:
        return None
    corner = [b[0], a[1]]
    plane = gray_points(ax, [a, b], ["a", "b"])
    ax.plot(*np.transpose([a, corner, b]), color=plane.marks.ink, ls=":")
    ax.plot(*np.transpose([a, b]), color=plane.marks.ink)
    for start, end in [(a, corner), (corner, b), (a, b)]:
        x, y = np.mean([start, end], axis=0)
        box = {"facecolor": plane.marks.paper, "edgecolor": "none"}
        ax.text(x, y, f"{math.dist(start, end):.4g}", ha="center", va="center", bbox=box)
    return (
        f"The distance is the long side of a right triangle, whose other sides are {across:g} "
        f"and {up:g}."
    )


def chosen_neighbors(
    ax: Axes, answer: Any, points: list[Point], query: Point, k: int
) -> str | None:
    positions = range(len(points))
    if len(query) != 2 or not isinstance(answer, list | tuple):
        return None
    if not all(type(i) is int and i in positions for i in answer):
        return None
    radius = sorted(math.dist(point, query) for point in points)[k - 1]
    rim = [np.subtract(query, radius), np.add(query, radius)]
    plane = gray_points(ax, points, [str(i) for i in positions], also=rim)
    ax.add_patch(Circle((query[0], query[1]), radius, fill=False, ls="--", color=plane.marks.ink))
    plane.marks.star((query[0], query[1]))
    plane.marks.circle(np.array(points)[list(answer)], len(points))
    return (
        "The points, numbered by position. The dashed circle around the star holds the "
        f"{k} nearest to the query. The ones that you chose are ringed."
    )


def voters(
    ax: Axes, answer: Any, points: list[Point], labels: list[str], query: Point, k: int
) -> str | None:
    if len(query) != 2:
        return None
    plot_neighbors(KNN(k).fit(points, labels), query, ax=ax)
    return f"The circle around the query holds its K = {k} nearest points. Only they vote."


def point_and_band(ax: Axes, answer: Any, w: Point, b: float, x: Point, y: int) -> str | None:
    if len(w) != 2:
        return None
    line = Hyperplane(w, b)
    score = float(np.dot(w, x) + b)
    on_lines = [x + (level - score) * line.w / np.dot(w, w) for level in (-1, 1)]
    plane = Plane(ax, View.around(np.array([x, *on_lines])), ("x[0]", "x[1]"), Palette(["gray"]))
    plane.margin.update(line)
    plane.points.update(np.array([x]), np.array(["gray"]))
    ax.annotate(f"y = {y}", (x[0], x[1]), xytext=(0, 9), textcoords="offset points", ha="center")
    return (
        f"The band runs from w·x + b = −1 to +1. At the point, w·x + b is {score:.4g}, "
        f"so y(w·x + b) is {y * score:.4g}."
    )


def students_regions(ax: Axes, classify: Callable[..., Any]) -> str:
    data = datasets.moons(10)
    plane = Plane(ax, View.around(data.X), data.features, Palette(data.classes))
    points, labels = data.X.tolist(), data.y.tolist()
    model = SimpleNamespace(predict=lambda X: [classify(points, labels, q, 3) for q in X.tolist()])
    plane.regions.update(model, data.X, cells=CELLS)
    plane.points.update(data.X, data.y)
    return (
        f"Your classifier at work on {len(data)} points, with K = 3. Each place has the color "
        "that your function gave it."
    )


def students_margin(ax: Axes, train: Callable[..., Any]) -> str:
    points = [[-2, 1], [-1, 2], [-3, -1], [0, 3], [0, 1], [2, -1], [1, -2], [3, 1], [-1, -3]]
    data = Dataset(points, [1, 1, 1, 1, 1, -1, -1, -1, -1])
    w, b = train(data.X.tolist(), data.y.tolist(), 1, 0.005, 1000)
    line = Hyperplane(w, b)
    plane = Plane(ax, View.around(data.X), data.features, Palette(data.classes))
    plane.margin.update(line)
    plane.points.update(data.X, data.y)
    # Gradient descent hovers near the optimum, so points on the edge score only roughly 1.
    ringed = is_support_vector(line.functional_margins(*data), tolerance=0.05)
    plane.rings.update(data.X[ringed], len(data))
    return (
        f"Your SVM after 1,000 steps on {len(data)} points, with C = 1: w = ({w[0]:.2f}, "
        f"{w[1]:.2f}) and b = {b:.2f}, so the margin is {line.margin:.2f} wide."
    )


def gray_points(ax: Axes, points: list[Point], names: list[str], also: Any = ()) -> Plane:
    plane = Plane(ax, View.around(np.array([*points, *also])), ("x", "y"), Palette(["gray"]))
    plane.points.update(np.array(points), np.full(len(points), "gray"))
    for (x, y), name in zip(points, names, strict=True):
        ax.annotate(name, (x, y), xytext=(-15, 8), textcoords="offset points", weight="bold")
    return plane
