"""Keeping some of a drawing's points from the model, in order to test it on them."""

import numpy as np
from numpy.typing import NDArray

from ..data.dataset import Dataset

HELD_OUT = "Every third point of each class is held out, and drawn hollow."


def held_out(data: Dataset) -> NDArray[np.bool_]:
    """Mark every third point of each class. Adding or moving a point changes no other's role."""
    marks = np.zeros(len(data), dtype=bool)
    for label in data.classes:
        marks[np.flatnonzero(data.y == label)[2::3]] = True
    return marks


def train_and_test(data: Dataset) -> tuple[Dataset, Dataset]:
    """The points to fit, and the points to test on."""
    marks = held_out(data)
    return data.without(marks), data.without(~marks)


def training_count(data: Dataset) -> int:
    """How many points are not held out."""
    return int(np.count_nonzero(~held_out(data)))


def check_k(k: int, train: Dataset) -> None:
    """The model's own message would count fewer points than the student can see."""
    if k > len(train):
        raise ValueError(
            f"K is {k}, but only {len(train)} of the points are for training. "
            "Add points or lower K."
        )
