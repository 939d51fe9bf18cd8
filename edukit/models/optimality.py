"""What the optimum of a two-class SVM looks like, whichever way it was found."""

from dataclasses import dataclass

import numpy as np

from .inputs import Floats

# A functional margin this close to 1 counts as 1.
TOLERANCE = 1e-5

EPSILON = float(np.finfo(float).eps)


@dataclass(frozen=True)
class Solution:
    """The optimum f(x) = w·φ(x) + b, where φ lifts the points and w = Σ α y φ(x)."""

    alpha: Floats
    b: float
    margins: Floats  # y·f(x) at each training point
    length: float  # ‖w‖

    @property
    def noise(self) -> float:
        """A value of f this small is 0 but for rounding."""
        return 1e-10 * min(1.0, float(abs(self.margins).max()))

    @property
    def slack(self) -> Floats:
        """How far each point falls short of y·f(x) = 1."""
        return np.where(self.margins < 1 - TOLERANCE, 1 - self.margins, 0.0)


def best_intercept(scores: Floats, signs: Floats) -> float:
    """The b with the least total slack, given w·φ(x). If many tie, the middle one.

    Each point's slack bends at the b that puts it on the margin. The total slack starts with a
    slope of −1 for each positive point, and every bend adds 1, so it is level after that many.
    """
    positives = np.count_nonzero(signs > 0)
    bends = np.sort(signs - scores)
    return float(bends[positives - 1] + bends[positives]) / 2


def violations(alpha: Floats, margins: Floats, C: float) -> Floats:
    """How far each point is from: α = 0 beyond the margin, and α = C short of it."""
    return np.maximum((margins - 1) * (alpha > 0), (1 - margins) * (alpha < C))


def snap_to_bounds(alpha: Floats, margins: Floats, C: float) -> Floats:
    """Put α at exactly 0 or C off the margin. An interior-point method only comes near them."""
    off_margin = abs(margins - 1) > TOLERANCE / 2
    return np.where(off_margin, C * (margins < 1), np.minimum(alpha, C))


def is_flat(scores: Floats, signs: Floats, terms: float) -> bool:
    """Whether w is 0 but for rounding, given w·φ(x) and the size of the terms that sum to it.

    Both must hold: the terms cancel, and what is left of them saves no slack. A tiny C gives a
    true w that saves next to nothing, and a huge C gives a true w whose terms all but cancel.
    """
    # When the terms are tiny, the noise comes instead from the rounding of margins near 1.
    if np.ptp(scores) > max(1e-11 * terms, min(1e-4 * terms, 1e-12)):
        return False
    slack = np.maximum(0, 1 - signs * (scores + best_intercept(scores, signs))).sum()
    constant_slack = len(signs) - abs(signs.sum())
    return bool(slack >= constant_slack * (1 - 1e-10))
