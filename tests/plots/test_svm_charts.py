"""What the SVM lessons' figures draw, checked by arithmetic."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from pytest import approx

import edukit
from edukit import SVM, Dataset, Hyperplane
from edukit.plots.svm_charts import SHADOW

POINTS = Dataset([(-3, 4), (1, -2), (4, 1), (2, -5)], ["red", "red", "blue", "blue"])


@pytest.fixture
def ax():
    yield Figure().subplots()
    plt.close("all")


def number(text):
    return float(text.get_text().replace("−", "-"))


@pytest.mark.parametrize(
    ("x", "title", "tip"),
    [((1, 4.5), "15", (-1.8, 2.4)), ((4, 3), "0", (0, 0)), ((4, -2), "−20", (2.4, -3.2))],
)
def test_the_shadow_is_the_dot_product_over_the_length_of_w(ax, x, title, tip):
    edukit.plot_dot_product((-3, 4), x, ax=ax)
    (shadow,) = (line for line in ax.lines if line.get_color() == SHADOW)
    assert shadow.get_xydata() == approx(np.array([(0, 0), tip]))
    assert ax.get_title() == f"w·x = {title}"


@pytest.mark.parametrize(("w", "x"), [((0, 0), (1, 2)), ((1, 2, 3), (1, 2, 3))])
def test_a_dot_product_that_cannot_be_drawn_is_refused(ax, w, x):
    with pytest.raises(ValueError, match="two numbers each"):
        edukit.plot_dot_product(w, x, ax=ax)


@pytest.mark.usefixtures("ax")
def test_each_point_gets_a_panel():
    figure = edukit.plot_dot_products((1, 0), [(2, 1), (-3, 1)])
    assert [panel.get_title() for panel in figure.axes] == ["w·x = 2", "w·x = −3"]


@pytest.mark.parametrize("scale", [1, 0.1])
def test_each_score_is_written_at_a_place_that_has_it(ax, scale):
    edukit.plot_scores(Hyperplane((-3 * scale, 4 * scale), 5 * scale), POINTS, ax=ax)
    labels = [text for text in ax.texts if text.get_text() != "w"]
    assert {-10 * scale, 0, 10 * scale} <= set(map(number, labels))
    for text in labels:
        assert scale * (np.dot((-3, 4), text.get_position()) + 5) == approx(number(text), abs=1e-9)


@pytest.mark.parametrize("band", [False, True])
def test_the_band_is_yellow_only_when_asked_for(ax, band):
    edukit.plot_scores(Hyperplane((-0.3, 0.4), 0.5), POINTS, band=band, ax=ax)
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    across, up = ax.transData.transform((2, 1.5)).astype(int)  # it scores 0.5
    red, _, blue, _ = np.asarray(canvas.buffer_rgba())[-up, across].astype(int)
    assert (red > blue + 30) == band


def test_scores_need_a_w(ax):
    with pytest.raises(ValueError, match="all zeros"):
        edukit.plot_scores(Hyperplane((0, 0), 1), POINTS, ax=ax)


@pytest.mark.usefixtures("ax")
def test_models_side_by_side_have_their_titles_and_one_legend():
    models = {f"C = {C}": SVM(C).fit(*POINTS) for C in (1, 10)}
    panels = edukit.plot_each(edukit.plot_margin, models, POINTS).axes
    assert [panel.get_title() for panel in panels] == ["C = 1", "C = 10"]
    assert [panel.get_legend() is not None for panel in panels] == [False, True]


def test_slack_is_written_and_its_lines_end_on_each_points_own_edge(ax):
    edukit.plot_slack(Hyperplane((-0.3, 0.4), 0.5), POINTS, ax=ax)
    assert [number(text) for text in ax.texts] == [1.6, 0.7]
    (path,) = (line.get_xydata() for line in ax.lines if np.isnan(line.get_xydata()).any())
    assert path[0::3].tolist() == [[1, -2], [4, 1]]
    assert path[1::3] @ (-0.3, 0.4) + 0.5 == approx([1, -1])


def test_the_hinge_falls_to_0_at_1_and_stays_there(ax):
    hinge = edukit.plot_hinge_loss(ax=ax).lines[0]
    assert np.interp([-0.6, 0, 0.3, 1, 2.5], *hinge.get_data()) == approx([1.6, 1, 0.7, 0, 0])


def test_each_rbf_curve_is_exp_of_minus_gamma_times_distance_squared(ax):
    edukit.plot_rbf([0.1, 5], ax=ax)
    for gamma, curve in zip([0.1, 5], ax.lines, strict=True):
        distances, values = curve.get_data()
        assert values == approx(np.exp(-gamma * distances**2))
        assert curve.get_label() == f"γ = {gamma}"
    assert len({curve.get_linestyle() for curve in ax.lines}) == 2


def test_the_steps_of_a_descent_are_numbered_and_lie_on_the_cost(ax):
    curve, steps = edukit.plot_descent(lambda w: (w - 3) ** 2, [0, 2, 2.5], ax=ax).lines
    assert curve.get_ydata() == approx((curve.get_xdata() - 3) ** 2)
    assert steps.get_xydata().tolist() == [[0, 9], [2, 1], [2.5, 0.25]]
    assert [number(text) for text in ax.texts] == [0, 1, 2]
