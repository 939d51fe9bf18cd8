"""Challenges on the hard and the soft margin, for lessons 04 and 05."""

import math

import numpy as np

from ...data.dataset import Dataset
from ...models.errors import NotSeparableError
from ...models.svm import SVM
from ...widgets.svm import SVMPlayground
from ..challenge import Challenge, Verdict
from .rules import added, erased, red_and_blue

RED = [(0.9, 5.3), (1.5, 8), (2.6, 6.4), (3, 9), (4.4, 8.7), (0.8, 9.2)]
BLUE = [(5.6, 0.9), (6.5, 3), (8, 1.5), (8.5, 4.5), (9.2, 2.8), (7, 0.7)]
GROUPS = Dataset(RED + BLUE, ["red"] * 6 + ["blue"] * 6)
WITH_A_STRAY = Dataset([*RED, (5.4, 4.2), *BLUE], ["red"] * 7 + ["blue"] * 6)
MINGLED = GROUPS.with_points([(5.5, 4), (4.4, 5.4)], ["red", "blue"])


def hard_margin(data: Dataset) -> float:
    try:
        return SVM(math.inf).fit(*red_and_blue(data)).margin_
    except NotSeparableError:
        raise ValueError("No line separates the colors now. Drag your point back.") from None


def margin_against(start: Dataset, data: Dataset) -> tuple[int, str]:
    """Give the hard margin as a percentage of the starting one, and say so."""
    before, now = hard_margin(start), hard_margin(data)
    percent = round(100 * now / before)
    return percent, f"The margin is {now:.2f}, which is {percent}% of the {before:.2f} it began at."


def margin_is_halved(playground: SVMPlayground) -> Verdict:
    added(GROUPS, playground.data, at_most=1)
    percent, progress = margin_against(GROUPS, playground.data)
    return 45 <= percent <= 55, progress


Challenge(
    name="halve_the_margin",
    task="Add one point that halves the margin: to between 45% and 55% of its width.",
    playground=SVMPlayground,
    data=GROUPS,
    settings={"C": math.inf, "controls": ["draw"]},
    measure=margin_is_halved,
    hints=(
        "A point on its own side of the yellow band changes nothing. Try inside the band.",
        "Put the point on the boundary itself, near the middle, and drag it to adjust.",
    ),
    moves='playground.add_point(4.5, 4.75, "red")  # in the middle of the old band',
)


def margin_is_doubled(playground: SVMPlayground) -> Verdict:
    if (count := erased(WITH_A_STRAY, playground.data)) > 1:
        raise ValueError(f"You have erased {count} points, and may erase only 1. Use undo.")
    percent, progress = margin_against(WITH_A_STRAY, playground.data)
    return percent >= 200, progress


Challenge(
    name="double_the_margin",
    task="Erase one point, so that the margin becomes at least twice as wide.",
    playground=SVMPlayground,
    data=WITH_A_STRAY,
    settings={"C": math.inf, "controls": ["draw"]},
    measure=margin_is_doubled,
    hints=(
        "Only the ringed points, the support vectors, hold the band in place.",
        "Which ringed point has the most empty room behind it?",
    ),
    moves="playground.data = playground.data.without(6)  # the red support vector at (5.4, 4.2)",
)


def point_is_given_up(playground: SVMPlayground) -> Verdict:
    data = playground.data
    if not added(GROUPS, data, at_most=1):
        return False, "Every point is on its own side. Add one."
    hard = hard_margin(data)
    soft = SVM(0.05).fit(*data)
    slack = soft.slack_.max()
    return slack > 1, (
        f"A hard margin of {hard:.2f} fits. At C = 0.05 the margin is {soft.margin_:.2f}, and the "
        f"largest slack is {slack:.2f}. Above 1 is the wrong side."
    )


Challenge(
    name="give_up_a_point",
    task="Add one point that the SVM with C = 0.05 leaves on the wrong side, although a line "
    "could still separate the colors.",
    playground=SVMPlayground,
    data=GROUPS,
    settings={"C": 0.05, "show_slack": True, "controls": ["draw"]},
    measure=point_is_given_up,
    hints=(
        "With a small C, the SVM would sooner pay for one mistake than narrow its margin.",
        "Put a red point just short of the blue group, so that a thin gap is left between them.",
    ),
    moves="# A line fits between this point and the blues, but only with a thin margin.\n"
    'playground.add_point(5.9, 3.5, "red")',
)


def only_support_is_left(playground: SVMPlayground) -> Verdict:
    data = playground.data
    erased(MINGLED, data)
    before, now = SVM(1).fit(*MINGLED), SVM(1).fit(*red_and_blue(data))
    scores = [model.decision_function(MINGLED.X) for model in (before, now)]
    if not np.allclose(scores[0], scores[1], atol=1e-4):
        return False, f"The boundary has moved, with {len(data)} points left. Use undo."
    spare = len(data) - len(before.support_)
    progress = f"The boundary has not moved, with {len(data)} points left."
    return spare <= 0, progress + (f" {spare} more can go." if spare > 0 else "")


Challenge(
    name="keep_the_boundary",
    task="Erase every point that you can without moving the boundary or its margin.",
    playground=SVMPlayground,
    data=MINGLED,
    settings={"C": 1, "show_alpha": True, "controls": ["draw"]},
    measure=only_support_is_left,
    hints=(
        "The boundary is built from the points whose weight α is above 0.",
        "Erase each point that has no ring. A right-click erases.",
    ),
    moves="support = playground.model.support_\n"
    "others = [i for i in range(len(playground.data)) if i not in support]\n"
    "playground.data = playground.data.without(others)",
)
