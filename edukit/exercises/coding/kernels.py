"""Lesson 06: two kernels."""

import math

import numpy as np

from ..exercise import Exercise


def polynomial_kernel(a: list[float], b: list[float], degree: int) -> float:
    """Return the polynomial kernel of the points a and b: a·b + 1, to the power degree."""
    dot = 0.0
    for i in range(len(a)):
        dot += a[i] * b[i]
    return (dot + 1) ** degree


Exercise(
    polynomial_kernel,
    lesson=6,
    cases=[
        ([1, 2], [3, 1], 2),
        ([1, 2], [3, 1], 1),
        ([2, -1], [-2, 1], 3),
        ([0.5, 0], [3, 4], 4),
        ([1, 2, 3], [2, 0, 1], 2),
    ],
    hints=[
        "The dot product a·b multiplies matching coordinates and adds the products.",
        "For `[1, 2]` and `[3, 1]` the dot product is 1×3 + 2×1 = 5. With degree 2 the kernel is "
        "`(5 + 1) ** 2`.",
    ],
    slips={
        "Add 1 to the dot product before you take the power.": (
            lambda a, b, degree: np.dot(a, b) ** degree
        ),
        "The 1 goes inside the parentheses, before the power.": (
            lambda a, b, degree: np.dot(a, b) ** degree + 1
        ),
        "Python takes the power before it adds. Put the sum in parentheses.": (
            lambda a, b, degree: np.dot(a, b) + 1
        ),
        "The power is always 2. Use `degree`.": lambda a, b, degree: polynomial_kernel(a, b, 2),
    },
)


def rbf_kernel(a: list[float], b: list[float], gamma: float) -> float:
    """Return the RBF kernel of the points a and b: exp(-gamma * their squared distance)."""
    squared_distance = 0.0
    for i in range(len(a)):
        squared_distance += (a[i] - b[i]) ** 2
    return math.exp(-gamma * squared_distance)


Exercise(
    rbf_kernel,
    lesson=6,
    given="import math",
    cases=[
        ([1, 1], [2, 2], 0.5),
        ([3, 4], [3, 4], 2),
        ([0, 0], [3, 4], 0.1),
        ([-1, 0.5], [0.5, 1], 1),
        ([1, 0, 2], [2, 1, 0], 0.25),
    ],
    hints=[
        "The squared distance is the sum of the squared differences, with no square root.",
        "`math.exp(x)` is e to the power `x`. The kernel is 1 for two points at the same place, "
        "and falls toward 0 as they part.",
    ],
    slips={
        "The minus sign is missing, so your kernel grows with distance. It should fade.": (
            lambda a, b, gamma: rbf_kernel(a, b, -gamma)
        ),
        "That uses the distance. Use its square, by leaving out the square root.": (
            lambda a, b, gamma: math.exp(-gamma * math.dist(a, b))
        ),
        "Multiply the squared distance by `gamma`.": lambda a, b, gamma: rbf_kernel(a, b, 1),
        "That is the exponent. Pass it to `math.exp`.": (
            lambda a, b, gamma: -gamma * math.dist(a, b) ** 2
        ),
    },
)
