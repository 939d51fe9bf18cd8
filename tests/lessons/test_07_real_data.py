"""The claims of lesson 7."""

from contextlib import chdir

import nbformat
import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import confusion_matrix
from sklearn.svm import SVC

from edukit import SVM, datasets
from tests.lessons.scenes import NOTEBOOKS, Lesson


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="module")
def lesson(folder):
    with chdir(folder):
        return Lesson("07_real_data")


def cell_with(words):
    cells = nbformat.read(NOTEBOOKS / "07_real_data.ipynb", as_version=4).cells
    (source,) = (c.source for c in cells if c.cell_type == "code" and words in c.source)
    return source


def test_the_baseline_is_113_adelies_of_256(lesson):
    train, test = lesson.names.train, lesson.names.test
    assert (len(train), len(test), np.sum(train.y == "Adelie")) == (256, 86, 113)
    assert round(113 / 256, 2) == 0.44


def test_gentoos_are_heavy_and_the_others_differ_in_their_bills(lesson):
    means = lesson.names.train.to_frame().groupby("label").mean()
    mass, bill = means["body_mass_g"], means["bill_length_mm"]
    assert mass["Adelie"] == approx(mass["Chinstrap"], rel=0.03)
    assert mass["Gentoo"] > 1.3 * mass["Adelie"]
    assert bill["Chinstrap"] > 1.2 * bill["Adelie"]


def test_the_heat_map_has_a_bad_corner_a_bad_column_and_a_broad_good_patch(lesson):
    scores = lesson.names.search.cv_results_["mean_test_score"].reshape(5, 5)
    assert scores[0, 0] == approx(113 / 256, abs=0.001)
    assert scores[:, -1].max() < 0.9
    assert np.sum(scores > 0.975) >= 12
    assert scores[-1].max() == scores.max() == approx(255 / 256, abs=0.0001)


def test_the_right_hand_column_memorizes_the_training_birds(lesson):
    train = lesson.names.train.standardized()
    assert SVM(1000, kernel="rbf", gamma=10).fit(*train).score(*train) == 1


def test_knn_ties_with_an_svm_of_16_support_vectors(lesson):
    names = lesson.names
    assert names.knn_search.best_score_ == approx(names.search.best_score_, abs=0.0001)
    assert len(names.search.best_estimator_[-1].support_) == 16


def test_one_adelie_and_one_chinstrap_are_swapped(lesson):
    matrix = confusion_matrix(lesson.names.test.y, lesson.names.predicted)
    assert matrix.tolist() == [[37, 1, 0], [1, 16, 0], [0, 0, 31]]


def test_the_digits_are_1797_images_with_ink_from_0_to_16(lesson):
    X = np.vstack([lesson.names.digits.X, lesson.names.unseen.X])
    assert (X.shape, X.min(), X.max()) == ((1797, 64), 0, 16)


def test_the_first_mistake_is_an_8_whose_nearest_neighbor_is_outvoted(lesson):
    names = lesson.names
    assert len(names.wrong) > 1
    assert 0 not in names.wrong
    assert names.unseen.y[names.wrong[0]] == 8
    assert names.vote.labels.tolist() == [8, 3, 3]


def test_the_first_strip_is_support_vectors_and_the_second_has_no_say(lesson):
    names = lesson.names
    assert set(names.hardest) <= set(names.margin.support_)
    assert names.margin.alpha_[names.easiest] == approx(0)
    for strip in (names.hardest, names.easiest):
        assert names.pair.y[strip].tolist() == [3] * 5 + [8] * 5


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(SVM(kernel="rbf"), SVC()), (SVM(kernel="poly"), SVC(kernel="poly", gamma=1, coef0=1))],
)
def test_the_counterparts_in_scikit_learn_give_the_same_scores(ours, theirs):
    X, y = datasets.moons(noise=0.4).standardized()
    expected = theirs.fit(X, y).decision_function(X)
    assert ours.fit(X, y).decision_function(X) == approx(expected, abs=0.05)


def test_the_plain_study_runs_by_itself_and_picks_the_same_settings(lesson):
    source, names = cell_with("load_penguins"), {}
    assert "edukit" not in source
    exec(source, names)
    best = names["best"]
    assert list(best.best_params_.values()) == list(lesson.names.search.best_params_.values())
    assert best.score(names["X_test"], names["y_test"]) == approx(85 / 86)


def test_on_the_spirals_only_the_line_fails(lesson):
    playground = lesson.scene("spirals")
    (_, knn), (_, line) = playground.scores
    playground.set(kernel="rbf")
    assert line < 0.7
    assert knn == playground.scores[1][1] == 1


def test_on_the_clouds_the_line_stays_nearer_the_truth_than_k_1(lesson):
    playground = lesson.scene("spirals")
    playground.set(k=1)
    places = datasets.overlapping(2000, seed=99).X
    truth = np.where(places @ (-1.3, 1) > 0, "red", "blue")
    agreements = []
    for seed in range(10):
        playground.data = datasets.overlapping(200, seed=seed)
        agreements.append([np.mean(model.predict(places) == truth) for model in playground.model])
    knn, line = np.transpose(agreements)
    assert line.min() > 0.9
    assert line.mean() > knn.mean() + 0.04


def test_the_lesson_needs_no_file_and_leaves_none(lesson, folder):
    assert not hasattr(lesson.names, "my_search")
    assert list(folder.iterdir()) == []


def test_the_last_cell_studies_a_file_with_ten_rows_of_each_class(lesson, tmp_path, capsys):
    rows = [f"{7 + i / 10},{7.3 - i / 20},apple\n{5.9 - i / 10},8.4,lemon" for i in range(10)]
    (tmp_path / "my_table.csv").write_text("\n".join(["width,height,fruit", *rows]))
    names = dict(vars(lesson.names))
    with chdir(tmp_path):
        exec(cell_with("my_table.csv"), names)
    assert capsys.readouterr().out.startswith("." * 125 + "\n")
    assert names["my_search"].predict([(7.1, 7.3), (5.9, 8.4)]).tolist() == ["apple", "lemon"]
    assert [file.name for file in tmp_path.iterdir()] == ["my_table.csv"]
