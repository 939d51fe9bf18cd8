from collections import Counter

import numpy as np
import pytest
from scipy.ndimage import label as find_regions
from sklearn.neighbors import KNeighborsClassifier

from edukit import datasets

FIXED = [datasets.five_points, datasets.outliers, datasets.rare_class]
GENERATED = [make for make in datasets.EXAMPLES.values() if make not in FIXED]


def knn(data, k):
    return KNeighborsClassifier(k).fit(*data)


def regions(data, k):
    """How many separate regions each class has on the square from 0 to 10."""
    side = np.linspace(0, 10, 201)
    grid = knn(data, k).predict(np.dstack(np.meshgrid(side, side)).reshape(-1, 2))
    return {name: find_regions(grid.reshape(201, 201) == name)[1] for name in ("red", "blue")}


def test_five_points_call_the_query_blue_with_one_neighbor_and_red_with_three():
    answers = [knn(datasets.five_points(), k).predict([[1, 3]])[0] for k in (1, 3)]
    assert answers == ["blue", "red"]


def test_three_neighbors_erase_the_two_islands_of_the_outliers():
    assert regions(datasets.outliers(), 1) == {"red": 1, "blue": 3}
    assert regions(datasets.outliers(), 3) == {"red": 1, "blue": 1}


def test_five_neighbors_erase_the_rare_class():
    assert regions(datasets.rare_class(), 1)["blue"] == 1
    assert regions(datasets.rare_class(), 5)["blue"] == 0


@pytest.mark.parametrize("make", FIXED)
def test_a_fixed_set_lies_between_0_and_10(make):
    assert 0 < make().X.min() < make().X.max() < 10


@pytest.mark.parametrize("make", GENERATED)
def test_a_generated_set_fills_the_square_around_the_origin(make):
    X = make().X
    assert 3.5 < np.abs(X).max() <= 5
    assert np.abs(X.min(axis=0) + X.max(axis=0)).max() / 2 < 0.6
    assert np.array_equal(X, X.round(2))


@pytest.mark.parametrize("make", GENERATED)
@pytest.mark.parametrize("n", [0, 1, 7, 200])
def test_a_generated_set_has_n_points_in_equal_classes(make, n):
    data = make(n, noise=1)
    sizes = Counter(data.y).values()
    assert data.X.shape == (n, 2)
    assert set(data.classes) <= {"red", "blue", "green"}
    assert max(sizes, default=0) - min(sizes, default=0) <= 1


@pytest.mark.parametrize("make", GENERATED)
def test_the_seed_decides_the_draw(make):
    assert make(seed=3) == make(seed=3) != make(seed=4)


@pytest.mark.parametrize("make", GENERATED)
def test_noise_runs_from_clean_to_confusing(make):
    clean, noisy = (
        knn(make(400, noise=noise), 1).score(*make(400, noise=noise, seed=1)) for noise in (0, 1)
    )
    assert clean > 0.98
    assert noisy < 0.85


@pytest.mark.parametrize("settings", [{"n": -1}, {"n": 2.5}, {"noise": 2}, {"noise": np.nan}])
def test_a_bad_setting_is_named(settings):
    with pytest.raises(ValueError, match=f"^{next(iter(settings))} is"):
        datasets.moons(**settings)


def test_separable_has_a_slanted_gap_for_every_seed():
    for seed in range(200):
        X, y = datasets.separable(200, seed=seed)
        assert (np.where(y == "red", 1, -1) * (X @ (-0.6, 0.8))).min() > 0.69


def test_circles_have_blue_inside():
    X, y = datasets.circles()
    radius = np.hypot(*X.T)
    assert radius[y == "blue"].max() + 0.5 < radius[y == "red"].min()


def test_the_error_on_the_mixture_is_a_u_that_stays_above_the_truth():
    test = datasets.mixture(10_000, seed=1)
    best = np.mean(datasets.mixture_truth().predict(test.X) != test.y)
    small, middle, large = (1 - knn(datasets.mixture(), k).score(*test) for k in (1, 9, 101))
    assert 0.10 < best < 0.15
    assert best < middle < min(small, large) - 0.03


def test_the_truth_is_what_a_huge_sample_votes_for():
    places = datasets.mixture(1000, seed=1).X
    vote = knn(datasets.mixture(100_000), 301).predict(places)
    assert np.mean(vote == datasets.mixture_truth().predict(places)) > 0.98


def test_the_real_tables_have_their_published_sizes():
    assert Counter(datasets.penguins().y) == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}
    assert datasets.penguins().X[0].tolist() == [39.1, 18.7, 181, 3750]
    assert Counter(datasets.iris().y) == {"setosa": 50, "versicolor": 50, "virginica": 50}
    assert datasets.digits().X.shape == (1797, 64)
    assert datasets.digits().classes == list(range(10))
