"""KNN's vote over whole tiles where a crowd of points shares the K-th distance.

A Chebyshev or Manhattan circle has flat sides, so a whole row of points can lie on one. Lining them
all up for each cell would be slow, so here they are only counted. Close votes are left UNSETTLED.
"""

import numpy as np

from .batches import batches
from .inputs import Floats, Indices, Mask
from .neighbors import blur, coordinate_rounding
from .tiles import UNSETTLED, Tiles
from .voting import row_sums

CROWD = 5  # points past the K-th that are just as near
WIDEST = 3  # the level of tiles that are 8 cells wide


def is_crowd(tiles: Tiles, distances: Floats, crowd: int = CROWD) -> Mask:
    """Whether a crowd shares the K-th distance, in each row of sorted distances."""
    k = tiles.k
    if tiles.metric == "euclidean" or distances.shape[1] < k + crowd:
        return np.zeros(len(distances), dtype=bool)
    return distances[:, k + crowd - 1] <= distances[:, k - 1] + tiles.spare


def settle_crowds(
    tiles: Tiles, depth: int, rows: Indices, columns: Indices, candidates: Indices, counts: Indices
) -> None:
    """Settle the cells of some tiles. Each tile has the first `counts` of its candidates."""
    cells, steps, order = tiles.levels[0], np.arange(2**depth), np.argsort(counts)
    for part in batches(len(rows), counts.max() * (4**depth + tiles.election.n_classes)):
        batch = order[part]
        voters = candidates[batch, : counts[batch].max()]
        down, across = ((at[batch, None] << depth) + steps for at in (rows, columns))
        points = tiles.points.take(voters, axis=1)
        distances = tiles.distances(points, cells.xs[across], cells.ys[down])
        down, across = down.repeat(len(steps)), across.repeat(len(steps), axis=0).ravel()
        rounding = coordinate_rounding(cells.centers(down, across)).reshape(len(batch), -1, 1)
        cells.outcomes[down, across] = _vote(tiles, distances, voters, rounding).ravel()


def _vote(tiles: Tiles, distances: Floats, voters: Indices, rounding: Floats) -> Indices:
    """Each cell's outcome. `distances` has a table for each tile, with a row for each cell."""
    election = tiles.election
    nearest, radius = np.split(np.sort(distances)[..., [0, tiles.k - 1]], 2, axis=2)
    totals = _totals(tiles, distances, voters, nearest, radius, blur(radius, rounding))

    doubt = np.full_like(radius, 1e-9)
    if election.by_distance:  # rounding moves the weights, and a direct hit has its own rule
        doubt += (election.n_classes + 2) * rounding / np.maximum(nearest, tiles.spare)
        doubt[nearest <= tiles.spare] = 2
    top = np.asfortranarray(totals).max(axis=2, keepdims=True)
    leaders = totals >= top * (1 - 1e-13)
    n_leaders, n_close = row_sums(leaders), row_sums(totals >= top * (1 - doubt))

    # If every voter is equally near, a tie goes to the preferred class, or else to the first.
    equally_near = (nearest >= radius * (1 - 1e-14)) & (doubt < 1)
    plain_tie = (n_close == n_leaders) & equally_near[..., 0]
    winners = election.favor(leaders, leaders.copy()).argmax(axis=2)
    outcomes = n_leaders > 1 if tiles.ties else winners
    return np.where((n_close == 1) | plain_tie, outcomes, UNSETTLED)


def _totals(
    tiles: Tiles, distances: Floats, voters: Indices, nearest: Floats, radius: Floats, edge: Floats
) -> Floats:
    """The votes for each class, where a whole vote at the K-th distance counts 1."""
    election = tiles.election
    classes = tiles.codes.take(voters, mode="clip")
    ballots = 1.0 * (classes[..., None] == np.arange(election.n_classes))
    sharing, votes, places = distances <= radius + edge, 0.0, tiles.k
    if (nearest < radius - edge).any():
        inside = distances < radius - edge
        weights = radius / np.maximum(distances, tiles.spare) if election.by_distance else 1
        sharing, votes = sharing ^ inside, (inside * weights) @ ballots
        places = tiles.k - inside.sum(axis=2, keepdims=True)
    sharers = sharing @ (ballots * election.voters.stands_for.take(voters, mode="clip")[..., None])
    return votes + places * sharers / row_sums(sharers)[..., None]
