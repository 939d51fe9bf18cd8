"""Lesson 01: a KNN classifier, built from three small functions."""

import math
from itertools import combinations
from typing import Any

import numpy as np

from ..exercise import Exercise
from ..values import plain
from . import pictures


def distance(a: list[float], b: list[float]) -> float:
    """Return the straight-line distance between the points a and b.

    A point is a list of coordinates, such as [1, 3]. There may be more than two.
    """
    total = 0.0
    for i in range(len(a)):
        total += (a[i] - b[i]) ** 2
    return total**0.5


Exercise(
    distance,
    lesson=1,
    cases=[
        ([1, 1], [4, 5]),
        ([0, 0], [1, 1]),
        ([5, 2], [1, 3]),
        ([2, 7], [2, 7]),
        ([-1.5, 2], [1, -4]),
        ([1, 0, 2], [3, 3, 8]),
        ([1, 2, 3, 4], [4, 3, 2, 0]),
    ],
    hints=[
        "Use Pythagoras: square the difference in each coordinate, add the squares, and take the "
        "square root of the sum.",
        "`for i in range(len(a)):` visits each coordinate. `x ** 2` is the square of `x`, and "
        "`x ** 0.5` is its square root.",
    ],
    slips={
        "That is the square of the distance. Take its square root.": (
            lambda a, b: distance(a, b) ** 2
        ),
        "That adds up the steps along each axis. For the straight line, square each step, add, "
        "and take one square root at the end.": lambda a, b: np.abs(np.subtract(a, b)).sum(),
        "Only the first two coordinates were used. Loop over all of them.": (
            lambda a, b: distance(a[:2], b[:2])
        ),
        "Only the first coordinate was used. Is `return` inside the loop?": (
            lambda a, b: abs(a[0] - b[0])
        ),
        "Only the last coordinate was used. Add to the total with `+=`, since `=` replaces it.": (
            lambda a, b: abs(a[-1] - b[-1])
        ),
        "That is half the sum of squares. Python reads `x ** 1/2` as `(x ** 1) / 2`, so write "
        "`x ** 0.5`.": lambda a, b: distance(a, b) ** 2 / 2,
    },
    draw_mistake=pictures.right_triangle,
)


def nearest_neighbors(points: list[list[float]], query: list[float], k: int) -> list[int]:
    """Return a list of the positions, in points, of the k points nearest to query.

    Positions count from 0, and may come in any order. You can call your distance function.
    """
    pairs = []
    for i in range(len(points)):
        pairs.append((distance(points[i], query), i))
    pairs.sort()  # by the first item of each pair, the distance
    return [i for _, i in pairs[:k]]


def are_nearest(answer: Any, points: list[list[float]], query: list[float], k: int) -> bool:
    """Any k different points will do, if none that is left out is nearer than one of them."""
    chosen = [plain(position) for position in answer]
    if len(set(chosen)) != len(chosen) or any(position < 0 for position in chosen):
        return False
    distances = [math.dist(point, query) for point in points]
    return sorted(distances[position] for position in chosen) == sorted(distances)[:k]


FIVE_POINTS = [[1, 1], [1, 4], [5, 2], [8, 5], [6, 3]]

Exercise(
    nearest_neighbors,
    lesson=1,
    cases=[
        ([[1, 1], [5, 4]], [4, 3], 1),
        ([[7, 2], [1, 1], [3, 4]], [2, 2], 2),
        ([[4, 1], [3, 3], [7, 6]], [1, 1], 1),
        ([[1, 2], [6, 6], [3, 2]], [2, 2], 2),
        ([[1, 2], [6, 6], [3, 2]], [2, 2], 1),
        ([[6, 1], [2, 2], [4, 5]], [2, 2], 3),
        ([[2, 2], [5, 5], [2, 2], [4, 1]], [1, 1], 3),
        (FIVE_POINTS, [1, 3], 3),
        (FIVE_POINTS, [7, 2], 4),
        ([[0, 0, 9], [2, 1, 0], [1, 1, 5], [4, 4, 1]], [0, 0, 0], 2),
    ],
    accept=are_nearest,
    hints=[
        "Measure the distance from `query` to every point, and keep each distance together with "
        "the position of its point.",
        "Make a list of pairs `(distance, position)`. Sorting it puts the nearest first, and "
        "`pairs[:k]` is the first `k` of them.",
    ],
    slips={
        "Those are the points themselves. Return their positions in the list.": (
            lambda points, query, k: [points[i] for i in nearest_neighbors(points, query, k)]
        ),
        "Those are the distances. Return the positions of the points that they belong to.": (
            lambda points, query, k: sorted(distance(point, query) for point in points)[:k]
        ),
        "Those are the farthest points. Put the smallest distance first.": (
            lambda points, query, k: nearest_neighbors(points, query, len(points))[::-1][:k]
        ),
        "That is every point. Keep only the first `k`.": (
            lambda points, query, k: nearest_neighbors(points, query, len(points))
        ),
        "That is one point too few. `items[:k]` already stops after `k` items.": (
            lambda points, query, k: nearest_neighbors(points, query, k - 1)
        ),
        "One point is listed twice. When two distances are equal, `.index` finds the first both "
        "times. Keep each position with its distance.": lambda points, query, k: [
            [distance(point, query) for point in points].index(distance(points[i], query))
            for i in nearest_neighbors(points, query, k)
        ],
    },
    draw_mistake=pictures.chosen_neighbors,
)


