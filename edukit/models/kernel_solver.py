"""Solve an SVM from its kernel alone, when the lifted space is too large to write out.

A quick method makes a first guess at α. Then the points whose α is in doubt are solved for
exactly, with the others held still, until every point meets the optimality conditions.
"""

import numpy as np
from scipy.linalg import lapack

from .errors import PrecisionError
from .first_guess import first_guess
from .inputs import Floats, Indices
from .interior_point import interior_point
from .lifts import Kernel
from .optimality import (
    EPSILON,
    TOLERANCE,
    Solution,
    best_intercept,
    is_flat,
    snap_to_bounds,
    violations,
)

# Up to this many points, solving for all of them at once is quicker than guessing first.
FEW = 150
# The most points solved for at once, which bounds the memory.
BLOCK = 2500
MAX_ROUNDS = 60


def solve_kernel(kernel: Kernel, X: Floats, signs: Floats, C: float) -> Solution:
    n = len(X)
    alpha = np.zeros(n) if n <= FEW else first_guess(kernel, X, signs, C)
    scores = kernel.weighted_sum(X, X, alpha * signs)
    block = np.arange(0)
    for _ in range(MAX_ROUNDS):
        b = best_intercept(scores, signs)
        margins = signs * (scores + b)
        errors = violations(alpha, margins, C)
        if errors.max() <= TOLERANCE / 2 and abs(alpha @ signs) <= 1e-9 * alpha.sum():
            break
        if len(block) == n:
            raise PrecisionError
        block = _in_doubt(alpha, margins, errors, C, block)
        solved = _solve_block(kernel(X[block], X[block]), block, alpha, scores, signs, C)
        scores += kernel.weighted_sum(X, X[block], (solved - alpha[block]) * signs[block])
        alpha[block] = solved
    else:
        raise PrecisionError

    largest = kernel.diagonal(X).max()
    if EPSILON * largest * np.linalg.norm(alpha) > TOLERANCE:
        raise PrecisionError
    if is_flat(scores, signs, largest * alpha.sum()):
        b = best_intercept(np.zeros(n), signs)
        return Solution(alpha, b, signs * b, 0.0)
    return Solution(alpha, b, margins, float(np.sqrt(abs((alpha * signs) @ scores))))


def _in_doubt(alpha: Floats, margins: Floats, errors: Floats, C: float, last: Indices) -> Indices:
    """The points to solve for next: those on the margin, in error, or nearly so."""
    if len(alpha) <= FEW:
        return np.arange(len(alpha))
    free = (alpha > 0) & (alpha < C)
    urgent = free | (errors > TOLERANCE / 2)
    size = min(BLOCK, max(np.count_nonzero(urgent) + 50, int(1.2 * len(last))))
    priority = np.where(urgent, errors, -abs(margins - 1))
    return np.argsort(-priority)[:size]


def _solve_block(
    gram: Floats, block: Indices, alpha: Floats, scores: Floats, signs: Floats, C: float
) -> Floats:
    """The best α for the points of `block`, with every other α as it is."""
    y, old = signs[block], alpha[block]
    gram *= y
    gram *= y[:, None]
    system = _KernelSystem(gram, y, y * scores[block] - gram @ old, old @ y - alpha @ signs)
    new = interior_point(system, len(block), C)
    return snap_to_bounds(new, system.margins(new), C)


class _KernelSystem:
    """Newton steps with one unknown for each point, and one for b.

    The margins are gram·α + y·b + offsets, and Σ α y must come to `balance`.
    """

    def __init__(self, gram: Floats, signs: Floats, offsets: Floats, balance: float) -> None:
        self.gram, self.signs, self.offsets, self.balance = gram, signs, offsets, balance
        self.b = 0.0
        # Points close together make the matrix singular but for rounding. A ridge of that size
        # shortens some steps, and does not move the optimum that they lead to.
        self.ridge = 4 * EPSILON * np.sqrt(len(signs)) * gram.diagonal()

    def margins(self, alpha: Floats) -> Floats:
        return self.gram @ alpha + self.signs * self.b + self.offsets

    def factor(self, give: Floats, alpha: Floats) -> None:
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
        self.imbalance = alpha @ self.signs - self.balance

    def solve(self, wanted: Floats) -> Floats:
        change = self._divide(wanted)
        self.step = (change @ self.signs + self.imbalance) / (self.per_b @ self.signs)
        return change - self.step * self.per_b

    def advance(self, length: float) -> None:
        self.b += length * self.step

    def _divide(self, vector: Floats) -> Floats:
        half = lapack.dtrtrs(self.triangle, vector, lower=1)[0]
        return lapack.dtrtrs(self.triangle, half, lower=1, trans=1)[0]
