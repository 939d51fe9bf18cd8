import numpy as np
import pytest
from numpy.testing import assert_array_equal

from edukit import Perceptron, datasets


@pytest.mark.parametrize("direction", [[2], [2, 1], [2, 1, -1]])
@pytest.mark.parametrize("noise", [0, 5])
def test_the_updates_are_those_of_the_plain_rule(noise, direction):
    rng = np.random.default_rng(0)
    X = rng.integers(-9, 10, (200, len(direction)))
    y = np.where(X @ direction + noise * rng.normal(size=200) > 0.5, 1, -1)
    w, b, expected = np.zeros(len(direction)), 0, []
    for _ in range(5):
        for row in range(200):
            if y[row] * (w @ X[row] + b) <= 0:
                w, b = w + y[row] * X[row], b + y[row]
                expected.append((row, w.tolist(), b))

    model = Perceptron(max_passes=5).fit(X, y)
    assert [
        (step.index, step.plane.w.tolist(), step.plane.b) for step in model.updates_
    ] == expected
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([w.tolist()], [b])
    assert [step.index for step in model.updates_[-2:]] == [row for row, *_ in expected[-2:]]


def test_each_seed_ends_on_a_separating_line_of_its_own():
    X, y = datasets.separable()
    models = [Perceptron(seed=seed).fit(X, y) for seed in [0, 1, 2, 2]]
    for model in models:
        assert model.converged_
        assert_array_equal(model.predict(X), y)
    assert len({tuple(model.coef_[0]) for model in models}) == 3


@pytest.mark.filterwarnings("error")
def test_on_xor_it_stops_and_says_that_it_did_not_converge():
    model = Perceptron(max_passes=7).fit([(0, 0), (1, 1), (1, 0), (0, 1)], list("aabb"))
    assert not model.converged_
    assert 7 <= len(model.updates_) <= 28


def test_three_classes_are_refused():
    with pytest.raises(ValueError, match="two classes, and there are 3"):
        Perceptron().fit(*datasets.three_classes())
