"""How little the order of a tile's candidates changes across it, when they are far away.

Their distances then grow and shrink almost together, which changes no one's place in line. So a
smaller number, the drift, can take the place of the tile's reach.
"""

import numpy as np

from .inputs import Floats, Indices
from .tiles import Level, Tiles

# Chebyshev distance is Manhattan distance along these two diagonals.
TURN = np.array([[0.5, 0.5], [0.5, -0.5]])


def shared_drift(tiles: Tiles, level: Level, centers: Floats, points: Floats) -> Floats:
    """How far a distance can move over each tile, beyond a move that all candidates share."""
    starts, points = np.arange(0, points[0].size, points.shape[2]), points.reshape(2, -1)
    if tiles.metric == "chebyshev":
        centers, points = TURN @ centers, TURN @ points
    # The four quarters of a tile share one box around its candidates.
    low = np.minimum.reduceat(points, starts, axis=1).repeat(4, axis=1)
    high = np.maximum.reduceat(points, starts, axis=1).repeat(4, axis=1)
    sizes, gaps = high - low, abs(centers - centers.clip(low, high))
    if tiles.metric == "euclidean":
        # For s in the middle of the box, the slope of |p − q| − |s − q| is the difference of
        # two unit vectors, which is at most |p − s| over q's distance from the box.
        away = np.maximum(tiles.distance(*gaps) - level.reach, tiles.spare)
        drift = level.reach * (tiles.distance(*sizes) / 2 / away)
    else:
        # A step along an axis, outside the box's span on it, adds the same to every distance.
        drift = (level.reach - gaps).clip(0, sizes).sum(axis=0)
    return np.minimum(drift + tiles.spare, level.reach)[:, None]


def recount(tiles: Tiles, reach: float, distances: Floats, candidates: Indices) -> Indices:
    """How many candidates can vote, if each has a drift of its own. This suits a line of points."""
    xs, ys = tiles.points.take(candidates, axis=1)
    apart = tiles.distance(xs - xs[:, :1], ys - ys[:, :1]) + tiles.spare
    # The directions to two points differ by at most their gap over their mean distance.
    drift = 2 * reach * apart / np.maximum(distances + (distances[:, :1] - 2 * reach), apart)
    limit = (distances + drift)[:, : tiles.k].max(axis=1, keepdims=True) + 2 * tiles.spare
    return distances.shape[1] - (distances - drift <= limit)[:, ::-1].argmax(axis=1)
