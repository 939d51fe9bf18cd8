"""The claims of lesson 4."""

import math

import numpy as np
import pytest
from pytest import approx

from edukit import SVM, Hyperplane, Perceptron
from tests.lessons.scenes import Lesson


@pytest.fixture(scope="module")
def lesson():
    return Lesson("04_maximum_margin")


def line_of(model):
    return [*model.coef_[0], model.intercept_[0]]


def test_the_worked_scores_are_10_and_12_and_then_1_and_1_2(lesson):
    worked = [(1, 2), (3, -2)], ["red", "blue"]
    assert lesson.names.line.functional_margins(*worked) == approx([10, 12])
    assert lesson.names.scaled.functional_margins(*worked) == approx([1, 1.2])
    assert (lesson.names.line.margin, lesson.names.scaled.margin) == approx((2 / 5, 4))


def test_the_perceptron_starts_at_the_blue_point_and_its_mistakes_go_1_2_0(lesson):
    playground = lesson.scene("step=1")
    first, *_ = updates = playground.model.updates_
    assert playground.data.X[first.index].tolist() == [1, -3]
    assert [*first.plane.w, first.plane.b] == [-1, 3, -1]
    mistakes = [(u.plane.functional_margins(*playground.data) <= 0).sum() for u in updates]
    assert mistakes == [1, 2, 0]
    second = updates[1]
    assert second.plane.functional_margins(*playground.data)[second.index] > 0


def test_every_order_separates_and_they_end_on_many_lines(lesson):
    playground, lines = lesson.scene("show_others"), set()
    for order in playground.options["order"].steps:
        playground.set(order=order)
        assert playground.model.score(*playground.data) == 1
        lines.add(tuple(line_of(playground.model)))
    assert len(lines) >= 8


def test_order_8_calls_a_point_just_below_the_red_one_blue(lesson):
    model = lesson.scene("show_others").model
    assert model.predict([(-3, -1), (-3, -1.25)]).tolist() == ["red", "blue"]


def test_the_perceptron_never_settles_where_no_line_fits(lesson):
    assert not Perceptron().fit(*lesson.names.points.with_points([(2, -4)], "red")).converged_


def test_the_three_bands_are_narrower_than_the_best_which_is_4_wide(lesson):
    assert [band.margin for band in lesson.names.bands] == approx([0.32, 1.6, 2.12], abs=0.005)
    assert lesson.scene("MarginPlayground(").model.margin_ == approx(4)


def test_the_students_line_starts_out_wrong(lesson):
    playground = lesson.scene("MarginPlayground(")
    assert playground.line.functional_margins(*playground.data).min() < 0


def test_the_nearest_point_of_each_class_is_2_from_the_best_line(lesson):
    X, y = lesson.names.points
    distances = np.abs(X @ (-3, 4) + 5) / 5
    assert distances[y == "red"].min() == distances[y == "blue"].min() == 2


def test_only_the_three_ringed_points_hold_the_band(lesson):
    playground = lesson.scene("probe=(1, -3)")
    data, support = playground.data, playground.model.support_
    assert len(support) == 3
    for row in range(len(data)):
        moved = line_of(SVM(math.inf).fit(*data.without(row))) != approx([-0.3, 0.4, 0.5])
        assert moved == (row in support)


def test_a_point_pushed_into_the_band_becomes_a_support_vector(lesson):
    data = lesson.names.points
    assert line_of(SVM(math.inf).fit(*data.with_moved(0, (4, 5.5)))) == approx([-0.3, 0.4, 0.5])
    assert 0 in SVM(math.inf).fit(*data.with_moved(0, (0, 0))).support_


def test_the_solver_agrees_with_the_three_dimensional_sums_by_hand(lesson):
    names = lesson.names
    assert line_of(names.svm) == approx([1, 2, 2, 3])
    assert names.plane.margin == approx(2 / 3)
    assert names.plane.functional_margins(*names.space) == approx([4, 1, 1, 1, 1])
    assert sorted(names.svm.support_) == [1, 2, 3, 4]


def test_a_b_and_c_alone_have_a_far_wider_margin(lesson):
    assert lesson.names.three.margin_ == approx(4.1996, abs=5e-5)


def test_the_point_in_question_2_is_on_the_edge():
    assert Hyperplane((1, 1), -5).functional_margins([(1, 3)], [-1]) == [1]


def test_100_more_reds_outside_the_band_change_nothing(lesson):
    reds = np.random.default_rng(0).uniform((-6, 3), (0, 6), (100, 2))
    model = SVM(math.inf).fit(*lesson.names.points.with_points(reds, "red"))
    assert line_of(model) == approx([-0.3, 0.4, 0.5])
