"""KNN over a grid, a tile at a time. The answers are those of `KNN.predict`, found faster.

A tile in doubt is cut in four, down to single cells. It hands its candidates on to its quarters: a
point more than twice the tile's reach beyond the center's K-th neighbor votes nowhere in the tile,
and is dropped. So the cells vote among a few points.
"""

import numpy as np

from .batches import BATCH
from .census import Census
from .crowds import WIDEST, is_crowd, settle_crowds
from .drift import recount, shared_drift
from .inputs import Codes, Floats, Indices
from .neighbors import Neighbors, coordinate_rounding
from .tiles import UNSETTLED, Tiles, quarters, sort_tagged
from .voting import Election

# With more points than this, large tiles count their candidates instead of listing them.
MANY = 1000


def settle_grid(
    xs: Floats, ys: Floats, k: int, metric: str, election: Election, ties: bool
) -> Codes:
    """Each cell's winner, or with `ties` whether its vote is tied.

    Where the ordinary vote is faster or surer, cells are left UNSETTLED.
    """
    if len(xs) == 0 or len(ys) == 0:
        return np.zeros((len(ys), len(xs)), dtype=int)
    tiles, n = Tiles(xs, ys, k, metric, election, ties), election.voters.tree.n
    if n > MANY and (census := Census(tiles)).pays():
        for listed in census.settle():
            _split(tiles, *listed)
    else:
        rows, columns = tiles.all_at(tiles.top)
        everyone = np.broadcast_to(np.arange(n), (len(rows), n))
        _split(tiles, tiles.top, rows, columns, everyone, np.full(len(rows), n))
    return tiles.grid()


def _split(
    tiles: Tiles, depth: int, rows: Indices, columns: Indices, candidates: Indices, counts: Indices
) -> None:
    """Settle the quarters of some tiles. Each tile has the first `counts` of its candidates."""
    # Tiles with about as many candidates go together, because a batch is as wide as its widest.
    order = np.argsort(-counts)
    while len(order):
        width = counts[order[0]]
        size = BATCH // (8 * width) + 1
        if len(order) < 3 * size:  # a small last batch would cost as much as a full one
            size = len(order)
        batch, order = order[:size], order[size:]
        _settle_quarters(tiles, depth - 1, rows[batch], columns[batch], candidates[batch, :width])


def _settle_quarters(
    tiles: Tiles, depth: int, rows: Indices, columns: Indices, candidates: Indices
) -> None:
    level, k = tiles.levels[depth], tiles.k
    points = tiles.points.take(candidates, axis=1)
    xs, ys = level.xs.reshape(-1, 2).take(columns, 0), level.ys.reshape(-1, 2).take(rows, 0)
    distances = tiles.distances(points, xs, ys)
    rows, columns = quarters(rows, columns)
    if depth == 0:
        level.outcomes[rows, columns] = _vote(tiles, rows, columns, distances, candidates)
        return

    drift = shared_drift(tiles, level, level.centers(rows, columns).T, points)
    distances, candidates = sort_tagged(distances, candidates[:, None], tiles.points.shape[1])
    can_vote = distances <= distances[:, k - 1 : k] + 2 * drift
    counts = np.where(can_vote[:, -1], can_vote.shape[1], can_vote.argmin(axis=1))
    distances, candidates = distances[:, : counts.max()], candidates[:, : counts.max()]
    classes = tiles.codes.take(candidates, mode="clip")
    leaders, held = tiles.hold(distances, classes, level.reach, drift)
    doubtful = tiles.award(depth, rows, columns, leaders, held)
    shared = doubtful & is_crowd(tiles, distances)
    if depth <= WIDEST and shared.any():
        settle_crowds(tiles, depth, *(each[shared] for each in (rows, columns, candidates, counts)))
        doubtful &= ~shared
    far = doubtful & (counts > 3 * (k + 6)) & (distances[:, 0] > 4 * level.reach)
    if tiles.metric == "euclidean" and far.any():
        counts[far] = recount(tiles, level.reach, distances[far], candidates[far])
    # With more candidates than this for its number of cells, a tile is better left to the tree.
    few = counts <= (k + 6) << max(2, 2 * depth - 1)
    rest = np.flatnonzero(doubtful & (few | shared))
    _split(tiles, depth, rows[rest], columns[rest], candidates[rest], counts[rest])


def _vote(
    tiles: Tiles, rows: Indices, columns: Indices, distances: Floats, candidates: Indices
) -> Indices:
    """The ordinary vote, among each cell's candidates."""
    level, width = tiles.levels[0], candidates.shape[1]
    # Positions take fewer bits from the distances than rows would, so ties stay ties.
    distances, order = sort_tagged(distances, np.arange(width), width)
    order += np.arange(0, candidates.size, width).repeat(4)[:, None]
    rounding = coordinate_rounding(level.centers(rows, columns))
    voters = np.minimum(candidates, len(tiles.codes) - 1)  # a filler is too far off to vote
    neighbors = Neighbors(rows, voters.take(order), distances, rounding)
    vote = tiles.election.vote(neighbors, tiles.k)
    outcomes = vote.tied.astype(int) if tiles.ties else vote.winners
    # Those bits could still decide whether two distances that are nearly a tie count as one.
    gaps, blur = np.diff(distances.ravel()), neighbors.blur(distances[:, -1:]).max()
    close = np.flatnonzero(gaps < 4 * blur)
    outcomes[close[gaps[close] > 0] // width] = UNSETTLED
    return outcomes
