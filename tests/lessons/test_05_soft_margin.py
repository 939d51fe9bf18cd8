"""The claims of lesson 5."""

import math
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from edukit import SVM, Hyperplane, NotSeparableError
from edukit.exercises.coding.soft_margin import train_svm
from tests.lessons.scenes import Lesson

STRAY = -1


@pytest.fixture(scope="module")
def lesson():
    return Lesson("05_soft_margin")


def cost(plane, data, C):
    return plane.w @ plane.w / 2 + C * np.maximum(0, 1 - plane.functional_margins(*data)).sum()


def test_one_stray_shrinks_the_margin_from_4_to_0_894(lesson):
    assert SVM(math.inf).fit(*lesson.names.points).margin_ == approx(4)
    model = lesson.scene("C=math.inf").model
    assert model.margin_ == approx(0.894, abs=5e-4)
    assert model.coef_[0] == approx([-1, 2])


def test_most_of_the_old_gap_now_counts_as_red(lesson):
    places = np.random.default_rng(0).uniform(-6, 6, (4000, 2))
    gap = places[np.abs(lesson.names.wide.decision_function(places)) < 1]
    assert np.mean(lesson.scene("C=math.inf").model.predict(gap) == "red") > 0.7


def test_a_stray_among_the_blues_leaves_no_hard_margin(lesson):
    with pytest.raises(NotSeparableError):
        SVM(math.inf).fit(*lesson.names.with_stray.with_moved(STRAY, (2, -4)))


def test_the_table_of_slack(lesson):
    rows = [(2, 4), (1, 2), (4, 1), (1, -2)], ["red", "red", "blue", "red"]
    assert lesson.names.wide.functional_margins(*rows) == approx([1.5, 1, 0.3, -0.6])


def test_the_table_of_costs(lesson):
    bands, data = [lesson.names.wide, Hyperplane((-1, 2), 6)], lesson.names.with_stray
    costs = [cost(band, data, C) for band in bands for C in (0, 0.1, 10)]
    assert costs == approx([0.125, 0.285, 16.125, 2.5, 2.5, 2.5])


def test_lowering_c_gives_up_on_the_stray_and_then_swallows_good_points(lesson):
    playground, models = lesson.scene("C=10, show_slack"), {}
    for C in (2, 1, 0.1, 0.01):
        assert C in playground.options["C"].steps
        playground.set(C=C)
        models[C] = playground.model
    assert 0 < models[2].slack_[STRAY] < 1 < models[1].slack_[STRAY]
    assert [*models[0.1].coef_[0], *models[0.1].intercept_] == approx([-0.3, 0.4, 0.5], abs=0.05)
    assert np.count_nonzero(models[0.01].slack_) > 6


def test_raising_c_from_10_changes_nothing(lesson):
    playground = lesson.scene("C=10, show_slack")
    for C in (C for C in playground.options["C"].steps if C >= 10):
        playground.set(C=C)
        assert [*playground.model.coef_[0], *playground.model.intercept_] == approx([-1, 2, 6])


def test_no_line_separates_the_clouds(lesson):
    with pytest.raises(NotSeparableError):
        SVM(math.inf).fit(*lesson.names.clouds)


def test_gradient_descent_ends_near_the_solvers_cost(lesson):
    data = lesson.names.with_stray
    signs = np.where(data.y == "red", 1, -1).tolist()
    descended = Hyperplane(*train_svm(data.X.tolist(), signs, 0.1, 0.01, 2000))
    least = SVM(0.1).fit(*data).objective_
    assert least <= cost(descended, data, 0.1) < 1.02 * least


def test_the_stray_pushes_hardest_and_the_pushes_build_w(lesson):
    playground = lesson.scene("show_alpha")
    model, (X, y) = playground.model, playground.data
    assert sorted(model.alpha_) == approx([0] * 10 + [0.2, 0.8, 1])
    assert model.alpha_[STRAY] == approx(1)
    assert (model.alpha_ * np.where(y == "red", 1, -1)) @ X == approx([-0.4, 0.8])


def test_the_three_rules_for_alpha_hold_at_every_c(lesson):
    playground = lesson.scene("show_alpha")
    for C in playground.options["C"].steps:
        playground.set(C=C)
        alpha, plane = playground.model.alpha_, playground.model
        margins = Hyperplane(plane.coef_, plane.intercept_).functional_margins(*playground.data)
        assert alpha[margins > 1.001] == approx(0)
        assert alpha[margins < 0.999] == approx(C)
        assert 0 <= alpha.min() <= alpha.max() <= C


@pytest.mark.parametrize("place", [(4, -4), (8, -8)])
def test_a_red_deep_among_the_blues_has_alpha_c_however_deep(lesson, place):
    model = SVM(0.1).fit(*lesson.names.points.with_points([place], "red"))
    assert model.slack_[-1] > 2
    assert model.alpha_[-1] == approx(0.1)
    assert 12 in model.support_


def test_the_drawn_descent_follows_the_slope_toward_the_solvers_w(lesson):
    bowl, path = lesson.names.cost, lesson.names.path
    assert path[:3] == approx([0, 0.2, 0.3])
    for w, next_w in pairwise(path):
        assert next_w == approx(w - 0.5 * (bowl(w + 1e-4) - bowl(w - 1e-4)) / 2e-4)
        assert next_w == approx(w - 0.5 * (w - 0.4))
    model = SVM(0.1).fit([[2], [-2]], ["red", "blue"])
    assert (model.coef_.item(), model.objective_) == approx((0.4, bowl(0.4)))
