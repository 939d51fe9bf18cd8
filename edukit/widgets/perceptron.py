"""The perceptron playground: the learning rule, replayed one update at a time."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from ..data.dataset import Dataset
from ..models.hyperplane import Hyperplane, signs_of
from ..models.perceptron import Perceptron
from ..plots.answers import scores_over
from .latest import Latest
from .picture import Picture, Sheet
from .playground import Playground
from .settings import Slider, Stepper, Switch
from .wording import count, equals, formula, number, place, vector

ORDERS = 20


def endings(data: Dataset) -> list[Hyperplane]:
    """The line on which each order of the points ends."""
    fits = (Perceptron(seed=order).fit(*data) for order in range(1, ORDERS + 1))
    # If one order gives up, the rest most likely do too, and those take longest.
    return [Hyperplane(f.coef_, f.intercept_) for f in takewhile(lambda f: f.converged_, fits)]


class PerceptronPlayground(Playground):
    """Step through the perceptron's updates, and see where other orders of the points end up.

    `step` is the number of updates made (None for all), `order` picks the order in which the points
    are visited, and `show_others` adds the final line of every other order.
    """

    most_classes = 2

    def __init__(
        self,
        data: Dataset | None = None,
        *,
        step: int | None = 0,
        order: int = 1,
        show_others: bool = False,
        controls: Sequence[str] | None = None,
        size: float | None = None,
        view: Sequence[float] | None = None,
    ) -> None:
        self.replay = Stepper("step", step, "Update", last=self._update_count)
        settings = [
            self.replay,
            Slider("order", order, "Order", steps=range(1, ORDERS + 1)),
            Switch("show_others", show_others, "Show where other orders end"),
        ]
        super().__init__(data, settings, controls=controls, size=size, view=view)
        self._endings = Latest(endings)

    def fit(self, data: Dataset) -> Perceptron:
        return Perceptron(seed=self.settings["order"]).fit(*data)

    def sheet(self) -> Sheet:
        extras = () if self.settings["show_others"] else ("line before",)
        return super().sheet()._replace(extras=extras)

    def draw_model(self, picture: Picture, model: Perceptron) -> None:
        plane, step = picture.plane, self.replay.position
        if self.settings["show_others"]:
            for ending in self._endings(self.data):
                plane.lines.draw(ending, linewidth=0.8, alpha=0.5)
        if step > 0:
            update = model.updates_[step - 1]
            plane.regions.sides(
                scores_over(plane.view, update.plane), model.classes_.tolist(), self.data.X
            )
            plane.lines.draw(update.plane, linewidth=2.2)
            if not self.settings["show_others"]:
                plane.lines.normal(update.plane)
            if step > 1 and not self.settings["show_others"]:
                plane.lines.draw(model.updates_[step - 2].plane, linewidth=1, linestyle="--")
        if step < len(model.updates_):
            plane.marks.circle(self.data.X[model.updates_[step].index], len(self.data))

    def readout(self, model: Perceptron) -> list[str]:
        step, (X, y) = self.replay.position, self.data
        now = model.updates_[step - 1].plane if step else Hyperplane([0, 0], 0)
        signs = signs_of(y, len(y))
        margins = now.functional_margins(X, signs)
        w, b = vector(now.w, 4), number(now.b)
        lines = [
            f"After {count(step, 'update')}: {equals('w', w)}, {equals('b', b)}.",
            f"Mistakes, where y(w·x + b) ≤ 0: {np.count_nonzero(margins <= 0):,} of {len(X):,}.",
        ]
        if step < len(model.updates_):
            row, after = model.updates_[step].index, model.updates_[step].plane
            sign = "+" if signs[row] > 0 else "−"
            return [
                *lines,
                f"Next is the circled {y[row]} point, with {equals('y', sign)}1:",
                formula(f"w ← {w} {sign} {place(X[row])} = {vector(after.w, 4)}"),
                formula(f"b ← {b} {sign} 1 = {number(after.b)}"),
            ]
        if model.converged_:
            return [*lines, "Every point is on its own side, so the perceptron stops here."]
        return [
            *lines,
            f"It gave up after {model.max_passes} passes over the points. "
            "Either no line separates them, or the gap is very narrow.",
        ]

    def _update_count(self) -> int:
        return 0 if self.model is None else len(self.model.updates_)
