import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer
from sklearn.svm import SVC

from edukit import SVM, NotSeparableError, datasets

pytestmark = pytest.mark.filterwarnings("error")

XOR = np.array([(0, 0), (1, 1), (1, 0), (0, 1)]), list("aabb")
A_TO_E = [(-1, -1, -2), (2, -2, -1), (-2, -2, 2), (4, -2, -1), (2, 0, -2)], [-1, -1, 1, 1, 1]
KERNELS = ["linear", "poly", "rbf"]


def test_the_solver_finds_the_three_dimensional_examples_plane():
    model = SVM(math.inf).fit(*A_TO_E)
    assert_allclose(model.coef_, [[1, 2, 2]])
    assert_allclose(model.intercept_, [3])
    assert_allclose(model.alpha_, [0, 4.5, 1, 2.5, 1])
    assert model.margin_ == pytest.approx(2 / 3)


def test_three_of_its_points_alone_give_another_plane():
    X, y = A_TO_E
    assert SVM(math.inf).fit(X[:3], y[:3]).margin_ == pytest.approx(4.1996, abs=5e-5)


def test_a_hard_margin_on_three_points():
    model = SVM(math.inf).fit([(0, 0), (1, 0), (0, 1)], list("abb"))
    assert_allclose([*model.coef_[0], *model.intercept_], [2, 2, -1])
    assert model.support_.tolist() == [0, 1, 2]
    assert model.objective_ == pytest.approx(4)


def test_a_point_on_the_margin_is_a_support_vector_even_with_no_weight():
    model = SVM(math.inf).fit([(0, 0), (1, 0), (1, 1), (2, 0)], list("abbb"))
    assert model.coef_.tolist() == [[pytest.approx(2), 0]]
    assert model.support_.tolist() == [0, 1, 2]
    assert_allclose(model.alpha_, [2, 2, 0, 0], atol=1e-9)


def test_where_b_is_not_unique_it_is_the_middle_of_its_interval():
    # Both points are inside the band, so w = 2C, and any b from -1 to 1 - 2w is as good.
    model = SVM(0.1).fit([[0], [2]], list("ab"))
    assert_allclose([model.coef_[0, 0], model.intercept_[0]], [0.2, -0.2])
    assert_allclose(model.slack_, [0.8, 0.8])


@pytest.mark.parametrize(
    ("X", "y"), [XOR, (np.outer(range(5), [0.7, 0.3]) + 0.1, list("ababa"))], ids=["xor", "in line"]
)
def test_no_line_means_no_hard_margin(X, y):
    with pytest.raises(NotSeparableError, match=r"soft margin.*kernel"):
        SVM(math.inf).fit(X, y)


@pytest.mark.parametrize("kernel", KERNELS)
def test_one_place_with_both_labels_has_no_hard_margin(kernel):
    with pytest.raises(NotSeparableError, match=r"same place, \(1, 2\).*soft margin"):
        SVM(math.inf, kernel=kernel).fit([(1, 2), (1, 2), (5, 5)], list("abb"))


def test_a_refusal_among_many_classes_names_the_pair():
    with pytest.raises(NotSeparableError, match="Between a and b"):
        SVM(math.inf).fit([*XOR[0], (9, 9)], list("aabbc"))


def test_a_margin_too_thin_to_compute_is_not_called_inseparable():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 2)), rng.integers(0, 2, 200)
    with pytest.raises(ValueError, match=r"too thin.*Raise γ or lower C") as refusal:
        SVM(math.inf, kernel="rbf", gamma=0.01).fit(X, y)
    assert not isinstance(refusal.value, NotSeparableError)


@pytest.mark.parametrize("C", [0.01, 1, 1e10])
@pytest.mark.parametrize("scale", [1e-3, 0.7, 1e3])
def test_when_no_line_helps_w_is_exactly_zero(C, scale):
    surrounded = [(0, 0), (4, 0), (0, 4), (4, 3), (2, 1)], list("aaaab")
    for (X, y), b in [(XOR, 0), (surrounded, -1)]:
        model = SVM(C).fit(np.multiply(X, scale) + 0.1, y)
        assert (model.coef_.tolist(), model.margin_) == ([[0, 0]], math.inf)
        assert (model.decision_grid([-9, 0, 9], [-9, 9]) == b).all()


