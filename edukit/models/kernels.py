"""Kernels: inner products in a lifted space, worked out without lifting the points.

Each takes two tables of points, and gives a matrix with a row for each point of A and a column
for each point of B.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from .inputs import Floats


def linear_kernel(A: ArrayLike, B: ArrayLike) -> Floats:
    """x·x′, the ordinary dot product."""
    return np.asarray(A, dtype=float) @ np.asarray(B, dtype=float).T


def polynomial_kernel(
    A: ArrayLike, B: ArrayLike, *, degree: int, gamma: float = 1.0, coef0: float = 1.0
) -> Floats:
    """(γ x·x′ + coef0)^degree."""
    return (gamma * linear_kernel(A, B) + coef0) ** degree


def rbf_kernel(A: ArrayLike, B: ArrayLike, *, gamma: float) -> Floats:
    """exp(−γ‖x − x′‖²): 1 where two points meet, fading to 0 as they part."""
    squared_distances = cdist(np.atleast_2d(A), np.atleast_2d(B), "sqeuclidean")
    return np.exp(-gamma * squared_distances)
