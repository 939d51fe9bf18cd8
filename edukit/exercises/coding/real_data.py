"""Lesson 07: looking past accuracy, class by class."""

import numpy as np

from ..exercise import Exercise


def confusion_counts(
    actual: list[str], predicted: list[str], classes: list[str]
) -> list[list[int]]:
    """Return the confusion matrix, as a list of rows.

    Row r, column c counts the points that really are classes[r] and were predicted as classes[c].
    """
    matrix = [[0] * len(classes) for _ in classes]
    for i in range(len(actual)):
        row = classes.index(actual[i])
        column = classes.index(predicted[i])
        matrix[row][column] += 1
    return matrix


Exercise(
    confusion_counts,
    lesson=7,
    cases=[
        (["cat", "cat", "dog"], ["cat", "dog", "dog"], ["cat", "dog"]),
        (["dog", "dog", "dog"], ["cat", "cat", "dog"], ["cat", "dog"]),
        (["cat", "cat", "dog"], ["cat", "cat", "cat"], ["dog", "cat"]),
        (
            ["cat", "fox", "dog", "fox", "fox"],
            ["cat", "dog", "dog", "fox", "dog"],
            ["cat", "dog", "fox"],
        ),
    ],
    hints=[
        "Start with a table of zeros, one row and one column for each class. Each point adds 1 "
        "to one cell.",
        "`[[0] * len(classes) for label in classes]` makes the table, and `classes.index(label)` "
        "gives the row or column of a label.",
    ],
    slips={
        "Rows and columns are swapped. The row is the actual class.": (
            lambda actual, predicted, classes: confusion_counts(predicted, actual, classes)
        ),
        "All your rows are the same list: `[row] * n` repeats one row without copying it. Make "
        "each row afresh.": (
            lambda actual, predicted, classes: (
                [[predicted.count(label) for label in classes]] * len(classes)
            )
        ),
        "No count gets past 1. Add to a cell with `+= 1`.": (
            lambda *case: np.minimum(confusion_counts(*case), 1)
        ),
        "Keep the rows and columns in the order of `classes`.": (
            lambda actual, predicted, classes: confusion_counts(actual, predicted, sorted(classes))
        ),
    },
)


def recall(actual: list[str], predicted: list[str], label: str) -> float:
    """Of the points that really have this label, return the fraction that were predicted to.

    At least one point really has it.
    """
    found = 0
    for i in range(len(actual)):
        if actual[i] == label and predicted[i] == label:
            found += 1
    return found / actual.count(label)


Exercise(
    recall,
    lesson=7,
    cases=[
        (["cat", "cat", "dog"], ["cat", "dog", "dog"], "cat"),
        (["cat", "cat", "dog"], ["cat", "dog", "dog"], "dog"),
        (["cat", "cat", "dog"], ["dog", "dog", "cat"], "cat"),
        (["cat", "fox", "dog", "fox", "fox"], ["fox", "dog", "dog", "fox", "cat"], "fox"),
    ],
    hints=[
        "Look only at the points whose actual label is `label`. How many are there, and how many "
        "of them did the model find?",
        "Count the positions where both `actual[i]` and `predicted[i]` equal `label`. Divide by "
        "the number where `actual[i]` does.",
    ],
    slips={
        "That is the precision. Divide by the number of points that really have the label, not "
        "the number predicted to.": (
            lambda actual, predicted, label: recall(predicted, actual, label)
        ),
        "That is the accuracy over all classes. Look only at the points that really have the "
        "label.": lambda actual, predicted, label: np.mean(np.array(actual) == predicted),
        "That counts every prediction of the label, wrong ones too. Count only the points where "
        "`actual` has it as well.": (
            lambda actual, predicted, label: predicted.count(label) / actual.count(label)
        ),
        "You divided by the number of all points. Divide by the number that really have the "
        "label.": (
            lambda actual, predicted, label: (
                recall(actual, predicted, label) * actual.count(label) / len(actual)
            )
        ),
    },
)
