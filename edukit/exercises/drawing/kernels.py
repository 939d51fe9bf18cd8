"""Challenges on the polynomial kernel, for lesson 06."""

import math
from functools import partial

from ...data.dataset import Dataset
from ...models.errors import NotSeparableError
from ...models.svm import SVM
from ...widgets.svm import SVMPlayground
from ..challenge import Challenge, Verdict
from .rules import red_and_blue

VIEW = (-5, 5, -5, 5)
SETTINGS = {"C": math.inf, "kernel": "poly", "controls": ["draw", "degree"]}


def separates(degree: int, data: Dataset) -> bool:
    try:
        SVM(math.inf, kernel="poly", degree=degree).fit(*data)
    except NotSeparableError:
        return False
    return True


def needs_degree(degree: int, playground: SVMPlayground) -> Verdict:
    data = red_and_blue(playground.data)
    if separates(degree - 1, data):
        lower = "A line" if degree == 2 else f"Degree {degree - 1}"
        progress = f"{lower} still separates your {len(data)} points."
        # Red, blue, red in a row looks like an answer, but a mouse never puts them quite in line.
        if degree == 2 and SVM(math.inf).fit(*data).margin_ < 0.2:
            progress += " It slips through a gap that is almost too thin to see. Add a point."
        return False, progress
    if not separates(degree, data):
        return False, f"Not even degree {degree} separates your {len(data)} points."
    return True, f"Degree {degree} separates your {len(data)} points, and nothing lower does."


Challenge(
    name="beat_the_line",
    task="Draw points that degree 2 separates and no line does.",
    playground=SVMPlayground,
    data=Dataset([(-3, 0), (0, 0)], ["red", "blue"]),
    settings={**SETTINGS, "degree": 2},
    view=VIEW,
    measure=partial(needs_degree, 2),
    hints=(
        "A boundary of degree 2 can be an oval.",
        "Surround the blue point with red ones. Three are enough.",
    ),
    moves="# With the first red point, these make a triangle around the blue one.\n"
    'playground.add_point(2, 3, "red")\n'
    'playground.add_point(2, -3, "red")',
)

Challenge(
    name="beat_degree_2",
    task="Draw points that degree 3 separates and degree 2 does not.",
    playground=SVMPlayground,
    data=Dataset(
        [(-3, -3), (-3, 0), (-3, 3), (-1, -3), (-1, 0), (-1, 3)], ["red"] * 3 + ["blue"] * 3
    ),
    settings={**SETTINGS, "degree": 2},
    view=VIEW,
    measure=partial(needs_degree, 3),
    hints=(
        "Along a straight path, degree 2 can change color at most twice, and degree 3 three times.",
        "Carry on the stripes: red, blue, red, blue.",
    ),
    moves="# Four stripes change color three times.\n"
    "for y in [-3, 0, 3]:\n"
    '    playground.add_point(1, y, "red")\n'
    '    playground.add_point(3, y, "blue")\n'
    "playground.set(degree=3)",
)