def test_a_tiny_w_is_not_mistaken_for_zero():
    model = SVM(1e-6).fit([(0, 0), (1e-4, 0)], list("ab"))
    assert_allclose(model.coef_, [[1e-10, 0]])
    assert model.predict([(0, 0), (1e-4, 0)]).tolist() == ["a", "b"]


def test_points_far_from_the_origin():
    model = SVM().fit([(1e5 + x, 1e5) for x in (0, 1, 3, 4)], list("aabb"))
    assert_allclose([*model.coef_[0], model.margin_], [1, 0, 2])


def test_unscaled_data_reaches_its_known_objective():
    model = SVM(10).fit(*load_breast_cancer(return_X_y=True))
    assert model.objective_ == pytest.approx(398.317, abs=5e-4)


@pytest.mark.parametrize(("scale", "shift"), [(10, 0), (1, 100), (1e-3, 1e4)])
def test_the_default_gamma_ignores_units_and_position(scale, shift):
    X, y = XOR
    moved = X * scale + [shift, 0]
    expected = SVM(kernel="rbf").fit(X, y).decision_function(X)
    assert_allclose(SVM(kernel="rbf").fit(moved, y).decision_function(moved), expected, atol=1e-6)


def test_a_polynomial_far_from_the_origin():
    X = [(0, 50000), (1, 50000)]
    model = SVM(kernel="poly", degree=2, coef0=0).fit(X, list("ab"))
    assert_allclose(model.decision_function(X), [-1, 1])


@pytest.mark.parametrize("C", [1e6, math.inf])
@pytest.mark.parametrize("shift", [1e7, 1e9, 1e60])
def test_powers_lost_to_rounding_are_refused_rather_than_wrong(C, shift):
    X = (XOR[0] * max(1, shift / 1e9)) + shift
    with pytest.raises(ValueError, match="Standardize"):
        SVM(C, kernel="poly", degree=2).fit(X, XOR[1])


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("n_classes", [2, 4])
def test_shapes_and_signs_are_those_of_svc(kernel, n_classes):
    rng = np.random.default_rng(1)
    y = rng.integers(0, n_classes, 60)
    X = rng.normal(size=(60, 3)) + 2 * np.eye(4, 3)[y]
    options = {"C": 3, "kernel": kernel, "gamma": 0.5, "coef0": 1}
    ours, svc = SVM(**options).fit(X, y), SVC(**options, tol=1e-6).fit(X, y)
    assert_array_equal(ours.support_, svc.support_)
    assert_array_equal(ours.predict(2 * X), svc.predict(2 * X))
    assert_allclose(ours.decision_function(X), svc.decision_function(X), atol=1e-3)
    for name in ["support_vectors_", "dual_coef_", "intercept_"] + ["coef_"] * (kernel == "linear"):
        assert_allclose(getattr(ours, name), getattr(svc, name), atol=1e-3)


@pytest.mark.parametrize("example", [datasets.moons, datasets.three_classes])
@pytest.mark.parametrize("kernel", KERNELS)
def test_grids_equal_predict_and_decision_function(example, kernel):
    model = SVM(10, kernel=kernel).fit(*example())
    xs, ys = np.linspace(0, 10, 61), np.linspace(12, -2, 37)
    cells = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    assert_array_equal(model.predict_grid(xs, ys), model.predict(cells).reshape(37, 61))
    if len(model.classes_) == 2:
        expected = model.decision_function(cells).reshape(37, 61)
        assert_allclose(model.decision_grid(xs, ys), expected, atol=1e-9)


@pytest.mark.parametrize("kernel", KERNELS)
def test_cells_exactly_on_the_boundary_go_to_the_first_class(kernel):
    model = SVM(10, kernel=kernel).fit([(0.3, 0.1), (0.1, 0.3)], list("ab"))
    axis = np.linspace(0, 1, 41)
    assert set(model.predict_grid(axis, axis).diagonal()) == {"a"}
    assert set(model.predict(np.column_stack([axis, axis]))) == {"a"}


def test_what_a_model_lacks_is_explained():
    model = SVM().fit(*XOR).set_params(kernel="rbf").fit(*datasets.three_classes())
    with pytest.raises(AttributeError, match="linear kernel"):
        _ = model.coef_
    with pytest.raises(AttributeError, match="two classes"):
        _ = model.margin_
    with pytest.raises(ValueError, match="two classes"):
        model.decision_grid([0], [0])
