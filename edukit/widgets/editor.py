"""The drawing and its history. Every edit makes a new Drawing, so undo is a list of them."""

from collections import deque
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..data.dataset import Dataset
from ..data.example import Example
from ..plots.checks import labeled_points
from ..plots.palette import STYLES, Palette
from ..plots.view import Point, View

MAX_POINTS = 5_000
UNDO_STEPS = 200


@dataclass(frozen=True, eq=False)
class Drawing:
    """The points, and how they are shown. The palette outlives a class's last point."""

    data: Dataset
    view: View
    palette: Palette
    example: Example | None = None  # the example set that it started from
    raw: Self | None = None  # the drawing before it was standardized

    @classmethod
    def of(cls, data: Dataset, view: View | None = None) -> Self:
        """A new drawing of the data, with at least two classes to draw in."""
        data = within_limit(labeled_points(data))
        palette = Palette(data.classes)
        while len(palette) < 2:
            palette = with_new_class(palette)
        example = data if isinstance(data, Example) else None
        return cls(data, view or View.around(data.X), palette, example)


def within_limit(data: Dataset) -> Dataset:
    """The data, if a playground can keep up with that many points."""
    if len(data) > MAX_POINTS:
        raise ValueError(
            f"A playground holds up to {MAX_POINTS:,} points, and this would make {len(data):,}. "
            "Use fewer: data.sample(n) picks n of them, as in data.sample(2000)."
        )
    return data


def with_new_class(palette: Palette) -> Palette:
    """One more class: the next number if the labels are numbers, or else the next color."""
    labels: list[Any] = list(palette)
    if len(labels) == 1 and isinstance(labels[0], bool):
        return Palette([not labels[0]], keep=palette)
    if labels and not isinstance(labels[0], str):
        return Palette([max(labels) + 1], keep=palette)
    free = (style.name for style in STYLES if style not in palette.values())
    return Palette([next(name for name in free if name not in palette)], keep=palette)


class Editor:
    """Makes the edits. Edits in a row that name the same `gesture` are undone together."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.past: deque[Drawing] = deque(maxlen=UNDO_STEPS)
        self.future: deque[Drawing] = deque()
        self.gesture: object = None
        self._pen: Any = None

    @property
    def pen(self) -> Any:
        """The class that new points get."""
        palette = self.drawing.palette
        return self._pen if self._pen in palette else next(iter(palette))

    @pen.setter
    def pen(self, label: Any) -> None:
        self._pen = label

    def load(self, drawing: Drawing, gesture: object = None) -> None:
        """Replace the whole drawing."""
        if gesture is None or gesture != self.gesture:
            self.past.append(self.drawing)
        self.future.clear()
        self.drawing, self.gesture = drawing, gesture

    def add(self, points: ArrayLike, label: Any, gesture: object = None) -> None:
        """Add points of one class. The view grows if they lie outside it."""
        data, view = self.drawing.data, self.drawing.view
        edited = within_limit(data.with_points(points, label))
        if not view.holds(edited.X[len(data) :]):
            view = View.around(edited.X)
        # The first label on an empty plane may be of a new kind, such as 1 in place of "red".
        if not len(data) and isinstance(label, str) != isinstance(self.pen, str):
            self.load(Drawing.of(edited, view), gesture)
            return
        palette = Palette(edited.y[-1:].tolist(), keep=self.drawing.palette)
        self.load(replace(self.drawing, data=edited, view=view, palette=palette), gesture)

    def move(self, index: int, point: Point, gesture: object = None) -> None:
        """Move one point."""
        self.load(replace(self.drawing, data=self.drawing.data.with_moved(index, point)), gesture)

    def remove(self, indices: ArrayLike, gesture: object = None) -> None:
        """Remove the points at these positions, if there are any."""
        if np.size(indices):
            self.load(replace(self.drawing, data=self.drawing.data.without(indices)), gesture)

    def clear(self) -> None:
        """Remove every point."""
        self.remove(np.arange(len(self.drawing.data)))
        self.drawing = replace(self.drawing, example=None)

    def add_class(self) -> None:
        """Offer one more class, and take up its pen."""
        self.drawing = replace(self.drawing, palette=with_new_class(self.drawing.palette))
        self.pen = list(self.drawing.palette)[-1]

    def continue_from(self, other: Self) -> None:
        """Let undo lead back to what was drawn in another editor, if nothing is drawn here yet."""
        if other.past and not self.past:
            self.past.extend([*other.past, other.drawing])
            if other.drawing.data == self.drawing.data:
                self.past.pop()

    def undo(self) -> None:
        """Go back one edit."""
        self._step(self.past, self.future)

    def redo(self) -> None:
        """Go forward one edit."""
        self._step(self.future, self.past)

    def _step(self, source: deque[Drawing], target: deque[Drawing]) -> None:
        if source:
            target.append(self.drawing)
            self.drawing, self.gesture = source.pop(), None

    def standardize(self, on: bool, gesture: object = None) -> None:
        """Switch to standard units or back, keeping the edits that were made in between."""
        now, raw = self.drawing, self.drawing.raw
        if on and raw is None:
            if not len(now.data):
                raise ValueError("There are no points to standardize yet.")
            names = [f"{name} (standardized)" for name in now.data.features]
            data = Dataset(now.data.standardized().X, now.data.y, names)
            self.load(replace(now, data=data, view=View.around(data.X), raw=now), gesture)
        elif not on and raw is not None:
            data = in_units_of(raw.data, now.data)
            view = raw.view if raw.view.holds(data.X) else View.around(data.X)
            self.load(replace(now, data=data, view=view, raw=None), gesture)


def in_units_of(raw: Dataset, edited: Dataset) -> Dataset:
    """Undo the standardizing of `raw`. Points that have not been edited come back exactly."""
    standard = raw.standardized().X
    known = dict(zip(map(tuple, standard), raw.X, strict=True))
    spans = np.ptp(standard, axis=0)
    unit = np.divide(np.ptp(raw.X, axis=0), spans, out=np.ones(2), where=spans > 0)
    X = [known.get(tuple(point), raw.X[0] + (point - standard[0]) * unit) for point in edited.X]
    return Dataset(X, edited.y, raw.features)
