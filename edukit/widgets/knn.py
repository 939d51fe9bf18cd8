"""The KNN playground: regions, and a probe that shows the vote."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from ..data.dataset import Dataset
from ..models.knn import KNN
from ..models.neighbors import METRICS
from ..plots.neighbors import circle
from ..plots.view import Point
from .picture import Picture
from .playground import Playground
from .settings import Choice, Places, Setting, Slider, Switch, hide_switch
from .wording import glued, number, place, tally, training_score

WEIGHTS = [("One vote each", "uniform"), ("Nearer counts more", "distance")]
LISTED_NEIGHBORS = 5


def k_slider(k: int, voters: Callable[[], int], last: int = 25) -> Slider:
    """The number of neighbors, up to `last` or the number of points that can vote."""

    def most() -> int:
        return max(voters(), 2)  # a slider needs two ends

    return Slider("k", k, "K", steps=range(1, last + 1), limits=(1, 10**6), most=most, words=str)


def vote_settings(metric: str, weights: str, *, folded: bool = False) -> list[Setting]:
    """How distance is measured, and how much each neighbor's vote counts."""
    metrics = [(name.capitalize(), name) for name in METRICS]
    return [
        Choice("metric", metric, "Metric", options=lambda: metrics, folded=folded),
        Choice("weights", weights, "Weights", options=lambda: WEIGHTS, folded=True),
    ]


class KNNPlayground(Playground):
    """Draw points, and watch K nearest neighbors color the plane.

    `probe` leaves the probe at a point, `show_ties` stripes the places where the vote is tied,
    and `hide` hides the answer so that a class can guess first.
    """

    def __init__(
        self,
        data: Dataset | None = None,
        *,
        k: int = 3,
        metric: str = "euclidean",
        weights: str = "uniform",
        prefer: Any = None,
        show_ties: bool = False,
        probe: Point | None = None,
        hide: bool = False,
        controls: Sequence[str] | None = None,
        size: float | None = None,
        view: Sequence[float] | None = None,
    ) -> None:
        settings = [
            k_slider(k, lambda: len(self.data)),
            *vote_settings(metric, weights),
            Choice("prefer", prefer, "Ties go to", options=self._tie_rules, folded=True),
            Switch("show_ties", show_ties, "Stripe the places where votes tie", folded=True),
            hide_switch(hide),
            Places("probe", probe),
        ]
        super().__init__(data, settings, controls=controls, size=size, view=view)

    def fit(self, data: Dataset) -> KNN:
        k, metric, weights, prefer = itemgetter("k", "metric", "weights", "prefer")(self.settings)
        # A class with no points left cannot be among the tied.
        prefer = prefer if prefer in data.classes else None
        return KNN(k, metric=metric, weights=weights, prefer=prefer).fit(*data)

    def draw_model(self, picture: Picture, model: KNN) -> None:
        picture.plane.regions.update(model, self.data.X, **picture.detail)
        if self.settings["show_ties"]:
            picture.plane.ties.update(model, **picture.detail)

    def readout(self, model: KNN) -> list[str]:
        return [tally(self.data), f"K = {model.k}. {training_score(model, self.data)}"]

    def draw_probe(self, picture: Picture, model: KNN, point: Point) -> None:
        vote, X = model.explain(point), model.X_
        rim = circle(point, vote.radius, model.metric)
        picture.plane.neighbors.update(point, X[vote.indices], rim, vote.winner, len(X))

    def probe_readout(self, model: KNN, point: Point) -> list[str]:
        vote = model.explain(point)
        distances = f"the neighbors lie within {number(vote.radius)}"
        if len(vote.indices) <= LISTED_NEIGHBORS:
            pairs = zip(vote.labels, vote.distances, strict=True)
            distances = ", ".join(f"{label} is {number(length)} away" for label, length in pairs)
        return [f"From {glued(place(point))}, {distances}.", vote.summary]

    def arguments(self) -> dict[str, Any]:
        stale = self.settings["prefer"] not in self.data.classes
        return super().arguments() | ({"prefer": None} if stale else {})

    def _tie_rules(self) -> list[tuple[str, Any]]:
        classes = [(str(label), label) for label in self.editor.drawing.palette]
        return [("The class with the nearest point", None), *classes]
