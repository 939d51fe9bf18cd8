"""A grid cut into square tiles, and the test that gives a whole tile to one class.

Every cell of a tile is within some reach r of its center, so a point's distance from any cell is
within r of its distance from the center. Push the leading class's points r farther from the center,
and pull all others r nearer. No cell is worse for the leader than that. If it still has most of the
vote, it has the whole tile.
"""

from dataclasses import dataclass

import numpy as np

from .inputs import Codes, Floats, Indices, Mask
from .neighbors import coordinate_rounding
from .voting import Election

UNSETTLED = -1

DOWN, ACROSS = np.array([[0, 0, 1, 1], [0, 1, 0, 1]])[:, :, None]


@dataclass(frozen=True)
class Level:
    """The tiles of one size: their centers, their reach, and what is known of each."""

    xs: Floats
    ys: Floats
    reach: float
    outcomes: Codes

    def centers(self, rows: Indices, columns: Indices) -> Floats:
        """The (x, y) of these tiles, with a row for each."""
        return np.array([self.xs[columns], self.ys[rows]]).T


class Tiles:
    """The work on one grid. A tile is known by its level (`depth`), its row and its column.

    A tile's outcome is its winner, or with `ties` whether its vote is tied.
    """

    def __init__(
        self, xs: Floats, ys: Floats, k: int, metric: str, election: Election, ties: bool
    ) -> None:
        self.k, self.metric, self.election, self.ties = k, metric, election, ties
        self.n_rows, self.n_columns = len(ys), len(xs)

        # Level 0 has single cells, and each level has tiles twice as wide as the one before.
        # The top has 4 by 4 tiles. With few points, 8 by 8 costs less than one more level.
        tree = election.voters.tree
        self.top = max(1, (max(len(xs), len(ys)) - 1).bit_length() - 2 - (tree.n <= 128))
        xs, ys = (np.append(axis, np.full(-len(axis) % 2**self.top, axis[-1])) for axis in (xs, ys))
        # This much extra reach is more than any rounding here, and than what counts as a tie.
        corners = np.array([[xs.min(), ys.min()], [xs.max(), ys.max()]])
        self.spare = 1e-8 * np.ptp([tree.mins, tree.maxes, *corners], axis=0).sum()
        self.spare += 8 * coordinate_rounding(corners).sum() + 1e-100
        # One more point, ten times as far off as any other, fills out short rows of candidates.
        self.points = np.vstack([tree.data, corners[1] + 1e9 * self.spare]).T.copy()
        self.codes = election.voters.codes.astype(np.min_scalar_type(-election.n_classes))
        self.levels = []
        left, right, low, high = xs, xs, ys, ys
        for _ in range(self.top + 1):
            reach = self.distance((right - left).max() / 2, (high - low).max() / 2) + self.spare
            outcomes = np.full((len(low), len(left)), UNSETTLED, self.codes.dtype)
            self.levels.append(Level((left + right) / 2, (low + high) / 2, float(reach), outcomes))
            if len(self.levels) <= self.top:
                left, low = (np.minimum(edge[::2], edge[1::2]) for edge in (left, low))
                right, high = (np.maximum(edge[::2], edge[1::2]) for edge in (right, high))

    def distance(self, dx: Floats, dy: Floats) -> Floats:
        if self.metric == "euclidean":
            squares = np.asarray(dx * dx + dy * dy)
            return np.sqrt(squares, out=squares)
        return abs(dx) + abs(dy) if self.metric == "manhattan" else np.maximum(abs(dx), abs(dy))

    def distances(self, points: Floats, xs: Floats, ys: Floats) -> Floats:
        """A table for each tile, with a row for each (x, y) and a column for each point."""
        dx, dy = points[0][:, None] - xs[..., None], points[1][:, None] - ys[..., None]
        return self.distance(dx[:, None], dy[:, :, None]).reshape(len(xs), -1, points.shape[2])

    def grid(self) -> Codes:
        """Each cell's outcome, from whichever tile settled it."""
        grid = self.levels[-1].outcomes
        for level in reversed(self.levels[:-1]):
            grid = np.maximum(grid.repeat(2, axis=1).repeat(2, axis=0), level.outcomes)
        return grid[: self.n_rows, : self.n_columns]

    def all_at(self, depth: int) -> tuple[Indices, Indices]:
        """The row and column of every tile of a level."""
        rows, columns = np.indices(self.levels[depth].outcomes.shape).reshape(2, -1)
        return rows, columns

    def award(
        self, depth: int, rows: Indices, columns: Indices, leaders: Codes, held: Mask
    ) -> Mask:
        """Give each tile that is held to its leader, and tell which are still in doubt."""
        self.levels[depth].outcomes[rows[held], columns[held]] = 0 if self.ties else leaders[held]
        return ~held & (rows << depth < self.n_rows) & (columns << depth < self.n_columns)

    def hold(
        self, distances: Floats, classes: Codes, reach: float, drift: Floats
    ) -> tuple[Codes, Mask]:
        """The class that leads at each tile's center, and whether it wins all over the tile.

        `distances` run from near to far, from each tile's center to points of these `classes`.
        `drift` is the reach, or a smaller number that can stand for it in deciding who votes.
        """
        k, election = self.k, self.election
        # A slight tilt toward nearer points picks the leader that a tie would go to.
        weights = 1 / (distances[:, :k] + reach * (1 if election.by_distance else 1e6))
        leaders = election.totals(classes[:, :k], weights).argmax(axis=1).astype(classes.dtype)
        is_leader = classes == leaders[:, None]
        worst, is_leader = sort_tagged(distances + is_leader * (2 * drift), is_leader, 2, first=k)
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


def quarters(rows: Indices, columns: Indices) -> tuple[Indices, Indices]:
    """The rows and columns, one level down, of the four quarters of each tile."""
    return (2 * rows + DOWN).ravel("F"), (2 * columns + ACROSS).ravel("F")


def sort_tagged(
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