def vote(labels: list[str]) -> str:
    """Return the label that appears most often in the list. In a tie, any of the leaders."""
    winner = labels[0]
    for label in labels:
        if labels.count(label) > labels.count(winner):
            winner = label
    return winner


Exercise(
    vote,
    lesson=1,
    cases=[
        ["red"],
        ["red", "blue"],
        ["blue", "red", "red"],
        ["blue", "blue", "red"],
        ["red", "blue", "red"],
        ["red", "green", "green", "blue"],
        ["red", "green", "blue", "red", "gray"],
        ["cat", "dog", "fox", "dog", "fox"],
        ["blue", "red", "green", "green", "red", "green", "blue"],
    ],
    accept=lambda answer, labels: labels.count(answer) == labels.count(vote(labels)),
    hints=[
        "Go through the labels, and remember the one with the most votes so far. There may be "
        "other labels than red and blue.",
        '`labels.count("red")` says how many times `"red"` is in the list.',
    ],
    slips={
        "That is the number of votes. Return the label that got them.": (
            lambda labels: labels.count(vote(labels))
        ),
        "That is the label that comes last in the alphabet. Compare the counts of the labels.": max,
        "That is always the first label. Is `return` inside the loop?": lambda labels: labels[0],
        "Only red and blue were counted. The list may hold any labels.": (
            lambda labels: "red" if labels.count("red") > labels.count("blue") else "blue"
        ),
    },
)


def knn_classify(points: list[list[float]], labels: list[str], query: list[float], k: int) -> str:
    """Return the label that wins the vote among the k points nearest to query.

    labels[i] is the label of points[i]. You can call your nearest_neighbors and vote functions.
    """
    neighbors = nearest_neighbors(points, query, k)
    return vote([labels[i] for i in neighbors])


def can_win(
    answer: Any, points: list[list[float]], labels: list[str], query: list[float], k: int
) -> bool:
    """Say whether the label wins under some way of breaking ties, in distance and in the vote."""
    for chosen in combinations(range(len(points)), k):
        votes = [labels[i] for i in chosen]
        leads = votes.count(answer) == votes.count(vote(votes))
        if leads and are_nearest(chosen, points, query, k):
            return True
    return False


FIVE_LABELS = ["red", "blue", "red", "red", "blue"]

Exercise(
    knn_classify,
    lesson=1,
    cases=[
        ([[1, 1], [5, 4]], ["red", "blue"], [4, 3], 1),
        ([[1, 2], [5, 2]], ["red", "blue"], [3, 4], 1),
        ([[1, 1], [5, 4]], ["red", "blue"], [4, 3], 2),
        ([[4, 1], [3, 3], [7, 6]], ["red", "blue", "red"], [1, 1], 1),
        ([[2, 2], [4, 3], [3, 5]], ["red", "blue", "blue"], [1, 1], 3),
        ([[8, 7], [2, 2], [4, 3], [3, 5]], ["blue", "red", "red", "blue"], [3, 3], 3),
        (FIVE_POINTS, FIVE_LABELS, [1, 3], 1),
        (FIVE_POINTS, FIVE_LABELS, [1, 3], 3),
        (FIVE_POINTS, FIVE_LABELS, [3, 5], 3),
        (FIVE_POINTS, ["red", "red", "green", "blue", "green"], [8, 4], 3),
        ([[0, 0, 9], [2, 1, 0], [1, 1, 5]], ["red", "blue", "red"], [0, 0, 0], 1),
    ],
    accept=can_win,
    hints=[
        "There are three steps: find the neighbors, look up their labels, and hold the vote.",
        "`nearest_neighbors` gives positions. For each position `i`, put `labels[i]` in a new "
        "list, and pass that list to `vote`.",
    ],
    slips={
        "Only the nearest point was asked. Let all `k` neighbors vote.": (
            lambda points, labels, query, k: knn_classify(points, labels, query, 1)
        ),
        "Every point voted. Only the `k` nearest should.": (
            lambda points, labels, query, k: vote(labels)
        ),
        "The vote was held on the neighbors' positions. Look up their labels first.": (
            lambda points, labels, query, k: nearest_neighbors(points, query, k)[0]
        ),
    },
    draw_mistake=pictures.voters,
    draw_success=pictures.students_regions,
)
