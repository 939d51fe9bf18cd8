"""Find the best α for a block of points, with every other α held still."""

import numpy as np
from scipy.linalg import lapack

from .inputs import Floats
from .interior_point import interior_point
from .optimality import EPSILON, TOLERANCE, snap_to_bounds


class Block:
    """Points whose margins are gram·α + y·b + offsets, and whose Σ α y must come to `balance`.

    `gram` holds y y′ kernel(x, x′) for each pair. This is also a `NewtonSystem`, with one unknown
    for each point and one for b. `work` adds up the cubes of the sizes of the matrices factored.
    """

    def __init__(self, gram: Floats, signs: Floats, offsets: Floats, balance: float) -> None:
        self.gram, self.signs, self.offsets, self.balance = gram, signs, offsets, balance
        self.b = 0.0
        self.work = 0
        # Points close together make the matrix singular but for rounding. A ridge of that size
        # shortens some steps, and does not move the optimum that they lead to.
        self.ridge = 4 * EPSILON * np.sqrt(len(signs)) * gram.diagonal()

    def best_alpha(self, start: Floats, C: float) -> Floats:
        """The block's optimum, given an α to start from."""
        alpha = self._by_active_set(start, C) if start.any() else None
        if alpha is None:
            # No margin is off by more than √(2 · duality gap · kernel(x, x)).
            alpha = interior_point(self, len(start), C, max_gap=1e-14 / self.gram.max())
            alpha = snap_to_bounds(alpha, self.margins(alpha), C)
        # Where b is not unique, a point can be on the margin for this b and off it for another.
        near = 1e-8 * min(C, 1 / self.gram.max())
        alpha[alpha < near] = 0
        alpha[alpha > C * (1 - 1e-14) - near] = C
        return self._rebalanced(alpha, C)

    def _rebalanced(self, alpha: Floats, C: float) -> Floats:
        """Snapping to 0 and C upsets Σ α y a little. The points in between make up for it."""
        imbalance = alpha @ self.signs - self.balance
        room = np.minimum(alpha, C - alpha)
        if abs(imbalance) <= 1e-12 * alpha.sum() or not room.any():
            return alpha
        return alpha - self.signs * room * np.clip(imbalance / room.sum(), -1, 1)

    def _by_active_set(self, alpha: Floats, C: float) -> Floats | None:
        """Guess which points are on the margin, put them there, and guess again.

        From a good start this takes a few steps where the interior-point method takes twenty.
        From a poor one it goes astray, and gives None.
        """
        alpha = alpha.copy()
        free = (alpha > 0) & (alpha < C)
        last_changes = len(alpha)
        while free.any():
            held = np.where(free, 0, alpha)
            offsets = (self.gram @ held + self.offsets)[free]
            balance = self.balance - float(held @ self.signs)
            part = Block(self.gram[free][:, free], self.signs[free], offsets, balance)
            try:
                part.factor(np.zeros(len(offsets)), alpha[free])
            except np.linalg.LinAlgError:
                break
            self.work += part.work
            alpha[free] += part.solve(1 - part.margins(alpha[free]))
            excess = self.gram @ alpha + self.signs * part.b_step + self.offsets - 1

            leaving = free & ((alpha < 0) | (alpha > C))
            joining = ~free & (np.where(alpha > 0, excess, -excess) > TOLERANCE / 4)
            changes = int(np.count_nonzero(leaving | joining))
            if changes == 0 and abs(excess[free]).max() < TOLERANCE / 4:
                return alpha
            if not 0 < changes < last_changes:
                break
            alpha, free, last_changes = alpha.clip(0, C), free ^ leaving ^ joining, changes
        return None

    def margins(self, alpha: Floats) -> Floats:
        return self.gram @ alpha + self.signs * self.b + self.offsets

    def factor(self, give: Floats, alpha: Floats) -> None:
        self.work += len(give) ** 3
        for _ in range(4):
            matrix = self.gram.copy()
            matrix.flat[:: len(give) + 1] += give + self.ridge
            self.triangle, failed = lapack.dpotrf(matrix.T, lower=1, clean=0, overwrite_a=1)
            if not failed:
                break
            self.ridge *= 10
        else:
            raise np.linalg.LinAlgError
        self.per_b = self._divide(self.signs)
        imbalance = float(alpha @ self.signs) - self.balance
        # With no point on the margin, chasing an imbalance that is only rounding would throw b far.
        self.imbalance = imbalance if abs(imbalance) > 4 * EPSILON * alpha.sum() else 0.0

    def solve(self, wanted: Floats) -> Floats:
        change = self._divide(wanted)
        self.b_step = float((change @ self.signs + self.imbalance) / (self.per_b @ self.signs))
        return change - self.b_step * self.per_b

    def advance(self, length: float) -> None:
        self.b += length * self.b_step

    def _divide(self, vector: Floats) -> Floats:
        half = lapack.dtrtrs(self.triangle, vector, lower=1)[0]
        return lapack.dtrtrs(self.triangle, half, lower=1, trans=1)[0]
