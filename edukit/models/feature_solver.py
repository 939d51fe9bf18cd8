"""Solve an SVM whose lifted points φ(x) are written out, one row each.

Here w is an unknown in its own right. With a large C or unscaled data, the terms of Σ α y φ(x)
cancel in nearly every digit, so w cannot be recovered from α afterward.
"""

import numpy as np
from scipy.linalg import lapack, qr

from .errors import PrecisionError
from .inputs import Floats, Indices
from .interior_point import interior_point
from .optimality import EPSILON, TOLERANCE, Solution, best_intercept, is_flat, snap_to_bounds


def solve_features(features: Floats, signs: Floats, C: float) -> tuple[Floats, Solution]:
    """The optimal w and the rest of the solution, for features whose mean is 0."""
    n, size = features.shape
    if size > n:
        # w lies in the span of the points, which has fewer dimensions.
        basis, triangle = qr(features.T, mode="economic")
        w, solution = solve_features(triangle.T, signs, C)
        return basis @ w, solution
    return _checked(features, signs, C, *_optimize(features, signs, C))


def _optimize(features: Floats, signs: Floats, C: float) -> tuple[Floats, Floats]:
    """w and α, even when C Σ slack is so large that ½‖w‖² is lost in its rounding.

    Then the method finds the least slack, but not the shortest w that has it. A lower C brings w
    back into view, and if its optimum has no more slack, it is the optimum for this C too.
    """

    def run(C: float) -> tuple[Floats, Floats, float]:
        system = FeatureSystem(features, signs)
        alpha = interior_point(system, len(signs), C)
        return system.plane[:-1], alpha, np.maximum(0, 1 - system.margins(alpha)).sum()

    w, alpha, slack = run(C)
    # A w that is short because C is small is in no danger, and must not be shortened.
    if slack < TOLERANCE or C * abs(features).max() ** 2 < 1e9:
        return w, alpha
    # Nor is one that stands clear of the rounding, in the objective and in Σ α y φ(x).
    if 1e8 * (w @ w) > C * slack and abs(w).max() > 1e-13 * (alpha @ abs(features)).max():
        return w, alpha
    lower = 1e2 * float(w @ w) / slack
    for _ in range(6):
        if not 0 < lower < C:
            break
        shorter, _, its_slack = run(lower)
        in_view = 1e6 * (shorter @ shorter) > lower * its_slack
        if its_slack <= slack + TOLERANCE / 10:
            w = shorter
            if in_view:
                break
        lower = 1e3 * lower if in_view else 1e2 * float(shorter @ shorter) / slack
    return w, alpha


def _checked(
    features: Floats, signs: Floats, C: float, w: Floats, alpha: Floats
) -> tuple[Floats, Solution]:
    """Clear the rounding noise out of w and α, and make sure that they are the optimum."""
    sizes = abs(features)
    reach, terms = sizes.max(axis=0), alpha @ sizes
    if is_flat(features @ w, signs, terms @ reach):
        w[:] = 0
    # An upright boundary should come out exactly upright.
    w[(abs(w) * reach < 1e-10 * np.ptp(features @ w)) & (abs(w) < 1e-10 * abs(w).max())] = 0

    scores = features @ w
    b = best_intercept(scores, signs)
    margins = signs * (scores + b)
    alpha = snap_to_bounds(alpha, margins, C)

    # α now suits the margins, so this is the optimum if w = Σ α y φ(x) and Σ α y = 0.
    mismatch = np.maximum(0, abs(w - (alpha * signs) @ features) - 1e-11 * terms)
    total = alpha.sum()
    if not (mismatch @ mismatch <= 1e-10 * total and abs(alpha @ signs) <= 1e-8 * total):
        raise PrecisionError
    return w, Solution(alpha, b, margins, float(np.linalg.norm(w)))


class FeatureSystem:
    """Newton steps with one unknown for each feature, so that they cost little for many points.

    With A = y·(φ(x), 1), a step in the plane (w, b) solves a least-squares problem whose matrix is
    A/√give stacked on an identity for w. Cholesky solves that fast, but loses twice the digits that
    QR does. So once a pivot shrinks below `least_pivot` of its diagonal entry, the heavy rows that
    caused it are set aside and added by QR.
    """

    def __init__(self, features: Floats, signs: Floats, least_pivot: float = 1e-6) -> None:
        n, size = len(signs), features.shape[1] + 1
        self.rows = np.empty((n, size), order="F")
        self.rows[:, :-1], self.rows[:, -1] = features, 1
        self.rows *= signs[:, None]
        self.lengths = np.sqrt(np.einsum("ij,ij->i", self.rows, self.rows))
        self.plane = np.zeros(size)
        # b is not in ½‖w‖². A trace of it keeps the matrix invertible when every row is heavy.
        self.penalty = np.diag(np.append(np.ones(size - 1), 1e-200))
        self.light = np.empty_like(self.rows)
        self.least_pivot = least_pivot
        self.triangle = np.eye(size)
        self.heavy: Indices | None = None

    def margins(self, alpha: Floats) -> Floats:
        return self.rows @ self.plane

    def factor(self, give: Floats, alpha: Floats) -> None:
        self.residual = alpha @ self.rows - self.penalty @ self.plane
        # Chasing a residual that is only rounding would shake w forever.
        rounding = 4 * EPSILON * (alpha @ np.abs(self.rows, out=self.light))
        self.residual[abs(self.residual) <= rounding] = 0

        self.scale = 1 / np.sqrt(give)
        np.multiply(self.rows, self.scale[:, None], out=self.light)
        if self.heavy is None and self._cholesky():
            return
        self.heavy = np.flatnonzero((self.scale * self.lengths) ** 2 > 1e8 / len(give))
        heavy_rows = self.light[self.heavy]
        self.light[self.heavy] = 0
        self._cholesky()
        stack = np.vstack([heavy_rows, self.triangle])
        basis, self.triangle = qr(stack, mode="economic", overwrite_a=True, check_finite=False)
        self.basis = basis[: len(self.heavy)]

    def solve(self, wanted: Floats) -> Floats:
        target = wanted * self.scale
        rotated = lapack.dtrtrs(self.triangle, self.residual + target @ self.light, trans=1)[0]
        if self.heavy is not None:
            rotated += target[self.heavy] @ self.basis
            target[self.heavy] -= self.basis @ rotated
        self.step = lapack.dtrtrs(self.triangle, rotated)[0]
        return (target - self.light @ self.step) * self.scale

    def advance(self, length: float) -> None:
        self.plane += length * self.step

    def _cholesky(self) -> bool:
        """Factor the light rows, and tell whether enough digits survived."""
        normal = self.light.T @ self.light + self.penalty
        self.triangle, failed = lapack.dpotrf(normal)
        pivots = self.triangle.diagonal() ** 2
        return not failed and (pivots > self.least_pivot * normal.diagonal()).all()
