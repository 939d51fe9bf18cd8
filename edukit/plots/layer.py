"""What all layers share: each owns some artists, and replaces them when it is updated."""

from typing import Any, TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.typing import ColorType
from numpy.typing import ArrayLike

from .lettering import as_typed
from .palette import Palette
from .view import Array, View

A = TypeVar("A", bound=Artist)


class Layer:
    """One part of a picture, such as the points or the margin."""

    zorder = 1.0

    def __init__(self, ax: Axes, palette: Palette) -> None:
        self.ax = ax
        self.palette = palette
        self.artists: list[Artist] = []

    @property
    def view(self) -> View:
        """What the axes show."""
        return View(*self.ax.get_xbound(), *self.ax.get_ybound())

    @property
    def ink(self) -> ColorType:
        """The color of lines and text, which follows a light or dark theme."""
        return self.ax.xaxis.label.get_color()

    @property
    def paper(self) -> ColorType:
        """The color of the background."""
        return self.ax.get_facecolor()

    def clear(self) -> None:
        """Remove all that this layer drew."""
        while self.artists:
            self.artists.pop().remove()

    def add(self, artist: A) -> A:
        """Take an artist into this layer, above those that it already has."""
        artist.set_zorder(self.zorder)
        artist.set_in_layout(False)
        self.artists.append(self.ax.add_artist(artist))
        return artist

    def line(self, points: ArrayLike, **style: Any) -> Line2D:
        """Draw a line through points. A row of NaN lifts the pen."""
        xs, ys = np.asarray(points, dtype=float).reshape(-1, 2).T
        return self.add(Line2D(xs, ys, **{"color": self.ink, **style}))

    def segments(self, starts: ArrayLike, ends: ArrayLike, **style: Any) -> None:
        """Draw a straight line from each start to its end."""
        first, last = np.broadcast_arrays(np.asarray(starts, float), np.asarray(ends, float))
        self.line(np.stack([first, last, np.full_like(first, np.nan)], axis=-2), **style)

    def markers(self, points: ArrayLike, marker: str, size: float, **style: Any) -> Line2D:
        """Draw a marker at each point."""
        return self.line(points, linestyle="none", marker=marker, markersize=size, **style)

    def shape(self, path: Path, **style: Any) -> PathPatch:
        """Fill or outline a path."""
        return self.add(PathPatch(path, snap=False, **style))

    def arrow(self, start: Array, end: Array, name: str) -> None:
        """Draw an arrow, with its name just beyond the tip."""
        head: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 16}
        ends = tuple(start), tuple(end)
        self.add(FancyArrowPatch(*ends, color=self.ink, lw=1.8, shrinkA=0, shrinkB=0, **head))
        direction = (end - start) / (np.linalg.norm(end - start) or 1)
        self.text(end + 0.04 * self.view.size * direction, name, weight="bold", size="large")

    def text(self, point: ArrayLike, text: object, **style: Any) -> Text:
        """Write text as it is typed, centered on a point."""
        x, y = np.asarray(point, dtype=float)
        style = {"color": self.ink, "ha": "center", "va": "center", **style}
        return self.add(Text(x, y, str(text), **as_typed(), **style))
