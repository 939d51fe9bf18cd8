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


def cases(scale: int = 1, side: int = 0, cells: int = 250) -> list[Row]:
    """Each model on each set, at `scale` times the points. `side` 1 draws scikit-learn's models."""
    sets = [
        make(scale * n, noise=0.4, seed=n)
        for make, n in product([datasets.moons, datasets.three_classes], [60, 500])
    ]
    return [
        Row(
            f"{pair[side]} on {len(data)} points",
            "DecisionBoundaryDisplay",
            best_time(partial(ours, pair[side], data))[0],
            best_time(partial(theirs, pair[1], data, cells))[0],
        )
        for pair, data in product(MODELS, sets)
    ]


def rows() -> Iterator[Row]:
    """The plot rows of the table."""
    yield summary("`plot_regions` to a PNG", cases(), 2)
    yield summary("The same, with the peer on its default grid of 100", cases(cells=100), None)
    yield summary("The same, with scikit-learn's models on both sides", cases(side=1), None)
