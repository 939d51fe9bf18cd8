import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import pairwise

from edukit.models import kernels
from edukit.models.lifts import Kernel, Monomials

A, B = np.split(np.random.default_rng(0).normal(size=(9, 3)), [4])


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("linear_kernel", {}),
        ("polynomial_kernel", {"degree": 3, "gamma": 0.5, "coef0": 2}),
        ("rbf_kernel", {"gamma": 0.7}),
    ],
)
def test_a_kernel_equals_scikit_learns(name, options):
    ours, theirs = getattr(kernels, name), getattr(pairwise, name)
    assert_allclose(ours(A.tolist(), B, **options), theirs(A, B, **options))


@pytest.mark.parametrize("degree", [1, 2, 5])
@pytest.mark.parametrize("coef0", [0, 1.5])
def test_the_polynomial_kernel_is_the_dot_product_of_the_lifted_points(degree, coef0):
    lift = Monomials(Kernel("poly", 0.5, degree, coef0), n_features=3)
    assert_allclose(lift(A) @ lift(B).T + coef0**degree, (0.5 * A @ B.T + coef0) ** degree)
