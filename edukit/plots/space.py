"""The space layer: points with three features and a plane between them, seen from any side.

It projects onto ordinary axes. mplot3d cannot hide a point behind a plane, and is too slow to
follow a drag.
"""

from collections.abc import Sequence
from itertools import combinations, product
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from numpy.typing import NDArray

from ..models.hyperplane import Hyperplane
from .layer import A
from .margin import ring
from .points import Points
from .view import Array

# Everything is drawn in a cube from −1 to 1.
CORNERS = np.array(list(product([-1.0, 1.0], repeat=3)))
EDGES = np.array([(a, b) for a, b in combinations(CORNERS, 2) if (a != b).sum() == 1])


def camera(turn: float, tilt: float) -> Array:
    """Three directions for a viewer at these angles in degrees: right, up, and toward them."""
    turn, tilt = np.radians([turn, tilt])
    right = np.array([np.cos(turn), np.sin(turn), 0])
    toward = np.array([np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt)])
    return np.array([right, np.cross(toward, right), toward])


def cut(plane: Hyperplane, height: float = 0) -> Array:
    """The corners, in order, of the polygon where w·x + b = height inside the cube."""
    start, end = (plane.decision_function(EDGES[:, side]) - height for side in (0, 1))
    crossed = (start < 0) != (end < 0)
    share = start[crossed] / (start - end)[crossed]
    corners = EDGES[crossed, 0] + share[:, None] * (EDGES[crossed, 1] - EDGES[crossed, 0])
    if len(corners) == 0:
        return corners
    x, y = np.delete(corners - corners.mean(axis=0), np.abs(plane.w).argmax(), axis=1).T
    return np.asarray(corners[np.argsort(np.arctan2(y, x))])


class Space(Points):
    """A box of 3-D space."""

    def add(self, artist: A) -> A:
        """The box may reach past the axes at its steepest, and should not be cut off."""
        super().add(artist).set_clip_on(False)
        return artist

    def frame(self) -> None:
        """Make the axes a blank square in which the box fits at any angle."""
        self.ax.set(xlim=(-1.68, 1.68), ylim=(-1.68, 1.68), box_aspect=1)
        self.ax.set_axis_off()

    def show(
        self,
        X: Array,
        y: NDArray[Any],
        *,
        box: tuple[Array, Array],
        features: Sequence[str],
        angles: tuple[float, float],
        plane: Hyperplane | None = None,
        ringed: NDArray[np.bool_] | None = None,
        names: Sequence[str] = (),
    ) -> None:
        """Draw the `box` (lowest corner, highest corner) as seen from (turn, tilt) `angles`."""
        self.clear()
        center, half = (box[0] + box[1]) / 2, (box[1] - box[0]) / 2
        points = (X - center) / half
        eye = camera(*angles)
        screen = eye[:2].T
        self._draw_box(eye, features)
        flat = points @ screen
        if len(X) <= 30:  # stems show heights, until there are so many that they hide the points
            floor = (points * (1, 1, 0) - (0, 0, 1)) @ screen
            self.segments(flat, floor, linewidth=0.8, linestyle=":", alpha=0.7)
            self.markers(floor, ".", 3, alpha=0.7)

        behind = np.zeros(len(X), dtype=bool)
        if plane is not None:
            plane = Hyperplane(plane.w * half, plane.decision_function([center])[0])
            behind = plane.decision_function(points) * (plane.w @ eye[2]) < 0
            self.draw(flat[behind], y[behind], len(X))
            if len(corners := cut(plane) @ screen):
                outline = Path([*corners, corners[0]], closed=True)
                self.shape(
                    outline, facecolor=to_rgba("gray", 0.3), edgecolor=self.ink, linewidth=1.2
                )
        self.draw(flat[~behind], y[~behind], len(X))
        if ringed is not None:
            ring(self, flat[ringed], len(X))
        for place, name in zip(flat, names, strict=False):
            self.text(place + np.array([0.17, 0.13]), name, weight="bold")

    def _draw_box(self, eye: Array, features: Sequence[str]) -> None:
        screen = eye[:2].T
        floor = CORNERS[[0, 2, 6, 4, 0]] @ screen
        self.shape(Path(floor), facecolor=to_rgba(self.ink, 0.06), edgecolor="none")
        self.segments(EDGES[:, 0] @ screen, EDGES[:, 1] @ screen, linewidth=0.6, alpha=0.35)
        near_x, near_y = np.where(eye[2, :2] < 0, -1.2, 1.2)
        left_x, left_y = np.where(eye[0, :2] < 0, 1.1, -1.1)
        places = np.array([(0, near_y, -1.12), (near_x, 0, -1.12), (left_x, left_y, 0)]) @ screen
        upright = 90 if len(features[2]) > 2 else 0
        for place, name, rotation in zip(places, features, (0, 0, upright), strict=True):
            self.text(place, name, rotation=rotation)
