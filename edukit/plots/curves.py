"""The error curves layer: training error and held-out error against K."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from .layer import Layer
from .palette import Palette
from .view import Array

HEADROOM = 1.15  # for the legend
TRAINING: dict[str, Any] = {"color": "#909090", "linestyle": "--", "linewidth": 1.8}
HELD_OUT: dict[str, Any] = {"color": "#B455C8", "linestyle": "-", "linewidth": 2.2}


class ErrorCurves(Layer):
    """Both errors for K = 1, 2, 3, ..., with one K marked."""

    def update(self, training: Array, held_out: Array, k: int) -> None:
        """Draw the curves, and mark where they cross `k`."""
        self.clear()
        self.segments((k, -1), (k, self.view.top / HEADROOM), linewidth=0.8)
        for errors, style in ((training, TRAINING), (held_out, HELD_OUT)):
            self.line(np.column_stack([np.arange(1, len(errors) + 1), errors]), **style)
            self.markers((k, errors[k - 1]), "o", 8, color=style["color"])


class ErrorAxes(NamedTuple):
    """Axes for K up to `most_k`, and errors up to `top`."""

    most_k: int
    top: float

    def build(self, ax: Axes, palette: Palette) -> ErrorCurves:
        """Set up the axes, and return the layer that draws on them."""
        ax.set(
            xlim=(0, self.most_k + 1), ylim=(-0.03 * self.top, HEADROOM * self.top), box_aspect=1
        )
        ax.set(xlabel="K", ylabel="error", xticks=[1, *range(10, self.most_k + 1, 10)])
        ax.set_yticks(np.arange(0, self.top + 0.01, 0.1 if self.top < 1 else 0.2))
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        layer = ErrorCurves(ax, palette)
        keys = [Line2D([], [], **style) for style in (HELD_OUT, TRAINING)]
        place: dict[str, Any] = {
            "loc": "upper center",
            "ncols": 2,
            "columnspacing": 1,
            "borderaxespad": 0.2,
        }
        ax.legend(keys, ["held out", "training"], frameon=False, labelcolor=layer.ink, **place)
        return layer
