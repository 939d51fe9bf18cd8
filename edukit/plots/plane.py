"""A square of the plane with its layers: what every plot and playground draws on."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from .answers import CELLS
from .layer import Layer
from .lettering import as_typed, legend_as_typed, shortened
from .margin import Lines, Margin, Rings
from .neighbors import Neighbors
from .palette import BAND, RING, Label, Palette
from .points import Marks, Points, marker_size
from .regions import Regions, Ties
from .view import Array, View


class Plane:
    """Labeled axes, and the layers that can be drawn on them."""

    def __init__(self, ax: Axes, view: View, features: Sequence[str], palette: Palette) -> None:
        self.ax = ax
        self.view = view
        ax.set(xlim=(view.left, view.right), ylim=(view.bottom, view.top), box_aspect=1)
        note = "" if view.has_equal_scales else "\n(the two axes have different scales)"
        ax.set_xlabel(f"{shortened(features[0], 44)}{note}", **as_typed())
        ax.set_ylabel(shortened(features[1], 44), **as_typed())
        ax.locator_params(nbins=6, steps=[1, 2, 5, 10])
        ax.ticklabel_format(scilimits=(-3, 5))

        self.regions = Regions(ax, palette)
        self.ties = Ties(ax, palette)
        self.margin = Margin(ax, palette)
        self.lines = Lines(ax, palette)
        self.rings = Rings(ax, palette)
        self.points = Points(ax, palette)
        self.marks = Marks(ax, palette)
        # These two follow the pointer, so a playground draws them last and by themselves.
        self.neighbors = Neighbors(ax, palette)
        self.pointer = Marks(ax, palette)

    def show_margin(self, model: Any, X: Array, cells: int = CELLS) -> None:
        """Draw the band, over the regions if the model is a classifier."""
        scores, band = self.margin.update(model, cells=cells)
        if hasattr(model, "classes_"):
            self.regions.sides(scores, np.asarray(model.classes_).tolist(), np.vstack([X, band]))

    @property
    def layers(self) -> list[Layer]:
        """All the layers."""
        return [part for part in vars(self).values() if isinstance(part, Layer)]


def add_legend(
    parent: Axes | Figure,
    palette: Palette,
    labels: Iterable[Label],
    extras: Iterable[str] = (),
    *,
    longest: int = 40,
    **placement: Any,
) -> Legend:
    """List the classes, then `extras` such as "margin" and "support vector"."""
    keys: dict[str, Artist] = {
        "margin": Patch(facecolor=BAND, alpha=0.5),
        "support vector": Line2D([], [], ls="", marker="o", ms=10, mfc="none", mec=RING, mew=2),
        "line before": Line2D([], [], ls="--", lw=1.2, color="gray"),
        "held out": Line2D([], [], ls="", marker="o", ms=7, mfc="none", mec="gray", mew=1.3),
    }
    entries = [(name, keys[name]) for name in extras]
    for label in reversed(list(labels)):
        _, color, marker, _ = palette[label]
        key = Line2D([], [], ls="", marker=marker, ms=marker_size(100, marker), color=color)
        entries.insert(0, (shortened(str(label), longest), key))
    spacing = {"handlelength": 1.1, "handletextpad": 0.35, "columnspacing": 0.9}
    return legend_as_typed(parent, entries, **spacing, **placement)
