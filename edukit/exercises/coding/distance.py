"""Lesson 03: other ways to measure distance, and to count votes."""

import math
from collections import Counter
from typing import Any

import numpy as np

from ..exercise import Exercise


def manhattan(a: list[float], b: list[float]) -> float:
    """Return the Manhattan distance between the points a and b, which may be of any length."""
    total = 0.0
    for i in range(len(a)):
        total += abs(a[i] - b[i])
    return total


Exercise(
    manhattan,
    lesson=3,
    cases=[
        ([4, 5], [1, 1]),
        ([1, 5], [4, 1]),
        ([2, 7], [2, 7]),
        ([-1.5, 2], [1, 6]),
        ([1, 0, 2], [3, 3, -4]),
    ],
    hints=[
        "Walk along one axis at a time, and add up the lengths of the walks.",
        "`abs(a[i] - b[i])` is the length of the walk along axis `i`, whichever way it goes.",
    ],
    slips={
        "That is the straight-line distance. This one needs no squares and no root.": math.dist,
        "That is the Chebyshev distance, the longest step alone. Add up all the steps.": (
            lambda a, b: np.abs(np.subtract(a, b)).max()
        ),
        "A step backward counted as negative. Take `abs` of each difference.": (
            lambda a, b: sum(a) - sum(b)
        ),
        "Steps in opposite directions canceled. Take `abs` of each difference before you add.": (
            lambda a, b: abs(sum(a) - sum(b))
        ),
        "Only the first two coordinates were used. Loop over all of them.": (
            lambda a, b: manhattan(a[:2], b[:2])
        ),
    },
)


def weighted_vote(labels: list[str], distances: list[float]) -> str:
    """Return the label with the greatest total weight. In a tie, any of the leaders.

    Neighbor i votes for labels[i], with weight 1 / distances[i]. No distance is 0.
    """
    totals = dict.fromkeys(labels, 0.0)  # every label starts at 0
    for i in range(len(labels)):
        totals[labels[i]] += 1 / distances[i]
    winner = labels[0]
    for label in totals:
        if totals[label] > totals[winner]:
            winner = label
    return winner


def weighs_most(answer: Any, labels: list[str], distances: list[float]) -> bool:
    weights = 1 / np.array(distances)
    totals = {label: weights[np.array(labels) == label].sum() for label in labels}
    return math.isclose(totals[answer], max(totals.values()))


Exercise(
    weighted_vote,
    lesson=3,
    cases=[
        (["red", "blue"], [4, 1]),
        (["red", "blue"], [2, 2]),
        (["blue", "red", "red"], [1, 4, 5]),
        (["blue", "red", "red"], [2, 3, 4]),
        (["red", "red", "blue"], [1, 2, 6]),
        (["blue", "red", "blue"], [0.5, 0.2, 0.8]),
        (["red", "green", "blue", "green", "red"], [4, 2, 1.5, 2.5, 5]),
    ],
    accept=weighs_most,
    hints=[
        "Keep a running total for each label, in a dictionary. Then find the largest total.",
        "`totals[label] = totals.get(label, 0) + weight` adds to a label's total, and starts it "
        "at 0 if the label is new.",
    ],
    slips={
        "Every vote counted the same. Add `1 / distance` for each neighbor.": (
            lambda labels, distances: Counter(labels).most_common(1)[0][0]
        ),
        "Far neighbors counted for more. The weight is 1 divided by the distance.": (
            lambda labels, distances: weighted_vote(labels, [1 / d for d in distances])
        ),
        "The nearest neighbor always won. Add up the weights of the neighbors that share a "
        "label.": lambda labels, distances: labels[np.argmin(distances)],
    },
)


def standardize(values: list[float]) -> list[float]:
    """Return a new list: each value minus the mean, divided by the standard deviation.

    The standard deviation is the square root of the mean of (value - mean) ** 2.
    The values are not all equal.
    """
    mean = sum(values) / len(values)
    squares = [(value - mean) ** 2 for value in values]
    deviation = (sum(squares) / len(values)) ** 0.5
    return [(value - mean) / deviation for value in values]


Exercise(
    standardize,
    lesson=3,
    cases=[[2.0, 6.0], [10.0, 40.0, 10.0], [-3.0, 0.5, 1.0, 7.5], [3750.0, 3800.0, 3250.0, 5700.0]],
    hints=[
        "Work in three steps: the mean, then the standard deviation, then the new list.",
        "For `[2, 6]` the mean is 4. The squared differences from it are 4 and 4. Their mean is "
        "4, so the standard deviation is 2, and the answer is `[-1, 1]`.",
    ],
    slips={
        "The mean is subtracted. Now divide by the standard deviation too.": (
            lambda values: values - np.mean(values)
        ),
        "Subtract the mean before you divide.": lambda values: values / np.std(values),
        "Python divides before it subtracts. Put `value - mean` in parentheses.": (
            lambda values: values - np.mean(values) / np.std(values)
        ),
        "You divided by the mean of the squares. Take its square root first.": (
            lambda values: (values - np.mean(values)) / np.var(values)
        ),
        "Your standard deviation divides by n − 1, as statisticians often do. Here, as in "
        "scikit-learn's `StandardScaler`, divide by n.": (
            lambda values: (values - np.mean(values)) / np.std(values, ddof=1)
        ),
    },
)
