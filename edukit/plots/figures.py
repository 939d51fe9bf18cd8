"""The plot functions: each draws its layers once, on ordinary matplotlib axes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..data.dataset import Dataset
from ..models.hyperplane import Hyperplane
from ..models.svm import is_support_vector
from .answers import as_input, last_step
from .checks import check_fitted, labeled_points
from .neighbors import circle
from .palette import Palette
from .plane import Plane, add_legend
from .space import Space
from .view import Array, View
from .voters import find_voters

Rows = Dataset | ArrayLike


def plot_points(
    X: Rows, y: ArrayLike | None = None, *, ax: Axes | None = None, legend: bool = True
) -> Axes:
    """Draw labeled points. A Dataset may stand for X, y."""
    return _plane(labeled_points(X, y), ax, legend).ax


def plot_regions(
    model: Any, X: Rows, y: ArrayLike | None = None, *, ax: Axes | None = None, legend: bool = True
) -> Axes:
    """Color each place by the class that a fitted classifier gives it, under the points X, y."""
    data = labeled_points(X, y)
    check_fitted(model, "predict", data)
    plane = _plane(data, ax, legend, classes=getattr(model, "classes_", []))
    plane.regions.update(model, data.X)
    return plane.ax


def plot_margin(
    model: Any, X: Rows, y: ArrayLike | None = None, *, ax: Axes | None = None, legend: bool = True
) -> Axes:
    """Draw the boundary, the margin and the support vectors of an SVM, an SVC or a Hyperplane."""
    data = labeled_points(X, y)
    ringed = _support_vectors(model, data)
    plane = _plane(data, ax, legend, getattr(model, "classes_", []), ["margin", "support vector"])
    plane.show_margin(model, data.X)
    plane.rings.update(data.X[ringed], len(data))
    return plane.ax


def plot_neighbors(
    model: Any,
    point: ArrayLike,
    *,
    data: Dataset | None = None,
    ax: Axes | None = None,
    legend: bool = True,
) -> Axes:
    """Draw the neighbors that vote on a point, and the circle that holds them.

    scikit-learn's classifier does not give its training points back, so pass them as `data`.
    """
    voters = find_voters(model, point, data)
    x, y = voters.point
    rim = voters.to_plane(circle(voters.center, voters.radius, voters.metric))
    plane = _plane(voters.data, ax, legend, also=rim)
    neighbors = voters.data.X[voters.indices]
    plane.neighbors.update((x, y), neighbors, rim, voters.winner, len(voters.data))
    return plane.ax


def plot_space(
    model: Any,
    X: Rows,
    y: ArrayLike | None = None,
    *,
    names: Sequence[str] = (),
    turn: float = 30,
    tilt: float = 20,
    ax: Axes | None = None,
    legend: bool = True,
) -> Axes:
    """Draw points with three features, with their `names`, and a linear SVM or Hyperplane."""
    data = labeled_points(X, y, width=3)
    ringed = _support_vectors(model, data)
    if not isinstance(model, Hyperplane):
        if not hasattr(model, "coef_"):
            raise ValueError(
                f"This picture shows a flat boundary, and this {type(model).__name__} has no w. "
                'Pass a Hyperplane, or an SVM with kernel="linear".'
            )
        model = Hyperplane(model.coef_[0], model.intercept_[0])
    low, high = data.X.min(axis=0), data.X.max(axis=0)
    center, half = (low + high) / 2, 0.6 * (high - low).max() or 1
    space = Space(ax or _new_axes(), Palette(data.classes))
    space.ax.set(xlim=(-1.2, 1.2), ylim=(-1.2, 1.2))  # room for long names
    space.show(
        data.X,
        data.y,
        box=(center - half, center + half),
        features=data.features,
        angles=(turn, tilt),
        plane=model,
        ringed=ringed,
        names=names,
    )
    if legend:
        _legend(space.ax, space.palette, ["support vector"])
    return space.ax


def _support_vectors(model: Any, data: Dataset) -> Any:
    """Which points have y·f(x) ≤ 1."""
    check_fitted(model, "decision_function", data)
    if isinstance(model, Hyperplane):
        return is_support_vector(model.functional_margins(data.X, data.y))
    if len(model.classes_) != 2:
        raise ValueError(
            f"A margin lies between two classes, but this model has {len(model.classes_)}. "
            "Use plot_regions, or fit two of the classes."
        )
    signs = np.where(data.y == model.classes_[1], 1, -1)
    margins = signs * model.decision_function(as_input(model, data.X))
    # SVC stops within its `tol` of the optimum, so its edge points score 1 only that closely.
    tolerance = getattr(last_step(model), "tol", None) or 0
    known = np.isin(data.y, model.classes_)  # a point of some third class has no y
    return known & is_support_vector(margins - tolerance)


def _plane(
    data: Dataset,
    ax: Axes | None,
    legend: bool,
    classes: ArrayLike = (),
    extras: Sequence[str] = (),
    also: Array | None = None,
) -> Plane:
    """A plane with the points on it. It keeps limits that were set on `ax`, or else fits them."""
    palette = Palette([*np.asarray(classes).tolist(), *data.classes])
    ax = ax or _new_axes()
    fitted = View.around(data.X if also is None else np.vstack([data.X, also]))
    view = View(
        *(fitted[:2] if ax.get_autoscalex_on() else ax.get_xlim()),
        *(fitted[2:] if ax.get_autoscaley_on() else ax.get_ylim()),
    )
    plane = Plane(ax, view, data.features, palette)
    plane.points.update(data.X, data.y)
    if legend and palette:
        _legend(ax, palette, extras)
    return plane


def _legend(ax: Axes, palette: Palette, extras: Sequence[str]) -> None:
    columns = 1 + len(palette) // 14
    add_legend(ax, palette, palette, extras, loc="upper left", bbox_to_anchor=(1, 1), ncols=columns)


def _new_axes() -> Axes:
    import matplotlib.pyplot as plt

    return plt.subplots(figsize=(5.8, 4.2), layout="compressed")[1]
