"""The margin playground: the student places a line by hand, and then sees the best one."""

import math
from collections.abc import Sequence

import numpy as np

from ..data.dataset import Dataset
from ..models.errors import NotSeparableError
from ..models.hyperplane import Hyperplane
from ..models.svm import SVM, is_support_vector
from ..plots.view import Point
from .margin_words import plane_lines, tidied
from .picture import Picture, Sheet
from .playground import Playground
from .pointer import Drag
from .settings import Places, Switch
from .wording import count, number

FIRST_LINE = ((0.25, 0.45), (0.75, 0.55))  # in fractions of the view


class MarginPlayground(Playground):
    """Drag a line by its handles to make its margin as wide as you can.

    `line` is two points on the line, and `show_best` shows the maximum margin in its place.
    `show_formula` adds w, b and M = 2/‖w‖ to the readout.
    `.line` is the student's Hyperplane, and `.model` the hard-margin SVM.
    """

    most_classes = 2
    help = "Drag the line or its handles. Points can be added and dragged too."

    def __init__(
        self,
        data: Dataset | None = None,
        *,
        line: tuple[Point, Point] | None = None,
        show_best: bool = False,
        show_formula: bool = True,
        controls: Sequence[str] | None = None,
        size: float | None = None,
        view: Sequence[float] | None = None,
    ) -> None:
        settings = [
            Places("line", line, shape=(2, 2)),
            Switch("show_best", show_best, "Show the best line"),
            Switch("show_formula", show_formula, "Show w, b and the formula", folded=True),
        ]
        super().__init__(data, settings, controls=controls, size=size, view=view)

    @property
    def line(self) -> Hyperplane:
        """The student's line, facing the way that gets more points right.

        If it separates the classes, it is scaled so that the nearest point scores 1.
        """
        start, end = np.array(self.handles())
        dx, dy = end - start
        w = np.array([-dy, dx])  # at a right angle to the line
        line = Hyperplane(w, -w @ start)
        if len(self.data.classes) != 2:
            return line
        if np.sign(line.functional_margins(*self.data)).sum() < 0:
            line = Hyperplane(-line.w, -line.b)
        return line if line.mistakes(*self.data).any() else line.scaled_to(*self.data)

    def fit(self, data: Dataset) -> SVM:
        try:
            return SVM(C=math.inf).fit(*data)
        except NotSeparableError:
            raise ValueError(
                "No line separates these points, so none has a margin. Undo, or move a point."
            ) from None

    def sheet(self) -> Sheet:
        return super().sheet()._replace(extras=("margin", "support vector"))

    def draw_points(self, picture: Picture) -> None:
        super().draw_points(picture)
        width, dashes = (1.2, "-.") if self.settings["show_best"] else (1.8, "-")
        picture.plane.lines.draw(self.line, linewidth=width, linestyle=dashes)
        picture.plane.marks.handles(self.handles())

    def draw_model(self, picture: Picture, model: SVM) -> None:
        plane, line, X = picture.plane, self.line, self.data.X
        if self.settings["show_best"]:
            line = Hyperplane(model.coef_, model.intercept_)
        if (wrong := line.mistakes(*self.data)).any():
            plane.marks.circle(X[wrong], len(X))
        else:
            plane.margin.update(line, cells=2)
            plane.rings.update(X[is_support_vector(line.functional_margins(*self.data))], len(X))

    def readout(self, model: SVM) -> list[str]:
        line, best = self.line, self.settings["show_best"]
        wrong = int(line.mistakes(*self.data).sum())
        yours = f"Your line separates the classes. Its margin is {number(line.margin)} wide."
        if wrong:
            yours = f"Your line has no margin: it gets {count(wrong, 'point')} wrong."
        elif best:
            share = math.floor(100 * line.margin / model.margin_ + 1e-6)
            yours = f"Yours has {number(line.margin)}, which is {share}% of the best."
        if best:
            formula = self._formula(Hyperplane(model.coef_, model.intercept_))
            return [f"The best line has a margin of {number(model.margin_)}.", yours, *formula]
        return [yours, *([] if wrong else self._formula(line))]

    def _formula(self, line: Hyperplane) -> list[str]:
        if not self.settings["show_formula"]:
            return []
        whose = "The best line" if self.settings["show_best"] else "Your line"
        scaled = f"{whose}, scaled so that the nearest point scores 1:"
        return [scaled, *plane_lines(tidied(line.w, line.b))]

    def handles(self) -> list[Point]:
        view, line = self.editor.drawing.view, self.settings["line"]
        if line and view.holds(line) and line[0] != line[1]:
            return list(line)
        return [view.point_at(end) for end in FIRST_LINE]

    def grab(self, point: Point) -> Drag | None:
        """A handle turns the line about the other handle. The line itself slides."""
        if self.pointer.tool != "draw":
            return None
        view, reach = self.editor.drawing.view, self.pointer.reach
        ends, at = view.fractions(self.handles()), view.fractions(point)
        (dx, dy), (x, y) = ends[1] - ends[0], at - ends[0]
        to_line = abs(dx * y - dy * x) / math.hypot(dx, dy)
        to_handles = np.linalg.norm(ends - at, axis=1)
        if to_handles.min() <= 1.4 * reach:
            moving = np.arange(2) == to_handles.argmin()
        elif to_line <= reach and self.pointer.nearest(point) is None:
            moving = np.ones(2, dtype=bool)
        else:
            return None

        def drag(to: Point) -> None:
            shift = np.clip(view.fractions(to) - at, -ends[moving].min(0), 1 - ends[moving].max(0))
            start, end = (view.point_at(end) for end in ends + np.outer(moving, shift))
            if start != end:
                self.options["line"].value = start, end

        return drag
