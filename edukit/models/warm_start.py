"""Guess a kernel SVM's α from the answer before an edit, or before a step of C."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from .inputs import Floats
from .kernel_block import MAX_BLOCK, Block
from .lifts import Kernel
from .surfaces import KernelSurface, Surface

# From this C up, a step of C leaves most points in their roles, and a fresh start is slow.
LARGE_C = 200


class Start(NamedTuple):
    """An answer with the same kernel for nearly the same points, and the C that it had."""

    surface: Surface
    C: float


def warm_guess(start: Start, kernel: Kernel, X: Floats, signs: Floats, C: float) -> Floats | None:
    """An α near the optimum, or None if it is quicker to start afresh."""
    if not isinstance(start.surface, KernelSurface):
        return None
    alpha = _carried_over(start.surface, X, signs)
    if alpha is None:
        return None
    # C acts only on the α that it holds back. If those are few, changing it is like an edit.
    used, held = np.count_nonzero(alpha), np.count_nonzero(alpha >= min(C, start.C))
    if C == start.C or 100 * held <= used:
        return alpha
    if min(C, start.C) < LARGE_C or not 1 / 3 < C / start.C < 3:
        return None

    # Points far from the margin stay at 0 or at C, so solve for those on it or near it. If very few
    # or very many are on it, one of the first guesses is quicker.
    on_margin = np.count_nonzero((alpha > 0) & (alpha < start.C))
    size = 3 * on_margin // 2 + 100
    if 10 * on_margin < used or size > min(len(X) // 2, MAX_BLOCK):
        return None
    near = np.argsort(abs(signs * start.surface.at(X) - 1))[:size]
    alpha = C * (alpha / start.C)
    scores = kernel.weighted_sum(X[near], X, alpha * signs)
    block = Block.among(kernel(X[near], X[near]), near, alpha, scores, signs)
    alpha[near] = block.tidied(block.optimum(C), C)
    return alpha


def _carried_over(surface: KernelSurface, X: Floats, signs: Floats) -> Floats | None:
    """The α that each point had in an earlier answer, or None if many of its points have gone."""
    places = np.column_stack([surface.centers, np.sign(surface.weights)]).tolist()
    earlier = defaultdict(list)
    for place, alpha in zip(places, abs(surface.weights), strict=True):
        earlier[tuple(place)].append(alpha)
    piles = (earlier.get(tuple(place)) for place in np.column_stack([X, signs]).tolist())
    guess = np.array([pile.pop() if pile else 0.0 for pile in piles])
    return guess if np.count_nonzero(guess) > 0.9 * len(places) else None
