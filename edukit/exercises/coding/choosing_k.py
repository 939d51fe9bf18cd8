"""Lesson 02: measuring a classifier's errors on points that it has not seen."""

from ...models.knn import KNN
from ..exercise import Exercise


def error_rate(actual: list[str], predicted: list[str]) -> float:
    """Return the fraction of the predicted labels that differ from the actual ones, from 0 to 1."""
    mistakes = 0
    for i in range(len(actual)):
        if predicted[i] != actual[i]:
            mistakes += 1
    return mistakes / len(actual)


Exercise(
    error_rate,
    lesson=2,
    cases=[
        (["red", "blue", "red"], ["red", "red", "red"]),
        (["red", "blue", "red"], ["red", "blue", "red"]),
        (["red", "blue", "blue"], ["blue", "red", "red"]),
        (["red", "red", "blue", "blue"], ["blue", "red", "red", "blue"]),
        (["red", "green", "blue", "blue", "green"], ["red", "blue", "blue", "blue", "red"]),
    ],
    hints=[
        "Count the positions where the two lists differ, and divide by the number of positions.",
        "`predicted[i] != actual[i]` is true when prediction number `i` is a mistake.",
    ],
    slips={
        "That is the accuracy, the fraction that is right. Count the mistakes.": (
            lambda actual, predicted: 1 - error_rate(actual, predicted)
        ),
        "That is the number of mistakes. Divide it by the number of labels.": (
            lambda actual, predicted: error_rate(actual, predicted) * len(actual)
        ),
        "That is a percentage. Return a fraction from 0 to 1.": (
            lambda actual, predicted: 100 * error_rate(actual, predicted)
        ),
        "On plain lists, `!=` gives one answer for the whole list. Compare the labels one at a "
        "time.": lambda actual, predicted: (actual != predicted) / len(actual),
    },
)


def cross_validation_error(
    points: list[list[float]], labels: list[str], k: int, folds: int
) -> float:
    """Return the error rate of KNN, averaged over the folds.

    Point i belongs to fold i % folds. Hold out each fold in turn, and predict it from the rest:
    KNN(k).fit(train_points, train_labels).predict(test_points) gives the predicted labels.
    """
    total = 0.0
    for fold in range(folds):
        train = [i for i in range(len(points)) if i % folds != fold]
        test = [i for i in range(len(points)) if i % folds == fold]
        model = KNN(k).fit([points[i] for i in train], [labels[i] for i in train])
        predicted = model.predict([points[i] for i in test])
        total += error_rate([labels[i] for i in test], list(predicted))
    return total / folds


def training_error(points: list[list[float]], labels: list[str], k: int, folds: int) -> float:
    return error_rate(labels, list(KNN(k).fit(points, labels).predict(points)))


def error_of_fold(points: list[list[float]], labels: list[str], k: int, test: slice) -> float:
    train_points, train_labels = points.copy(), labels.copy()
    del train_points[test], train_labels[test]
    predicted = KNN(k).fit(train_points, train_labels).predict(points[test])
    return error_rate(labels[test], list(predicted))


def error_of_blocks(points: list[list[float]], labels: list[str], k: int, folds: int) -> float:
    size = len(points) // folds
    blocks = [slice(fold * size, (fold + 1) * size) for fold in range(folds)]
    return sum(error_of_fold(points, labels, k, block) for block in blocks) / folds


# No two distances from a point are equal, K is odd and the folds are of one size. So the answers
# hold for every tie rule, and whether the mistakes are averaged fold by fold or all at once.
POINTS = [[1, 1], [2, 1], [4, 3], [8, 2], [7, 7], [9, 8], [1, 6], [3, 9], [6, 0], [0, 3.5]]
LABELS = ["red", "red", "blue", "blue", "blue", "red", "red", "blue", "blue", "red"]

Exercise(
    cross_validation_error,
    lesson=2,
    given="from edukit import KNN",
    cases=[
        (POINTS[:4], LABELS[:4], 1, 4),
        (POINTS[:6], LABELS[:6], 1, 2),
        (POINTS[:6], LABELS[:6], 3, 3),
        (POINTS[:9], LABELS[:9], 1, 3),
        (POINTS, LABELS, 3, 2),
        (POINTS, LABELS, 5, 5),
    ],
    hints=[
        "`i % folds` is the remainder when `i` is divided by `folds`. With 3 folds, points 0, 3 "
        "and 6 make up fold 0, and points 1, 4 and 7 make up fold 1.",
        "Inside `for fold in range(folds):`, start four empty lists: training points, training "
        "labels, test points and test labels. Point `i` is a test point if `i % folds == fold`.",
        "Fit on the training lists, predict the test points, and call your `error_rate`. Add up "
        "the error rates, and divide by `folds` after the loop.",
    ],
    slips={
        "The model was tested on points that it was fitted on. Leave the fold out of the "
        "training points.": training_error,
        "That is the sum of the folds' error rates. Divide it by the number of folds.": (
            lambda points, labels, k, folds: (
                folds * cross_validation_error(points, labels, k, folds)
            )
        ),
        "That is the accuracy. Return the error rate.": (
            lambda *case: 1 - cross_validation_error(*case)
        ),
        "Only the first fold was tested. Is `return` inside the loop?": (
            lambda points, labels, k, folds: error_of_fold(points, labels, k, slice(0, None, folds))
        ),
        "Your folds are runs of consecutive points. That is cross-validation too, but here point "
        "`i` belongs to fold `i % folds`.": error_of_blocks,
    },
)
