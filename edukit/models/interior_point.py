"""Solve the SVM's quadratic program by Mehrotra's primal-dual interior-point method.

Write m = y·f(x) for a point's functional margin. At the optimum each point has a weight α, room
C − α above that weight, a surplus and a slack, all of them 0 or more, with

    m = 1 + surplus − slack,    α · surplus = 0,    room · slack = 0.

The method keeps all four positive, asks that the two products equal a small number μ instead of
0, and takes Newton steps while it lowers μ. The number of steps hardly depends on C.
"""

import math
from typing import Protocol

import numpy as np

from .inputs import Floats

MAX_STEPS = 150

# Whatever α gains, its room loses.
OPPOSITE = np.array([[1.0], [-1.0]])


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


def interior_point(system: NewtonSystem, n: int, C: float, max_gap: float = math.inf) -> Floats:
    """The optimal α, as nearly as rounding allows. The caller checks how nearly that is.

    The duality gap, which is the sum of the products, ends tiny beside Σ α and below `max_gap`.
    """
    # The two rows are α and room, and their partners surplus and slack.
    weights, partners = np.full((2, n), C / 2), np.ones((2, n))
    gap = relative_gap = last_drift = math.inf
    setbacks = 0

    for _ in range(MAX_STEPS):
        alpha = weights[0]
        ratios = partners / weights
        give = ratios[0] + ratios[1]
        try:
            system.factor(give, alpha)
        except np.linalg.LinAlgError:
            break
        # Near the end, measuring the margins anew would only feed their rounding back in.
        surplus_less_slack = partners[0] - partners[1]
        if relative_gap > 1e-5:
            residual = 1 + surplus_less_slack - system.margins(alpha)
        wanted = residual - surplus_less_slack
        gap, last_gap = float(np.vdot(weights, partners)), gap
        relative_gap = gap / alpha.sum()

        # The predictor aims straight at μ = 0, to see how far the gap can fall.
        change = system.solve(wanted)
        step = OPPOSITE * change
        partner_step = -partners - ratios * step
        growth = step / weights
        length = 1 / max(1, -growth.min(), 1 + growth.max())
        fall = np.vdot(weights + length * step, partners + length * partner_step) / gap

        if relative_gap < 1e-10:
            # Stop when the margins have stopped moving, or rounding keeps them from settling.
            drift = (abs(wanted - give * change) / (1 + abs(wanted))).max()
            stalled = drift > 0.9 * last_drift and (drift < 1e-8 or relative_gap < 1e-26)
            if relative_gap < 1e-13 and gap < max_gap and (drift < 1e-11 or stalled):
                break
            last_drift = drift

        # The corrector aims at a μ to match, and allows for the product of the predictor's steps.
        # That allowance can lead in circles, so it is cut back whenever the gap fails to fall.
        allowance = step * partner_step * (1 if gap < 0.9 * last_gap else length)
        aim = (fall**3 * gap / (2 * n) - allowance) / weights
        step = OPPOSITE * system.solve(wanted + aim[0] - aim[1])
        partner_step = aim - partners - ratios * step
        shrink = -min((step / weights).min(), (partner_step / partners).min())
        if not math.isfinite(shrink):
            break
        # Steps that go nearly all the way to a bound can lead in circles too.
        setbacks += gap > last_gap
        length = 1 / max(1, shrink / (0.995 if setbacks < 3 else 0.9))
        weights += length * step
        partners += length * partner_step
        residual *= 1 - length
        system.advance(length)
    return weights[0]
