"""The points layer, and marks such as a star or the keyboard's cursor."""

import textwrap
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .layer import Layer
from .view import Array, Point

# Matplotlib's shapes differ in area at one size. These factors even them out.
SHAPE_SCALE = {"s": 0.88, "D": 0.82, "o": 1.0, "*": 1.5}


def marker_size(count: int, marker: str = "o") -> float:
    """A size in typographic points that shrinks as the plane fills up."""
    size = min(10.0, max(3.0, 26 / max(count, 1) ** 0.26))
    return size * SHAPE_SCALE.get(marker, 1.15)


class Points(Layer):
    """One color and one shape for each class."""

    zorder = 3

    def update(self, X: Array, y: NDArray[Any], *, hollow: ArrayLike = False) -> None:
        """Draw the points. Those marked `hollow`, such as held-out ones, are only outlined."""
        self.clear()
        self.draw(X, y, len(X), hollow)

    def draw(self, X: Array, y: NDArray[Any], count: int, hollow: ArrayLike = False) -> None:
        """Add points at the size that suits `count` of them."""
        hollow = np.broadcast_to(np.asarray(hollow, dtype=bool), len(X))
        classes = [(style, np.flatnonzero(y == label)) for label, style in self.palette.items()]
        # In a crowd the classes take turns, or else the last would bury the others.
        turns = min(len(X) // 125 + 1, 10)
        for turn in range(turns):
            for (_, color, marker, _), members in classes:
                size, rows = marker_size(count, marker), members[turn::turns]
                if len(solid := X[rows[~hollow[rows]]]):
                    self.markers(solid, marker, size, color=color, mec=self.paper, mew=size / 12)
                if len(outlined := X[rows[hollow[rows]]]):
                    self.markers(outlined, marker, 0.85 * size, mfc=self.paper, mec=color, mew=1.3)
            classes.reverse()


class Marks(Layer):
    """Things to point with. Marks add up until the layer is cleared."""

    zorder = 5

    def star(self, point: Point) -> None:
        """Mark a place that is being asked about."""
        star = self.markers(point, "*", 19, mfc=self.paper, mec=self.ink, mew=1.4)
        star.set_zorder(Points.zorder - 0.01)  # so that it hides no point

    def circle(self, points: ArrayLike, count: int) -> None:
        """Single out some of `count` points."""
        self.markers(points, "o", 1.4 * marker_size(count) + 9, mfc="none", mec=self.ink, mew=1.5)

    def handles(self, points: ArrayLike) -> None:
        """Mark places that can be dragged."""
        self.markers(points, "o", 15, mec=self.paper)
        self.markers(points, "+", 9, mew=2, color=self.paper)

    def note(self, text: str) -> None:
        """Write across the middle of the axes."""
        box = {"facecolor": self.paper, "edgecolor": self.ink}
        lines = textwrap.fill(text, 32, max_lines=7)
        self.text((0.5, 0.5), lines, transform=self.ax.transAxes, bbox=box)

    def cursor(self, point: Point) -> None:
        """Show where the keyboard is pointing, with lines out to both axes."""
        (x, y), (left, right, bottom, top) = point, self.view
        self.segments([(left, y), (x, bottom)], [(right, y), (x, top)], linewidth=0.8, ls=":")
        self.markers(point, "s", 19, mfc="none", mec=self.ink, mew=2)

    def title(self, text: str) -> None:
        """Write a line above the axes."""
        self.text((0.5, 1.02), text, va="bottom", transform=self.ax.transAxes).set_clip_on(False)
