"""Lesson 04: the perceptron rule, the margin and the support vector test."""

import numpy as np

from ..exercise import Exercise
from . import pictures


def perceptron_update(
    w: list[float], b: float, x: list[float], y: int
) -> tuple[list[float], float]:
    """Return the pair (w, b) after the perceptron sees the point x, whose label y is 1 or -1.

    If y * (w·x + b) is 0 or less, that is a mistake: add y * x to w, and y to b.
    Otherwise w and b stay as they are.
    """
    score = b
    for i in range(len(w)):
        score += w[i] * x[i]
    if y * score > 0:
        return w, b
    new_w = [w[i] + y * x[i] for i in range(len(w))]
    return new_w, b + y


def updated(w: list[float], b: float, x: list[float], y: int, when: bool) -> tuple:
    return (np.add(w, np.multiply(y, x)), b + y) if when else (w, b)


Exercise(
    perceptron_update,
    lesson=4,
    cases=[
        ([1, 0], 0, [-2, 3], 1),
        ([1, 0], 0, [2, 3], 1),
        ([1, 2], 1, [3, 1], -1),
        ([1, 2], 1, [-3, -1], -1),
        ([0, 0], 0, [2, 1], 1),
        ([1, 1], -4, [3, 1], -1),
        ([1, 1], -5, [1, 2], 1),
        ([0.5, -1.0], 0.25, [2.0, 1.0], 1),
        ([1, 2, 2], 3, [1, 1, -4], 1),
    ],
    hints=[
        "First work out the score w·x + b: multiply `w[i]` by `x[i]` for each `i`, add the "
        "products, and add `b`.",
        "After a mistake, build a new list whose item `i` is `w[i] + y * x[i]`. "
        "`return new_w, new_b` returns a pair.",
    ],
    slips={
        "The line moved even for a point that it already had right. Test for a mistake first.": (
            lambda w, b, x, y: updated(w, b, x, y, when=True)
        ),
        "A score of exactly 0 is a mistake too, or a perceptron that starts at 0 would never "
        "move. Use `<=`.": lambda w, b, x, y: updated(w, b, x, y, y * (np.dot(w, x) + b) < 0),
        "The score is missing its `b`.": (
            lambda w, b, x, y: updated(w, b, x, y, y * np.dot(w, x) <= 0)
        ),
        "Multiply the score by `y` before you test it. A negative score is right when y is −1.": (
            lambda w, b, x, y: updated(w, b, x, y, np.dot(w, x) + b <= 0)
        ),
        "`w` is right, but `b` has to move too.": (
            lambda w, b, x, y: (perceptron_update(w, b, x, y)[0], b)
        ),
        "Return `b` as well as `w`: `return w, b`.": lambda *case: perceptron_update(*case)[0],
    },
)


def margin_width(w: list[float]) -> float:
    """Return the width of the band between w·x + b = -1 and w·x + b = 1. w is not all zeros."""
    total = 0.0
    for weight in w:
        total += weight**2
    return 2 / total**0.5


Exercise(
    margin_width,
    lesson=4,
    cases=[[3, 4], [1, 0], [-2, 2], [0.1, -0.25], [1, 2, 2]],
    hints=[
        "The margin is M = 2/‖w‖, where ‖w‖ is the length of w.",
        "The length of `[3, 4]` is the square root of 3² + 4², which is 5.",
    ],
    slips={
        "That is the distance from the boundary to one edge. The band has two sides.": (
            lambda w: margin_width(w) / 2
        ),
        "That is ‖w‖, the length of w. The margin is 2 divided by it.": np.linalg.norm,
        "You divided by ‖w‖². Take the square root first.": lambda w: 2 / np.dot(w, w),
        "Only the first two weights were used. Loop over all of them.": (
            lambda w: margin_width(w[:2])
        ),
    },
)


def is_support_vector(w: list[float], b: float, x: list[float], y: int) -> bool:
    """Return True if the point x, with label y, lies on the edge of the margin, and else False.

    On the edge, y * (w·x + b) is 1. Computers round, so count anything within 0.001 of 1.
    """
    score = b
    for i in range(len(w)):
        score += w[i] * x[i]
    return abs(y * score - 1) <= 0.001


# A hard margin has no point inside it, so neither has any case: testing for "at most 1", as the
# soft margin will, is right too.
Exercise(
    is_support_vector,
    lesson=4,
    cases=[
        ([1, 0], -3, [4, 2], 1),
        ([1, 0], -3, [6, 2], 1),
        ([1, 0], -3, [2, 5], -1),
        ([1, 1], -5, [1, 1], -1),
        ([1, 1], -5, [3, 3.05], 1),
        ([0.3333, 0], 0, [3, 1], 1),
        ([0.6667, 0], -1, [3, 1], 1),
        ([1, 2, 2], 3, [-1, -1, -2], -1),
        ([1, 2, 2], 3, [2, -2, -1], -1),
        ([1, 2, 2], 3, [-2, -2, 2], 1),
    ],
    hints=[
        "Work out the score w·x + b, as you did for the perceptron, and multiply it by `y`.",
        "`abs(value - 1) <= 0.001` is true when `value` is within 0.001 of 1.",
    ],
    slips={
        "Rounding left this point a hair away from 1, so an exact test misses it. Allow 0.001 "
        "either way.": lambda w, b, x, y: y * (np.dot(w, x) + b) == 1,
        "Multiply the score by `y`. On the negative side, the edge is at a score of −1.": (
            lambda w, b, x, y: is_support_vector(w, b, x, 1)
        ),
        "The score is missing its `b`.": lambda w, b, x, y: is_support_vector(w, 0, x, y),
        "That is y(w·x + b) itself. Compare it with 1, and return `True` or `False`.": (
            lambda w, b, x, y: y * (np.dot(w, x) + b)
        ),
    },
    draw_mistake=pictures.point_and_band,
)
