"""The claims of lesson 2."""

import numpy as np
import pytest

from edukit import KNN, datasets
from tests.lessons.scenes import Lesson, pieces


@pytest.fixture(scope="module")
def lesson():
    return Lesson("02_choosing_k")


def score(playground):
    return playground.model.score(*playground.data)


@pytest.mark.parametrize("k", [1, 2])
def test_a_small_k_is_perfect_until_one_place_has_two_labels(lesson, k):
    playground = lesson.scene("KNNPlayground(data")
    assert score(playground) < 1
    playground.set(k=k)
    playground.add_point(0, -4, "red")
    assert score(playground) == 1
    playground.add_point(0, -4, "blue")
    assert score(playground) < 1


def test_k_1_is_perfect_on_coin_tosses(lesson):
    X, tosses = lesson.names.data.X, np.random.default_rng(0).integers(2, size=200)
    assert KNN(1).fit(X, tosses).score(X, tosses) == 1


def test_k_1_overfits_and_k_99_underfits(lesson):
    names = lesson.names
    models = [KNN(k).fit(*names.train) for k in (1, 9, 99)]
    assert [round(names.error(model, names.train), 2) for model in models] == [0, 0.13, 0.19]
    assert [names.error(model, names.held_out) for model in models] == [0.2, 0.12, 0.18]


def test_the_held_out_curve_dips_to_8_percent_at_k_9(lesson):
    _, held_out = lesson.scene("ErrorCurvePlayground(data,").errors
    assert held_out.argmin() + 1 == 9
    assert held_out[8] == 5 / 66
    assert min(held_out[0], held_out[-1]) > 2 * held_out[8]


def test_the_hollow_outlier_is_one_more_mistake_at_every_k(lesson):
    playground = lesson.scene("ErrorCurvePlayground(data,")
    before = 66 * playground.errors[1]
    for x in (-3, 0, 3):
        playground.add_point(x, -4, "red")
    assert np.all(67 * playground.errors[1] > before + 0.5)


def test_with_new_draws_the_best_k_jumps_and_is_sometimes_1(lesson):
    playground = lesson.scene('"sample"')
    assert playground.editor.drawing.example.options  # or there is no New draw button
    curves = []
    for seed in range(8, 14):  # the draws that follow the lesson's own
        playground.data = datasets.mixture(200, seed=seed)
        curves.append(playground.errors[1])
    assert np.ptp(np.argmin(curves, axis=1)) > 15
    assert 1 in np.argmin(curves, axis=1) + 1


def test_raising_k_trades_variance_for_bias(lesson):
    places = lesson.names.fresh.X[:2000]
    truly_red = lesson.names.truth.predict(places) == "red"
    variance, bias = [], []
    for k in (1, 15, 75):
        maps = [KNN(k).fit(*sample).predict(places) == "red" for sample in lesson.names.samples]
        variance.append(np.var(maps, axis=0).mean())
        bias.append(np.mean((np.mean(maps, axis=0) > 0.5) != truly_red))
    assert variance[0] > variance[1] > variance[2]
    assert bias[2] > 2 * max(bias[:2])


def test_knn_comes_within_about_a_point_of_the_floor(lesson):
    names = lesson.names
    fresh = dict(zip(names.ks, names.curves["10,000 fresh points"], strict=True))
    assert round(fresh[9], 2) == round(fresh[15], 2) == 0.15
    assert min(fresh, key=fresh.get) in (9, 15)
    assert min(fresh.values()) > names.error(names.truth, names.fresh) > 0.135


def test_the_five_folds_of_k_9(lesson):
    assert lesson.names.fold_errors(9) == pytest.approx([0.15, 0.1, 0.125, 0.125, 0.175])


def test_k_21_calls_every_patient_healthy(lesson):
    playground = lesson.scene("patients")
    assert (len(playground.data), (playground.data.y == "blue").sum()) == (200, 10)
    playground.set(k=21)
    assert pieces(playground, "blue") == 0
    assert score(playground) == 0.95
