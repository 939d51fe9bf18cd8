"""From points to a PNG: fit, draw regions, points and legend, and save, on the same axes."""

import io
from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np
from matplotlib.figure import Figure
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from edukit import KNN, SVM, Dataset, datasets, plot_regions

from .models import summary
from .timing import Row, best_time

MODELS = [
    (KNN(1), KNeighborsClassifier(1)),
    (KNN(7), KNeighborsClassifier(7)),
    (SVM(10), SVC(C=10, kernel="linear")),
    (SVM(10, kernel="rbf", gamma=0.5), SVC(C=10, gamma=0.5)),
]


def ours(model, data: Dataset) -> None:
    ax = plot_regions(model.fit(*data), data, ax=Figure().subplots())
    ax.figure.savefig(io.BytesIO(), format="png")


def theirs(model, data: Dataset, cells: int) -> None:
    X, y, ax = data.X, np.unique(data.y, return_inverse=True)[1], Figure().subplots()
    how = {"grid_resolution": cells, "response_method": "predict", "alpha": 0.2}
    DecisionBoundaryDisplay.from_estimator(model.fit(X, y), X, ax=ax, xlabel="x", ylabel="y", **how)
    ax.legend(*ax.scatter(*X.T, c=y).legend_elements(), loc="upper left", bbox_to_anchor=(1, 1))
    ax.figure.savefig(io.BytesIO(), format="png")


def rows() -> Iterator[Row]:
    """The plot rows of the table."""
    sets = [
        make(n, noise=0.4, seed=n)
        for make, n in product([datasets.moons, datasets.three_classes], [60, 500])
    ]
    for work, side, cells, target in [
        ("`plot_regions` to a PNG", 0, 250, 2),
        ("The same, with the peer on its default grid of 100", 0, 100, None),
        ("The same, with scikit-learn's models on both sides", 1, 250, None),
    ]:
        cases = [
            Row(
                work,
                "DecisionBoundaryDisplay",
                best_time(partial(ours, pair[side], data))[0],
                best_time(partial(theirs, pair[1], data, cells))[0],
            )
            for pair, data in product(MODELS, sets)
        ]
        yield summary(work, cases, target)
