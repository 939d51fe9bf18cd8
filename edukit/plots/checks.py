"""Checks on what a plot is given, so that a slip gets a plain message."""

from typing import Any

from numpy.typing import ArrayLike

from ..data.dataset import Dataset


def labeled_points(X: Any, y: ArrayLike | None = None, *, width: int = 2) -> Dataset:
    """X, y as a Dataset with `width` features. A Dataset may stand for both."""
    if isinstance(X, Dataset):
        data = X if y is None else Dataset(X.X, y, X.features)
    elif y is None:
        raise ValueError(
            f"A picture needs points and their labels, but got a {type(X).__name__} alone. "
            "Pass a Dataset, such as Dataset(X, y) or datasets.moons()."
        )
    else:
        data = Dataset(X, y, [str(name) for name in X.columns] if hasattr(X, "columns") else None)
    if len(data.features) != width:
        advice = f" Choose them with data.select({list(data.features[:width])})."
        raise ValueError(
            f"This picture shows {width} features, but the points have {len(data.features)}."
            + (advice if len(data.features) > width else "")
        )
    return data


def check_fitted(model: Any, method: str, data: Dataset) -> None:
    """Make sure that the model has the method, and has been fitted on points like these."""
    name = type(model).__name__
    if not hasattr(model, method):
        raise ValueError(f"This picture needs a model with a {method} method, and {name} has none.")
    if hasattr(model, "get_params") and not hasattr(model, "classes_"):
        raise ValueError(f"This {name} is not a fitted classifier. Call its fit(X, y) first.")
    if (width := getattr(model, "n_features_in_", len(data.features))) != len(data.features):
        raise ValueError(
            f"This {name} was fitted on {width} features, but the picture has "
            f"{len(data.features)}. Fit it on the features that you want to see."
        )
