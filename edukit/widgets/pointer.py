"""What a press, a drag and a release do to the drawing, whether by mouse, finger or keyboard."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..plots.points import marker_size
from ..plots.view import Array, Point, View
from .editor import Editor

# Lengths are fractions of the view.
REACH = 0.025
ERASER_RADIUS = 0.045
BRUSH_RADIUS = 0.06
BRUSH_SPACING = 0.04
BRUSH_POINTS = 3

Drag = Callable[[Point], None]


def distances_to_stroke(view: View, points: ArrayLike, start: Point, end: Point) -> Array:
    """How far each point is, on the screen, from the stroke between start and end."""
    offsets = view.fractions(points) - view.fractions(start)
    stroke = view.fractions(end) - view.fractions(start)
    along = np.clip(offsets @ stroke / (stroke @ stroke or 1), 0, 1)
    return np.asarray(np.linalg.norm(offsets - along[..., None] * stroke, axis=-1))


class Pointer:
    """Holds the tool, and the drag that is under way.

    `grab` lets a playground take a press for itself, such as one on the end of its line.
    """

    def __init__(self, editor: Editor, grab: Callable[[Point], Drag | None]) -> None:
        self.editor = editor
        self.grab = grab
        self.tool = "draw"
        self.reach = REACH
        self.hover: Point | None = None
        self.drag: Drag | None = None
        self._last: Point = (0, 0)
        self._random = np.random.default_rng(0)

    def nearest(self, point: Point) -> int | None:
        """The position of the data point under the pointer. Of equals, the latest."""
        drawing = self.editor.drawing
        distances = distances_to_stroke(drawing.view, drawing.data.X, point, point)
        # Crowded points are drawn smaller, and leave room to click between them.
        reach = self.reach * max(0.5, marker_size(len(distances)) / marker_size(1))
        if not len(distances) or distances.min() > reach:
            return None
        return int(np.flatnonzero(distances == distances.min())[-1])

    def press(self, point: Point) -> None:
        """Use the tool at a point, and start a drag."""
        self.hover, self._last, gesture = None, point, object()
        self.drag = self.grab(point)
        if self.drag is not None:
            return
        if self.tool == "brush":
            self._spray([point], gesture)
            self.drag = partial(self._brush, gesture)
        elif self.tool == "erase":
            self.drag = partial(self._erase, gesture)
            self.drag(point)
        elif (index := self.nearest(point)) is not None:
            self.drag = self._carrier(index, gesture)
        else:
            self.editor.add([point], self.editor.pen, gesture)
            self.drag = self._carrier(len(self.editor.drawing.data) - 1, gesture)

    def move(self, point: Point) -> None:
        """Go on with the drag, or else hover."""
        if self.drag is None:
            self.hover = point
        else:
            self.drag(point)

    def release(self) -> None:
        """End the drag."""
        self.drag = None

    def remove(self, point: Point) -> None:
        """Remove the one data point under the pointer."""
        self.release()
        if (index := self.nearest(point)) is not None:
            self.editor.remove([index])

    def _carrier(self, index: int, gesture: object) -> Drag:
        held = self.editor.drawing

        def carry(point: Point) -> None:
            nonlocal held
            if self.editor.drawing is not held:  # undone or replaced in mid-drag
                self.release()
            elif point != self._last:
                self.editor.move(index, point, gesture)
                held, self._last = self.editor.drawing, point

        return carry

    def _erase(self, gesture: object, point: Point) -> None:
        drawing = self.editor.drawing
        distances = distances_to_stroke(drawing.view, drawing.data.X, self._last, point)
        self.editor.remove(np.flatnonzero(distances <= ERASER_RADIUS), gesture)
        self._last = point

    def _brush(self, gesture: object, point: Point) -> None:
        """Spray at even steps, so that a quick stroke leaves as many points as a slow one."""
        view = self.editor.drawing.view
        length = distances_to_stroke(view, point, self._last, self._last)
        if steps := int(length / BRUSH_SPACING):
            start, self._last = self._last, point
            self._spray(np.linspace(start, point, steps + 1)[1:], gesture)

    def _spray(self, centers: ArrayLike, gesture: object) -> None:
        view = self.editor.drawing.view
        spots = np.repeat(view.fractions(centers), BRUSH_POINTS, axis=0)
        spots += self._random.normal(scale=BRUSH_RADIUS / 2, size=spots.shape)
        reflected = 1 - np.abs(1 - np.abs(spots))  # off the frame, so that none pile up on it
        self.editor.add([view.point_at(spot) for spot in reflected], self.editor.pen, gesture)
