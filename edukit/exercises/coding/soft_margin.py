"""Lesson 05: the hinge loss, and a linear SVM trained by gradient descent."""

import numpy as np

from ..exercise import Exercise
from ..source import listing
from . import pictures

Line = tuple[list[float], float]


def hinge_loss(w: list[float], b: float, x: list[float], y: int) -> float:
    """Return the hinge loss of the point x, whose label y is 1 or -1.

    That is how far y * (w·x + b) falls short of 1, or 0 if it does not fall short.
    """
    score = b
    for i in range(len(w)):
        score += w[i] * x[i]
    return max(0, 1 - y * score)


Exercise(
    hinge_loss,
    lesson=5,
    cases=[
        ([1, 0], -3, [3.25, 2], 1),
        ([1, 0], -3, [6, 2], 1),
        ([1, 0], -3, [1, 2], 1),
        ([1, 0], -3, [4, 2], 1),
        ([1, 1], -5, [1, 1], -1),
        ([1, 1], -5, [4, 2], -1),
        ([1, 2, 2], 3, [-1, 0, -1.2], -1),
    ],
    hints=[
        "Work out the score w·x + b. The shortfall is `1 - y * score`.",
        "A loss is never negative. `max(0, value)` turns a negative value into 0.",
    ],
    slips={
        "A point beyond the margin earns no reward. Its loss is 0, never less.": (
            lambda w, b, x, y: 1 - y * (np.dot(w, x) + b)
        ),
        "A point inside the margin has a loss even on its own side. Measure the shortfall from 1, "
        "not from 0.": lambda w, b, x, y: max(0, -y * (np.dot(w, x) + b)),
        "Multiply the score by `y`. A negative score is good when y is −1.": (
            lambda w, b, x, y: hinge_loss(w, b, x, 1)
        ),
        "The score is missing its `b`.": lambda w, b, x, y: hinge_loss(w, 0, x, y),
        "`b` belongs inside the parentheses: `y` multiplies the whole score, w·x + b.": (
            lambda w, b, x, y: max(0, 1 - y * np.dot(w, x) + b)
        ),
    },
    draw_mistake=pictures.point_and_band,
)


def gradient(
    w: list[float], b: float, points: list[list[float]], labels: list[int], C: float
) -> Line:
    """Return how steeply the cost, ½‖w‖² + C × total hinge loss, rises with each w[i] and b."""
    slope_w, slope_b = list(w), 0.0
    for x, y in zip(points, labels, strict=True):
        if y * (sum(w[i] * x[i] for i in range(len(w))) + b) < 1:  # this point has a loss
            slope_w = [slope_w[i] - C * y * x[i] for i in range(len(w))]
            slope_b -= C * y
    return slope_w, slope_b


def train_svm(
    points: list[list[float]], labels: list[int], C: float, rate: float, steps: int
) -> Line:
    """Return the pair (w, b) after this many steps of gradient descent.

    Start with b and every weight at 0. In each step, call gradient once, and subtract
    rate times its slope from each weight and from b.
    """
    w = [0.0] * len(points[0])
    b = 0.0
    for _ in range(steps):
        slope_w, slope_b = gradient(w, b, points, labels, C)
        w = [w[i] - rate * slope_w[i] for i in range(len(w))]
        b = b - rate * slope_b
    return w, b


def with_fixed_b(
    points: list[list[float]], labels: list[int], C: float, rate: float, steps: int
) -> Line:
    w = [0.0] * len(points[0])
    for _ in range(steps):
        w = np.subtract(w, np.multiply(rate, gradient(w, 0, points, labels, C)[0])).tolist()
    return w, 0


THREE_POINTS = [[2.0, 1.0], [1.0, 3.0], [-1.0, -2.0]]

Exercise(
    train_svm,
    lesson=5,
    given=listing(gradient),
    cases=[
        (THREE_POINTS, [1, 1, -1], 1, 0.1, 1),
        (THREE_POINTS, [1, 1, -1], 1, 0.1, 2),
        (THREE_POINTS, [1, -1, -1], 2, 0.03, 20),
        ([[1.0, 0.0, 2.0], [0.0, 3.0, -1.0], [-2.0, 1.0, 0.5]], [1, -1, -1], 0.7, 0.06, 10),
    ],
    hints=[
        "The gradient points uphill, toward a higher cost, so each step goes the other way. "
        "`[0.0] * len(points[0])` is a list with one 0 for each coordinate.",
        "Inside `for step in range(steps):`, begin with "
        "`slope_w, slope_b = gradient(w, b, points, labels, C)`.",
        "The new weight `i` is `w[i] - rate * slope_w[i]`, and `b` changes in the same way.",
    ],
    slips={
        "Those steps go uphill. Subtract the slope.": (
            lambda points, labels, C, rate, steps: train_svm(points, labels, C, -rate, steps)
        ),
        "Those steps are too long. Multiply each slope by `rate`.": (
            lambda points, labels, C, rate, steps: train_svm(points, labels, C, 1, steps)
        ),
        "Only one step was taken. Is `return` inside the loop?": (
            lambda points, labels, C, rate, steps: train_svm(points, labels, C, rate, 1)
        ),
        "That is one step too few. `range(steps)` goes round `steps` times.": (
            lambda points, labels, C, rate, steps: train_svm(points, labels, C, rate, steps - 1)
        ),
        "`b` never moved. It takes a step too.": with_fixed_b,
        "Return `b` as well as `w`: `return w, b`.": lambda *case: train_svm(*case)[0],
    },
    draw_success=pictures.students_margin,
)
