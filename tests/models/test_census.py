import numpy as np
import pytest

from edukit import KNN
from edukit.models.census import Census

CLOUD = np.random.default_rng(0).uniform(0, 10, (3000, 2))
ROWS = np.column_stack([CLOUD[:, 0], np.arange(3000) % 5 * 2 + 0.7])


@pytest.mark.parametrize(
    ("X", "metric", "counted"),
    [
        (CLOUD, "euclidean", True),
        (CLOUD, "chebyshev", True),
        (5 + CLOUD / 100, "euclidean", False),
        (ROWS, "chebyshev", False),
    ],
    ids=["spread", "spread, chebyshev", "clump", "rows"],
)
def test_only_points_that_are_spread_out_are_counted(X, metric, counted, monkeypatch):
    calls, settle = [], Census.settle
    monkeypatch.setattr(Census, "settle", lambda census: calls.append(1) or settle(census))
    model = KNN(3, metric=metric).fit(X, CLOUD[:, 0] > 4)
    axis = np.linspace(0, 10, 130)
    grid = model.predict_grid(axis, axis)
    assert bool(calls) == counted
    cells = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    assert (grid.ravel() == model.predict(cells)).all()
