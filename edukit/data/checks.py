"""Turn what a user passes into arrays, names and the like, or say what is wrong."""

import os
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray


def as_points(X: ArrayLike) -> NDArray[np.float64]:
    """Copy X into an array of finite floats with one row for each point."""
    try:
        if np.iscomplexobj(X):
            raise TypeError("complex numbers have no place on the plane")
        points = np.array(X, dtype=float, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(
            "X must hold only numbers, the same count in every row, such as [[1, 2], [3, 4]]. "
            f"Python says: {error}"
        ) from None
    if points.shape == (0,):
        return points.reshape(0, 2)
    if points.ndim != 2 or points.shape[1] == 0:
        raise ValueError(
            f"X needs one row for each point and one column for each feature, but its shape is "
            f"{points.shape}. Write it as a list of rows, such as [[1, 2], [3, 4]]."
        )
    if not np.isfinite(points).all():
        row, column = np.argwhere(~np.isfinite(points))[0]
        raise ValueError(
            f"X[{row}, {column}] is missing or infinite ({points[row, column]}). "
            "Give it a number, or leave that point out."
        )
    return points


def as_labels(y: ArrayLike, count: int) -> NDArray:
    """Copy y into an array of `count` labels: all numbers, or else all text."""
    # NumPy would turn a NaN among words into the word "nan", so look at the values first.
    labels = np.array(y) if isinstance(y, np.ndarray) else np.array(y, dtype=object)
    if labels.ndim != 1:
        raise ValueError(
            f"y needs one label for each point, but its shape is {labels.shape}. "
            'Write it as a flat list, such as ["red", "blue"].'
        )
    if len(labels) != count:
        raise ValueError(
            f"X and y differ in length: X has {count} and y has {len(labels)}. "
            "Give each point exactly one label."
        )
    if labels.dtype.kind in "Ubiu":
        return labels
    values = labels.tolist()
    for index, value in enumerate(values):
        is_label = isinstance(value, str | int | float | np.integer | np.floating | np.bool_)
        if not is_label or value != value or value in (np.inf, -np.inf):
            raise ValueError(
                f"The label y[{index}] is {value!r}. "
                "Give that point a word or a number as its label, or leave it out."
            )
    return np.array(values)


def as_names(features: Iterable[str] | None, count: int) -> tuple[str, ...]:
    """The names of `count` features, made up if none are given."""
    if features is None:
        return ("x", "y") if count == 2 else tuple(f"x{i + 1}" for i in range(count))
    names = tuple(map(str, as_list(features)))
    if len(names) != count:
        raise ValueError(
            f"X has {count} columns, but the features are {list(names)}. Give each column one name."
        )
    if len(set(names)) != count:
        raise ValueError(f"The features {list(names)} repeat a name. Give each column its own.")
    return names


def as_list(names: Iterable[str]) -> list[str]:
    """Several names, or a lone one, as a list."""
    return list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]


def as_path(path: str | os.PathLike[str]) -> Path:
    """The file with this name, in which ~ stands for the home folder."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(
            f'This needs the name of a file, such as "birds.csv", but got a {type(path).__name__}. '
            "To read a pandas table, use Dataset.from_frame."
        )
    # Path.expanduser raises an error for a name such as ~draft.csv.
    return Path(os.path.expanduser(path))  # noqa: PTH111


def check_count(n: int) -> None:
    """Refuse anything but a number of points."""
    if not isinstance(n, Integral) or n < 0:
        raise ValueError(f"n is {n!r}, but it must be a whole number of points, such as 100.")


def seeded(seed: int) -> np.random.Generator:
    """A source of random numbers, which are the same for the same seed."""
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise ValueError(f"seed is {seed!r}, but it must be a whole number, 0 or more.") from None
