import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure

from edukit import (
    KNN,
    datasets,
    plot_distance,
    plot_errors,
    plot_folds,
    plot_spread,
    plot_wobble,
)


@pytest.fixture
def ax():
    return Figure().subplots()


def test_each_error_curve_goes_through_its_errors(ax):
    plot_errors([1, 9], {"new": [0.3, 0.2], "old": [0, 0.1]}, best_possible=0.15, ax=ax)
    drawn = {line.get_label(): list(line.get_ydata()) for line in ax.lines}
    assert drawn == {"new": [0.3, 0.2], "old": [0, 0.1], "best possible": [0.15, 0.15]}
    assert [label.get_text() for label in ax.get_xticklabels()] == ["1", "9"]
    assert len({line.get_linestyle() for line in ax.lines}) == 3


def test_each_wobbling_boundary_lies_halfway_between_its_two_points(ax):
    models = [KNN(1).fit([(0, 5), (x, 5)], ["red", "blue"]) for x in (4, 9)]
    plot_wobble(models, (0, 10, 0, 10), ax=ax)
    for patch, middle in zip(ax.patches, (2, 4.5), strict=True):
        xs, ys = patch.get_path().vertices.T
        assert xs == pytest.approx(middle, abs=0.03)
        assert np.ptp(ys) >= 10


def test_wobble_refuses_three_classes(ax):
    with pytest.raises(ValueError, match="has 3"):
        plot_wobble([KNN().fit(*datasets.three_classes())], (0, 10, 0, 10), ax=ax)


def test_each_round_holds_out_another_fold(ax):
    plot_folds([0.1, 0.25], ax=ax)
    assert [text.get_text() for text in ax.texts] == [
        *("held out", "train", "error 10.0%"),
        *("train", "held out", "error 25.0%"),
    ]


@pytest.mark.parametrize("b", [(5, 5), (-2, -2)])
@pytest.mark.parametrize(
    ("metric", "power", "distance"),
    [("euclidean", 2, 5), ("manhattan", 1, 7), ("chebyshev", np.inf, 4)],
)
def test_the_thick_line_and_the_circle_both_measure_the_distance(ax, b, metric, power, distance):
    plot_distance((1, 2), b, metric, ax=ax)
    rim, _, thick, _ = (line.get_xydata() for line in ax.lines)
    assert np.hypot(*np.diff(thick, axis=0).T).sum() == pytest.approx(distance)
    assert np.linalg.norm(rim - (1, 2), power, axis=1) == pytest.approx(distance)
    assert ax.get_title().endswith(f": {distance}")


def test_each_step_is_labeled_with_its_length(ax):
    plot_distance((1, 2), (5, -1), "manhattan", ax=ax)
    places = {text.get_text(): text.get_position() for text in ax.texts}
    assert places["4"] == pytest.approx((3, 2), abs=1)
    assert places["3"] == pytest.approx((5, 0.5), abs=1)


def test_a_misspelled_metric_gets_the_choices(ax):
    with pytest.raises(ValueError, match="manhattan"):
        plot_distance((0, 0), (1, 1), "manhatan", ax=ax)


def test_the_spread_counts_every_distance_and_marks_the_nearest(ax):
    plot_spread([2, 8, 8, 5], ax=ax)
    assert sorted(bar.get_height() for bar in ax.patches if bar.get_height()) == [1, 1, 2]
    assert ax.lines[0].get_xdata()[0] == 0.25


def test_a_spread_needs_a_distance(ax):
    with pytest.raises(ValueError, match="no distance above 0"):
        plot_spread([0, 0], ax=ax)


def test_without_axes_each_chart_gets_a_figure_of_its_own():
    plt.switch_backend("agg")
    charts = [
        plot_errors([1], {"error": [0.1]}),
        plot_wobble([], (0, 1, 0, 1)),
        plot_folds([0.1, 0.2]),
        plot_distance((0, 0), (1, 1), "euclidean"),
        plot_spread([1, 2]),
    ]
    plt.close("all")
    assert len({chart.figure for chart in charts}) == 5


def test_a_curves_name_is_shown_as_typed(ax):
    names = ["_other", r"$\bad{$"]
    plot_errors([1, 9], dict.fromkeys(names, (0.3, 0.2)), ax=ax).figure.draw_without_rendering()
    assert [text.get_text() for text in ax.get_legend().get_texts()] == names
