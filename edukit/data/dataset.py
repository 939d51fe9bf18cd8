"""Labeled points that never change: every edit returns a new Dataset."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Real
from os import PathLike
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .checks import as_labels, as_list, as_names, as_points, check_count, seeded
from .saving import csv_text, save_text

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Dataset:
    """Points `X`, one to a row, with their labels `y` and the names of their `features`.

    >>> data = Dataset([[1, 1], [1, 4], [5, 2]], ["red", "blue", "red"])
    >>> data
    <Dataset of 3 points (blue: 1, red: 2) with features x, y>
    >>> X, y = data
    """

    X: NDArray[np.float64]
    y: NDArray
    features: tuple[str, ...]

    def __init__(self, X: ArrayLike, y: ArrayLike, features: Iterable[str] | None = None) -> None:
        points = as_points(X)
        labels = as_labels(y, len(points))
        points.flags.writeable = labels.flags.writeable = False
        object.__setattr__(self, "X", points)
        object.__setattr__(self, "y", labels)
        object.__setattr__(self, "features", as_names(features, points.shape[1]))

    @staticmethod
    def from_frame(
        frame: pd.DataFrame, features: Iterable[str] | None = None, label: str | None = None
    ) -> Dataset:
        """The points in a pandas table, by the same rules as `read_table`."""
        from .columns import choose

        data, note = choose(frame, features, label)
        if note:
            print(note)
        return data

    @property
    def classes(self) -> list[Any]:
        """The distinct labels, in sorted order."""
        return np.unique(self.y).tolist()

    def __len__(self) -> int:
        return len(self.y)

    def __iter__(self) -> Iterator[NDArray]:
        return iter((self.X, self.y))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dataset):
            return NotImplemented
        return (
            self.features == other.features
            and np.array_equal(self.X, other.X)
            and self.y.tolist() == other.y.tolist()
        )

    def __reduce__(self) -> tuple[type, tuple]:
        # A copy or a pickle goes through __init__, so that its arrays are read-only too.
        return Dataset, (self.X, self.y, self.features)

    def __repr__(self) -> str:
        classes, sizes = np.unique(self.y, return_counts=True)
        counts = [f"{label}: {size}" for label, size in zip(classes, sizes, strict=True)]
        points = "1 point" if len(self) == 1 else f"{len(self)} points"
        by_class = f" ({_shortened(counts, 10)})" if counts else ""
        return f"<Dataset of {points}{by_class} with features {_shortened(self.features, 6)}>"

    def select(self, features: Iterable[str] | str) -> Dataset:
        """The same points with only these features, in this order."""
        names = as_list(features)
        for name in names:
            if name not in self.features:
                raise ValueError(
                    f"There is no feature {name!r}. Choose from: {', '.join(self.features)}."
                )
        return Dataset(self.X[:, [self.features.index(name) for name in names]], self.y, names)

    def standardized(self) -> Dataset:
        """Each feature shifted to mean 0 and scaled to standard deviation 1.

        This is for pictures. A study scales inside a Pipeline, which never sees the test set.
        """
        if not len(self):
            return self
        # Dividing by a power of 2 is exact, and keeps the squares from overflowing or vanishing.
        X = np.ldexp(self.X, -np.frexp(abs(self.X).max(axis=0))[1])
        # Measuring from the first point makes a constant feature exactly 0, whatever the rounding.
        offsets = X - X[0]
        spread = offsets.std(axis=0)
        scaled = (offsets - offsets.mean(axis=0)) / np.where(spread > 0, spread, 1)
        return Dataset(scaled, self.y, self.features)

    def split(self, seed: int = 0, test_fraction: float = 0.25) -> tuple[Dataset, Dataset]:
        """A random (train, test) pair, in which each class has about its usual share.

        Every class keeps at least one point for training.
        """
        if not isinstance(test_fraction, Real) or not 0 < test_fraction < 1:
            raise ValueError(
                f"test_fraction is {test_fraction!r}, but it must lie between 0 and 1. Try 0.25."
            )
        test_size = max(1, round(len(self) * test_fraction))
        train = self._draw(max(len(self) - test_size, len(self.classes)), seed)
        return self._rows(train), self._rows(~train)

    def sample(self, n: int, seed: int = 0) -> Dataset:
        """At most n random points, in which each class has about its usual share.

        No class is lost, unless there are more than n of them.
        """
        check_count(n)
        return self._rows(self._draw(n, seed))

    def with_points(self, X: ArrayLike, labels: ArrayLike) -> Dataset:
        """These points added at the end, with one label each or a single label for all."""
        points = as_points(X)
        if not len(points):
            return self
        self._check_width(points)
        each = np.full(len(points), labels) if np.isscalar(labels) else labels
        added = as_labels(each, len(points))
        y = np.concatenate([self.y, added]) if len(self) else added
        return Dataset(np.concatenate([self.X, points]), y, self.features)

    def without(self, indices: ArrayLike) -> Dataset:
        """The points at these positions removed. A mask of True and False works too."""
        keep = np.ones(len(self), dtype=bool)
        if np.size(indices):
            keep[self._positions(indices)] = False
        return self._rows(keep)

    def with_moved(self, index: int, point: ArrayLike) -> Dataset:
        """The point at this position moved to a new place."""
        moved = as_points(np.reshape(point, (1, -1)))
        self._check_width(moved)
        X = self.X.copy()
        X[self._positions(index)] = moved[0]
        return Dataset(X, self.y, self.features)

    def to_frame(self) -> pd.DataFrame:
        """A pandas table with a column for each feature, and the labels last."""
        import pandas as pd

        frame = pd.DataFrame(self.X.copy(), columns=self.features)
        frame[self._label_name()] = self.y.copy()
        return frame

    @overload
    def to_csv(self, path: None = None) -> str: ...
    @overload
    def to_csv(self, path: str | PathLike[str]) -> None: ...
    def to_csv(self, path: str | PathLike[str] | None = None) -> str | None:
        """Save the points for `read_table` or a spreadsheet. With no path, return the text."""
        text = csv_text([*self.features, self._label_name()], self.X, self.y)
        if path is None:
            return text
        save_text(path, text)
        return None

    def _label_name(self) -> str:
        name = "label"
        while name in self.features:
            name += "_"
        return name

    def _rows(self, keep: NDArray[np.bool_]) -> Dataset:
        return Dataset(self.X[keep], self.y[keep], self.features)

    def _draw(self, n: int, seed: int) -> NDArray[np.bool_]:
        """Mark n random points: first one of each class, then the rest in proportion."""
        shuffled = seeded(seed).permutation(len(self))
        by_class = shuffled[np.argsort(self.y[shuffled], kind="stable")]
        _, starts, sizes = np.unique(self.y[by_class], return_index=True, return_counts=True)
        rank = np.arange(len(self)) - np.repeat(starts, sizes)
        # A point's turn comes when that fraction of its class has been drawn.
        turn = np.where(rank == 0, 0, (rank + 0.5) / np.repeat(sizes, sizes))
        drawn = np.zeros(len(self), dtype=bool)
        drawn[by_class[np.argsort(turn, kind="stable")[:n]]] = True
        return drawn

    def _positions(self, indices: ArrayLike) -> NDArray:
        try:
            return np.arange(len(self))[np.asarray(indices)]
        except IndexError:
            raise ValueError(
                f"There is no point at position {indices!r}. "
                f"The {len(self)} points have whole-number positions, counted from 0."
            ) from None

    def _check_width(self, points: NDArray) -> None:
        if points.shape[1] != len(self.features):
            raise ValueError(
                f"A point needs {len(self.features)} numbers, one for each feature, "
                f"but this one has {points.shape[1]}."
            )


def _shortened(items: list[str] | tuple[str, ...], limit: int) -> str:
    if len(items) <= limit:
        return ", ".join(items)
    return f"{', '.join(items[:3])} and {len(items) - 3} more"
