"""A shortcut to a block's optimum, from an α that is nearly right.

Most points that are on the margin will stay there. For them, margin = 1 is a linear equation, and
it gives their α in terms of the other points' α. What is left is a small problem about the others.
"""

import numpy as np

from .inputs import Floats, Indices
from .kernel_block import Block, Dual
from .optimality import TOLERANCE, violations

# How many of the points nearest to a disturbance are expected to be upset by it.
NEARBY = 60


def by_elimination(block: Block, start: Floats, C: float) -> Floats | None:
    """The optimum, or None if `start` is too far from it. The worst points should come first."""
    sure = (start > 0) & (start < C)
    sure[:NEARBY] = False
    while 3 * np.count_nonzero(sure) > len(sure):
        try:
            alpha, margins = _with_some_on_the_margin(block, np.flatnonzero(sure), start * sure, C)
        except np.linalg.LinAlgError:
            break
        strays = (alpha < 0) | (alpha > C)
        if not strays.any():
            alpha = block.tidied(alpha, C)
            return alpha if violations(alpha, margins, C).max() < TOLERANCE / 4 else None
        # Those cannot stay on the margin after all, which puts the points near them in doubt.
        nearness = abs(block.gram[strays]).max(axis=0) * sure
        sure[np.argsort(-nearness)[:NEARBY]] = sure[strays] = False
    return None


def _with_some_on_the_margin(
    block: Block, sure: Indices, alpha: Floats, C: float
) -> tuple[Floats, Floats]:
    """α and the margins, if the `sure` points' α had no bounds. The others' α starts at 0."""
    gram, signs, rest = block.gram, block.signs, np.flatnonzero(alpha == 0)
    margins = gram @ alpha + block.offsets
    pinned = Block(gram.take(sure, 0).take(sure, 1), signs[sure], margins[sure], block.balance)
    pinned.factor(np.zeros(len(sure)), alpha[sure])

    # The change that puts the sure points on the margin, and what keeps them there as each other
    # point gains a unit of α.
    coupling = gram[rest][:, sure]
    change = pinned.solve(1 - margins[sure])
    change_per_unit, b_per_unit = pinned.respond(-coupling.T, signs[rest])

    others = Dual(
        gram[rest][:, rest] + coupling @ change_per_unit + np.outer(signs[rest], b_per_unit),
        margins[rest] + coupling @ change + signs[rest] * pinned.b_step,
        block.ridge[rest],
    )
    alpha[rest] = others.optimum(C)
    alpha[sure] += change + change_per_unit @ alpha[rest]
    b = pinned.b_step + b_per_unit @ alpha[rest]
    block.work += pinned.work + others.work
    return alpha, gram @ alpha + signs * b + block.offsets
