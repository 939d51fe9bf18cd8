"""The margin layer: a yellow band round the boundary, and orange rings on the support vectors."""

from typing import Any

import numpy as np
from matplotlib.collections import CircleCollection
from matplotlib.colors import to_rgb
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from ..models.hyperplane import Hyperplane, signs_of
from .answers import CELLS, grid_points, last_step, scores_over
from .layer import Layer
from .outlines import Contours
from .palette import BAND, RING
from .points import marker_size
from .regions import SPOTS
from .view import Array


class Margin(Layer):
    """The boundary f(x) = 0, and the band from f(x) = −1 to f(x) = +1."""

    zorder = 0.85

    def update(self, model: Any, *, cells: int = CELLS) -> tuple[Contours, Array]:
        """Draw the band of anything with a `decision_function`.

        Returns the contours of f(x), and the places that names should keep clear of.
        """
        self.clear()
        contours = scores_over(self.view, model, cells)
        scores = contours.values
        if np.ptp(scores) == 0:  # w = 0, so there is no boundary
            return contours, np.empty((0, 2))
        # Opaque enough to be yellow over any class, and clear enough to show which it lies on.
        yellow = (*np.mean([to_rgb(BAND), to_rgb(self.paper)], axis=0), 0.73)
        fill: dict[str, Any] = {"facecolor": yellow}
        band = contours.between(-1, 1)
        if getattr(last_step(model), "kernel", None) == "rbf":
            # This band can cover the whole plane, so the classes must show between its stripes.
            stripes = self.shape(band, fill=False, edgecolor=(BAND, 0.45), hatch="/", linewidth=0)
            stripes.set_hatch_linewidth(3.5)
            fill = {"fill": False}
        self.shape(band, edgecolor=self.ink, linewidth=0.9, linestyle="--", **fill)
        boundary = contours.level(0)
        self.shape(boundary, fill=False, edgecolor=self.ink, linewidth=1.8, joinstyle="round")
        (xs, ys), skip = self.view.grid(len(scores)), max(1, len(scores) // SPOTS)
        inside = np.abs(scores[::skip, ::skip]) <= 1
        if inside.mean() > 0.4:  # the band has taken much of the room, so only its edges count
            inside[:] = False
        covered = grid_points(xs[::skip], ys[::skip])[inside.ravel()]
        return contours, np.vstack([band.vertices, covered])


def ring(layer: Layer, points: Array, count: int) -> None:
    """Draw the orange ring of a support vector round some of `count` points."""
    size = marker_size(count)
    layer.markers(points, "o", 1.4 * size + 3, mfc="none", mec=RING, mew=size / 5)


class Rings(Layer):
    """Orange rings round the support vectors, and the slack of each."""

    zorder = 2.9

    def update(self, support_vectors: Array, count: int, alpha: Array | None = None) -> None:
        """Ring some of `count` points. With `alpha`, a ring's area grows with the point's α."""
        self.clear()
        if alpha is None or not alpha.any():
            ring(self, support_vectors, count)
            return
        size = marker_size(count)
        areas = np.pi / 4 * size**2 * (1.6 + 5 * alpha / alpha.max())
        rings = CircleCollection(
            areas, offsets=support_vectors, offset_transform=self.ax.transData, linewidth=size / 5
        )
        rings.set(facecolor="none", edgecolor=RING, transform=Affine2D())
        self.add(rings)

    def add_slack(self, plane: Hyperplane, X: Array, y: ArrayLike) -> None:
        """Join each point that falls short to the edge of the band where it ought to be."""
        w, signs = plane.w, signs_of(y, len(X))
        slack = 1 - plane.functional_margins(X, signs)
        short = slack > 0
        if w.any():
            # A step of w/‖w‖² raises w·x + b by exactly 1.
            steps = np.outer((signs * slack)[short], w / (w @ w))
            self.segments(X[short], X[short] + steps, linewidth=1.6)


class Lines(Layer):
    """Straight boundaries. Lines add up until the layer is cleared."""

    zorder = 2

    def draw(self, plane: Hyperplane, **style: Any) -> None:
        """Draw w·x + b = 0 across the view."""
        self.line(self._ends(plane), **style)

    def normal(self, plane: Hyperplane) -> None:
        """Draw an arrow from the middle of the line in the direction of w, at a handy length."""
        if len(ends := self._ends(plane)):
            start, step = ends.mean(axis=0), plane.w / np.hypot(*(plane.w / self.view.size))
            self.arrow(start, start + 0.14 * step, "w")

    def _ends(self, plane: Hyperplane) -> Array:
        return np.asarray(scores_over(self.view, plane, cells=2).level(0).vertices)
