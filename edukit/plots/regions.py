"""The regions layer: each place takes the color of the class that the model gives it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import ScaledTranslation
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import ndimage

from ..models.knn import KNN
from . import outlines
from .answers import CELLS, class_grid, class_numbers
from .layer import Layer
from .lettering import lettering
from .palette import Label
from .view import Array

TINT = 0.2
SPOTS = 32  # names are placed on a grid this coarse


class Regions(Layer):
    """Tinted areas with a line between them, and each class's name in its own area."""

    zorder = 0.8
    _map: tuple[dict[int, Label], NDArray[Any]]

    def update(self, model: Any, X: Array, *, cells: int = CELLS, smooth: bool = True) -> None:
        """Draw the regions of a fitted classifier. Their names keep clear of the places X."""
        own = np.asarray(getattr(model, "classes_", [])).tolist()
        classes = list(dict.fromkeys([*own, *self.palette]))
        xs, ys = self.view.grid(cells)
        grid = class_grid(model, xs, ys, classes)
        ask = partial(class_numbers, model, classes=classes) if smooth else None
        self._draw(outlines.regions(grid, xs, ys, ask), grid, classes, X, outline=True)

    def sides(self, scores: outlines.Contours, classes: Sequence[Label], X: Array) -> None:
        """Give the second of two classes the places where f(x) > 0, and the first the rest."""
        both = enumerate([scores.between(-np.inf, 0), scores.between(0, np.inf)])
        areas = {number: path for number, path in both if len(path)}
        self._draw(areas, scores.values > 0, classes, X, outline=False)

    def _draw(
        self,
        areas: dict[int, Path],
        grid: NDArray[Any],
        classes: Sequence[Label],
        X: Array,
        *,
        outline: bool,
    ) -> None:
        self.clear()
        for count, (number, path) in enumerate(areas.items()):
            # Every boundary has two sides, so the first area needs no outline of its own.
            edge = to_rgba(self.ink, 0.75) if outline and count else "none"
            tint = to_rgba(self.palette[classes[number]].color, TINT)
            self.shape(path, facecolor=tint, edgecolor=edge, linewidth=1, joinstyle="round")
        self._map = {number: classes[number] for number in areas}, grid
        self._name(X)

    def describe(self) -> str:
        """Which class covers how much, and where, for those who cannot see it."""
        if not self.artists:
            return ""
        labels, grid = self._map
        parts = []
        for number, label in labels.items():
            mine = grid == number
            pieces = ndimage.label(mine, structure=np.ones((3, 3)))[1]
            row, column = (3 * np.array(ndimage.center_of_mass(mine)) / len(grid)).astype(int)
            where = ("bottom", "middle", "top")[row] + (" left", "", " right")[column]
            parts.append(
                f"{label} covers {mine.mean():.0%} in {pieces} piece{'s' * (pieces > 1)}, "
                f"centered at the {where}"
            )
        return f"Regions: {'; '.join(parts)}."

    def _name(self, X: Array) -> None:
        """Write each name where it fits, as far out as possible, so color is not the only clue."""
        view, (labels, grid) = self.view, self._map
        to_screen: Any = self.ax.transData
        picks = ((np.arange(SPOTS) + 0.5) * len(grid) / SPOTS).astype(int)
        spots = grid[np.ix_(picks, picks)].astype(int)
        columns, rows = np.clip(view.fractions(X) * SPOTS, 0, SPOTS - 1).astype(int).T
        taken = np.zeros(spots.shape, dtype=bool)
        taken[rows, columns] = True
        spots[ndimage.binary_dilation(taken)] = -1
        for number, label in labels.items():
            width = 2 + int(0.8 * len(str(label)) + 0.5)
            if width > SPOTS / 2:
                continue
            mine = spots == number
            fits = sliding_window_view(mine[:-2] & mine[1:-1] & mine[2:], width, axis=1).all(axis=2)
            centers = (np.argwhere(fits)[:, ::-1] + np.array([width, 3]) / 2) / SPOTS
            if len(centers):
                farthest = centers[np.hypot(*(centers - (0.501, 0.499)).T).argmax()]
                x, y = view.corner + farthest * view.size
                there = self.ax.figure.dpi_scale_trans + ScaledTranslation(x, y, to_screen)
                name = self.shape(lettering(str(label)), color=self.ink, alpha=0.75, linewidth=0)
                name.set(transform=there, zorder=1)  # above a margin's band


class Ties(Layer):
    """Stripes over the places where the vote is tied."""

    zorder = 0.9

    def update(self, model: KNN, *, cells: int = CELLS, smooth: bool = True) -> None:
        """Stripe the places where the model needs its tie rule."""
        self.clear()
        xs, ys = self.view.grid(cells)
        areas = outlines.regions(model.tie_grid(xs, ys), xs, ys, model.tied if smooth else None)
        if 1 in areas:
            stripes = to_rgba(self.ink, 0.45)
            self.shape(areas[1], facecolor="none", edgecolor=stripes, hatch="///", linewidth=0.5)
