"""Settle KNN's tiles among thousands of points, where counting candidates beats listing them.

A tile's candidates are within twice its reach beyond the center's K-th neighbor. If all but a few
of them are of one class, that class has the tile.
"""

from collections.abc import Iterator

import numpy as np

from .batches import batches
from .crowds import is_crowd
from .inputs import Floats, Indices
from .neighbors import METRICS
from .strips import STRIPS, Runs, Strips
from .tiles import Tiles, quarters

SMALL = 2  # the level of tiles that are 4 cells wide

# Some tiles' depth, rows and columns, with their candidates and how many each has.
Listed = tuple[int, Indices, Indices, Indices, Indices]


class Census:
    """The counts for one grid, from tiles of the `first` level down."""

    def __init__(self, tiles: Tiles) -> None:
        self.tiles, self.tree = tiles, tiles.election.voters.tree
        self.first = min(max(tiles.top - 2, SMALL), tiles.top)
        xs = tiles.levels[0].xs
        self.strips = Strips(self.tree.data, tiles.codes, xs.min(), xs.max())

    def pays(self) -> bool:
        """Counting tells little about a clump or a line, where most points are candidates."""
        tiles = self.tiles
        places = tiles.levels[-1].centers(*tiles.all_at(tiles.top))
        distances, _ = self.tree.query(places, tiles.k + 30, p=METRICS[tiles.metric])
        if is_crowd(tiles, distances, 30).any():
            return False
        runs = self._candidates(places, distances[:, tiles.k - 1], self.first)
        return bool(np.median(runs.count()) < self.tree.n / 5)

    def settle(self) -> Iterator[Listed]:
        """Settle what counting can, and list the rest. A crowded small tile is left unsettled."""
        return self._settle(self.first, *self.tiles.all_at(self.first))

    def _settle(self, depth: int, all_rows: Indices, all_columns: Indices) -> Iterator[Listed]:
        tiles, k = self.tiles, self.tiles.k
        few = 10 * (k + 6)
        for part in batches(len(all_rows), STRIPS + k):
            rows, columns = all_rows[part], all_columns[part]
            centers = tiles.levels[depth].centers(rows, columns)
            radii, kth = self.tree.query(centers, [k], p=METRICS[tiles.metric])
            runs = self._candidates(centers, radii[:, 0], depth)
            counts, leaders = runs.count(), tiles.codes[kth[:, 0]]
            rivals = counts - runs.count(leaders)
            # Fewer than half of K cannot win or tie, unless nearness adds to their weight.
            held = rivals == 0 if tiles.election.by_distance else 2 * rivals < k
            doubtful = tiles.award(depth, rows, columns, leaders, held)

            listed = doubtful & (counts <= 4 * few)
            if listed.any() and (depth <= SMALL or np.median(counts[doubtful]) <= few):
                candidates = runs.table(listed, filler=self.tree.n)
                yield depth, rows[listed], columns[listed], candidates, counts[listed]
                doubtful &= ~listed
            if depth > SMALL:
                yield from self._settle(depth - 1, *quarters(rows[doubtful], columns[doubtful]))

    def _candidates(self, centers: Floats, radii: Floats, depth: int) -> Runs:
        """The candidates of tiles with these centers, whose K-th neighbors are `radii` away."""
        reach = self.tiles.levels[depth].reach
        return self.strips.within(centers, radii + 2 * reach, self.tiles.metric)
