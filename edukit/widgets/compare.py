"""The comparing playground: one drawing feeds two classifiers, side by side."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone

from ..data.dataset import Dataset
from ..models.function import FunctionClassifier, takes_k
from ..models.knn import KNN
from ..models.svm import SVM
from ..plots.answers import class_numbers
from ..plots.lettering import shortened
from .holdout import HELD_OUT, check_k, held_out, train_and_test, training_count
from .knn import k_slider, vote_settings
from .picture import Picture, Sheet
from .playground import Playground
from .settings import hide_switch
from .svm import first_gamma, svm_from, svm_settings
from .wording import percent

# A classifier without a fast grid gets as many cells as it can answer in this many seconds.
MOVING_SECONDS, RESTING_SECONDS = 0.04, 0.25
FEWEST_CELLS = 16


class Entrant(NamedTuple):
    """One side: its fitted model and scores, or else the reason why it has none."""

    name: str
    model: Any = None
    scores: tuple[float, float] = (np.nan, np.nan)  # on the training and the held-out points
    seconds_a_point: float = 0
    problem: str = ""


class ComparePlayground(Playground):
    """See KNN and an SVM answer the same drawing, with training and held-out scores.

    `left` or `right` puts another classifier on that side: any scikit-learn classifier, or a
    function `classify(points, labels, query)` that returns a label. It may also take `k`.
    `.model` is the pair of models, fitted without the held-out points.
    """

    default_size = 350
    featured = ("sample",)

    def __init__(
        self,
        data: Dataset | None = None,
        *,
        left: Any = None,
        right: Any = None,
        k: int = 3,
        metric: str = "euclidean",
        weights: str = "uniform",
        C: float = 10,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | None = None,
        hide: bool = False,
        controls: Sequence[str] | None = None,
        size: float | None = None,
        view: Sequence[float] | None = None,
    ) -> None:
        self.sides = {"left": left, "right": right}
        for name, side in self.sides.items():
            if isinstance(side, type) or not (
                side is None or callable(side) or hasattr(side, "fit")
            ):
                raise ValueError(
                    f"{name} is {side!r}. Pass a classifier, such as DecisionTreeClassifier(), "
                    "or a function classify(points, labels, query)."
                )
        voting = vote_settings(metric, weights, folded=True)
        for setting in voting:
            setting.applies = lambda: left is None
        slider = k_slider(k, lambda: training_count(self.data))
        slider.applies = lambda: left is None or takes_k(left) or takes_k(right)
        gamma = first_gamma(data) if gamma is None else gamma
        machine = svm_settings(C, kernel, degree, gamma, lambda: right is None)
        settings = [slider, *voting, *machine, hide_switch(hide)]
        super().__init__(data, settings, controls=controls, size=size, view=view)
        self._previous: dict[str, SVM] = {}

    @property
    def model(self) -> tuple[Any, ...] | None:
        """The left and the right model. One that could not be fitted is None."""
        entrants = super().model
        return entrants and tuple(entrant.model for entrant in entrants)

    @property
    def scores(self) -> tuple[tuple[float, float], ...] | None:
        """(training, held-out) accuracy for the left and the right. A missing score is NaN."""
        entrants = super().model
        return entrants and tuple(entrant.scores for entrant in entrants)

    def fit(self, data: Dataset) -> tuple[Entrant, ...]:
        settings = self.settings
        knn = KNN(settings["k"], metric=settings["metric"], weights=settings["weights"])
        left, right = self.sides.values()
        return (
            self._enter("left", knn if left is None else left, data),
            self._enter("right", svm_from(settings) if right is None else right, data),
        )

    def _enter(self, where: str, side: Any, data: Dataset) -> Entrant:
        name = getattr(side, "__name__", type(side).__name__).removesuffix("Classifier")
        train, _ = train_and_test(data)
        try:
            if isinstance(side, KNN) or takes_k(side):
                check_k(getattr(side, "k", self.settings["k"]), train)
            if hasattr(side, "fit"):
                model = clone(side, safe=False)
            else:
                model = FunctionClassifier(side, self.settings["k"])
            if type(model) is SVM:
                self._previous[where] = model.fit(*train, start=self._previous.get(where))
            else:
                model.fit(*train)
            start = time.perf_counter()
            answers = class_numbers(model, data.X, data.classes)
        except Exception as error:  # it may be anybody's code, and the other side should go on
            return Entrant(name, problem=str(error))
        seconds = (time.perf_counter() - start) / len(data)
        right, held = np.array(data.classes)[answers] == data.y, held_out(data)
        scores = float(right[~held].mean()), float(right[held].mean()) if held.any() else np.nan
        return Entrant(name, model, scores, seconds)

    def sheet(self) -> Sheet:
        return super().sheet()._replace(planes=2, titled=True, extras=("held out",))

    def draw_points(self, picture: Picture) -> None:
        for plane in picture.planes:
            plane.points.update(*self.data, hollow=held_out(self.data))

    def draw_model(self, picture: Picture, entrants: Sequence[Entrant]) -> None:
        for plane, entrant in zip(picture.planes, entrants, strict=True):
            _, held = entrant.scores
            score = "" if np.isnan(held) else f": held-out score {percent(held)}"
            plane.marks.title(f"{shortened(entrant.name, 15)}{score}")
            if entrant.model is None:
                continue
            detail = picture.detail
            if not hasattr(entrant.model, "class_grid"):
                seconds = RESTING_SECONDS if picture.sharp else MOVING_SECONDS
                affordable = int((seconds / entrant.seconds_a_point) ** 0.5)
                detail = detail | {"cells": min(detail["cells"], max(affordable, FEWEST_CELLS))}
            try:
                plane.regions.update(entrant.model, self.data.X, **detail)
            except Exception as error:  # a function can fail at a place where there is no point
                plane.marks.note(str(error))

    def readout(self, entrants: Sequence[Entrant]) -> list[str]:
        lines = []
        for name, _, (training, held), _, problem in entrants:
            testing = "" if np.isnan(held) else f" and {percent(held)} of the held-out ones"
            scores = f"right on {percent(training)} of the training points{testing}."
            lines.append(f"{name}: {problem or scores}")
        return [*lines, HELD_OUT]

    def arguments(self) -> dict[str, Any]:
        return self.sides | super().arguments()
