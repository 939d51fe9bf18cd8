"""The space layer: points with three features and a plane between them, seen from any side.

It projects onto ordinary axes. mplot3d cannot hide a point behind a plane, and is too slow to
follow a drag.
"""

from collections.abc import Sequence
from itertools import combinations, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from numpy.typing import NDArray

from ..models.hyperplane import Hyperplane
from .layer import A
from .margin import ring
from .palette import Palette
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

    def __init__(self, ax: Axes, palette: Palette) -> None:
        """Make the axes a blank square. Blank labels keep room for the names round the box."""
        super().__init__(ax, palette)
        ax.set(xlim=(-1, 1), ylim=(-1, 1), xticks=[], yticks=[], xlabel=" ", ylabel=" ")
        ax.set(box_aspect=1, frame_on=False)

    def add(self, artist: A) -> A:
        """The box fills the axes, and what stands at its edge should not be cut off."""
        super().add(artist).set_clip_on(False)
        return artist

    def show(
        self,
        X: Array,
        y: NDArray[Any],
        *,
        box: tuple[Array, Array],
        features: Sequence[str],
        angles: tuple[float, float],
        net: Sequence[Array] = (),
        plane: Hyperplane | None = None,
        curves: Sequence[Array] = (),
        ringed: NDArray[np.bool_] | None = None,
        names: Sequence[str] = (),
    ) -> None:
        """Draw the `box` (lowest corner, highest corner) as seen from (turn, tilt) `angles`.

        The `net` is faint lines that show a surface, and `curves` are lines in the `plane`.
        """
        self.clear()
        center, half = (box[0] + box[1]) / 2, (box[1] - box[0]) / 2
        points = (X - center) / half
        eye = camera(*angles)
        screen = eye[:2].T / np.abs(CORNERS @ eye[:2].T).max()  # as large as fits at these angles
        self._draw_box(screen)
        self._name_axes(eye, screen, features)
        flat = points @ screen

        def trace(lines: Sequence[Array], **style: Any) -> None:
            pen_up = np.full((1, 3), np.nan)
            places = (
                np.vstack([part for line in lines for part in (line, pen_up)]) - center
            ) / half
            places[np.abs(places[:, 2]) > 1 + 1e-9] = np.nan  # above or below the box
            self.line(places @ screen, **style)

        if net:
            trace(net, linewidth=0.5, alpha=0.35)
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
                    outline, facecolor=to_rgba("gray", 0.3), edgecolor=self.ink, linewidth=0.9
                )
        if curves:
            trace(curves, linewidth=1.8)
        self.draw(flat[~behind], y[~behind], len(X))
        if ringed is not None:
            ring(self, flat[ringed], len(X))
        for place, name in zip(flat, names, strict=False):
            self.text(place + np.array([0.1, 0.08]), name, weight="bold")

    def _draw_box(self, screen: Array) -> None:
        floor = CORNERS[[0, 2, 6, 4, 0]] @ screen
        self.shape(Path(floor), facecolor=to_rgba(self.ink, 0.06), edgecolor="none")
        self.segments(EDGES[:, 0] @ screen, EDGES[:, 1] @ screen, linewidth=0.6, alpha=0.35)

    def _name_axes(self, eye: Array, screen: Array, features: Sequence[str]) -> None:
        """Name the two nearest edges of the floor, and the upright edge on the left."""
        right, up, toward = eye
        # Of two edges that are equally near, take the right one, away from the name of the height.
        near_x, near_y = np.where(toward[:2] + 0.01 * right[:2] > 0, 1.13, -1.13)
        left_x, left_y = np.where(right[:2] < 0, 1.1, -1.1)
        places = np.array([(0, near_y, -1.13), (near_x, 0, -1.13)]) @ screen
        for (x, y), name in zip(places, features[:2], strict=True):
            self.text((min(x, self.view.right - 0.05), y), name)  # the figure may end on the right
        if up[2] > 0.1:  # from straight above there is no height to see
            rotation = 90 if len(features[2]) > 2 else 0
            self.text((left_x, left_y, 0) @ screen, features[2], rotation=rotation)
