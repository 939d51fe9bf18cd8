"""Find the best α for a block of points, with every other α held still."""

from typing import Self

import numpy as np
from scipy.linalg import lapack

from .inputs import Floats, Indices
from .interior_point import interior_point
from .optimality import EPSILON, snap_to_bounds

# The most points solved for at once, which bounds the memory.
MAX_BLOCK = 3000


class Dual:
    """Points whose margins are gram·α + offsets: a `NewtonSystem` with one unknown for each point.

    `gram` holds y y′ kernel(x, x′) for each pair. `work` adds up the cubes of the sizes of the
    matrices factored.
    """

    def __init__(self, gram: Floats, offsets: Floats, ridge: Floats) -> None:
        self.gram, self.offsets, self.ridge = gram, offsets, ridge
        self.work = 0

    def optimum(self, C: float) -> Floats:
        """The best α between 0 and C."""
        # No margin is off by more than √(2 · duality gap · kernel(x, x)).
        alpha = interior_point(self, len(self.gram), C, max_gap=1e-14 / self.gram.max())
        return snap_to_bounds(alpha, self.margins(alpha), C)

    def margins(self, alpha: Floats) -> Floats:
        return self.gram @ alpha + self.offsets

    def factor(self, give: Floats, alpha: Floats) -> None:
        self.work += len(give) ** 3
        for _ in range(4):
            matrix = self.gram.copy()
            matrix.flat[:: len(give) + 1] += give + self.ridge
            self.triangle, failed = lapack.dpotrf(matrix.T, lower=1, clean=0, overwrite_a=1)
            if not failed:
                return
            self.ridge = 10 * self.ridge
        raise np.linalg.LinAlgError

    def solve(self, wanted: Floats) -> Floats:
        half = lapack.dtrtrs(self.triangle, wanted, lower=1)[0]
        return lapack.dtrtrs(self.triangle, half, lower=1, trans=1)[0]

    def advance(self, length: float) -> None:
        """There is no unknown but α."""


class Block(Dual):
    """The same with b, which adds y·b to each margin, and makes Σ α y come to `balance`."""

    def __init__(self, gram: Floats, signs: Floats, offsets: Floats, balance: float) -> None:
        # Points close together make the matrix singular but for rounding. A ridge of that size
        # shortens some steps, and does not move the optimum that they lead to.
        super().__init__(gram, offsets, ridge=4 * EPSILON * np.sqrt(len(signs)) * gram.diagonal())
        self.signs, self.balance = signs, balance
        self.b = 0.0

    @classmethod
    def among(
        cls, gram: Floats, rows: Indices, alpha: Floats, scores: Floats, signs: Floats
    ) -> Self:
        """What is left to solve when only `rows` may change, given their kernel and w·φ(x)."""
        y, old = signs[rows], alpha[rows]
        gram *= y
        gram *= y[:, None]
        return cls(gram, y, y * scores - gram @ old, float(old @ y - alpha @ signs))

    def tidied(self, alpha: Floats, C: float) -> Floats:
        """Snap each α that is all but 0 or C, and keep the balance."""
        # Where b is not unique, a point can be on the margin for this b and off it for another.
        near = 1e-8 * min(C, 1 / self.gram.max())
        alpha[alpha < near] = 0
        alpha[alpha > C * (1 - 1e-14) - near] = C
        # That upsets Σ α y a little. The points in between make up for it.
        imbalance = alpha @ self.signs - self.balance
        room = np.minimum(alpha, C - alpha)
        if abs(imbalance) <= 1e-12 * alpha.sum() or not room.any():
            return alpha
        return alpha - self.signs * room * np.clip(imbalance / room.sum(), -1, 1)

    def margins(self, alpha: Floats) -> Floats:
        return super().margins(alpha) + self.signs * self.b

    def factor(self, give: Floats, alpha: Floats) -> None:
        super().factor(give, alpha)
        self.per_b = super().solve(self.signs)
        imbalance = float(alpha @ self.signs) - self.balance
        # With no point on the margin, chasing an imbalance that is only rounding would throw b far.
        self.imbalance = imbalance if abs(imbalance) > 4 * EPSILON * alpha.sum() else 0.0

    def solve(self, wanted: Floats) -> Floats:
        change, self.b_step = self.respond(wanted, self.imbalance)
        return change

    def respond(self, wanted: Floats, imbalance: Floats | float) -> tuple[Floats, Floats]:
        """Δα and Δb for a step that also cancels an imbalance. Each column is a separate step."""
        change = super().solve(wanted)
        b_step = (self.signs @ change + imbalance) / (self.signs @ self.per_b)
        return change - np.multiply.outer(self.per_b, b_step), b_step

    def advance(self, length: float) -> None:
        self.b += length * float(self.b_step)
