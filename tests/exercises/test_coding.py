"""The course's exercises: right answers pass, and wrong ones are told why."""

import math
import re

import numpy as np
import pytest
from scipy.spatial.distance import cityblock
from sklearn import metrics
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from edukit import check, hint, solution
from edukit.exercises.coding.soft_margin import train_svm
from edukit.exercises.exercise import EXERCISES

NAMES = list(EXERCISES)


def test_every_lesson_has_an_exercise():
    assert {exercise.lesson for exercise in EXERCISES.values()} == set(range(8))


@pytest.mark.parametrize("name", NAMES)
def test_the_shown_solution_passes_when_pasted_into_its_lesson(notebook, name):
    del notebook["math"], notebook["np"]
    notebook.solve_before(name)
    report = notebook.check(name, solution(name).code)
    assert report.passed
    assert "numpy" not in repr(report)


@pytest.mark.parametrize("name", NAMES)
def test_the_starter_is_not_tried_yet(notebook, name):
    assert notebook.check(name, EXERCISES[name].starter).status == "untried"
    assert "Hint 2" in repr(hint(name))


def test_a_starter_is_the_def_line_and_the_docstring():
    assert EXERCISES["halfway"].starter == (
        "def halfway(a, b):\n"
        '    """Return the number that lies halfway between the numbers a and b."""\n'
        "    ..."
    )


@pytest.mark.parametrize("name", NAMES)
def test_each_usual_slip_fails_with_its_own_remark(name, monkeypatch):
    monkeypatch.setattr(EXERCISES[name], "draw_mistake", None)
    for remark, slip in EXERCISES[name].slips.items():
        report = check(name, slip)
        assert (report.status, report.remarks) == ("failed", [remark])


def cross_validated(points, labels, k, folds):
    split = PredefinedSplit(np.arange(len(points)) % folds)
    return 1 - cross_val_score(KNeighborsClassifier(k), points, labels, cv=split).mean()


def descend(points, labels, C, rate, steps):
    signed = np.column_stack([points, np.ones(len(points))]) * np.c_[labels]
    line = np.zeros(signed.shape[1])
    for _ in range(steps):
        line -= rate * (np.append(line[:-1], 0) - C * signed[signed @ line < 1].sum(axis=0))
    return line[:-1], line[-1]


INDEPENDENT = {
    "halfway": lambda a, b: a + (b - a) / 2,
    "distance": math.dist,
    "nearest_neighbors": lambda points, query, k: (
        KNeighborsClassifier(k).fit(points, [0] * len(points)).kneighbors([query])[1][0]
    ),
    "vote": lambda labels: max(sorted(labels), key=labels.count),
    "knn_classify": lambda points, labels, query, k: (
        KNeighborsClassifier(k).fit(points, labels).predict([query])[0]
    ),
    "error_rate": metrics.zero_one_loss,
    "cross_validation_error": cross_validated,
    "manhattan": cityblock,
    "weighted_vote": lambda labels, distances: (
        KNeighborsClassifier(len(labels), weights="distance")
        .fit(np.c_[distances], labels)
        .predict([[0]])[0]
    ),
    "standardize": scale,
    "perceptron_update": lambda w, b, x, y: (w, b) if y * (w @ x + b) > 0 else (w + y * x, b + y),
    "margin_width": lambda w: 2 / math.hypot(*w),
    "is_support_vector": lambda w, b, x, y: y * (w @ x + b) <= 1.001,
    "hinge_loss": lambda w, b, x, y: metrics.hinge_loss([y, -y], [w @ x + b, -(w @ x + b)]),
    "train_svm": descend,
    "polynomial_kernel": lambda a, b, degree: metrics.pairwise.polynomial_kernel(
        [a], [b], degree, gamma=1
    ).item(),
    "rbf_kernel": lambda a, b, gamma: metrics.pairwise.rbf_kernel([a], [b], gamma).item(),
    "confusion_counts": lambda actual, predicted, classes: metrics.confusion_matrix(
        actual, predicted, labels=classes
    ),
    "recall": lambda actual, predicted, label: metrics.recall_score(
        actual, predicted, labels=[label], average="macro"
    ),
}


