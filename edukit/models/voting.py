"""The vote among the neighbors, with its rules for ties. No rule looks at the order of the rows."""

from dataclasses import dataclass

import numpy as np

from .inputs import Floats, Indices, Mask
from .neighbors import Neighbors
from .voters import Voters


@dataclass(frozen=True)
class Vote:
    """The votes at some queries, with one row for each query."""

    shares: Floats  # by neighbor: 1, a fraction at a shared K-th distance, or 0
    totals: Floats  # by class
    leaders: Mask  # by class: has the top total
    finalists: Mask  # by class: a leader that the rules for ties left standing

    @property
    def winners(self) -> Indices:
        """The first finalist in sorted order. There is seldom more than one."""
        return self.finalists.argmax(axis=1)

    @property
    def tied(self) -> Mask:
        return row_sums(self.leaders) > 1


@dataclass(frozen=True)
class Election:
    """The voters and the rules. A class is an index into the sorted labels."""

    voters: Voters
    n_classes: int
    by_distance: bool
    prefer: int | None

    def vote(self, neighbors: Neighbors, k: int) -> Vote:
        """Let the K nearest neighbors of each query vote."""
        shares = _shares(neighbors, k, self.voters.stands_for)
        neighbors = neighbors.nearest(shares.shape[1])
        classes = self.voters.codes[neighbors.indices]
        weights, doubt = _weigh(neighbors, shares) if self.by_distance else (shares, 0.0)
        totals = self.totals(classes, weights)
        top = np.asfortranarray(totals).max(axis=1, keepdims=True)
        leaders = (totals >= top * (1 - 1e-12) - doubt) & (totals > 0)
        return Vote(shares, totals, leaders, self._break_ties(leaders, neighbors, classes))

    def totals(self, classes: Indices, weights: Floats) -> Floats:
        """Add up each row's weights by class."""
        size = len(classes) * self.n_classes
        boxes = classes + np.arange(0, size, self.n_classes)[:, None]
        totals = np.bincount(boxes.ravel(), weights.ravel(), size)
        return np.asarray(totals, dtype=float).reshape(-1, self.n_classes)

    def _break_ties(self, leaders: Mask, neighbors: Neighbors, classes: Indices) -> Mask:
        """Keep the preferred class if it is a leader, or else the leader with the nearest point."""
        tied = np.flatnonzero(row_sums(leaders) > 1)
        if len(tied) == 0:
            return leaders
        classes, distances = classes[tied], neighbors.distances[tied]
        of_leader = leaders[tied[:, None], classes]
        nearest = np.take_along_axis(distances, of_leader.argmax(axis=1)[:, None], axis=1)
        as_near = distances <= nearest + neighbors.blur(nearest, tied)
        rows, columns = np.nonzero(of_leader & as_near)
        finalists = leaders.copy()
        finalists[tied] = False
        finalists[tied[rows], classes[rows, columns]] = True
        return self.favor(leaders, finalists)

    def favor(self, leaders: Mask, finalists: Mask) -> Mask:
        """Make the preferred class the only finalist, wherever it is a leader."""
        if self.prefer is not None:
            finalists[leaders[..., self.prefer]] = np.arange(self.n_classes) == self.prefer
        return finalists


def _shares(neighbors: Neighbors, k: int, stands_for: Floats) -> Floats:
    """A whole vote inside the K-th distance. The points at that distance share what is left."""
    distances = neighbors.distances
    radius = distances[:, k - 1 : k]
    blur = neighbors.blur(radius)
    crowded = np.flatnonzero(distances[:, k : k + 1] <= radius + blur)
    if len(crowded) == 0:
        return np.ones((len(distances), k))
    near, radius, blur = distances[crowded], radius[crowded], blur[crowded]
    inside = near < radius - blur
    on_edge = ~inside & (near <= radius + blur)
    width = np.flatnonzero(on_edge.any(axis=0))[-1] + 1
    inside = inside[:, :width]
    sharers = on_edge[:, :width] * stands_for[neighbors.indices[crowded, :width]]
    shares = np.zeros((len(distances), width))
    shares[:, :k] = 1
    shares[crowded] = inside + sharers * ((k - row_sums(inside)) / row_sums(sharers))[:, None]
    return shares


def _weigh(neighbors: Neighbors, shares: Floats) -> tuple[Floats, Floats]:
    """Each share over its distance, and how far rounding could move the totals."""
    distances = neighbors.distances
    # 1/0 outweighs everything, so points right at the query vote alone, and equally.
    direct_hits = np.flatnonzero(distances[:, :1] <= neighbors.rounding)
    if len(direct_hits):
        distances = distances.copy()
        distances[direct_hits] = np.where(
            distances[direct_hits] <= neighbors.rounding[direct_hits], 1, np.inf
        )
    weights = shares / distances
    # An error of e in a distance d is an error of e/d² in 1/d.
    doubt = row_sums(weights * (neighbors.rounding / distances))[:, None]
    doubt[direct_hits] = 0
    return weights, doubt


def row_sums(table: Floats | Mask) -> Floats:
    """On short rows, this is much faster than `sum`."""
    return table @ np.ones(table.shape[-1])
