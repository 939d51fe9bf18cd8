"""The part of the plane that a picture shows."""

import math
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Point = tuple[float, float]

ROUND_RANGES = ((0.0, 10.0), (-5.0, 5.0), (-6.0, 6.0), (-8.0, 8.0))
MOST_UNEQUAL = 10  # past this ratio of spans, equal scales would squash the data into a line


class View(NamedTuple):
    """A rectangle of the plane, which is always drawn as a square."""

    left: float = 0.0
    right: float = 10.0
    bottom: float = 0.0
    top: float = 10.0

    @classmethod
    def around(cls, X: Array) -> Self:
        """A view with room round the points, and with equal scales wherever that is readable."""
        if len(X) == 0:
            return cls()
        low, high = X.min(axis=0), X.max(axis=0)
        spans = high - low
        longest = spans.max()
        for start, end in ROUND_RANGES:
            inside = start + 0.1 < low.min() and high.max() < end - 0.1
            if inside and (longest == 0 or longest >= 0.3 * (end - start)):
                return cls(start, end, start, end)
        center = low + spans / 2
        # A span that is lost in the rounding of its coordinates is no span.
        spans[spans <= 1e-12 * np.abs(center)] = 0
        if spans.min() == 0 or longest <= MOST_UNEQUAL * spans.min():
            spans[:] = spans.max() or max(np.abs(center).max(), 1)
        spans = np.maximum(spans, 1e-12 * np.abs(center))
        ends: list[float] = []
        for middle, span in zip(center.tolist(), spans.tolist(), strict=True):
            digits = 2 - math.floor(math.log10(span))
            middle, half = round(middle, digits), round(0.6 * span, digits)
            ends += round(middle - half, digits), round(middle + half, digits)
        return cls(*ends)

    @classmethod
    def checked(cls, ends: Any) -> Self:
        """The view (left, right, bottom, top) that a user asked for."""
        try:
            left, right, bottom, top = map(float, ends)
            if 0 < right - left < math.inf and 0 < top - bottom < math.inf:
                return cls(left, right, bottom, top)
        except (TypeError, ValueError):
            pass
        raise ValueError(
            f"view is {ends!r}. Give (left, right, bottom, top), as in (0, 10, 0, 10)."
        )

    @property
    def corner(self) -> Array:
        """The lower left corner."""
        return np.array([self.left, self.bottom], dtype=float)

    @property
    def size(self) -> Array:
        """The width and the height."""
        return np.array([self.right - self.left, self.top - self.bottom], dtype=float)

    @property
    def has_equal_scales(self) -> bool:
        """Whether the nearest point also looks nearest."""
        return math.isclose(*self.size, rel_tol=0.01)

    def fractions(self, points: ArrayLike) -> Array:
        """Where points lie in the view, from (0, 0) at the lower left to (1, 1)."""
        return (np.asarray(points, dtype=float) - self.corner) / self.size

    def holds(self, points: ArrayLike) -> bool:
        """Whether every point is in the view."""
        return bool(np.all(np.abs(self.fractions(points) - 0.5) <= 0.5))

    def point_at(self, fractions: ArrayLike) -> Point:
        """The point at those fractions of the view, with no more digits than a screen shows."""
        x, y = (self.corner + np.clip(fractions, 0, 1) * self.size).tolist()
        across, up = (math.ceil(2.9 - math.log10(length)) for length in self.size)
        return (
            float(min(max(round(x, across), self.left), self.right)),
            float(min(max(round(y, up), self.bottom), self.top)),
        )

    def grid(self, cells: int) -> tuple[Array, Array]:
        """The xs and ys of a grid that just overlaps the frame, so that no region ends in sight."""
        steps = np.linspace(-0.005, 1.005, cells)
        (left, bottom), (width, height) = self.corner, self.size
        return left + width * steps, bottom + height * steps
