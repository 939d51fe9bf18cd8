"""Turn what the user passed into arrays and numbers, or say what is wrong with it."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError
from sklearn.utils import column_or_1d

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Labels = NDArray[Any]
Codes = NDArray[np.signedinteger]  # classes as indices into `classes_`, in small integers

# Distances square their coordinates, and the square has to fit in a float too.
LARGEST = 1e150


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """A new array of finite floats."""
    if issparse(values):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray() instead.")
    try:
        array = np.asarray(values)
        numbers = array.real.astype(float, order="C")
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must hold only numbers, with as many in every row ({error})."
        ) from error
    if array.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: {name} must hold real numbers.")
    usable = np.abs(numbers) <= LARGEST
    if not usable.all():
        row = np.argwhere(np.atleast_1d(~usable))[0, 0]
        value = numbers[~usable][0]
        if np.isnan(value):
            raise ValueError(
                f"{name} has a missing value (NaN) at index {row}. Fill it in or remove it."
            )
        raise ValueError(f"{name} has {value:g} at index {row}, which is too large to work with.")
    return numbers


def as_points(X: ArrayLike, n_features: int | None = None, owner: str = "the model") -> Floats:
    """One row for each point and one column for each feature."""
    points = as_numbers(X, "X")
    if points.shape == (0,):
        points = points.reshape(0, n_features or 1)
    if points.ndim != 2:
        raise ValueError(
            f"X needs one row for each point, but its shape is {points.shape}. "
            "Reshape your data: one point is [[1, 3]], and two are [[1, 3], [2, 5]]."
        )
    if points.shape[1] == 0:
        raise ValueError("X has no features. Give each point at least one number.")
    if n_features is not None and points.shape[1] != n_features:
        raise ValueError(
            f"X has {points.shape[1]} features, but {owner} is expecting {n_features} features "
            f"as input. Give each point {n_features} numbers."
        )
    return points


def as_labels(y: ArrayLike, n_points: int) -> Labels:
    """One label for each point."""
    if y is None:
        raise ValueError("y should be a 1d array with a label for each point, but it is None.")
    labels = np.array(y)
    if labels.dtype.kind == "U" and not isinstance(y, np.ndarray):
        # NumPy would make text of everything in a mixed list, and so a class of "nan".
        as_given = np.array(y, dtype=object)
        labels = labels if all(isinstance(label, str) for label in as_given.flat) else as_given
    if labels.ndim != 1:
        labels = column_or_1d(labels, warn=True)
    if len(labels) != n_points:
        raise ValueError(
            f"X has {n_points} points, but y has {len(labels)} labels. Give each point one label."
        )
    return labels


def find_classes(labels: Labels) -> tuple[Labels, Indices]:
    """The classes in sorted order, and each label's position among them."""
    missing = "y has a missing label (NaN or None), or mixes text and numbers. Label every point."
    try:
        classes, codes = np.unique(labels, return_inverse=True)
    except TypeError as error:
        raise ValueError(missing) from error
    for label in classes.tolist():
        if label is None or label != label:
            raise ValueError(missing)
        if isinstance(label, float) and not label.is_integer():
            raise ValueError(
                f"y holds continuous values such as {label:g}, which look like measurements. "
                "Name the classes with text or whole numbers."
            )
    return classes, codes


def training_data(
    model: BaseEstimator, X: ArrayLike, y: ArrayLike
) -> tuple[Floats, Labels, Indices]:
    """The points, the classes and each point's class, as an index. Notes X's columns on `model`."""
    # If this fit fails, the model must not go on answering for the data that it had before.
    for name in [name for name in vars(model) if name.endswith("_")]:
        delattr(model, name)
    points = as_points(X)
    if len(points) == 0:
        raise ValueError("There are no points. Add points of at least two classes.")
    classes, codes = find_classes(as_labels(y, len(points)))
    if len(classes) == 1:
        raise ValueError(f"There is only one class, {classes[0]}. Add a point of another class.")
    model.n_features_in_ = points.shape[1]
    if names := _column_names(X):
        model.feature_names_in_ = np.array(names, dtype=object)
    return points, classes, codes


def query_points(model: BaseEstimator, X: ArrayLike) -> Floats:
    """Points to classify, which must have the features that `model` was fitted on."""
    require_fitted(model)
    names, expected = _column_names(X), list(getattr(model, "feature_names_in_", []))
    if names and expected and names != expected:
        raise ValueError(f"X has the columns {names}. Pass {expected}, in that order, as in fit.")
    return as_points(X, model.n_features_in_, type(model).__name__)


def grid_axes(model: BaseEstimator, xs: ArrayLike, ys: ArrayLike) -> tuple[Floats, Floats]:
    """The x of each column of a grid and the y of each row."""
    require_fitted(model)
    if model.n_features_in_ != 2:
        raise ValueError(
            f"A grid needs a model with 2 features, and this one has {model.n_features_in_}. "
            "Fit it on two of them."
        )
    columns, rows = as_numbers(xs, "xs"), as_numbers(ys, "ys")
    if columns.ndim != 1 or rows.ndim != 1:
        raise ValueError("xs and ys must be flat lists of numbers, such as np.linspace(0, 10).")
    return columns, rows


def require_fitted(model: BaseEstimator) -> None:
    if not hasattr(model, "classes_"):
        raise NotFittedError(f"This {type(model).__name__} is not fitted. Call fit(X, y) first.")


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} is {value!r}. Choose from {', '.join(map(repr, choices))}.")


def require_whole(name: str, value: Any, least: int = 1) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} is {value!r}. It must be a whole number, {least} or more.")


def require_positive(name: str, value: Any, *, or_zero: bool = False) -> None:
    number = float(value) if isinstance(value, Real) else math.nan
    if not (0 < number < math.inf or (or_zero and number == 0)):
        wanted = "0 or more" if or_zero else "above 0"
        raise ValueError(f"{name} is {value!r}. It must be a number, {wanted}.")


def _column_names(X: object) -> list[str]:
    names = list(getattr(X, "columns", []))
    return names if all(isinstance(name, str) for name in names) else []
