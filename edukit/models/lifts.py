"""The lifted space of a kernel: known through its inner product, or written out as features."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
from scipy.spatial.distance import cdist

from .batches import batches
from .inputs import Floats, Indices
from .kernels import polynomial_kernel

# A polynomial kernel's features are written out if there are no more than this.
MAX_FEATURES = 500


@dataclass(frozen=True)
class Kernel:
    """A kernel with its settings. The linear kernel has γ = 1, degree 1 and coef0 = 0."""

    name: str
    gamma: float = 1.0
    degree: int = 1
    coef0: float = 0.0

    def __call__(self, A: Floats, B: Floats) -> Floats:
        if self.name == "rbf":
            # This is rbf_kernel in place, and 0 below 1e-26: processors are slow with tiny numbers.
            values = cdist(A, B, "sqeuclidean")
            values *= -self.gamma
            np.exp(np.maximum(values, -60, out=values), out=values)
            values -= np.exp(-60.0)
            return values
        return polynomial_kernel(A, B, degree=self.degree, gamma=self.gamma, coef0=self.coef0)

    def diagonal(self, X: Floats) -> Floats:
        """The kernel of each point with itself."""
        if self.name == "rbf":
            return np.ones(len(X))
        return (self.gamma * (X**2).sum(axis=1) + self.coef0) ** self.degree

    def weighted_sum(self, X: Floats, centers: Floats, weights: Floats) -> Floats:
        """Σ weight · kernel(x, center) for each x."""
        centers, weights = centers[weights != 0], weights[weights != 0]
        sums = np.zeros(len(X))
        for part in batches(len(X), len(centers) + 1):
            sums[part] = self(X[part], centers) @ weights
        return sums

    def has_few_features(self, n_features: int) -> bool:
        """Whether the lifted space is small enough to write out."""
        if self.name == "rbf":
            return False
        return self.degree == 1 or math.comb(n_features + self.degree, n_features) <= MAX_FEATURES


@dataclass(frozen=True)
class Monomials:
    """The features φ(x) for which φ(x)·φ(x′) is a polynomial kernel, such as x², √2·xy and y².

    The constant feature is left out, because b does its work at no cost.
    """

    kernel: Kernel
    n_features: int

    @cached_property
    def factors(self) -> Indices:
        """For each feature, the columns of (1, x) that multiply to it: (0, 1, 1) is x₁²."""
        columns = range(0 if self.kernel.coef0 else 1, self.n_features + 1)
        terms = combinations_with_replacement(columns, self.kernel.degree)
        return np.array([term for term in terms if any(term)])

    @cached_property
    def scales(self) -> Floats:
        """The square root of each term's coefficient when the kernel is multiplied out."""
        kernel = self.kernel
        orderings = [
            math.factorial(kernel.degree) / math.prod(map(math.factorial, Counter(term).values()))
            for term in self.factors.tolist()
        ]
        roots = np.sqrt(np.where(self.factors == 0, kernel.coef0, kernel.gamma))
        return np.sqrt(orderings) * roots.prod(axis=1)

    def __call__(self, X: Floats) -> Floats:
        columns = np.vstack([np.ones(len(X)), X.T])
        features = self.scales[:, None] * columns[self.factors[:, 0]]
        for factor in self.factors.T[1:]:
            features *= columns[factor]
        return features.T
