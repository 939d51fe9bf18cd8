"""Who votes on a point: the same answer from our KNN, scikit-learn's, or a pipeline of either."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..data.dataset import Dataset
from .answers import as_input
from .checks import check_fitted, labeled_points
from .neighbors import UNIT_CIRCLES
from .palette import Label
from .view import Array


class Voters(NamedTuple):
    """The neighbors of `point`. A pipeline measures after scaling, and `to_plane` undoes that."""

    data: Dataset
    point: Array
    indices: NDArray[np.intp]
    winner: Label
    center: Array
    radius: float
    metric: str
    to_plane: Callable[[Array], Array]


def find_voters(model: Any, point: ArrayLike, data: Dataset | None) -> Voters:
    """Ask a fitted nearest neighbors model about one point."""
    query = labeled_points([point], [0])
    check_fitted(model, "predict", query)
    asked = as_input(model, query.X)
    winner = model.predict(asked).tolist()[0]
    knn, scaling = _parts(model, query.X[0])
    scaled = asked if scaling is None else scaling.transform(asked)
    center = np.asarray(scaled)[0]

    def to_plane(points: Array) -> Array:
        return np.asarray(points if scaling is None else scaling.inverse_transform(points))

    if hasattr(knn, "explain"):
        vote = knn.explain(center)
        indices, radius, metric = vote.indices, vote.radius, knn.metric
        names = data.features if data else getattr(model, "feature_names_in_", None)
        data = Dataset(to_plane(knn.X_), knn.y_, names)
    elif not hasattr(knn, "kneighbors"):
        raise ValueError(f"A {type(knn).__name__} has no neighbors. Pass a fitted KNN.")
    elif data is None or len(data) != knn.n_samples_fit_:
        raise ValueError(
            "scikit-learn's classifier does not give its training points back. "
            "Pass them too: plot_neighbors(model, point, data=Dataset(X, y))."
        )
    else:
        (distances,), (indices,) = knn.kneighbors(scaled)
        radius, metric = distances[-1], knn.effective_metric_
    if metric not in UNIT_CIRCLES:
        raise ValueError(f"The metric is {metric!r}. Choose one of {', '.join(UNIT_CIRCLES)}.")
    return Voters(data, query.X[0], np.asarray(indices), winner, center, radius, metric, to_plane)


def _parts(model: Any, point: Array) -> tuple[Any, Any]:
    """The classifier, and the steps of a pipeline that come before it, if there are any."""
    if not hasattr(model, "steps"):
        return model, None
    if len(model) == 1:
        return model[0], None
    if not _can_be_undone(model[:-1], point):
        raise ValueError(
            "A step of this pipeline cannot be undone, so its circle cannot be drawn on the plane. "
            "Keep to steps such as StandardScaler, or use plot_regions."
        )
    return model[-1], model[:-1]


def _can_be_undone(steps: Any, point: Array) -> bool:
    """Only trying tells, since a FunctionTransformer with no inverse pretends to have one."""
    points = np.array([point, point + np.array([0.3, 0.7])])
    try:
        back = np.asarray(steps.inverse_transform(steps.transform(as_input(steps, points))))
    except (AttributeError, ValueError):
        return False
    return back.shape == points.shape and np.allclose(back, points, atol=1e-6)
