"""Find the K nearest points, and any others that are just as near as the K-th."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial import KDTree

from .batches import batches
from .inputs import Floats, Indices

# Each metric is (|dx|^p + |dy|^p + ...)^(1/p) for some power p.
METRICS = {"euclidean": 2.0, "manhattan": 1.0, "chebyshev": np.inf}


@dataclass(frozen=True)
class Neighbors:
    """The points near some queries. Each query has a row, which runs from near to far."""

    queries: Indices
    indices: Indices
    distances: Floats
    # For each query, the error that rounding its coordinates can cause in a distance.
    rounding: Floats

    def blur(self, distances: Floats, rows: Indices | slice = slice(None)) -> Floats:
        """The blur of a distance for each row."""
        return blur(distances, self.rounding[rows])

    def nearest(self, count: int) -> "Neighbors":
        """The first `count` of each row."""
        return replace(self, indices=self.indices[:, :count], distances=self.distances[:, :count])


def blur(distances: Floats, rounding: Floats) -> Floats:
    """How far a distance can be from these and still count as equal."""
    return rounding + 1e-12 * distances


def coordinate_rounding(points: Floats) -> Floats:
    """A few units in the last digit of each point's coordinates, as a column."""
    return np.abs(points) @ np.full((points.shape[1], 1), 4 * np.finfo(float).eps)


def find_neighbors(tree: KDTree, points: Floats, k: int, metric: str) -> Iterator[Neighbors]:
    """Yield batches that cover each of `points` once. A row may hold more points than can vote."""
    waiting = np.arange(len(points))
    # One more than K shows whether the K-th distance is shared. If it is, look twice as far.
    width = k + 1
    while len(waiting):
        width = min(width, tree.n)
        cut_short = []
        for part in batches(len(waiting), width):
            queries = waiting[part]
            batch = points[queries]
            distances, indices = tree.query(batch, width, p=METRICS[metric])
            found = Neighbors(queries, indices, distances, coordinate_rounding(batch))
            radius = distances[:, k - 1 : k]
            done = (distances[:, -1:] > radius + found.blur(radius)).ravel() | (width == tree.n)
            if not done.all():
                found = Neighbors(*(field[done] for field in vars(found).values()))
            cut_short.append(queries[~done])
            yield found
        waiting = np.concatenate(cut_short)
        width *= 2
