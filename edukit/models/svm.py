"""The support vector machine: the boundary with the widest margin."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin

from . import inputs
from .errors import NotSeparableError, PrecisionError
from .inputs import Codes, Floats, Labels, Mask
from .lifts import Kernel
from .optimality import TOLERANCE, Solution
from .solver import one_thread, solve
from .surfaces import PolynomialSurface, Surface
from .warm_start import Start

NEEDS = {"coef_": "the linear kernel"} | dict.fromkeys(
    ["margin_", "objective_", "alpha_", "slack_"], "two classes"
)


def is_support_vector(functional_margins: ArrayLike, tolerance: float = TOLERANCE) -> Mask:
    """Whether y·f(x) ≤ 1: the point is on the margin, inside it, or on the wrong side."""
    return np.asarray(functional_margins) <= 1 + tolerance


class SVM(ClassifierMixin, BaseEstimator):
    """Minimize ½‖w‖² + C Σ slack, where a point's slack is how far y·f(x) falls short of 1.

    `C=math.inf` allows no slack, which is the hard margin. `kernel` is "linear", "poly" for
    (γ x·x′ + coef0)^degree, or "rbf" for exp(−γ‖x − x′‖²). With `gamma=None`, γ is 1 for the
    polynomial, and for RBF one over the sum of the features' variances. With more than two
    classes, each pair of classes gets a boundary, and the boundaries vote.

    `fit` finds the optimum or raises a `ValueError` that says why it cannot. It sets `support_`,
    `support_vectors_`, `dual_coef_`, `intercept_` and, for the linear kernel, `coef_`, with the
    shapes and signs of scikit-learn's `SVC`. With two classes the second in sorted order is +1,
    and there are also `margin_`, `objective_`, and each training point's `alpha_` and `slack_`.
    """

    def __init__(
        self,
        C: float = 1.0,
        *,
        kernel: str = "linear",
        degree: int = 3,
        gamma: float | None = None,
        coef0: float = 1.0,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0

    def fit(self, X: ArrayLike, y: ArrayLike, *, start: "SVM | None" = None) -> Self:
        """Find the boundary. An SVM already fitted to nearly these points is a quicker `start`."""
        points, classes, codes = inputs.training_data(self, X, y)
        if self.C != math.inf:  # noqa: SIM300
            inputs.require_positive("C", self.C)
        C, kernel = float(self.C), self._kernel_for(points)

        # With another kernel, most α change, and it is quicker to start afresh.
        alike = start is not None and start.get_params() | {"C": self.C} == self.get_params()
        starts = iter(getattr(start, "_starts", []) if alike else [])

        surfaces, solutions = [], []
        is_support = np.zeros(len(points), dtype=bool)
        dual_coef = np.zeros((len(classes) - 1, len(points)))
        for first, second in combinations(range(len(classes)), 2):
            rows = np.flatnonzero((codes == first) | (codes == second))
            in_second = codes[rows] == second
            # Like SVC, call the second of two classes +1, but the first of a pair among many.
            signs = np.where(in_second == (len(classes) == 2), 1.0, -1.0)
            try:
                surface, solution = solve(kernel, points[rows], signs, C, next(starts, None))
            except (NotSeparableError, PrecisionError) as error:
                if len(classes) > 2:
                    error.args = (f"Between {classes[first]} and {classes[second]}: {error}",)
                raise
            surfaces.append(surface)
            solutions.append(solution)
            is_support[rows] |= is_support_vector(solution.margins)
            dual_coef[np.where(in_second, first, second - 1), rows] = signs * solution.alpha

        by_class = np.argsort(codes, kind="stable")
        self.support_ = by_class[is_support[by_class]]
        self.support_vectors_ = points[self.support_]
        self.dual_coef_ = dual_coef[:, self.support_]
        self.gamma_ = kernel.gamma
        self._describe(kernel, surfaces, solutions)
        self._surfaces = surfaces
        self._starts = [Start(surface, C) for surface in surfaces]
        self.classes_ = classes
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """f(x) at each point: 0 on the boundary, and ±1 on the edges of the margin.

        With more than two classes there is a column for each, as in `SVC`: the votes that it won,
        plus less than a third of a vote for how clearly it won them.
        """
        points = inputs.query_points(self, X)
        with one_thread():
            values = [surface.at(points) for surface in self._surfaces]
        if len(self.classes_) == 2:
            return values[0]
        votes, lead = np.zeros((2, len(self.classes_), len(points)))
        for (first, second), value in zip(self._pairs(), values, strict=True):
            votes[first] += value >= 0
            votes[second] += value < 0
            lead[first] += value
            lead[second] -= value
        return (votes + lead / (3 * (abs(lead) + 1))).T

    def predict(self, X: ArrayLike) -> Labels:
        """The class on whose side of the boundary each point lies."""
        points = inputs.query_points(self, X)
        return self.classes_[self._winners(surface.at(points) for surface in self._surfaces)]

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """f at every (x, y), with a row for each of `ys` and a column for each of `xs`."""
        xs, ys = inputs.grid_axes(self, xs, ys)
        if len(self.classes_) != 2:
            raise ValueError(
                f"decision_grid needs two classes, and there are {len(self.classes_)}. "
                "Use predict_grid instead."
            )
        with one_thread():
            return self._surfaces[0].on_grid(xs, ys)

    def predict_grid(self, xs: ArrayLike, ys: ArrayLike) -> Labels:
        """`predict` at every cell of a grid."""
        codes = self.class_grid(xs, ys)
        return self.classes_.take(codes)

    def class_grid(self, xs: ArrayLike, ys: ArrayLike) -> Codes:
        """Like `predict_grid`, with each class given as its index in `classes_`."""
        xs, ys = inputs.grid_axes(self, xs, ys)
        return self._winners(surface.on_grid(xs, ys) for surface in self._surfaces)

    def _kernel_for(self, points: Floats) -> Kernel:
        inputs.require_choice("kernel", self.kernel, ["linear", "poly", "rbf"])
        inputs.require_whole("degree", self.degree)
        inputs.require_positive("coef0", self.coef0, or_zero=True)
        if self.gamma is not None:
            inputs.require_positive("gamma", self.gamma)
        if self.kernel == "linear":
            return Kernel("linear")
        if self.kernel == "poly":
            return Kernel("poly", float(self.gamma or 1), int(self.degree), float(self.coef0))
        return Kernel("rbf", float(self.gamma or 1 / (points.var(axis=0).sum() or 1)))

    def _describe(self, kernel: Kernel, surfaces: list[Surface], solutions: list[Solution]) -> None:
        """Set the attributes that tell of w, b and the margin."""
        self.intercept_ = np.array([surface.b for surface in surfaces])
        planes = [surface for surface in surfaces if isinstance(surface, PolynomialSurface)]
        if kernel.degree == 1 and planes:
            slopes = np.array([plane.w * plane.lift.scales for plane in planes])
            self.intercept_ -= (slopes * [plane.origin for plane in planes]).sum(axis=1)
            if kernel.name == "linear":
                self.coef_ = slopes
        if len(solutions) == 1:
            (solution,) = solutions
            self.alpha_, self.slack_ = solution.alpha, solution.slack
            self.margin_ = 2 / solution.length if solution.length else math.inf
            penalty = self.C * self.slack_.sum() if self.slack_.any() else 0
            self.objective_ = float(solution.length**2 / 2 + penalty)

    def _pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.classes_)), 2))

    def _winners(self, values: Iterator[Floats]) -> Codes:
        """The class with the most votes from the boundaries, or the first of them in a tie."""
        with one_thread():
            if len(self.classes_) == 2:
                return (next(values) > 0).view(np.int8)
            first_wins = [value >= 0 for value in values]
        votes = np.zeros((len(self.classes_), *first_wins[0].shape), dtype=np.int16)
        for (first, second), won in zip(self._pairs(), first_wins, strict=True):
            votes[first] += won
            votes[second] += ~won
        # This is votes.argmax(axis=0), which is slow on a grid.
        most, winners = votes.max(axis=0), np.zeros_like(votes[0])
        for code in reversed(range(len(votes))):
            winners[votes[code] == most] = code
        return winners

    def __getattr__(self, name: str) -> Any:
        """Say why an attribute is missing."""
        if name in NEEDS:
            raise AttributeError(f"{name} exists only after fit, and only with {NEEDS[name]}.")
        raise AttributeError(f"'SVM' object has no attribute {name!r}")
