"""KNN in plain Python, as the lesson's `Walkthrough` shows it: one pass that keeps K slots.

It gives the answer of `KNN`, except that of points tied at the K-th distance it keeps only some.
The walkthrough shows each comment as the description of the lines below it.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import product

Point = Sequence[float]
GRID = [(cell + 0.5) / 25 for cell in range(250)]  # 250 cells from 0 to 10


def classify(points: list, labels: list, query: Point, k: int) -> str:
    # There must be at least K points to vote.
    if len(points) < k:
        raise ValueError("Add points or lower K.")
    # Set out K empty slots, infinitely far away so that any point beats them.
    slots = [-1] * k
    distances = [math.inf] * k
    farthest = 0
    # Measure from the query to each point.
    for row, point in enumerate(points):
        distance = math.dist(point, query)
        # A point that is nearer than the farthest slot takes that slot.
        if distance < distances[farthest]:
            slots[farthest] = row
            distances[farthest] = distance
            # Find the new farthest.
            farthest = distances.index(max(distances))
    # The K slots hold the neighbors. Count their votes, nearest first.
    votes: dict = defaultdict(int)
    for _, row in sorted(zip(distances, slots)):
        votes[labels[row]] += 1
    # Most votes wins; in a tie, the nearest.
    return max(votes, key=lambda label: votes[label])


def classify_grid(points: list, labels: list, k: int) -> dict:
    # To color the plane, ask at every cell of a grid.
    answers = {}
    for query in product(GRID, GRID):
        answer = classify(points, labels, query, k)
        answers[query] = answer
    return answers
