"""A playground's matplotlib figure, and turning it into frames quickly.

Axes, ticks and legend cost most of a full draw and seldom change, so they are drawn once and
kept as pixels. So are the regions, which stay as they are while the probe moves over them.
"""

import io
import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..plots.answers import CELLS
from ..plots.layer import Layer
from ..plots.palette import Label, Palette
from ..plots.plane import Plane, add_legend
from ..plots.view import Array, View

INCHES = 4.4  # a larger picture is the same figure with more dots, so its type and lines grow too
KEY, LETTER = 0.37, 0.08  # about how many inches each takes in the legend
LEGEND_ROWS = 5
FINE_CELLS = 450
FLOOR = 2.5  # layers below this z-order lie under the probe
THEMES = {False: ("#1A1A1A", "#FFFFFF"), True: ("#E6E6E6", "#111111")}  # ink and paper, by darkness


class Side(Protocol):
    """A second panel that is not a plane. It must compare equal while its axes stay the same."""

    def build(self, ax: Axes, palette: Palette) -> Layer:
        """Set up the axes, and return the layer that draws on them."""
        ...


class Sheet(NamedTuple):
    """All that the background depends on. A new sheet needs a new picture."""

    view: View
    features: tuple[str, ...]
    palette: Palette
    classes: tuple[Label, ...]
    extras: tuple[str, ...] = ()
    planes: int = 1
    side: Side | None = None
    titled: bool = False
    dark: bool = False
    narrow: bool = False

    @property
    def panels(self) -> int:
        """How many axes there are."""
        return self.planes + (self.side is not None)


class ShownFigure(Figure):
    """Until pyplot has been used, a notebook would show a plain Figure as a line of text."""

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png")
        return file.getvalue()


class Picture:
    """One or two planes, or a plane and a side panel, under a legend."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.sharp = True
        rows, columns = (sheet.panels, 1) if sheet.narrow else (1, sheet.panels)
        size = (INCHES, INCHES) if sheet.panels == 1 else (3.7 * columns, 3.7 * rows)
        self.figure = ShownFigure(figsize=size, layout="constrained")
        self.canvas = FigureCanvasAgg(self.figure)
        self.axes: list[Axes] = list(self.figure.subplots(rows, columns, squeeze=False).flat)
        self.planes = [
            Plane(ax, sheet.view, sheet.features, sheet.palette) for ax in self.axes[: sheet.planes]
        ]
        self.plane = self.planes[0]
        self.layers = [layer for plane in self.planes for layer in plane.layers]
        self._decorate()
        if sheet.side is not None:
            self.side: Any = sheet.side.build(self.axes[-1], sheet.palette)
            self.layers.append(self.side)
        for plane in self.planes:
            plane.ax.spines[:].set_animated(True)  # not in the background, but over the regions
        self._backgrounds: dict[int, Any] = {}
        self._floor: Any = None

    @property
    def detail(self) -> dict[str, Any]:
        """How finely to draw regions: quickly during a change, and smoothly at rest."""
        return {"cells": FINE_CELLS if self.sharp else CELLS, "smooth": self.sharp}

    def _decorate(self) -> None:
        sheet, (ink, paper) = self.sheet, THEMES[self.sheet.dark]
        self.figure.set_facecolor(paper)
        for ax in self.axes:
            ax.set_facecolor(paper)
            ax.tick_params(colors=ink, labelsize=10)
            ax.spines[:].set_color(ink)
            for axis in (ax.xaxis, ax.yaxis):
                axis.label.set(color=ink, fontsize=11)
            if sheet.titled:
                ax.set_title(" ", fontsize=11)  # keeps room for the title that a layer writes
        self._add_legend(ink)

    def _add_legend(self, ink: str) -> None:
        """Use the fewest rows that fit. Past a few, shorten the names and not the plane."""
        sheet, room = self.sheet, self.figure.get_figwidth()
        widths = [KEY + LETTER * len(str(name)) for name in (*sheet.classes, *sheet.extras)]
        for rows in range(1, LEGEND_ROWS + 1):
            columns, longest = math.ceil(len(widths) / rows), int(room / LETTER)
            if sum(map(np.max, np.array_split(widths, columns))) <= room:
                break
        else:
            longest = round((room / columns - KEY) / LETTER)
        place: dict[str, Any] = {
            "loc": "outside upper center",
            "ncols": columns,
            "borderaxespad": 0.1,
        }
        entries = sheet.palette, sheet.classes, sheet.extras
        add_legend(self.figure, *entries, longest=longest, labelcolor=ink, **place)

    def locate(self, at: Array) -> list[Array]:
        """A place, given in fractions of the figure, in fractions of each of the axes."""
        boxes = (ax.get_position() for ax in self.axes)
        return [(at - box.p0) / box.size for box in boxes]

    def draw_scene(self, pixels: int, sharp: bool, draw: Callable[["Picture"], None]) -> None:
        """Start from the background, this many pixels wide, and let `draw` fill the layers."""
        for layer in self.layers:
            layer.clear()
        self.figure.set_dpi((pixels + 0.01) / self.figure.get_figwidth())
        if pixels not in self._backgrounds:
            self.canvas.draw()
            self.figure.set_layout_engine("none")  # so that nothing shifts under the pointer
            if sharp:  # the canvas has a new size, and a background of the old one is megabytes
                self._backgrounds.clear()
            self._backgrounds[pixels] = self.canvas.copy_from_bbox(self.figure.bbox)
        self.sharp = sharp
        draw(self)
        self.canvas.restore_region(self._backgrounds[pixels])
        self._paint(layer for layer in self.layers if layer.zorder < FLOOR)
        for plane in self.planes:
            for spine in plane.ax.spines.values():
                self.figure.draw_artist(spine)
        self._floor = self.canvas.copy_from_bbox(self.figure.bbox)

    def draw_probe(self, draw: Callable[["Picture"], None]) -> Image.Image:
        """Finish the scene with what follows the pointer, and return the pixels."""
        for plane in self.planes:
            plane.neighbors.clear()
            plane.pointer.clear()
        draw(self)
        self.canvas.restore_region(self._floor)
        self._paint(layer for layer in self.layers if layer.zorder >= FLOOR)
        height, width, _ = (pixels := np.asarray(self.canvas.buffer_rgba())).shape
        return Image.frombuffer("RGBX", (width, height), pixels, "raw", "RGBX", 0, 1)

    def _paint(self, layers: Iterable[Layer]) -> None:
        artists = [artist for layer in layers for artist in layer.artists]
        for artist in sorted(artists, key=lambda artist: artist.zorder):
            self.figure.draw_artist(artist)


def encode(image: Image.Image, sharp: bool) -> bytes:
    """A PNG, which is exact, or a JPEG, which takes a fraction of the time."""
    file = io.BytesIO()
    if sharp:
        image.convert("RGB").save(file, "PNG", compress_level=1)
    else:
        image.save(file, "JPEG", quality=88, subsampling=0)
    return file.getvalue()
