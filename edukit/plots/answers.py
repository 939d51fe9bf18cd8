"""Asking any classifier about a grid: ours have fast paths, and the rest are asked cell by cell."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..models.hyperplane import Hyperplane
from .outlines import Contours
from .palette import Label
from .view import Array, View

CELLS = 250
# A flat f(x) is traced exactly on any grid. This one is fine enough to measure areas on.
FLAT_CELLS = 96


def as_input(model: Any, points: Array) -> Any:
    """The points, under the column names that the model was fitted with, if it had any."""
    if not hasattr(model, "feature_names_in_"):
        return points
    import pandas as pd

    return pd.DataFrame(points, columns=model.feature_names_in_)


def grid_points(xs: Array, ys: Array) -> Array:
    """Every point of a grid, row by row."""
    return np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])


def class_numbers(model: Any, points: Array, classes: Sequence[Label]) -> NDArray[np.intp]:
    """The model's answer at each point, as a position in `classes`."""
    answers = np.asarray(model.predict(as_input(model, points))).reshape(len(points))
    numbers = np.full(len(points), -1)
    for number, label in enumerate(classes):
        numbers[answers == label] = number
    if (numbers < 0).any():
        raise ValueError(
            f"The model answered {answers[numbers < 0].tolist()[0]!r}, which is not one of the "
            f"classes {list(classes)}. Only a classifier has regions."
        )
    return numbers


def class_grid(model: Any, xs: Array, ys: Array, classes: Sequence[Label]) -> NDArray[Any]:
    """The model's answer at each cell, as a position in `classes`, which start with its own."""
    if hasattr(model, "class_grid"):
        return np.asarray(model.class_grid(xs, ys))
    return class_numbers(model, grid_points(xs, ys), classes).reshape(len(ys), len(xs))


def last_step(model: Any) -> Any:
    """The classifier itself, inside any search or pipeline."""
    best = getattr(model, "best_estimator_", model)
    return best.steps[-1][1] if hasattr(best, "steps") else best


def scores_over(view: View, model: Any, cells: int = CELLS) -> Contours:
    """The model's score f(x) at each cell of a grid."""
    if isinstance(model, Hyperplane) or getattr(model, "kernel", None) == "linear":
        cells = min(cells, FLAT_CELLS)
    xs, ys = view.grid(cells)
    if hasattr(model, "decision_grid"):
        return Contours(model.decision_grid(xs, ys), xs, ys)
    scores = model.decision_function(as_input(model, grid_points(xs, ys)))
    return Contours(np.reshape(scores, (len(ys), len(xs))), xs, ys)
