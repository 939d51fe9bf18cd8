import numpy as np
import pytest
from scipy.spatial.distance import cdist

from edukit.models.strips import Strips

NAMES = {"euclidean": "euclidean", "manhattan": "cityblock", "chebyshev": "chebyshev"}


@pytest.mark.parametrize("metric", NAMES)
@pytest.mark.parametrize(("n", "digits"), [(3, 9), (64, 9), (500, 0), (3000, 9)])
def test_a_circle_lists_each_point_in_it_once_and_counts_what_it_lists(n, digits, metric):
    rng = np.random.default_rng(n)
    X, codes = rng.normal(0, 3, (n, 2)).round(digits), np.arange(n) % 3
    centers, classes = rng.uniform(-8, 8, (40, 2)), rng.integers(0, 3, 40)
    distances = cdist(centers, X, NAMES[metric])
    radii = distances.min(axis=1) + rng.uniform(1e-6, 2, 40)
    runs = Strips(X, codes, -5, 5).within(centers, radii, metric)
    listed = [row[row < n] for row in runs.table(np.ones(40, dtype=bool), filler=n)]

    for row, inside in zip(listed, distances <= radii[:, None], strict=True):
        assert len(set(row)) == len(row) and set(row) >= set(np.flatnonzero(inside))
    assert runs.count().tolist() == [len(row) for row in listed]
    of_class = [(codes[row] == code).sum() for row, code in zip(listed, classes, strict=True)]
    assert runs.count(classes).tolist() == of_class
