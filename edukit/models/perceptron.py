"""The perceptron: nudge a line toward each point that it gets wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import add, mul
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags

from .hyperplane import Hyperplane
from .inputs import Floats, Indices, Labels, query_points, require_whole, training_data

Visits = list[tuple[int, list[float]]]  # each point's row, and its y·(x, 1)


class Perceptron(ClassifierMixin, BaseEstimator):
    """Find some line that separates two classes, though seldom the best one.

    It starts from w = 0 and b = 0 and passes over the points again and again. At each point with
    y(w·x + b) ≤ 0 it makes an update: w += y·x and b += y. It stops after a pass with no update,
    or after `max_passes`. A `seed` shuffles the order of the points.

    After `fit`, `coef_` and `intercept_` hold w and b, `converged_` tells whether every point is
    on its own side, and `updates_` holds every step of the way.
    """

    def __init__(self, max_passes: int = 100, seed: int | None = None) -> None:
        self.max_passes = max_passes
        self.seed = seed

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        points, classes, codes = training_data(self, X, y)
        require_whole("max_passes", self.max_passes)
        if len(classes) > 2:
            raise ValueError(
                f"Only binary classification is supported: a perceptron separates two classes, "
                f"and there are {len(classes)}. Keep two of them, or use an SVM."
            )
        order = np.arange(len(points))
        if self.seed is not None:
            require_whole("seed", self.seed, least=0)
            np.random.default_rng(self.seed).shuffle(order)

        # With b as one more weight, y·(x, 1) is a point's update, and its dot product with
        # (w, b) is the point's y(w·x + b).
        signs = 2.0 * codes - 1
        nudges = signs[:, None] * np.column_stack([points, np.ones(len(points))])
        weights, mistakes = _train(nudges, order, self.max_passes)

        self.coef_, self.intercept_ = weights[None, :-1], weights[-1:]
        self.converged_ = bool((nudges @ weights > 0).all())
        self.updates_ = Updates(mistakes, nudges)
        self.classes_ = classes
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """w·x + b for each point."""
        return query_points(self, X) @ self.coef_[0] + self.intercept_[0]

    def predict(self, X: ArrayLike) -> Labels:
        """The second class where w·x + b is positive, and the first elsewhere."""
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def _train(nudges: Floats, order: Indices, max_passes: int) -> tuple[Floats, Indices]:
    """The last (w, b), and the row that was wrong at each update."""
    # One point at a time, plain lists are faster than NumPy.
    visits = list(zip(order.tolist(), nudges[order].tolist(), strict=True))
    weights = [0.0] * nudges.shape[1]
    one_pass = _pass_in_the_plane if len(weights) == 3 else _pass
    mistakes: list[int] = []
    for _ in range(max_passes):
        weights, wrong = one_pass(weights, visits)
        if not wrong:
            break
        mistakes += wrong
    return np.array(weights), np.array(mistakes)


def _pass(weights: list[float], visits: Visits) -> tuple[list[float], list[int]]:
    """(w, b) after visiting each point once, and the rows that were wrong."""
    wrong = []
    for row, nudge in visits:
        if sum(map(mul, weights, nudge)) <= 0:
            weights = list(map(add, weights, nudge))
            wrong.append(row)
    return weights, wrong


def _pass_in_the_plane(weights: list[float], visits: Visits) -> tuple[list[float], list[int]]:
    """`_pass` written out for two features, which makes it quick enough to follow a drag."""
    (w1, w2, b), wrong = weights, []
    for row, (yx1, yx2, y) in visits:
        if w1 * yx1 + w2 * yx2 + b * y <= 0:
            w1, w2, b = w1 + yx1, w2 + yx2, b + y
            wrong.append(row)
    return [w1, w2, b], wrong


@dataclass(frozen=True)
class Update:
    """One step: the row that was wrong, and the boundary after the nudge toward it."""

    index: int
    plane: Hyperplane


class Updates(Sequence[Update]):
    """A perceptron's updates in order. There can be many, so each is built when asked for."""

    def __init__(self, rows: Indices, nudges: Floats) -> None:
        self._rows = rows
        self._nudges = nudges
        self._weights: Floats | None = None

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, step: Any) -> Any:
        if isinstance(step, slice):
            return [self[i] for i in range(len(self))[step]]
        if self._weights is None:
            self._weights = self._nudges[self._rows].cumsum(axis=0)
        weights = self._weights[step]
        return Update(int(self._rows[step]), Hyperplane(weights[:-1], weights[-1]))

    def __repr__(self) -> str:
        return f"<{len(self)} updates>"
