"""Two quick ways to come near a kernel SVM's α, each good where the other is slow.

LIBSVM adjusts two α at a time, which is fast unless C is large and the kernel is smooth. But a
smooth kernel is nearly the dot product of a few features, and those are quick to solve for.
"""

import warnings

import numpy as np
from scipy.spatial import KDTree
from sklearn.exceptions import ConvergenceWarning

from .feature_solver import FeatureSystem
from .inputs import Floats
from .interior_point import interior_point
from .lifts import Kernel
from .optimality import TOLERANCE, snap_to_bounds

# A sample this large tells which way is quicker. With fewer points, any guess will do.
SAMPLE = 600
# The most numbers in a table of approximate features, which bounds the memory.
MAX_ENTRIES = 8_000_000
FEW_FEATURES = 61
# LIBSVM's usual tolerance.
ROUGH = 1e-3


def first_guess(kernel: Kernel, X: Floats, signs: Floats, C: float, hard: bool) -> Floats:
    """An α between 0 and C that is near the optimum, with luck near enough."""
    n = len(X)
    # A hard margin has no C, and is about as hard to find as with this one.
    smooth = n > SAMPLE and _features_pay(kernel, X, signs, 1e4 if hard else C)
    if hard and (smooth or n <= SAMPLE):
        # The margin may be too thin, and starting from nothing is the quickest way to learn that.
        alpha, converged = _by_libsvm(kernel, X, signs, C, 5 * n, ROUGH)
        return alpha if converged else np.zeros(n)
    features = _approximate_features(kernel, X, C, min(n, MAX_ENTRIES // n)) if smooth else None
    if features is None:
        return _by_libsvm(kernel, X, signs, C, n * min(max(10, n // 100), 50), TOLERANCE / 4)[0]
    system = FeatureSystem(features - features.mean(axis=0), signs, least_pivot=0)
    alpha = interior_point(system, n, C, max_gap=1e-10)
    return snap_to_bounds(alpha, system.margins(alpha), C)


def _by_libsvm(
    kernel: Kernel, X: Floats, signs: Floats, C: float, steps: int, tolerance: float
) -> tuple[Floats, bool]:
    """LIBSVM's α after at most `steps`, and whether it was satisfied with it."""
    from sklearn.svm import SVC  # slow to import, and small drawings never need it

    svc = SVC(
        C=C,
        kernel=kernel.name,
        degree=kernel.degree,
        gamma=kernel.gamma,
        coef0=kernel.coef0,
        tol=tolerance,
        max_iter=steps,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        svc.fit(X - X.mean(axis=0) if kernel.name == "rbf" else X, signs)
    alpha = np.zeros(len(X))
    alpha[svc.support_] = abs(svc.dual_coef_[0])
    return alpha, svc.n_iter_[0] < steps


def _features_pay(kernel: Kernel, X: Floats, signs: Floats, C: float) -> bool:
    """Whether a sample of the points is described by so few features that they beat LIBSVM."""
    rows = np.random.default_rng(0).choice(len(X), SAMPLE, replace=False)
    sample, sides = X[rows], signs[rows]
    _, nearest = KDTree(sample).query(sample[::2], [2])
    mingled = np.mean(sides[nearest[:, 0]] != sides[::2])
    # For each point, features cost their number squared. LIBSVM's cost is in step with the number
    # of mingled points, and rises with C.
    libsvm = len(X) * mingled * np.clip(1.5 * C * kernel.diagonal(sample).max(), 20, 600)
    most = min(int(np.sqrt(FEW_FEATURES**2 + libsvm)), int(0.7 * len(sample)))
    return _approximate_features(kernel, sample, C, most) is not None


def _approximate_features(kernel: Kernel, X: Floats, C: float, most: int) -> Floats | None:
    """Features whose dot products are nearly the kernel, or None if that takes more than `most`.

    This is a pivoted Cholesky factorization. Each new feature is what the ones before it miss of
    the point that they describe worst.
    """
    missed = kernel.diagonal(X)
    # An error in the kernel reaches f multiplied by α, which can be as large as C.
    enough = np.clip(1e-2 / C, 1e-13 * missed.max(), 1e-4 * missed.max())
    features = np.empty((most, len(X)))
    for count in range(most):
        worst = missed.argmax()
        if count and missed[worst] <= enough:
            return features[:count].T
        column = kernel(X[worst : worst + 1], X)[0] - features[:count, worst] @ features[:count]
        features[count] = column / np.sqrt(missed[worst])
        missed -= features[count] ** 2
    return None
