"""Solve an SVM whose lifted points φ(x) are written out, one row each.

Here w is an unknown in its own right. With a large C or unscaled data, the terms of Σ α y φ(x)
cancel in nearly every digit, so w cannot be recovered from α afterward.
"""

import numpy as np
from scipy.linalg import lapack, qr

from .errors import PrecisionError
from .inputs import Floats
from .interior_point import interior_point
from .optimality import EPSILON, Solution, best_intercept, is_flat, snap_to_bounds


def solve_features(features: Floats, signs: Floats, C: float) -> tuple[Floats, Solution]:
    """The optimal w and the rest of the solution, for features whose mean is 0."""
    if features.shape[1] > len(features):
        # w lies in the span of the points, which has fewer dimensions.
        basis, triangle = qr(features.T, mode="economic")
        w, solution = solve_features(triangle.T, signs, C)
        return basis @ w, solution

    w, alpha = approach_optimum(features, signs, C)
    sizes = abs(features)
    reach = sizes.max(axis=0)
    terms = alpha @ sizes
    if is_flat(features @ w, signs, terms @ reach):
        w[:] = 0
    # So that a boundary which is upright comes out exactly upright.
    w[(abs(w) * reach < 1e-10 * np.ptp(features @ w)) & (abs(w) < 1e-10 * abs(w).max())] = 0

    scores = features @ w
    b = best_intercept(scores, signs)
    margins = signs * (scores + b)
    alpha = snap_to_bounds(alpha, margins, C)

    # α now suits the margins, so this is the optimum if w = Σ α y φ(x) and Σ α y = 0.
    mismatch = np.maximum(0, abs(w - (alpha * signs) @ features) - 1e-11 * terms)
    if not (
        mismatch @ mismatch <= 1e-10 * alpha.sum() and abs(alpha @ signs) <= 1e-8 * alpha.sum()
    ):
        raise PrecisionError
    return w, Solution(alpha, b, margins, float(np.linalg.norm(w)))


def approach_optimum(features: Floats, signs: Floats, C: float) -> tuple[Floats, Floats]:
    """w and α where the interior-point method stops, unchecked."""
    system = _FeatureSystem(features, signs)
    alpha = interior_point(system, len(signs), C)
    return system.plane[:-1], alpha


class _FeatureSystem:
    """Newton steps with one unknown for each feature, so that they cost little for many points.

    With A = y·(φ(x), 1), a step in the plane (w, b) solves a least-squares problem whose matrix is
    A/√give stacked on an identity for w.
    """

    def __init__(self, features: Floats, signs: Floats) -> None:
        n, size = len(signs), features.shape[1] + 1
        self.rows = np.empty((n, size), order="F")
        self.rows[:, :-1], self.rows[:, -1] = features, 1
        self.rows *= signs[:, None]
        self.rounding = 4 * EPSILON * abs(self.rows)
        self.plane = np.zeros(size)
        self.is_w = np.append(np.ones(size - 1), 0)
        self.stack = np.zeros((n + size, size), order="F")
        self.stack[n:] = np.diag(self.is_w)

    def margins(self, alpha: Floats) -> Floats:
        return self.rows @ self.plane

    def factor(self, give: Floats, alpha: Floats) -> None:
        n = len(alpha)
        self.scale = 1 / np.sqrt(give)
        self.scaled = np.multiply(self.rows, self.scale[:, None], out=self.stack[:n])
        normal = self.stack.T @ self.stack
        self.triangle, failed = lapack.dpotrf(normal)
        self.basis = None
        # Cholesky is fast but loses twice the digits that QR does, and near the end too many.
        if failed or not (self.triangle.diagonal() ** 2 > 1e-9 * normal.diagonal()).all():
            basis, self.triangle = qr(self.stack, mode="economic", check_finite=False)
            self.basis = basis[:n]
        self.residual = alpha @ self.rows - self.is_w * self.plane
        # Chasing a residual that is only rounding would shake w forever.
        self.residual[abs(self.residual) <= alpha @ self.rounding] = 0

    def solve(self, wanted: Floats) -> Floats:
        target = wanted * self.scale
        if self.basis is None:
            self.step = lapack.dpotrs(self.triangle, self.residual + target @ self.scaled)[0]
            return (target - self.scaled @ self.step) * self.scale
        rotated = lapack.dtrtrs(self.triangle, self.residual, trans=1)[0] + target @ self.basis
        self.step = lapack.dtrtrs(self.triangle, rotated)[0]
        return (target - self.basis @ rotated) * self.scale

    def advance(self, length: float) -> None:
        self.plane += length * self.step
