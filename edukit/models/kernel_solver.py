"""Solve an SVM from its kernel alone, when the lifted space is too large to write out.

A quick method makes a first guess at α. Then the points whose α is in doubt are solved for
exactly, with the others held still, until every point meets the optimality conditions.
"""

import math

import numpy as np

from .elimination import NEARBY, by_elimination
from .errors import PrecisionError
from .first_guess import first_guess
from .inputs import Floats, Indices
from .kernel_block import MAX_BLOCK, Block
from .lifts import Kernel
from .optimality import EPSILON, TOLERANCE, Solution, best_intercept, is_flat, violations
from .warm_start import Start, warm_guess

# Up to this many points, solving for all of them at once is quicker than guessing first.
FEW = 150
# These bound the time, at about a minute.
MAX_WORK = 150 * MAX_BLOCK**3
MAX_ROUNDS = 100


def solve_kernel(
    kernel: Kernel, X: Floats, signs: Floats, C: float, start: Start | None
) -> Solution:
    """The optimum, or a PrecisionError if rounding would hide it."""
    n, largest = len(X), kernel.diagonal(X).max()
    if not 0 < largest < 1e30:
        raise PrecisionError
    # Past this α, the rounding in one term of f is more than the tolerance.
    limit = TOLERANCE / EPSILON / largest
    earlier = warm_guess(start, kernel, X, signs, C) if start and n > FEW else None
    hard, C = math.isinf(C), min(C, limit)
    if earlier is not None:
        alpha = np.minimum(earlier, C)
    else:
        alpha = first_guess(kernel, X, signs, C, hard) if n > FEW else np.zeros(n)
    scores = kernel.weighted_sum(X, X, alpha * signs)
    block, rounds, work = np.arange(0), 0, 0
    while True:
        b = best_intercept(scores, signs)
        margins = signs * (scores + b)
        errors = violations(alpha, margins, C)
        if errors.max() <= TOLERANCE / 2 and abs(alpha @ signs) <= 1e-9 * alpha.sum():
            break
        if len(block) == n and (n > FEW or rounds > 1):
            raise PrecisionError
        if rounds == MAX_ROUNDS or work > MAX_WORK:
            raise ValueError(
                f"Finding the optimum for {n} points with these settings would take too long. "
                "Lower C, or use fewer points."
            )
        # One edit upsets many margins, but few points end up with another role.
        newcomers = n if earlier is None else NEARBY << rounds
        block = _in_doubt(alpha, margins, errors, signs, C, block, newcomers)
        problem = Block.among(kernel(X[block], X[block]), block, alpha, scores[block], signs)
        solved = by_elimination(problem, alpha[block], C)
        if solved is None:
            solved = problem.tidied(problem.optimum(C), C)
        # If some of the points leave too thin a margin, more points can only make it thinner.
        if hard and solved.max() == limit:
            raise PrecisionError
        scores += kernel.weighted_sum(X, X[block], (solved - alpha[block]) * signs[block])
        alpha[block] = solved
        rounds, work = rounds + 1, work + problem.work

    if np.linalg.norm(alpha) >= limit:
        raise PrecisionError
    if is_flat(scores, signs, largest * alpha.sum()):
        b = best_intercept(np.zeros(n), signs)
        return Solution(alpha, b, signs * b, 0.0)
    return Solution(alpha, b, margins, float(np.sqrt(abs((alpha * signs) @ scores))))


def _in_doubt(
    alpha: Floats,
    margins: Floats,
    errors: Floats,
    signs: Floats,
    C: float,
    last: Indices,
    most: int,
) -> Indices:
    """The points to solve for next: those on the margin, then the worst errors, then the near.

    No more than `most` of them are new.
    """
    if len(alpha) <= FEW:
        return np.arange(len(alpha))
    chosen = (alpha > 0) & (alpha < C)
    # Keeping the last block's points stops two blocks from undoing each other's work.
    chosen[last] |= (len(last) < 500) | (abs(margins[last] - 1) < 0.2)
    most = min(most, FEW + int(chosen.sum()) // 2) // 2
    for side in (signs > 0, signs < 0):
        waiting = np.flatnonzero(side & ~chosen)
        wrong = errors[waiting] > TOLERANCE / 2
        order = np.argsort(np.where(wrong, -errors[waiting], abs(margins[waiting] - 1)))
        chosen[waiting[order[: min(most, 2 * np.count_nonzero(wrong) + 20)]]] = True
    block = np.flatnonzero(chosen)
    return block[np.argsort(-errors[block])[:MAX_BLOCK]]
