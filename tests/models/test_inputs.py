"""What every model accepts and refuses, and how it gets along with scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from edukit import KNN, SVM, Perceptron, datasets

X = [(0, 0), (1, 0), (5, 5), (6, 5)]
each_model = pytest.mark.parametrize("model", [KNN(1), SVM(), Perceptron()], ids=repr)


def excused_checks(model):
    excuses = {
        "check_estimators_empty_data_messages": "We refuse X without features in our own words.",
        "check_dtype_object": "A dict inside X gets a ValueError like all bad input, no TypeError.",
    }
    if isinstance(model, KNN) and model.k > 1:
        excuses["check_classifiers_train"] = (
            "A tied vote goes to the nearest class, not to the first column of predict_proba."
        )
    return excuses


@parametrize_with_checks(
    [KNN(), KNN(1), KNN(1, weights="distance"), Perceptron()]
    + [SVM(kernel=kernel) for kernel in ["linear", "poly", "rbf"]],
    expected_failed_checks=excused_checks,
)
def test_scikit_learns_estimator_checks_pass(estimator, check):
    check(estimator)


@pytest.mark.parametrize(("model", "grid"), [(KNN(), {"knn__k": [1, 5]}), (SVM(), {"svm__C": [1]})])
def test_a_model_can_be_searched_inside_a_pipeline(model, grid):
    search = GridSearchCV(make_pipeline(StandardScaler(), model), grid, cv=3, error_score="raise")
    assert search.fit(*datasets.iris()).best_score_ > 0.9


@each_model
@pytest.mark.parametrize(
    "y",
    [
        ["b", "b", "a", "a"],
        np.array(["b", "b", "a", "a"], dtype=object),
        pd.Series(["b", "b", "a", "a"], dtype="category"),
        [10, 10, 20, 20],
        [1.0, 1.0, 0.0, 0.0],
        [True, True, False, False],
    ],
    ids=["text", "objects", "categories", "ints", "floats", "bools"],
)
def test_labels_come_back_as_given(model, y):
    assert_array_equal(clone(model).fit(X, y).predict(X), np.asarray(y), strict=True)


@each_model
@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        ([], [], "no points"),
        (X, list("aaaa"), "only one class, a"),
        ([(0, 0), (1, np.nan)], list("ab"), r"missing value \(NaN\) at index 1"),
        ([(0, 0), (1, np.inf)], list("ab"), "inf at index 1"),
        ([(0, 0), (1, "x")], list("ab"), "only numbers"),
        ([(0, 0), (1,)], list("ab"), "as many in every row"),
        ([0, 1], list("ab"), "one row for each point"),
        (X, list("ab"), "4 points, but y has 2 labels"),
        (X, ["a", "b", None, "a"], "missing label"),
        (X, ["a", "b", np.nan, "a"], "missing label"),
        (X, [0, 1, np.nan, 0], "missing label"),
        (X, [0.1, 0.2, 0.3, 0.4], "measurements"),
    ],
)
def test_bad_data_is_refused_with_its_cause(model, X, y, words):
    with pytest.raises(ValueError, match=words):
        clone(model).fit(X, y)


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (KNN(0), "K is 0"),
        (KNN(2.5), "whole number"),
        (KNN(metric="euclidian"), "'euclidian'. Choose from 'euclidean'"),
        (KNN(weights="far"), "'uniform', 'distance'"),
        (SVM(0), "C is 0"),
        (SVM(np.nan), "C is nan"),
        (SVM(kernel="RBF"), "'linear', 'poly', 'rbf'"),
        (SVM(kernel="poly", degree=0), "degree is 0"),
        (SVM(kernel="poly", coef0=-1), "coef0 is -1"),
        (SVM(kernel="rbf", gamma="scale"), "gamma is 'scale'"),
        (Perceptron(max_passes=0), "max_passes is 0"),
    ],
)
def test_a_bad_setting_is_refused_by_name(model, words):
    with pytest.raises(ValueError, match=words):
        model.fit(X, list("aabb"))


@each_model
def test_columns_in_another_order_are_refused(model):
    frame = pd.DataFrame(X, columns=["length", "depth"])
    model = clone(model).fit(frame, list("aabb"))
    assert model.predict(frame).tolist() == model.predict(X).tolist() == list("aabb")
    with pytest.raises(ValueError, match="in that order"):
        model.predict(frame[["depth", "length"]])


@each_model
def test_a_failed_fit_leaves_no_old_answers(model):
    model = clone(model).fit(X, list("aabb"))
    with pytest.raises(ValueError, match="one class"):
        model.fit(X, list("aaaa"))
    with pytest.raises(NotFittedError):
        model.predict(X)


@each_model
def test_no_queries_get_no_answers(model):
    assert clone(model).fit(X, list("aabb")).predict(np.empty((0, 2))).shape == (0,)


@pytest.mark.parametrize("model", [KNN(), SVM()], ids=repr)
def test_a_grid_needs_two_features(model):
    with pytest.raises(ValueError, match="2 features, and this one has 4"):
        model.fit(*datasets.iris()).predict_grid([0], [0])
