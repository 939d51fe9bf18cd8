"""The walkthrough: the KNN scan line by line, with its K slots and the picture in step."""

import math
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from ..data import datasets
from ..data.dataset import Dataset
from ..models.knn import KNN
from ..plots.neighbors import circle
from ..plots.view import Point
from .knn import k_slider
from .latest import Latest
from .listing import grid_line, listing
from .picture import Picture
from .playground import Playground
from .settings import Places, Stepper
from .tracing import Step, trace_scan
from .wording import number, place

MOST_K = 9


class Walkthrough(Playground):
    """Read KNN as plain Python, and run it one line at a time on a query point of your choice.

    `probe` is the query point, and `step` the number of lines that have run (None for all).
    """

    default_size = 320
    help = "Click to move the star, the query point."

    def __init__(
        self,
        data: Dataset | None = None,
        *,
        k: int = 3,
        probe: Point | None = None,
        step: int | None = 0,
        controls: Sequence[str] | None = ("step", "k"),
        size: float | None = None,
        view: Sequence[float] | None = None,
    ) -> None:
        self.replay = Stepper("step", step, "Step", last=self._step_count)
        slider = k_slider(k, lambda: len(self.data), MOST_K)
        settings = [self.replay, slider, Places("probe", probe)]
        data = datasets.five_points() if data is None else data
        super().__init__(data, settings, controls=controls, size=size, view=view)
        self.pointer.tool = "probe"
        self._trace = Latest(trace_scan)

    @property
    def query(self) -> Point:
        """The point that is being classified."""
        return self.pinned or self.editor.drawing.view.point_at((0.65, 0.45))

    @property
    def steps(self) -> list[Step]:
        """The scan, line by line. A last step stands for the scan at every cell of the grid."""
        if self.model is None:
            return []
        steps = self._trace(self.data, self.query, self.model.k)
        return [*steps, Step(grid_line(), steps[-1].variables)]

    @property
    def _variables(self) -> dict[str, Any]:
        """The scan's variables at the step that is shown."""
        return self.steps[self.replay.position].variables if self.steps else {}

    def fit(self, data: Dataset) -> KNN:
        return KNN(self.settings["k"]).fit(*data)

    def aside(self) -> str:
        return listing(self.steps[self.replay.position].line if self.steps else None)

    def draw_model(self, picture: Picture, model: KNN) -> None:
        plane, now = picture.plane, self._variables
        if self.replay.position == self._step_count():
            plane.regions.update(model, self.data.X, **picture.detail)
        if "point" in now and "votes" not in now:
            plane.marks.circle(now["point"], len(self.data))
            plane.lines.segments(self.query, now["point"], linewidth=1, linestyle=":")

    def draw_pointer(self, picture: Picture, probe: Point | None) -> None:
        now = self._variables
        filled = self.data.X[[row for row in now.get("slots", []) if row >= 0]]
        radius = max(now.get("distances", [math.inf]))
        rim = circle(self.query, radius) if radius < math.inf else None
        picture.plane.neighbors.update(self.query, filled, rim, now.get("answer"), len(self.data))

    def readout(self, model: KNN) -> list[str]:
        now = self._variables
        if self.replay.position == 0:
            return [
                f"The query is {place(self.query)}, and K is {model.k}. Press Next to run a line."
            ]
        lines: list[str] = [self._slots(now)] if "distances" in now else []
        if "votes" in now:
            votes = ", ".join(f"{label} {total}" for label, total in now["votes"].items())
            lines.append(f"Votes: {votes or 'none yet'}.")
        elif "point" in now:
            # Until the line that measures has run, the distance is that of the point before.
            measured = now.get("distance") == math.dist(now["point"], self.query)
            lines.append(
                f"Row {now['row']} is the {self.data.y[now['row']]} point at {place(now['point'])}"
                + (f", at distance {number(now['distance'])}." if measured else ".")
            )
        if "answer" in now:
            lines.append(f"The answer at the star is {now['answer']}.")
            if (other := model.predict([self.query])[0]) != now["answer"]:
                lines.append(
                    f"Distances tie here. KNN, whose rule ignores row order, says {other}."
                )
        return lines

    def _slots(self, now: dict[str, Any]) -> Markup:
        boxes = []
        for slot, (row, distance) in enumerate(zip(now["slots"], now["distances"], strict=True)):
            farthest = slot == now.get("farthest")
            boxes.append(
                Markup('<span class="{}">{} <br><b>{}</b> <br>{} </span>').format(
                    "edukit-farthest" * farthest,
                    self.data.y[row] if row >= 0 else "empty",
                    number(distance),
                    "farthest" if farthest else f"slot {slot}",
                )
            )
        return Markup('<div class="edukit-slots">{}</div>').format(Markup().join(boxes))

    def _step_count(self) -> int:
        return max(len(self.steps) - 1, 0)
