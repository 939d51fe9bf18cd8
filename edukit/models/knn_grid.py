"""KNN over a grid, a tile at a time. The answers are those of `KNN.predict`, found faster.

Every cell of a tile is within some reach r of its center, so a point's distance from any cell is
within r of its distance from the center. That gives two shortcuts.

- Push the leading class's points r farther from the center, and pull all others r nearer. No cell
  is worse for the leader than that. If it still has most of the vote, it has the whole tile.
- A point more than 2r beyond the center's K-th neighbor votes in no cell of the tile, so it is
  dropped from the tile's candidates.

Far from its candidates, their distances grow and shrink almost together, which changes no one's
place in line. There a smaller number, the drift, takes the place of r in deciding who votes.

A tile in doubt is cut in four, down to single cells, which vote among the few candidates left.
"""

from dataclasses import dataclass

import numpy as np

from .inputs import Codes, Floats, Indices, Mask
from .neighbors import BATCH, Neighbors, coordinate_rounding
from .voting import Election

UNSETTLED = -1

QUARTER_ROWS, QUARTER_COLUMNS = np.array([[0, 0, 1, 1], [0, 1, 0, 1]])

# Chebyshev distance is Manhattan distance along these two diagonals.
TURN = np.array([[0.5, 0.5], [0.5, -0.5]])


def settle_grid(
    xs: Floats, ys: Floats, k: int, metric: str, election: Election, ties: bool
) -> Codes:
    """Each cell's winner, or with `ties` whether its vote is tied.

    Where too many points stay candidates, a tree search is faster, and cells are left UNSETTLED.
    """
    if len(xs) == 0 or len(ys) == 0:
        return np.zeros((len(ys), len(xs)), dtype=int)
    n = election.voters.tree.n
    search = _Search(xs, ys, k, metric, election, ties)
    top = len(search.levels) - 1
    rows, columns = np.indices(search.levels[top].outcomes.shape).reshape(2, -1)
    everyone = np.broadcast_to(np.arange(n), (len(rows), n))
    search.split(top, rows, columns, everyone, np.full(len(rows), n))

    grid = search.levels[top].outcomes
    for level in reversed(search.levels[:top]):
        grid = np.maximum(grid.repeat(2, axis=1).repeat(2, axis=0), level.outcomes)
    return grid[: len(ys), : len(xs)]


@dataclass(frozen=True)
class _Level:
    """The tiles of one size: their centers, their reach, and what is known of each."""

    xs: Floats
    ys: Floats
    reach: float
    outcomes: Codes


