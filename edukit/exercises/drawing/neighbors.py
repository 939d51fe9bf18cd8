"""Challenges on KNN, for lessons 00 to 03."""

import math

import numpy as np

from ...data import datasets
from ...data.dataset import Dataset
from ...models.knn import KNN
from ...widgets.knn import KNNPlayground
from ..challenge import Challenge, Verdict
from .rules import added, red_and_blue

STAR = (7, 7)
# The centers of 250 cells across the plane. None is on the line x = 5.
CELLS = (np.arange(250) + 0.5) / 25


def star_is_blue(playground: KNNPlayground) -> Verdict:
    data = red_and_blue(playground.data)
    red, blue = (min(math.dist(x, STAR) for x in data.X[data.y == c]) for c in ("red", "blue"))
    return (
        blue < red,
        f"The nearest blue is {blue:.2f} from the star, and the nearest red {red:.2f}.",
    )


Challenge(
    name="capture_the_star",
    task="Each place takes the color of its nearest point. Make the place under the star blue.",
    playground=KNNPlayground,
    data=datasets.five_points(),
    settings={"k": 1, "controls": ["draw"]},
    star=STAR,
    measure=star_is_blue,
    hints=("Choose blue and click near the star, or drag a blue point there.",),
    moves='playground.add_point(6.5, 7.5, "blue")  # nearer to the star than any red point',
)


def disagree(data: Dataset, models: dict[str, KNN]) -> Verdict:
    """Ask two models about the star. An answer that rests on a tie does not count."""
    red_and_blue(data)
    answers, lines = [], []
    for name, model in models.items():
        vote = model.fit(*data).explain(STAR)
        answers.append(None if vote.tied else vote.winner)
        if model.k == 1:
            evidence = f"{vote.radius:.2f} away"
        else:
            evidence = f"red {vote.votes['red']:.3g}, blue {vote.votes['blue']:.3g}"
        lines.append(f"{name} says {answers[-1] or 'it is a tie'} ({evidence}).")
    return set(answers) == {"red", "blue"}, " ".join(lines)


Challenge(
    name="outvote_the_nearest",
    task="Make K = 1 and K = 3 disagree at the star.",
    playground=KNNPlayground,
    data=datasets.five_points(),
    settings={"k": 3, "controls": ["draw", "k"]},
    star=STAR,
    measure=lambda playground: disagree(playground.data, {"K = 1": KNN(1), "K = 3": KNN(3)}),
    hints=(
        "K = 1 listens only to the nearest point. With K = 3, who could outvote it?",
        "The second and third nearest must share a color that the nearest does not have.",
    ),
    moves='playground.add_point(7, 6.4, "blue")  # the nearest\n'
    'playground.add_point(6, 7.5, "red")  # with the red at (8, 5), this outvotes it',
)


def blue_is_hidden(playground: KNNPlayground) -> Verdict:
    data = red_and_blue(playground.data, each=2)
    if ((data.X < 0) | (data.X > 10)).any():
        raise ValueError("Keep every point on the plane, from 0 to 10.")
    model = KNN(3).fit(*data)
    share = np.mean(model.predict_grid(CELLS, CELLS) == "blue")
    if share == 0:
        return True, "With K = 3, blue wins nowhere on the plane."
    amount = f"{share:.1%}" if share >= 0.001 else "less than 0.1%"
    return False, f"With K = 3, blue wins {amount} of the plane."


Challenge(
    name="hide_the_blues",
    task="Keep at least two blue points, but make blue vanish from the map at K = 3.",
    playground=KNNPlayground,
    data=datasets.rare_class(),
    settings={"k": 3, "controls": ["draw"]},
    measure=blue_is_hidden,
    hints=(
        "Blue needs two of the three votes. Where are both blue points among the nearest three?",
        "Drag one blue point far from the other, in among the red ones.",
    ),
    moves="# Far apart, the two blue points never vote together.\n"
    "playground.data = playground.data.with_moved(-1, (8.3, 3.2))",
)

LEFT = [(0.7, 0.8), (0.8, 5.0), (0.6, 9.2), (2.9, 1.6), (3.0, 5.1), (2.8, 8.5)]
LEFT += [(4.3, 0.6), (4.1, 2.4), (4.4, 4.1), (4.2, 5.9), (4.4, 7.6), (4.1, 9.4)]
HALVES = Dataset(LEFT + [(10 - x, y) for x, y in LEFT], ["red"] * 12 + ["blue"] * 12)


def only_k_1_is_fooled(playground: KNNPlayground) -> Verdict:
    data = playground.data
    added(HALVES, data, at_most=3)
    red_and_blue(data)
    truth = np.where(CELLS < 5, "red", "blue")
    one, five = (np.mean(KNN(k).fit(*data).predict_grid(CELLS, CELLS) != truth) for k in (1, 5))
    one, five = round(100 * one), round(100 * five)
    return one >= 10 and five <= 2, f"K = 1 is wrong on {one}% of the plane, and K = 5 on {five}%."


Challenge(
    name="fool_k_1",
    task="The left half is truly red, and the right half blue. Add up to three points, so that "
    "K = 1 is wrong on at least 10% of the plane, while K = 5 is wrong on at most 2%.",
    playground=KNNPlayground,
    data=HALVES,
    settings={"k": 1, "controls": ["draw", "k"]},
    measure=only_k_1_is_fooled,
    hints=(
        "K = 1 believes every point, even one with the wrong color.",
        "Put wrong-colored points in wide gaps, far from the middle and from each other. There "
        "K = 5 outvotes them.",
    ),
    moves="# Each stray gets an island at K = 1, and is outvoted at K = 5.\n"
    'playground.add_point(1, 3, "blue")\n'
    'playground.add_point(1, 7, "blue")\n'
    'playground.add_point(9, 7, "red")',
)

Challenge(
    name="split_the_metrics",
    task="With K = 1, make the Euclidean and Manhattan distances disagree at the star.",
    playground=KNNPlayground,
    data=Dataset([(7, 4), (2, 3)], ["red", "blue"]),
    settings={"k": 1, "controls": ["draw", "metric"]},
    star=STAR,
    measure=lambda playground: disagree(
        playground.data, {"Euclidean": KNN(1), "Manhattan": KNN(1, metric="manhattan")}
    ),
    hints=(
        "Straight along an axis, the two distances are equal. On a diagonal, Manhattan is longer.",
        "The red point is 3 away by both. Put blue on a diagonal, a little under 3 away in a "
        "straight line.",
    ),
    moves="# Red is 3 away. This blue is 2.55 away in a straight line, but 3.6 by Manhattan.\n"
    'playground.add_point(5.2, 5.2, "blue")',
)

Challenge(
    name="near_beats_many",
    task="With K = 5, make equal votes and votes weighted by distance disagree at the star.",
    playground=KNNPlayground,
    data=Dataset(
        [(5, 8), (8.5, 8.5), (8, 5), (5.5, 5), (2, 2), (3, 1)], ["red"] * 4 + ["blue"] * 2
    ),
    settings={"k": 5, "controls": ["draw", "weights"]},
    star=STAR,
    measure=lambda playground: disagree(
        playground.data, {"The equal vote": KNN(5), "The weighted vote": KNN(5, weights="distance")}
    ),
    hints=(
        "A weighted vote counts 1/distance, so one very near point can outweigh several.",
        "Leave red in the majority, and bring one blue point closer and closer to the star.",
    ),
    moves="# One vote of five, but its weight is 1/0.4 = 2.5, more than the four reds together.\n"
    'playground.add_point(7, 6.6, "blue")',
)
