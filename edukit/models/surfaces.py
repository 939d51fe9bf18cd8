"""The decision function f(x) of a fitted two-class SVM, at points and over a whole grid.

On a grid, each term of f is a function of x times a function of y. So the surface is the product
of two thin matrices, and no cell needs a sum of its own.
"""

from dataclasses import dataclass

import numpy as np

from .batches import batches
from .inputs import Floats
from .kernels import rbf_kernel
from .lifts import Kernel, Monomials


@dataclass(frozen=True)
class PolynomialSurface:
    """f(x) = w·φ(x − origin) + b, for the linear and polynomial kernels."""

    lift: Monomials
    origin: Floats
    w: Floats
    b: float
    noise: float

    def at(self, X: Floats) -> Floats:
        scores = np.empty(len(X))
        for part in batches(len(X), len(self.w)):
            scores[part] = self.lift(X[part] - self.origin) @ self.w + self.b
        return _clear(scores, self.noise)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        factors, size = self.lift.factors, self.lift.kernel.degree + 1
        # Row j, column i holds the coefficient of yʲxⁱ.
        table = np.zeros((size, size))
        table[(factors == 2).sum(axis=1), (factors == 1).sum(axis=1)] = self.w * self.lift.scales
        table[0, 0] = self.b
        x_powers = np.vander(xs - self.origin[0], size, increasing=True)
        y_powers = np.vander(ys - self.origin[1], size, increasing=True)
        return _clear(y_powers @ table @ x_powers.T, self.noise)


@dataclass(frozen=True)
class KernelSurface:
    """f(x) = Σ α y kernel(x, support vector) + b."""

    kernel: Kernel
    centers: Floats
    weights: Floats
    b: float
    noise: float

    def at(self, X: Floats) -> Floats:
        return _clear(self.kernel.weighted_sum(X, self.centers, self.weights) + self.b, self.noise)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        if self.kernel.name != "rbf":
            cells = np.stack(np.meshgrid(xs, ys), axis=-1)
            return self.at(cells.reshape(-1, 2)).reshape(len(ys), len(xs))
        # exp(−γ(dx² + dy²)) = exp(−γ dx²) · exp(−γ dy²)
        across = rbf_kernel(xs[:, None], self.centers[:, :1], gamma=self.kernel.gamma)
        down = rbf_kernel(ys[:, None], self.centers[:, 1:], gamma=self.kernel.gamma)
        # Processors are very slow with products near the smallest float, so stay above those.
        surface = ((down + 1e-100) * self.weights) @ (across + 1e-100).T
        surface += self.b
        return _clear(surface, self.noise)


Surface = PolynomialSurface | KernelSurface


def _clear(values: Floats, noise: float) -> Floats:
    """Make f exactly 0 on the boundary, where its sign would be an accident of rounding."""
    values[(values <= noise) & (values >= -noise)] = 0
    return values