class _Search:
    """The work on one grid. A tile is known by its level (`depth`), its row and its column."""

    def __init__(
        self, xs: Floats, ys: Floats, k: int, metric: str, election: Election, ties: bool
    ) -> None:
        X = election.voters.tree.data
        self.points = X.T.copy()
        self.k, self.metric, self.election, self.ties = k, metric, election, ties
        self.n_rows, self.n_columns = len(ys), len(xs)

        # Level 0 has single cells, and each level has tiles twice as wide as the one before.
        top = max(1, (max(len(xs), len(ys)) - 1).bit_length() - 2)
        xs, ys = (np.append(axis, np.full(-len(axis) % 2**top, axis[-1])) for axis in (xs, ys))
        # This much extra reach is more than any rounding here, and than what counts as a tie.
        corners = np.array([[xs.min(), ys.min()], [xs.max(), ys.max()]])
        self.spare = 1e-8 * np.ptp(np.vstack([X, corners]), axis=0).sum()
        self.spare += 8 * coordinate_rounding(corners).sum() + 1e-100
        dtype = np.min_scalar_type(-election.n_classes)
        self.codes = election.voters.codes.astype(dtype)
        self.levels = []
        left, right, low, high = xs, xs, ys, ys
        for _ in range(top + 1):
            reach = self.distance((right - left).max() / 2, (high - low).max() / 2) + self.spare
            outcomes = np.full((len(low), len(left)), UNSETTLED, dtype)
            self.levels.append(_Level((left + right) / 2, (low + high) / 2, float(reach), outcomes))
            if len(self.levels) <= top:
                left, low = (np.minimum(edge[::2], edge[1::2]) for edge in (left, low))
                right, high = (np.maximum(edge[::2], edge[1::2]) for edge in (right, high))

    def distance(self, dx: Floats, dy: Floats) -> Floats:
        if self.metric == "euclidean":
            return np.sqrt(dx * dx + dy * dy)
        return abs(dx) + abs(dy) if self.metric == "manhattan" else np.maximum(abs(dx), abs(dy))

    def split(
        self, depth: int, rows: Indices, columns: Indices, candidates: Indices, counts: Indices
    ) -> None:
        """Settle the quarters of some tiles. Each tile has the first `counts` of its candidates."""
        # Tiles with about as many candidates go together, because a batch is as wide as its widest.
        order = np.argsort(-counts)
        while len(order):
            width = counts[order[0]]
            size = BATCH // (8 * width) + 1
            batch, order = order[:size], order[size:]
            self._quarters(depth - 1, rows[batch], columns[batch], candidates[batch, :width])

    def _quarters(self, depth: int, rows: Indices, columns: Indices, candidates: Indices) -> None:
        level, k = self.levels[depth], self.k
        points = self.points.take(candidates, axis=1)
        dx = points[0][:, None] - level.xs.reshape(-1, 2)[columns][:, :, None]
        dy = points[1][:, None] - level.ys.reshape(-1, 2)[rows][:, :, None]
        distances = self.distance(dx[:, None], dy[:, :, None]).reshape(len(rows), 4, -1)
        rows = (2 * rows[:, None] + QUARTER_ROWS).ravel()
        columns = (2 * columns[:, None] + QUARTER_COLUMNS).ravel()
        if depth == 0:
            level.outcomes[rows, columns] = self._cells(rows, columns, distances, candidates)
            return

        drift = self._drift(level, np.array([level.xs[columns], level.ys[rows]]), points)
        distances, candidates = _sort(distances, candidates[:, None], self.points.shape[1])
        can_vote = distances <= distances[:, k - 1 : k] + 2 * drift
        counts = np.where(can_vote[:, -1], can_vote.shape[1], can_vote.argmin(axis=1))
        distances, candidates = distances[:, : counts.max()], candidates[:, : counts.max()]
        classes = self.codes.take(candidates)
        leaders, held = self._hold(distances, classes, level.reach, drift)
        level.outcomes[rows[held], columns[held]] = 0 if self.ties else leaders[held]

        on_grid = (rows << depth < self.n_rows) & (columns << depth < self.n_columns)
        # With this many candidates for its number of cells, a tile is better left to the tree.
        crowded = counts > (k + 6) << max(2, 2 * depth - 2)
        doubtful = np.flatnonzero(on_grid & ~held & ~crowded)
        self.split(depth, rows[doubtful], columns[doubtful], candidates[doubtful], counts[doubtful])

    def _drift(self, level: _Level, centers: Floats, points: Floats) -> Floats:
        """How far a distance can move over each tile, beyond a move that all candidates share."""
        starts, points = np.arange(0, points[0].size, points.shape[2]), points.reshape(2, -1)
        if self.metric == "chebyshev":
            centers, points = TURN @ centers, TURN @ points
        # The four quarters of a tile share one box around its candidates.
        low = np.minimum.reduceat(points, starts, axis=1).repeat(4, axis=1)
        high = np.maximum.reduceat(points, starts, axis=1).repeat(4, axis=1)
        sizes, gaps = high - low, abs(centers - centers.clip(low, high))
        if self.metric == "euclidean":
            # For s in the middle of the box, the slope of |p − q| − |s − q| is the difference of
            # two unit vectors, which is at most |p − s| over q's distance from the box.
            away = np.maximum(self.distance(*gaps) - level.reach, self.spare)
            drift = level.reach * (self.distance(*sizes) / 2 / away)
        else:
            # A step along an axis, outside the box's span on it, adds the same to every distance.
            drift = (level.reach - gaps).clip(0, sizes).sum(axis=0)
        return np.minimum(drift + self.spare, level.reach)[:, None]

    def _hold(
        self, distances: Floats, classes: Codes, reach: float, drift: Floats
    ) -> tuple[Codes, Mask]:
        """The class that leads at each tile's center, and whether it wins all over the tile."""
        k, election = self.k, self.election
        # A slight tilt toward nearer points picks the leader that a tie would go to.
        weights = 1 / (distances[:, :k] + reach * (1 if election.by_distance else 1e6))
        leaders = election.totals(classes[:, :k], weights).argmax(axis=1).astype(classes.dtype)
        is_leader = classes == leaders[:, None]
        worst, is_leader = _sort(distances + is_leader * (2 * drift), is_leader, 2, first=k)
        sides = 2.0 * is_leader - 1
        if election.by_distance:
            # The drift settled who votes, but a weight depends on the whole distance.
            worst += is_leader * (2 * (reach - drift)) - reach
            sides /= np.maximum(worst, 1e-12 * reach)
        lead = sides @ np.ones(k)
        if election.by_distance or self.ties:
            return leaders, lead > 0
        wins_ties = sides[:, 0] > 0 if election.prefer is None else leaders == election.prefer
        return leaders, (lead > 0) | ((lead == 0) & wins_ties)

    def _cells(
        self, rows: Indices, columns: Indices, distances: Floats, candidates: Indices
    ) -> Indices | Mask:
        """The ordinary vote, among each cell's candidates."""
        level, width = self.levels[0], candidates.shape[1]
        # Positions take fewer bits from the distances than rows would, so ties stay ties.
        distances, order = _sort(distances, np.arange(width), width)
        order += np.arange(0, candidates.size, width).repeat(4)[:, None]
        rounding = coordinate_rounding(np.column_stack([level.xs[columns], level.ys[rows]]))
        neighbors = Neighbors(rows, candidates.take(order), distances, rounding)
        vote = self.election.vote(neighbors, self.k)
        return vote.tied if self.ties else vote.winners


def _sort(
    distances: Floats, tags: Indices | Mask, n_tags: int, first: int | None = None
) -> tuple[Floats, Indices]:
    """Sort each row of distances in place, and carry along a whole number below `n_tags` for each.

    The tag rides in the last bits of its distance, since NumPy sorts plain numbers several times
    faster than it finds their order.
    """
    last_bits = (1 << (n_tags - 1).bit_length()) - 1
    bits = distances.view(np.int64)
    bits &= ~last_bits
    bits |= tags
    bits = bits.reshape(-1, bits.shape[-1])
    if first and bits.shape[1] > 4 * first + 32:
        bits.view(float).partition(first)
        bits = bits[:, :first]
    bits.view(float).sort()
    bits = bits[:, :first]
    tags = bits & last_bits
    bits ^= tags
    return bits.view(float), tags
