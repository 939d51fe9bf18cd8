"""The neighbors layer: a place, the points that vote on it, and the shape that holds them."""

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.path import Path

from .layer import Layer
from .palette import Label
from .points import marker_size
from .view import Array, Point

_TURN = np.linspace(0, 2 * np.pi, 181)

# The points at distance 1 from the origin, by each metric.
UNIT_CIRCLES = {
    "euclidean": np.column_stack([np.cos(_TURN), np.sin(_TURN)]),
    "manhattan": np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)]),
    "chebyshev": np.array([(1, 1), (-1, 1), (-1, -1), (1, -1), (1, 1)]),
}


def circle(center: Array | Point, radius: float, metric: str = "euclidean") -> Array:
    """The points at one distance from a center: a circle, a diamond or a square."""
    return np.asarray(center) + radius * UNIT_CIRCLES[metric]


class Neighbors(Layer):
    """A star in the winner's color, joined to each of its neighbors."""

    zorder = 2.8

    def update(
        self, point: Point, neighbors: Array, rim: Array | None, winner: Label | None, count: int
    ) -> None:
        """Draw the `neighbors` of a point, which are some of `count` points, inside their `rim`."""
        self.clear()
        if rim is not None:
            shade = to_rgba(self.paper, 0.35)
            self.shape(Path(rim), facecolor=shade, edgecolor=self.ink, linewidth=1.2, ls="--")
        self.segments(point, neighbors, linewidth=1.1)
        self.markers(neighbors, "o", marker_size(count) + 5, mfc=self.paper, mec=self.ink, mew=1.2)
        color = self.paper if winner is None else self.palette[winner].color
        self.markers(point, "*", 18, mfc=color, mec=self.ink, mew=1.2).set_zorder(4)
