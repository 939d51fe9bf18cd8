"""KNN in plain Python, as the lesson's `Walkthrough` shows it: one pass that keeps K slots.

It gives the answer of `KNN`, except that of points tied at the K-th distance it keeps only some.
The walkthrough shows each comment as the description of the lines below it.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

Point = Sequence[float]


def classify(points: list, labels: list, query: Point, k: int) -> str:
    # With fewer than K points, there are not enough to vote.
    if len(points) < k:
        raise ValueError("Add points or lower K.")
    # Set out K empty slots. Empty counts as infinitely far, so any point beats it.
    slots = [-1] * k
    distances = [math.inf] * k
    farthest = 0
    # Measure from the query to each training point in turn.
    for row, point in enumerate(points):
        distance = math.dist(point, query)
        # A point that is nearer than the farthest slot takes that slot.
        if distance < distances[farthest]:
            slots[farthest] = row
            distances[farthest] = distance
            # Find the slot that is farthest now. It is the next to go.
            farthest = distances.index(max(distances))
    # The K slots hold the neighbors. Count their votes, nearest first.
    votes: dict = defaultdict(int)
    for _, row in sorted(zip(distances, slots)):
        votes[labels[row]] += 1
    # Most votes wins. A tie goes to the class that was counted first.
    return max(votes, key=lambda label: votes[label])


def classify_grid(points: list, labels: list, xs: list, ys: list, k: int) -> list:
    # To color the plane, ask at every cell of a grid.
    return [[classify(points, labels, (x, y), k) for x in xs] for y in ys]
