"""The training points as voters, with large piles of identical points thinned out.

Rounded or rated data can put hundreds of points of one class at one place. No more than K of them
are needed to fill K slots, so K are kept, and each stands for its part of the pile.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.spatial import KDTree

from .inputs import Floats, Indices


@dataclass(frozen=True)
class Voters:
    """Enough of the training points for any vote among up to `k` neighbors."""

    k: int
    tree: KDTree
    codes: Indices
    stands_for: Floats

    @classmethod
    def of(cls, X: Floats, codes: Indices, k: int) -> Self:
        stands_for = np.ones(len(X))
        # The points of a pile agree in any blend of their features, and other points seldom do.
        blend = np.sort(X[:, 0] + np.pi * X[:, -1])
        large = k + 3  # thinning smaller piles takes longer than it saves
        if (blend[large:] == blend[:-large]).any():
            order = np.lexsort([codes, *X.T])
            differs = np.diff(X[order], axis=0).any(axis=1) | (np.diff(codes[order]) != 0)
            starts = np.flatnonzero(np.append(True, differs))
            sizes = np.diff(starts, append=len(X))
            stands_for[order] = np.maximum(1, sizes / k).repeat(sizes)
            kept = np.sort(order[np.arange(len(X)) - starts.repeat(sizes) < k])
            X, codes, stands_for = X[kept], codes[kept], stands_for[kept]
        # These settings make the tree quickest to build.
        tree = KDTree(X, leafsize=24, balanced_tree=False, compact_nodes=False)
        return cls(k, tree, codes, stands_for)
