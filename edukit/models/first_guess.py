"""Two quick ways to come near a kernel SVM's α. Each is good where the other is slow."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from .inputs import Floats
from .lifts import Kernel
from .optimality import TOLERANCE


def first_guess(kernel: Kernel, X: Floats, signs: Floats, C: float) -> Floats:
    """An α between 0 and C that is near the optimum, with luck near enough."""
    return _by_libsvm(kernel, X, signs, C, 30 * len(X))


def _by_libsvm(kernel: Kernel, X: Floats, signs: Floats, C: float, steps: int) -> Floats:
    """LIBSVM adjusts two α at a time. That is fast for a small C, and can be endless otherwise."""
    from sklearn.svm import SVC  # slow to import, and small drawings never need it

    svc = SVC(C=C, tol=TOLERANCE / 4, max_iter=steps, kernel=kernel.name, gamma=kernel.gamma)
    svc.set_params(degree=kernel.degree, coef0=kernel.coef0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        svc.fit(X - X.mean(axis=0) if kernel.name == "rbf" else X, signs)
    alpha = np.zeros(len(X))
    alpha[svc.support_] = abs(svc.dual_coef_[0])
    return alpha
