"""From values on a grid to the paths that matplotlib fills and strokes."""

from collections.abc import Callable
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.path import Path
from numpy.typing import NDArray

from .view import Array

HALVINGS = 4  # places a boundary to within 1/32 of a cell


class Contours:
    """Values on a grid, and the areas and lines that they mark out.

    Without `xs` and `ys`, places are measured in cells.
    """

    def __init__(
        self, values: NDArray[Any], xs: Array | None = None, ys: Array | None = None
    ) -> None:
        self.values = values
        kind = "ChunkCombinedCode"
        self._tracer: Any = contour_generator(xs, ys, values, line_type=kind, fill_type=kind)

    def between(self, low: float, high: float) -> Path:
        """The area where low < value ≤ high."""
        return _path(*self._tracer.filled(low, high))

    def level(self, height: float) -> Path:
        """The line where the values equal `height`."""
        return _path(*self._tracer.lines(height))

    def curves(self, height: float) -> list[Array]:
        """The same line, as the points along each of its pieces."""
        line = self.level(height)
        return np.split(np.asarray(line.vertices), np.flatnonzero(line.codes == Path.MOVETO))[1:]


def _path(vertices: list[Any], codes: list[Any]) -> Path:
    return Path(np.empty((0, 2))) if vertices[0] is None else Path(vertices[0], codes[0])


def regions(
    grid: NDArray[Any], xs: Array, ys: Array, ask: Callable[[Array], NDArray[Any]] | None = None
) -> dict[int, Path]:
    """The area of each number in a grid of small whole numbers.

    Each area is traced by itself, because contours of the numbers themselves would put a stripe
    of 1 between 0 and 2. With `ask`, which gives the number at any points, edges come out smooth.
    """
    present = np.flatnonzero(np.bincount(grid.ravel())).tolist()
    if len(present) == 2:  # one area is what the other leaves
        both = Contours(grid == present[1])
        paths = [both.between(-0.5, 0.5), both.between(0.5, 1.5)]
    else:
        paths = [Contours(grid == number).between(0.5, 1.5) for number in present]
    corners = np.concatenate([path.vertices for path in paths])
    if ask is not None:
        corners = _onto_boundary(corners, grid, lambda cells: ask(_on_plane(cells, xs, ys)))
    pieces = np.split(_on_plane(corners, xs, ys), np.cumsum([len(path) for path in paths]))
    return {n: Path(p, path.codes) for n, p, path in zip(present, pieces, paths, strict=False)}


def _on_plane(cells: Array, xs: Array, ys: Array) -> Array:
    """The coordinates of places that are measured in cells of an even grid."""
    step = (xs[-1] - xs[0]) / (len(xs) - 1), (ys[-1] - ys[0]) / (len(ys) - 1)
    return cells * step + (xs[0], ys[0])


def _onto_boundary(
    corners: Array, grid: NDArray[Any], ask: Callable[[Array], NDArray[Any]]
) -> Array:
    """Slide each corner, which lies halfway between two unlike cells, to where the answer flips."""
    crossing = (corners % 1).any(axis=1)
    if not crossing.any():
        return corners
    # Two areas share each corner. Viewing (x, y) as one complex number makes finding them quick.
    shared, copies = np.unique(corners[crossing].view(complex), return_inverse=True)
    places = shared.view(float).reshape(-1, 2)
    columns, rows = places.astype(int).T
    start, step = grid[rows, columns], places % 1
    for _ in range(HALVINGS):
        step = step / 2
        places = places + np.where((ask(places) == start)[:, None], step, -step)
    moved = corners.copy()
    moved[crossing] = places[copies.ravel()]
    return moved
