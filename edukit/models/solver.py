"""Fit one boundary between two classes: pick a method, and put any refusal into words."""

import math
from contextlib import AbstractContextManager
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from .errors import NotSeparableError, PrecisionError
from .feature_solver import FeatureSystem, solve_features
from .inputs import Floats
from .interior_point import interior_point
from .kernel_solver import solve_kernel
from .lifts import Kernel, Monomials
from .optimality import EPSILON, TOLERANCE, Solution
from .surfaces import KernelSurface, PolynomialSurface, Surface
from .warm_start import Start


def solve(
    kernel: Kernel, X: Floats, signs: Floats, C: float, start: Start | None = None
) -> tuple[Surface, Solution]:
    """Minimize ½‖w‖² + C Σ slack, where `signs` holds each point's y, -1 or +1."""
    hard = math.isinf(C)
    if hard:
        _refuse_shared_places(X, signs)
    # An overflow leaves NaN behind, which fails the checks that every solution must pass.
    with np.errstate(all="ignore"), one_thread():
        try:
            if kernel.has_few_features(X.shape[1]):
                surface, solution = _by_features(kernel, X, signs, C)
            else:
                surface, solution = _by_kernel(kernel, X, signs, C, start)
            if not (hard and solution.slack.any()):
                return surface, solution
        except PrecisionError:
            pass
        if hard and _is_inseparable(kernel, X, signs):
            raise NotSeparableError(_not_separable(kernel, X.shape[1]))
    raise PrecisionError(_beyond_precision(kernel, hard))


def one_thread() -> AbstractContextManager[object]:
    """Keep BLAS to one thread: on matrices this small, more threads only wait for each other."""
    return _thread_pools().limit(limits=1, user_api="blas")


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def _by_features(kernel: Kernel, X: Floats, signs: Floats, C: float) -> tuple[Surface, Solution]:
    # Moving the points moves a flat boundary with them, so it can be found near the origin.
    origin = X.mean(axis=0) if kernel.degree == 1 else np.zeros(X.shape[1])
    lift = Monomials(kernel, X.shape[1])
    features = lift(X - origin)
    reach = abs(features).max()
    if reach and not 1e-100 < reach < 1e100:
        raise PrecisionError
    center = features.mean(axis=0)
    features -= center
    if math.isinf(C):
        # A soft margin that comes out with no slack is the hard margin.
        spreads = np.ptp(features, axis=0)
        C = 1e24 / spreads.min(initial=spreads.max(), where=spreads > 1e-100) ** 2
    w, solution = solve_features(features, signs, C)

    rounding = EPSILON * abs(features + center) @ abs(w)
    if (rounding > TOLERANCE * np.maximum(1, abs(solution.margins))).any():
        raise PrecisionError
    # Far from the origin, rounding flattens the powers of x, and the solver never sees the curves
    # that they allow. That matters if the objective, about Σ α, could pay for a w that uses them.
    spreads, sizes = np.ptp(X, axis=0), abs(X - origin).max(axis=0)
    flattened = (spreads > 0) & ((spreads / sizes) ** kernel.degree < 1e-13)
    if flattened.any() and EPSILON * reach * math.sqrt(solution.alpha.sum()) > TOLERANCE:
        raise PrecisionError
    b = float(solution.b - w @ center)
    return PolynomialSurface(lift, origin, w, b, solution.noise), solution


def _by_kernel(
    kernel: Kernel, X: Floats, signs: Floats, C: float, start: Start | None
) -> tuple[Surface, Solution]:
    solution = solve_kernel(kernel, X, signs, C, start)
    used = (solution.alpha > 0) & (solution.length > 0)
    weights = (solution.alpha * signs)[used]
    return KernelSurface(kernel, X[used], weights, solution.b, solution.noise), solution


def _refuse_shared_places(X: Floats, signs: Floats) -> None:
    shared = set(map(tuple, X[signs > 0].tolist())) & set(map(tuple, X[signs < 0].tolist()))
    if shared:
        place = ", ".join(f"{value:g}" for value in min(shared)[:6])
        raise NotSeparableError(
            f"Points of two classes lie at the same place, ({place}{', ...' * (X.shape[1] > 6)}), "
            "so no boundary separates them, with any kernel. "
            "Move one, or use a soft margin (a finite C)."
        )


def _is_inseparable(kernel: Kernel, X: Floats, signs: Floats) -> bool:
    """Whether it is certain that no boundary of the kernel's kind separates the classes."""
    # RBF separates any points that are in different places.
    if not kernel.has_few_features(X.shape[1]):
        return False
    # Moving and stretching the points changes the margin but not whether there is one, so ask
    # about points in a small box. (Without its lower powers, a polynomial cannot be moved.)
    if kernel.coef0 or kernel.degree == 1:
        X = X - X.mean(axis=0)
    X = X / np.maximum(abs(X).max(axis=0), 1e-300)
    plain = Kernel(kernel.name, 1.0, kernel.degree, float(kernel.coef0 > 0))
    features = Monomials(plain, X.shape[1])(X)
    # Even out the features too, and leave out directions in which the points differ by rounding.
    directions, spreads, _ = np.linalg.svd(features - features.mean(axis=0), full_matrices=False)
    features = directions[:, spreads > 1e-12 * spreads[0]]
    # If Σ α y φ(x) = 0, a blend of one class's points equals a blend of the other's.
    alpha = interior_point(FeatureSystem(features, signs), len(X), C=1e20)
    overlap = (alpha * signs) @ np.column_stack([features, np.ones(len(X))])
    return bool(np.linalg.norm(overlap) < 1e-10 * alpha.sum())


def _not_separable(kernel: Kernel, n_features: int) -> str:
    if kernel.name == "linear":
        flat = "straight line" if n_features == 2 else "flat boundary"
        return (
            f"No {flat} separates the classes, so there is no hard margin. "
            "Use a soft margin (a finite C), or a kernel such as RBF."
        )
    return (
        f"No boundary of degree {kernel.degree} separates the classes, so there is no hard margin. "
        "Use a soft margin (a finite C), a higher degree, or the RBF kernel."
    )


def _beyond_precision(kernel: Kernel, hard: bool) -> str:
    if kernel.name == "rbf":
        return "The margin is too thin to compute: rounding errors hide it. Raise γ or lower C."
    cause = "The margin, if any, is too thin" if hard else "The numbers are too extreme"
    remedy = "lower C" if kernel.name == "linear" else "lower C or the degree"
    return f"{cause} to compute accurately. Standardize the features, or {remedy}."
