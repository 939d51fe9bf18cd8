"""A student's own function, dressed as a classifier."""

import inspect
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import guard


def takes_k(function: Any) -> bool:
    """Whether this is a function with a parameter named k."""
    return callable(function) and "k" in inspect.signature(function).parameters


class FunctionClassifier:
    """Asks `function(points, labels, query)` about each point, passing `k` too if it takes one."""

    def __init__(self, function: Callable[..., Any], k: int = 3) -> None:
        self.function = function
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the points, and find out whether the function wants lists or numpy arrays."""
        self.X_, self.y_, self.classes_ = np.asarray(X), np.asarray(y), np.unique(y)
        self._wants_arrays = (
            guard.run(self._ask, [self.X_[:1], False]).error is not None
            and guard.run(self._ask, [self.X_[:1], True]).finished
        )
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The function's answers. If it fails or never ends, a ValueError says so."""
        outcome = guard.run(self._ask, [np.asarray(X), self._wants_arrays])
        if outcome.endless:
            raise ValueError(
                f"It was stopped after {guard.MAX_SECONDS:g} seconds. "
                "Look for a loop that never ends, or use fewer points."
            )
        if outcome.error is not None:
            raise ValueError(f"It stopped with {type(outcome.error).__name__}: {outcome.error}")
        return np.fromiter(outcome.value, dtype=object)

    def _ask(self, queries: NDArray[Any], as_arrays: bool) -> list[Any]:
        """Each call gets copies, in case the function sorts or changes them."""
        extra = {"k": self.k} if takes_k(self.function) else {}
        copy: Any = np.ndarray.copy if as_arrays else np.ndarray.tolist
        return [self.function(copy(self.X_), copy(self.y_), copy(q), **extra) for q in queries]
