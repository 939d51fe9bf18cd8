"""The error curve playground: KNN's regions beside its error at every K."""

from collections.abc import Sequence

import numpy as np

from ..data.dataset import Dataset
from ..models.knn import KNN, errors_by_k
from ..plots.curves import ErrorAxes
from ..plots.view import Array
from .holdout import HELD_OUT, check_k, held_out, train_and_test, training_count
from .knn import k_slider
from .latest import Latest
from .picture import Picture, Sheet
from .playground import Playground
from .wording import equals, percent

MOST_K = 50


def errors_of(data: Dataset) -> Array:
    """The training error and the held-out error at each K that the data allows."""
    train, test = train_and_test(data)
    if not len(test) or len(train.classes) < 2:
        return np.empty((2, 0))
    ks = range(1, min(MOST_K, len(train)) + 1)
    return np.array([errors_by_k(train.X, train.y, X, y, ks) for X, y in (train, test)])


class ErrorCurvePlayground(Playground):
    """Watch the training error and the held-out error, against K, follow the drawing.

    `.model` is fitted without the held-out points.
    """

    default_size = 350
    featured = ("sample",)

    def __init__(
        self,
        data: Dataset | None = None,
        *,
        k: int = 1,
        controls: Sequence[str] | None = None,
        size: float | None = None,
        view: Sequence[float] | None = None,
    ) -> None:
        slider = k_slider(k, lambda: training_count(self.data), MOST_K)
        slider.limits = (1, MOST_K)
        super().__init__(data, [slider], controls=controls, size=size, view=view)
        self._errors = Latest(errors_of)

    @property
    def errors(self) -> Array:
        """Two rows, the training error and the held-out error, for K = 1, 2, 3, ..."""
        return self._errors(self.data)

    def fit(self, data: Dataset) -> KNN:
        train, test = train_and_test(data)
        if not len(test):
            raise ValueError(f"Add more points. {HELD_OUT}")
        check_k(self.settings["k"], train)
        return KNN(self.settings["k"]).fit(*train)

    def sheet(self) -> Sheet:
        top = next(top for top in (0.3, 0.6, 1) if self.errors.max(initial=0) <= top)
        return super().sheet()._replace(extras=("held out",), side=ErrorAxes(MOST_K, top))

    def draw_points(self, picture: Picture) -> None:
        picture.plane.points.update(*self.data, hollow=held_out(self.data))

    def draw_model(self, picture: Picture, model: KNN) -> None:
        picture.plane.regions.update(model, self.data.X, **picture.detail)
        picture.side.update(*self.errors, model.k)

    def readout(self, model: KNN) -> list[str]:
        training, testing = self.errors
        k, best_k = equals("K", model.k), equals("K", testing.argmin() + 1)
        return [
            f"With {k}, the training error is {percent(training[model.k - 1])} "
            f"and the held-out error is {percent(testing[model.k - 1])}.",
            f"Lowest held-out error: {percent(testing.min())}, at {best_k}.",
            HELD_OUT,
        ]
