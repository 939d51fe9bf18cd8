"""The claims of lesson 6."""

import math

import numpy as np
import pytest
from pytest import approx

from edukit import SVM, Dataset, SVMPlayground
from edukit.exercises.drawing.kernels import needs_degree
from edukit.models.kernels import rbf_kernel
from tests.lessons.scenes import Lesson, pieces, regions


@pytest.fixture(scope="module")
def lesson():
    return Lesson("06_kernels")


def test_the_line_at_height_2_5_is_two_cuts_at_1_58(lesson):
    model = SVM(math.inf).fit(*lesson.names.curve)
    assert model.decision_function([(-3, 2.5), (3, 2.5)]) == approx([0, 0], abs=1e-6)
    xs = np.array([-1.585, -1.575, 1.575, 1.585])
    assert model.predict(np.column_stack([xs, xs**2])).tolist() == ["red", "blue", "blue", "red"]


def test_the_rings_come_apart_only_when_lifted_with_red_on_top(lesson):
    playground = lesson.scene('controls=["lift"]')
    assert playground.model is None
    playground.set(lift=1)
    X, y = playground.data
    heights = (X**2).sum(axis=1)
    assert heights[y == "red"].min() > heights[y == "blue"].max()
    assert playground.model.score(X, y) == 1


def test_xor_needs_the_product_which_raises_blue(lesson):
    playground = lesson.scene("datasets.xor()")
    assert playground.model is None
    playground.set(height="x × y")
    X, y = playground.data
    assert playground.model.score(X, y) == 1
    assert ((X.prod(axis=1) > 0) == (y == "blue")).all()


def test_the_six_products_add_up_to_36(lesson):
    lift = lesson.names.lift
    root2 = math.sqrt(2)
    assert lift((1, 2)) == approx([1, root2, 2 * root2, 1, 2 * root2, 4])
    assert lift((3, 1)) == approx([1, 3 * root2, root2, 9, 3 * root2, 1])
    assert np.multiply(lift((1, 2)), lift((3, 1))) == approx([1, 6, 4, 9, 12, 4])


def test_the_shortcut_always_agrees_with_the_lift(lesson):
    lift = lesson.names.lift
    for u, v in np.random.default_rng(0).normal(0, 5, (50, 2, 2)):
        assert np.dot(lift(u), lift(v)) == approx((u @ v + 1) ** 2)


def test_the_trick_and_the_long_way_agree_everywhere(lesson):
    names, places = lesson.names, np.random.default_rng(0).uniform(-5, 5, (50, 2))
    lifted = names.long_way.decision_function([names.lift(x) for x in places])
    assert names.trick.decision_function(places) == approx(lifted, abs=1e-5)


def test_the_moons_need_degree_3_which_has_10_terms(lesson):
    playground, perfect = lesson.scene("degree=1"), []
    for degree in (1, 2, 3):
        playground.set(degree=degree)
        perfect.append(playground.model.score(*playground.data) == 1)
    assert perfect == [False, False, True]
    assert playground.model.gamma_ == 1
    assert len([(i, j) for i in range(4) for j in range(4) if i + j <= 3]) == 10


def test_the_worked_rbf_values():
    values = [rbf_kernel([(1, 2)], [(3, 1)], gamma=gamma).item() for gamma in (0.1, 0.5)]
    assert values == approx([0.61, 0.08], abs=0.005)


def test_one_island_parts_in_two_by_gamma_2(lesson):
    playground = lesson.scene("islands")
    assert pieces(playground, "red") == 1
    assert (regions(playground)[[0, -1]] == "blue").all()
    playground.set(gamma=2)
    assert pieces(playground, "red") == 2
    assert -1 < playground.model.intercept_ < 1
    assert playground.model.decision_function([(3, 8)]) == approx(
        playground.model.intercept_, abs=0.001
    )


def test_a_small_gamma_is_almost_straight_and_a_large_one_overfits(lesson):
    names = lesson.names
    small, middle, large = names.models.values()
    line = SVM(100).fit(names.new.X[:500], small.predict(names.new.X[:500]))
    assert np.mean(line.predict(names.new.X) == small.predict(names.new.X)) > 0.99
    assert large.score(*names.train) == 1
    assert middle.score(*names.new) > max(small.score(*names.new), large.score(*names.new)) + 0.05


@pytest.mark.parametrize("calmer", [{"C": 1}, {"gamma": 0.02}])
def test_lowering_either_c_or_gamma_shortens_the_boundary_and_helps(lesson, calmer):
    def length(cells):
        return (cells[1:] != cells[:-1]).sum() + (cells[:, 1:] != cells[:, :-1]).sum()

    playground = lesson.scene("C=1000")
    before, score = length(regions(playground)), playground.model.score(*lesson.names.new)
    playground.set(**calmer)
    assert length(regions(playground)) < before
    assert playground.model.score(*playground.data) < 1
    assert playground.model.score(*lesson.names.new) > score + 0.03


@pytest.mark.parametrize(("height", "thin"), [(0.02, True), (3, False)])
def test_three_points_almost_in_a_row_are_told_of_the_thin_gap(height, thin):
    data = Dataset([(-3, 0), (0, 0), (3, height)], ["red", "blue", "red"])
    solved, progress = needs_degree(2, SVMPlayground(data))
    assert not solved
    assert ("too thin to see" in progress) == thin