@pytest.mark.parametrize("name", NAMES)
def test_an_independent_answer_passes(name, monkeypatch):
    monkeypatch.setattr(EXERCISES[name], "draw_success", None)
    assert check(name, INDEPENDENT[name])


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("leader", [min, max])
def test_any_way_of_breaking_ties_passes(order, leader, monkeypatch):
    def nearest(points, query, k):
        return sorted(range(len(points))[::order], key=lambda i: math.dist(points[i], query))[:k]

    def vote(labels):
        return leader(x for x in labels if labels.count(x) == max(map(labels.count, labels)))

    def classify(points, labels, query, k):
        return vote([labels[i] for i in nearest(points, query, k)])

    monkeypatch.setattr(EXERCISES["knn_classify"], "draw_success", None)
    assert check("nearest_neighbors", lambda *case: nearest(*case)[::order])
    assert check("vote", vote)
    assert check("knn_classify", classify)


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("vote", lambda labels: "red" if labels.count("red") > labels.count("blue") else "blue"),
        ("vote", lambda labels: labels[-1]),
        ("vote", lambda labels: sorted(labels)[len(labels) // 2]),
        ("nearest_neighbors", lambda points, query, k: list(range(k))),
        ("nearest_neighbors", lambda points, query, k: [-1] * k),
        (
            "nearest_neighbors",
            lambda points, query, k: np.argsort([cityblock(p, query) for p in points])[:k],
        ),
        ("knn_classify", lambda points, labels, query, k: "blue"),
        ("is_support_vector", lambda w, b, x, y: True),
        ("is_support_vector", lambda w, b, x, y: round(y * (np.dot(w, x) + b)) == 1),
        ("is_support_vector", lambda w, b, x, y: y * (np.dot(w, x) + b) - 1 > -0.001),
        ("perceptron_update", lambda w, b, x, y: (np.add(w, x), b + 1)),
        ("cross_validation_error", lambda p, labels, k, n: cross_validated(p, labels, 1, n)),
    ],
)
def test_a_planted_wrong_answer_fails(name, wrong):
    assert check(name, wrong).status == "failed"


@pytest.mark.parametrize("name", NAMES)
def test_an_answer_of_any_form_gets_a_report(name, monkeypatch):
    if name != "nearest_neighbors":  # the one picture that depends on the answer
        monkeypatch.setattr(EXERCISES[name], "draw_mistake", None)
    endless = []
    endless.append(endless)
    answers = ["x", [], [[]], {}, {0}, math.nan, 10**5000, 1j, object(), endless, np.eye(2), int]
    for answer in [*answers, (np.ones(3), None), iter([0]), np.array([]), [np.eye(2), np.eye(2)]]:
        report = check(name, lambda *case, answer=answer: answer)
        assert report.status == "failed"
        assert "0x" not in repr(report)


@pytest.mark.parametrize("name", [name for name in NAMES if EXERCISES[name].draw_mistake])
def test_a_mistake_is_drawn_and_described(name):
    report = check(name, lambda *case: [0])
    assert report.picture.png.startswith(b"\x89PNG")
    assert re.search('<img [^>]*alt="The .+"', report._repr_html_())


def test_a_right_classifier_is_drawn_from_its_own_answers():
    queries = []

    def classify(*case):
        queries.append(tuple(case[2]))
        return EXERCISES["knn_classify"].solution(*case)

    assert check("knn_classify", classify).picture.png.startswith(b"\x89PNG")
    assert len(set(queries)) > 900


def test_gradient_descent_comes_near_the_true_svm():
    X, y = [[-2, 1], [-1, 2], [0.5, 0.5], [2, -1], [1, -2], [3, 1]], [1, 1, 1, -1, -1, -1]
    w, b = train_svm(X, y, C=1, rate=0.002, steps=5000)
    best = SVC(C=1, kernel="linear", tol=1e-8).fit(X, y)
    assert [*w, b] == pytest.approx([*best.coef_[0], *best.intercept_], abs=0.02)
