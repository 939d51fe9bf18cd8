"""A student's own function, dressed as a classifier."""

import inspect
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray


def takes_k(function: Any) -> bool:
    """Whether this is a function with a parameter named k."""
    return callable(function) and "k" in inspect.signature(function).parameters


class FunctionClassifier:
    """Asks `function(points, labels, query)` about each point, passing `k` too if it takes one."""

    def __init__(self, function: Callable[..., Any], k: int = 3) -> None:
        self.function = function
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.X_, self.y_, self.classes_ = np.asarray(X), np.asarray(y), np.unique(y)
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        points, labels = self.X_.tolist(), self.y_.tolist()
        extra = {"k": self.k} if takes_k(self.function) else {}
        queries = np.asarray(X).tolist()
        return np.array([self.function(points[:], labels[:], query, **extra) for query in queries])
