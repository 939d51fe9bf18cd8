"""Points filed in strips, so that those in a circle can be counted without looking at them.

The strips follow each other upward, and the points of a strip run from left to right. So a circle
cuts one run of points from each strip that it meets, and running totals tell what a run holds.
"""

from dataclasses import dataclass

import numpy as np

from .inputs import Codes, Floats, Indices, Mask

STRIPS = 64
BOXES = 512  # in each strip. A run takes in whole boxes.
TALLIED = 16  # classes. Any more are counted as absent, which bounds the memory.


class Strips:
    """`order` lists the points strip by strip. The boxes divide the way from `left` to `right`."""

    def __init__(self, points: Floats, codes: Codes, left: float, right: float) -> None:
        (xs, ys), n = points.T, len(points)
        self.left, self.right = left, right
        upward, size = np.argsort(ys), n // STRIPS + 1
        self.bottoms = ys[upward[::size]]
        self.tops = np.append(self.bottoms[1:], ys[upward[-1]])
        boxes = self._boxes(np.arange(n) // size, xs[upward])
        self.order = upward[np.argsort(boxes.astype(np.uint16), kind="stable")]  # in linear time
        self.before = np.append(0, np.bincount(boxes, minlength=STRIPS * BOXES).cumsum())
        members = codes[self.order] == np.arange(min(int(codes.max()) + 1, TALLIED))[:, None]
        self.tally = np.pad(members, ((0, 0), (1, 0))).cumsum(axis=1, dtype=np.int32)

    def within(self, centers: Floats, radii: Floats, metric: str) -> "Runs":
        """Every point in these circles, and a few more. No circle may be empty."""
        xs, ys = centers.T
        lowest = np.searchsorted(self.tops, ys - radii)
        circles, strips = _ranges(lowest, np.searchsorted(self.bottoms, ys + radii, "right"))
        x, y, across = xs[circles], ys[circles], radii[circles]
        away = abs(y - y.clip(self.bottoms[strips], self.tops[strips]))
        if metric == "euclidean":
            across = np.sqrt(abs(across**2 - away**2))
        elif metric == "manhattan":
            across = abs(across - away)
        first, last = self._boxes(strips, x - across), self._boxes(strips, x + across)
        return Runs(self, circles, self.before[first], self.before[last + 1])

    def _boxes(self, strips: Indices, xs: Floats) -> Indices:
        across = (xs.clip(self.left, self.right) - self.left) / (self.right - self.left + 1e-100)
        return strips * BOXES + (across * (BOXES - 1)).astype(int)


@dataclass(frozen=True)
class Runs:
    """Each run's circle, and where it starts and ends in the order of the strips."""

    strips: Strips
    circles: Indices
    starts: Indices
    ends: Indices

    def count(self, classes: Codes | None = None) -> Indices:
        """How many points each circle holds, or how many of one class for each."""
        sizes = self.ends - self.starts
        if classes is not None:
            tally = self.strips.tally
            rows = classes.astype(int)[self.circles] * tally.shape[1]
            upto, before = (tally.take(rows + at, mode="clip") for at in (self.ends, self.starts))
            sizes = upto - before
        return np.bincount(self.circles, sizes).astype(int)

    def table(self, wanted: Mask, filler: int) -> Indices:
        """A row of points for each wanted circle. Short rows end in `filler`."""
        counts, kept = self.count()[wanted], wanted[self.circles]
        filled = np.arange(counts.max()) < counts[:, None]
        table = np.full(filled.shape, filler)
        table[filled] = self.strips.order[_ranges(self.starts[kept], self.ends[kept])[1]]
        return table


def _ranges(starts: Indices, ends: Indices) -> tuple[Indices, Indices]:
    """For the numbers from each start up to its end: which range each is in, and the number."""
    sizes = ends - starts
    which = np.arange(len(sizes)).repeat(sizes)
    return which, np.arange(len(which)) + (ends - sizes.cumsum())[which]
