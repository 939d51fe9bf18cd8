"""Settle the cells of a grid that need no vote of their own."""

import numpy as np
from scipy.spatial import KDTree

from .inputs import Floats, Indices
from .voting import Election

UNSETTLED = -1


def settle_grid(
    tree: KDTree, xs: Floats, ys: Floats, k: int, metric: str, election: Election, outcome: str
) -> Indices:
    """A grid in which every cell is left to the ordinary vote."""
    return np.full((len(ys), len(xs)), UNSETTLED)
