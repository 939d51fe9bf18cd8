"""Solve the SVM's quadratic program by Mehrotra's primal-dual interior-point method.

Write m = y·f(x) for a point's functional margin. At the optimum each point has a weight α, room
C − α above that weight, a surplus and a slack, all of them 0 or more, with

    m = 1 + surplus − slack,    α · surplus = 0,    room · slack = 0.

The method keeps all four positive, asks that the two products equal a small number μ instead of
0, and takes Newton steps while it lowers μ. The number of steps hardly depends on C.
"""

from typing import Protocol

import numpy as np

from .inputs import Floats

MAX_STEPS = 150


class NewtonSystem(Protocol):
    """The linear algebra of a step, which depends on how f is written."""

    def margins(self, alpha: Floats) -> Floats:
        """y·f(x) at each training point."""

    def factor(self, give: Floats, alpha: Floats) -> None:
        """Prepare to solve for steps in which Δm + give·Δα is prescribed."""

    def solve(self, wanted: Floats) -> Floats:
        """Δα for a step with Δm + give·Δα = wanted."""

    def advance(self, length: float) -> None:
        """Move the system's own unknowns along the step that was last solved for."""


def interior_point(system: NewtonSystem, n: int, C: float) -> Floats:
    """The optimal α, as nearly as rounding allows. The caller checks how nearly that is."""
    # Rows are α and room, and their partners surplus and slack.
    weights = np.full((2, n), C / 2)
    gaps = np.ones((2, n))
    opposite = np.array([[1.0], [-1.0]])
    last_drift = np.inf

    for _ in range(MAX_STEPS):
        alpha = weights[0]
        margins = system.margins(alpha)
        ratios = gaps / weights
        give = ratios[0] + ratios[1]
        products = np.vdot(weights, gaps)
        try:
            system.factor(give, alpha)
        except np.linalg.LinAlgError:
            break

        # The predictor aims straight at μ = 0, to see how far μ can fall.
        wanted = 1 - margins
        change = system.solve(wanted)
        growth = opposite * change / weights
        gap_growth = -1 - growth
        length = 1 / max(1, -growth.min(), 1 + growth.max())
        step, gap_step = growth * weights, gap_growth * gaps
        fall = np.vdot(weights + length * step, gaps + length * gap_step) / products

        # `drift` is how far the margins still are from where they are heading.
        gap = products / alpha.sum()
        drift = np.inf
        if gap < 1e-6:
            drift = (abs(wanted - give * change) / (1 + abs(margins))).max()
            if gap < 1e-12 and (drift < 1e-11 or drift > 0.9 * last_drift):
                break
        last_drift = drift

        # The corrector aims at that μ, and allows for the product of the predictor's changes.
        aim = (fall**3 * products / (2 * n) - step * gap_step) / weights
        step = opposite * system.solve(wanted + aim[0] - aim[1])
        gap_step = aim - gaps - ratios * step
        shrink = -min((step / weights).min(), (gap_step / gaps).min())
        if not np.isfinite(shrink):
            break
        length = 1 / max(1, shrink / 0.995)
        weights = weights + length * step
        gaps += length * gap_step
        system.advance(length)
    return weights[0]
