"""A flat boundary: a line in two dimensions, a plane in three."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Floats, Mask, as_labels, as_numbers, as_points, find_classes


@dataclass(frozen=True, eq=False, init=False)
class Hyperplane:
    """The boundary w·x + b = 0."""

    w: Floats
    b: float

    def __init__(self, w: ArrayLike, b: ArrayLike) -> None:
        weights, bias = as_numbers(w, "w"), as_numbers(b, "b")
        # One row and one intercept, as in a fitted model's coef_ and intercept_, are welcome.
        if weights.shape not in [(weights.size,), (1, weights.size)] or weights.size == 0:
            raise ValueError(f"w is {w!r}. Give one number for each feature, such as [1, 2].")
        if bias.size != 1:
            raise ValueError(f"b is {b!r}. It must be one number.")
        weights.flags.writeable = False
        object.__setattr__(self, "w", weights.ravel())
        object.__setattr__(self, "b", bias.item())

    @property
    def margin(self) -> float:
        """Width of the band from w·x + b = -1 to w·x + b = +1."""
        length = math.hypot(*self.w)
        return 2 / length if length else math.inf

    def decision_function(self, X: ArrayLike) -> Floats:
        """w·x + b for each point: positive on the side that w points to."""
        return as_points(X, len(self.w), "this hyperplane") @ self.w + self.b

    def functional_margins(self, X: ArrayLike, y: ArrayLike) -> Floats:
        """y(w·x + b) for each point: positive where the point is on its own side.

        Labels -1 and +1 mean themselves. Of any other two, the second in sorted order is +1.
        """
        scores = self.decision_function(X)
        return signs_of(y, len(scores)) * scores

    def mistakes(self, X: ArrayLike, y: ArrayLike) -> Mask:
        """Which points are on the boundary, or on its wrong side."""
        margins = self.functional_margins(X, y)
        # A point on the boundary can score a rounding error instead of 0.
        sizes = abs(as_points(X, len(self.w))) @ abs(self.w) + abs(self.b)
        return margins <= 1e-14 * sizes

    def scaled_to(self, X: ArrayLike, y: ArrayLike) -> "Hyperplane":
        """The same boundary, with w and b scaled so that the nearest point has y(w·x + b) = 1."""
        margins = self.functional_margins(X, y)
        if len(margins) == 0:
            raise ValueError("There are no points to scale to. Add some.")
        if (margins < 0).all():
            raise ValueError("Every point is on the wrong side. Change the signs of w and b.")
        if wrong := np.count_nonzero(self.mistakes(X, y)):
            raise ValueError(
                f"This boundary does not separate the classes: {wrong} of the {len(margins)} "
                f"points {'is' if wrong == 1 else 'are'} on it or on the wrong side. Move it first."
            )
        nearest = margins.min()
        return Hyperplane(self.w / nearest, self.b / nearest)

    def __repr__(self) -> str:
        # Adding 0 turns -0 into 0.
        w = ", ".join(f"{weight + 0:.6g}" for weight in self.w)
        return f"Hyperplane(w=[{w}], b={self.b + 0:.6g})"


def signs_of(y: ArrayLike, n_points: int) -> Floats:
    """The labels as -1 and +1."""
    classes, codes = find_classes(as_labels(y, n_points))
    if set(classes.tolist()) <= {-1, 1}:
        return classes.astype(float)[codes]
    if len(classes) != 2:
        raise ValueError(
            f"A hyperplane has two sides, so it needs two classes, and y has {len(classes)}. "
            "Use two labels, or -1 and +1."
        )
    return 2.0 * codes - 1
