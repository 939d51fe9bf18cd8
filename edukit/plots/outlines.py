"""From values on a grid to the paths that matplotlib fills and strokes."""

from collections.abc import Callable
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.path import Path
from numpy.typing import NDArray

from .view import Array

HALVINGS = 4  # places a boundary to within 1/32 of a cell


def between(values: NDArray[Any], low: float, high: float) -> Path:
    """The area where low < value ≤ high, measured in cells."""
    contours: Any = contour_generator(z=values, fill_type="ChunkCombinedCode")
    (vertices,), (codes,) = contours.filled(low, high)
    return Path(np.empty((0, 2))) if vertices is None else Path(vertices, codes)


def level(values: Array, height: float) -> Path:
    """The line where the values equal `height`, measured in cells."""
    contours: Any = contour_generator(z=values, line_type="ChunkCombinedCode")
    (vertices,), (codes,) = contours.lines(height)
    return Path(np.empty((0, 2))) if vertices is None else Path(vertices, codes)


def on_plane(cells: Any, xs: Array, ys: Array) -> Array:
    """The coordinates of places that are measured in cells of an even grid."""
    step = (xs[-1] - xs[0]) / (len(xs) - 1), (ys[-1] - ys[0]) / (len(ys) - 1)
    return np.asarray(cells) * step + (xs[0], ys[0])


def placed(path: Path, xs: Array, ys: Array) -> Path:
    """A path that is measured in cells, moved onto the plane."""
    return Path(on_plane(path.vertices, xs, ys), path.codes)


def regions(
    grid: NDArray[Any], xs: Array, ys: Array, ask: Callable[[Array], NDArray[Any]] | None = None
) -> dict[int, Path]:
    """The area of each number in a grid of small whole numbers.

    Each area is traced by itself, because contours of the numbers themselves would put a stripe
    of 1 between 0 and 2. With `ask`, which gives the number at any points, edges come out smooth.
    """
    present = np.flatnonzero(np.bincount(grid.ravel())).tolist()
    paths = [between(grid == number, 0.5, 1.5) for number in present]
    corners = np.concatenate([path.vertices for path in paths])
    if ask is not None:
        corners = _onto_boundary(corners, grid, lambda cells: ask(on_plane(cells, xs, ys)))
    pieces = np.split(on_plane(corners, xs, ys), np.cumsum([len(path) for path in paths]))
    return {n: Path(p, path.codes) for n, p, path in zip(present, pieces, paths, strict=False)}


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
