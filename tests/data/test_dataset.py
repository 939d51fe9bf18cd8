import copy
import pickle
import subprocess
import sys
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import StandardScaler

from edukit import Dataset, datasets

THREE = Dataset([[1, 1], [1, 4], [5, 2]], ["red", "blue", "red"])


def numbered(**sizes):
    labels = [label for label, size in sizes.items() for _ in range(size)]
    return Dataset([[i, 0] for i in range(len(labels))], labels)


def test_a_dataset_unpacks_as_floats_and_labels():
    X, y = THREE
    assert X.dtype == float
    assert X.tolist() == [[1, 1], [1, 4], [5, 2]]
    assert y.tolist() == ["red", "blue", "red"]
    assert len(THREE) == 3


def test_changing_the_given_arrays_does_not_change_the_dataset():
    X, y = np.zeros((1, 2)), np.array([7])
    data = Dataset(X, y)
    X[0, 0], y[0] = 1, 8
    assert data == Dataset([[0, 0]], [7])


@pytest.mark.parametrize("data", [THREE, copy.deepcopy(THREE), pickle.loads(pickle.dumps(THREE))])
def test_a_dataset_and_its_copies_are_read_only(data):
    assert data == THREE
    for array in data:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = array[1]
    with pytest.raises(AttributeError):
        data.X = np.zeros((3, 2))


def test_an_empty_dataset_lies_in_the_plane():
    empty = Dataset([], [])
    assert (empty.X.shape, empty.classes, empty.features) == ((0, 2), [], ("x", "y"))
    assert empty.standardized() == empty.sample(5) == empty.without([]) == empty
    assert empty.split() == (empty, empty)


def test_features_are_numbered_unless_there_are_two():
    assert Dataset([[1, 2, 3]], [0]).features == ("x1", "x2", "x3")


@pytest.mark.parametrize("labels", [["b", "a"], [10, 9], [1.5, 0.5], [True, False]])
@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical])
def test_classes_are_sorted_plain_values(labels, container):
    classes = Dataset([[0, 0], [1, 1]], container(labels)).classes
    assert classes == sorted(labels)
    assert type(classes[0]) is type(labels[0])


def test_equality_is_exact():
    assert Dataset(THREE.X, THREE.y) == THREE
    assert THREE.with_moved(0, (1 + 1e-15, 1)) != THREE
    assert Dataset(THREE.X, THREE.y, ["a", "b"]) != THREE
    assert Dataset([[0, 0]], [1]) != Dataset([[0, 0]], ["1"])


def test_the_repr_is_short_and_counts_each_class():
    assert repr(THREE) == "<Dataset of 3 points (blue: 1, red: 2) with features x, y>"
    assert len(repr(Dataset(np.eye(100), range(100)))) < 120


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1, 2], [3]], "ab"), "same count in every row"),
        (([["one", 2]], ["a"]), "only numbers"),
        (([[1j, 2]], ["a"]), "only numbers"),
        (([1, 2], ["a", "b"]), "list of rows"),
        (([[1, 2], [3, np.nan]], ["a", "b"]), r"X\[1, 1\] is missing"),
        (([[np.inf, 2]], ["a"]), "infinite"),
        (([[1, 2]], ["a", "b"]), "X has 1 and y has 2"),
        (([[1, 2]], [["a"]]), "flat list"),
        (([[1, 2], [3, 4]], ["a", np.nan]), r"y\[1\] is nan"),
        (([[1, 2]], [None]), r"y\[0\] is None"),
        (([[1, 2]], [pd.NA]), r"y\[0\] is <NA>"),
        (([[1, 2]], ["a"], ["x"]), "2 columns"),
        (([[1, 2]], ["a"], ["x", "x"]), "repeat"),
    ],
)
def test_bad_input_gets_a_message_that_names_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Dataset(*arguments)


def test_select_picks_and_orders_features():
    assert THREE.select(["y", "x"]) == Dataset([[1, 1], [4, 1], [2, 5]], THREE.y, ["y", "x"])
    with pytest.raises(ValueError, match=r"no feature 'z'.*x, y"):
        THREE.select(["z"])


