"""The lift playground: points rise into a third dimension, where a plane can part them."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer

from ..data.dataset import Dataset
from ..models.errors import NotSeparableError
from ..models.hyperplane import Hyperplane
from ..models.svm import SVM
from ..plots.answers import grid_points
from ..plots.outlines import Contours
from ..plots.palette import Palette
from ..plots.space import Space
from ..plots.view import Array, Point
from .margin_words import tidied
from .picture import Picture, Sheet
from .playground import Playground
from .pointer import Drag
from .settings import Choice, Slider, Switch
from .wording import equals, formula, glued, number

HEIGHTS = {"x² + y²": lambda x, y: x**2 + y**2, "x × y": lambda x, y: x * y}
BOUNDARY_CELLS = 100
THREADS = np.linspace(0, 1, 11)


def lifted(X: Array, height: str, lift: float) -> Array:
    """Each (x, y) as (x, y, z), where z is `lift` times the point's full height."""
    x, y = np.transpose(X)
    return np.column_stack([x, y, lift * HEIGHTS[height](x, y)])


class SpaceSide(NamedTuple):
    """The 3-D panel."""

    def build(self, ax: Axes, palette: Palette) -> Space:
        return Space(ax, palette)


class LiftPlayground(Playground):
    """Raise each point to a height such as x² + y², and cut between the classes with a plane.

    `lift` runs from 0 (flat) to 1, and `turn` and `tilt` are the angles of the view in degrees.
    `.model` is a pipeline that lifts the points and then fits a hard-margin linear SVM.
    """

    most_classes = 2
    default_size = 350
    help = "Click to add, drag to move, right-click to remove. Drag the box to turn it."

    def __init__(
        self,
        data: Dataset | None = None,
        *,
        lift: float = 0,
        height: str = "x² + y²",
        show_plane: bool = True,
        turn: int = 30,
        tilt: int = 15,
        controls: Sequence[str] | None = None,
        size: float | None = None,
        view: Sequence[float] | None = None,
    ) -> None:
        angle: dict[str, Any] = {"words": "{}°".format, "refits": False, "folded": True}
        settings = [
            Slider("lift", lift, "Lift", steps=[step / 20 for step in range(21)], limits=(0, 1)),
            Choice("height", height, "Height", options=lambda: [(h, h) for h in HEIGHTS]),
            Switch("show_plane", show_plane, "Show the cutting plane"),
            Slider("turn", turn, "Turn", steps=range(360), limits=(0, 359), **angle),
            Slider("tilt", tilt, "Tilt", steps=range(91), limits=(0, 90), **angle),
        ]
        super().__init__(data, settings, controls=controls, size=size, view=view)

    def fit(self, data: Dataset) -> Pipeline:
        how = {name: self.settings[name] for name in ("height", "lift")}
        try:
            return make_pipeline(FunctionTransformer(lifted, kw_args=how), SVM(math.inf)).fit(*data)
        except NotSeparableError:
            raise ValueError(
                "No plane separates the points at these heights. Try the other height."
                if how["lift"]
                else "The points lie flat, and no line separates them. Raise the lift."
            ) from None

    def sheet(self) -> Sheet:
        return super().sheet()._replace(side=SpaceSide())

    def draw_points(self, picture: Picture) -> None:
        super().draw_points(picture)
        settings, view = self.settings, self.editor.drawing.view
        # The box holds every point's full height, so that the points rise within it.
        heights = lifted(self.data.X, settings["height"], 1.1)[:, 2]
        low, high = heights.min(initial=0), heights.max(initial=0)
        box = np.append(view.corner, low), np.append(view.corner + view.size, high or 1)
        cutting = self.model is not None and settings["show_plane"]
        picture.side.show(
            self._lifted(self.data.X),
            self.data.y,
            box=box,
            features=(*self.data.features, "z"),
            angles=(settings["turn"], settings["tilt"]),
            net=self._net(),
            plane=self._plane() if cutting else None,
            curves=self._boundary() if cutting else [],
        )

    def draw_model(self, picture: Picture, model: Pipeline) -> None:
        if self.settings["show_plane"]:
            picture.plane.regions.update(model, self.data.X, **picture.detail)

    def readout(self, model: Pipeline) -> list[str]:
        lift, full = self.settings["lift"], self.settings["height"]
        z = f"z = {full}" if lift == 1 else f"z = {lift:g} × ({full})"
        height = f"Each point is at height {glued(z)}."
        if not self.settings["show_plane"]:
            return [height]
        plane = self._plane()
        (w1, w2, w3), b = map(number, plane.w), number(plane.b)
        equation = f"{w1}x + {w2}y + {w3}z + {equals(b, 0)}".replace("+ −", "− ")
        return [
            height,
            "The separating plane: " + formula(equation),
            "Seen from above, the thick line on it is the boundary.",
        ]

    def grab_side(self) -> Drag:
        turn, tilt = self.settings["turn"], self.settings["tilt"]

        def drag(by: Point) -> None:
            self.set(
                turn=round(turn - 200 * by[0]) % 360,
                tilt=min(max(round(tilt - 150 * by[1]), 0), 90),
            )

        return drag

    def _plane(self) -> Hyperplane:
        return tidied(self.model[-1].coef_, self.model[-1].intercept_)

    def _lifted(self, X: Array) -> Array:
        return lifted(X, self.settings["height"], self.settings["lift"])

    def _net(self) -> list[Array]:
        """Threads that lie on the surface with the points, to show its shape."""
        view = self.editor.drawing.view
        along = np.linspace(0, 1, BOUNDARY_CELLS)
        threads = [np.column_stack([along, np.full_like(along, at)]) for at in THREADS]
        crossing = [thread[:, ::-1] for thread in threads]
        return [self._lifted(view.corner + view.size * each) for each in threads + crossing]

    def _boundary(self) -> list[Array]:
        """The curves along which the plane cuts the surface that the points lie on."""
        xs, ys = self.editor.drawing.view.grid(BOUNDARY_CELLS)
        scores = self._plane().decision_function(self._lifted(grid_points(xs, ys)))
        contours = Contours(scores.reshape(len(ys), len(xs)), xs, ys)
        return [self._lifted(curve) for curve in contours.curves(0)]
