"""A challenge on choosing between KNN and an SVM, for lesson 07."""

import math

from ...data import datasets
from ...widgets.compare import ComparePlayground
from ..challenge import Challenge, Verdict
from .rules import red_and_blue

MODELS = {"k": 3, "kernel": "linear", "C": 1}


def knn_is_ahead(playground: ComparePlayground) -> Verdict:
    red_and_blue(playground.data, each=20)
    if any(playground.settings[name] != value for name, value in MODELS.items()):
        raise ValueError("Keep K = 3, the linear kernel and C = 1, and change only the points.")
    scores = [held_out for _, held_out in playground.scores or ()]
    if not scores or any(map(math.isnan, scores)):
        raise ValueError("There is no held-out score yet. Add points at more places.")
    knn, svm = (round(100 * score) for score in scores)
    return knn >= 90 and svm <= 70, f"On the held-out points KNN scores {knn}%, and the SVM {svm}%."


Challenge(
    name="knn_wins",
    task="Draw at least 20 points of each color, so that on the held-out points KNN scores at "
    "least 90% and the linear SVM at most 70%.",
    playground=ComparePlayground,
    data=datasets.separable(40),
    settings={**MODELS, "controls": ["draw"]},
    view=(-5, 5, -5, 5),
    measure=knn_is_ahead,
    hints=(
        "KNN needs only that near points share a color. The linear SVM needs one straight line.",
        "Clear the plane, and brush four tight groups, with the same color in opposite corners.",
    ),
    moves="from edukit import datasets\n\n"
    "playground.data = datasets.xor()  # tight groups that no line separates",
)