def test_standardized_agrees_with_scikit_learn():
    birds = datasets.penguins()
    assert np.allclose(birds.standardized().X, StandardScaler().fit_transform(birds.X))


@pytest.mark.parametrize("unit", [1e-300, 1e-200, 1e200, 1e308])
def test_the_unit_makes_no_difference_to_standardizing(unit):
    data = Dataset([[-unit, 1], [unit, 3]], [0, 1])
    assert data.standardized().X.tolist() == [[-1, -1], [1, 1]]


def test_a_constant_feature_standardizes_to_zero():
    data = Dataset([[0.1, i] for i in range(3)], [0, 1, 0])
    assert data.standardized().X[:, 0].tolist() == [0, 0, 0]


@pytest.mark.parametrize("seed", range(5))
def test_a_split_shares_out_each_class_and_loses_no_point(seed):
    train, test = numbered(a=60, b=32, c=8).split(seed)
    assert Counter(test.y) == {"a": 15, "b": 8, "c": 2}
    assert sorted([*train.X[:, 0], *test.X[:, 0]]) == list(range(100))


def test_the_seed_decides_the_split():
    data = numbered(a=20, b=20)
    assert data.split(1) == data.split(1) != data.split(2)


@pytest.mark.parametrize("fraction", [0.01, 0.5, 0.99])
def test_every_class_keeps_a_training_point(fraction):
    train, test = numbered(a=10, b=1, c=2).split(test_fraction=fraction)
    assert train.classes == ["a", "b", "c"]
    assert len(test) > 0


def test_a_sample_keeps_rare_classes_and_the_shares_of_the_rest():
    data = numbered(a=600, b=300, c=1)
    assert Counter(data.sample(31).y) == {"a": 20, "b": 10, "c": 1}
    assert data.sample(5000) == data
    assert len(data.sample(2)) == 2


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: THREE.split(test_fraction=25), "between 0 and 1"),
        (lambda: THREE.split(test_fraction="25%"), "between 0 and 1"),
        (lambda: THREE.split(0.2), "seed is 0.2"),
        (lambda: datasets.moons(seed=-1), "seed is -1"),
        (lambda: THREE.select(0), "no feature 0"),
        (lambda: THREE.to_csv(3), "name of a file"),
        (lambda: THREE.sample(0.5), "whole number"),
        (lambda: THREE.sample(-1), "whole number"),
        (lambda: THREE.without([3]), "no point at position"),
        (lambda: THREE.with_moved(3, (0, 0)), "no point at position"),
        (lambda: THREE.with_moved(0, (0, np.nan)), "missing"),
        (lambda: THREE.with_points([[1, 2, 3]], "red"), "needs 2 numbers"),
    ],
)
def test_a_bad_argument_gets_a_message_that_names_the_cause(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()


def test_added_labels_keep_their_length_and_type():
    assert THREE.with_points([[0, 0]], ["turquoise"]).y[-1] == "turquoise"
    numbers = Dataset([], []).with_points([[0, 0], [1, 1]], 1).with_points([[2, 2]], [2])
    assert numbers.y.dtype.kind == "i"
    assert numbers.y.tolist() == [1, 1, 2]
    assert THREE.without([0, 1, 2]).with_points([[0, 0]], [1]).classes == [1]


def test_edits_leave_the_original_alone():
    assert THREE.without([0, 2]) == THREE.without(THREE.y == "red") == Dataset([[1, 4]], ["blue"])
    assert THREE.with_moved(1, (7, 8)).X.tolist() == [[1, 1], [7, 8], [5, 2]]
    assert THREE.X.tolist() == [[1, 1], [1, 4], [5, 2]]


def test_a_frame_has_the_label_last_even_if_a_feature_has_its_name():
    data = Dataset(THREE.X, THREE.y, ["label", "y"])
    assert list(data.to_frame()) == ["label", "y", "label_"]
    assert Dataset.from_frame(data.to_frame()) == data


def test_drawing_and_saving_points_does_not_wait_for_pandas_or_scikit_learn():
    code = "import sys, edukit; edukit.datasets.moons().split()[0].to_csv(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded
    assert not {"pandas", "sklearn"} & set(loaded)
