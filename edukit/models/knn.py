"""K nearest neighbors: find the K closest training points, and let them vote."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin

from . import inputs
from .explanation import Explanation
from .inputs import Codes, Floats, Indices, Labels, Mask
from .knn_grid import settle_grid
from .neighbors import METRICS, Neighbors, find_neighbors
from .tiles import UNSETTLED
from .voters import Voters
from .voting import Election, Vote


class KNN(ClassifierMixin, BaseEstimator):
    """Give a point the class that is most common among its `k` nearest neighbors.

    `metric` is "euclidean", "manhattan" or "chebyshev". With `weights="distance"`, a neighbor's
    vote counts 1/distance instead of 1.

    Points tied at the K-th distance share the remaining votes equally. A tied vote goes to the
    class `prefer` if it is among the tied, and otherwise to the tied class with the nearest point.
    If that ties too, the first class in sorted order wins.
    """

    def __init__(
        self, k: int = 3, *, metric: str = "euclidean", weights: str = "uniform", prefer: Any = None
    ) -> None:
        self.k = k
        self.metric = metric
        self.weights = weights
        self.prefer = prefer

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the points. That is all the training there is."""
        points, classes, codes = inputs.training_data(self, X, y)
        self._check_settings(len(points), classes.tolist())
        self.X_, self.y_, self.classes_ = points, classes[codes], classes
        self._codes = codes
        self._voters = Voters.of(points, codes, self.k)
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """The class that wins the vote at each point."""
        points = inputs.query_points(self, X)
        winners = np.empty(len(points), dtype=int)
        election = self._election()
        for neighbors in self._neighbors(points):
            vote = election.vote(neighbors, self.k)
            winners[neighbors.queries] = vote.winners
        return self.classes_[winners]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's fraction of the vote at each point, in the order of `classes_`."""
        points = inputs.query_points(self, X)
        totals = np.empty((len(points), len(self.classes_)))
        for queries, vote in self._votes(points):
            totals[queries] = vote.totals
        return totals / totals.sum(axis=1, keepdims=True)

    def tied(self, X: ArrayLike) -> Mask:
        """Whether two or more classes tie for the top at each point."""
        points = inputs.query_points(self, X)
        tied = np.empty(len(points), dtype=bool)
        for queries, vote in self._votes(points):
            tied[queries] = vote.tied
        return tied

    def explain(self, point: ArrayLike) -> Explanation:
        """The neighbors of one point, their vote, and how any tie was broken."""
        points = inputs.query_points(self, np.atleast_2d(inputs.as_numbers(point, "point")))
        if len(points) != 1:
            raise ValueError(f"explain takes one point, such as (1, 3), and got {len(points)}.")
        election = self._election(every_row=True)
        *_, neighbors = find_neighbors(election.voters.tree, points, self.k, self.metric)
        return Explanation.of(points[0], neighbors, self.k, election, self.classes_)

    def predict_grid(self, xs: ArrayLike, ys: ArrayLike) -> Labels:
        """`predict` at every (x, y), with a row for each of `ys` and a column for each of `xs`."""
        codes = self.class_grid(xs, ys)
        return self.classes_.take(codes)

    def class_grid(self, xs: ArrayLike, ys: ArrayLike) -> Codes:
        """Like `predict_grid`, with each class given as its index in `classes_`."""
        return self._grid(xs, ys, ties=False)

    def tie_grid(self, xs: ArrayLike, ys: ArrayLike) -> Mask:
        """`tied` at every cell of a grid."""
        return self._grid(xs, ys, ties=True).astype(bool)

    def _grid(self, xs: ArrayLike, ys: ArrayLike, *, ties: bool) -> Codes:
        """A shortcut settles most cells, and the ordinary vote settles the rest."""
        xs, ys = inputs.grid_axes(self, xs, ys)
        grid = settle_grid(xs, ys, self.k, self.metric, self._election(), ties)
        rows, columns = np.divmod(np.flatnonzero(grid == UNSETTLED), max(len(xs), 1))
        for cells, vote in self._votes(np.column_stack([xs[columns], ys[rows]])):
            grid[rows[cells], columns[cells]] = vote.tied if ties else vote.winners
        return grid

    def _neighbors(self, points: Floats) -> Iterator[Neighbors]:
        return find_neighbors(self._voters.tree, points, self.k, self.metric)

    def _votes(self, points: Floats) -> Iterator[tuple[Indices, Vote]]:
        election = self._election()
        for neighbors in self._neighbors(points):
            yield neighbors.queries, election.vote(neighbors, self.k)

    def _election(self, *, every_row: bool = False) -> Election:
        # The settings take effect now rather than in fit, and may have been changed since.
        classes = self.classes_.tolist()
        self._check_settings(len(self.X_), classes)
        prefer = None if self.prefer is None else classes.index(self.prefer)
        if self._voters.k < self.k:
            self._voters = Voters.of(self.X_, self._codes, self.k)
        voters = self._voters
        if every_row and voters.tree.n < len(self.X_):
            voters = Voters.of(self.X_, self._codes, len(self.X_))
        return Election(voters, len(classes), self.weights == "distance", prefer)

    def _check_settings(self, n_points: int, classes: list[Any]) -> None:
        inputs.require_whole("K", self.k)
        inputs.require_choice("metric", self.metric, METRICS)
        inputs.require_choice("weights", self.weights, ["uniform", "distance"])
        if self.k > n_points:
            raise ValueError(
                f"K is {self.k}, but there are only {n_points} points. Add points or lower K."
            )
        if self.prefer is not None and self.prefer not in classes:
            raise ValueError(
                f"prefer is {self.prefer!r}, which is not a class. "
                f"Choose from {', '.join(map(repr, classes))}."
            )


def errors_by_k(
    X_train: ArrayLike,
    y_train: ArrayLike,
    X_test: ArrayLike,
    y_test: ArrayLike,
    ks: Iterable[int],
    **knn_settings: Any,
) -> Floats:
    """The fraction of the test points that `KNN(k)` gets wrong, for each k, from one search."""
    ks = list(ks)
    for k in ks:
        inputs.require_whole("K", k)
    model = KNN(max(ks, default=1), **knn_settings).fit(X_train, y_train)
    points = inputs.query_points(model, X_test)
    if len(points) == 0:
        raise ValueError("There are no test points. Hold some points out to measure the error.")
    is_right = inputs.as_labels(y_test, len(points))[:, None] == model.classes_

    election = model._election()  # noqa: SLF001
    mistakes = np.zeros(len(ks))
    for neighbors in model._neighbors(points):  # noqa: SLF001
        for i, k in enumerate(ks):
            winners = election.vote(neighbors, k).winners
            mistakes[i] += np.count_nonzero(~is_right[neighbors.queries, winners])
    return mistakes / len(points)
