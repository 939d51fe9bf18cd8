import math

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from edukit import (
    KNN,
    SVM,
    Dataset,
    Hyperplane,
    datasets,
    plot_margin,
    plot_neighbors,
    plot_points,
    plot_regions,
    plot_space,
)
from edukit.plots.palette import STYLES
from tests.plots.reading import (
    assert_regions_are_the_models,
    colors_at,
    legend_colors,
    regions_at,
    ringed,
)

SIX = Dataset([(0, 0), (3, 0), (5, 0), (4, 3), (2, 4), (0, 2)], list("aabbcc"))
ABB = list("abb")


@pytest.mark.parametrize(
    "model",
    [
        SVC(kernel="linear", C=1000),
        SVM(C=1000),
        SVM(kernel="rbf"),
        KNN(1),
        KNN(2, metric="manhattan"),
        DecisionTreeClassifier(random_state=0),
        make_pipeline(StandardScaler(), KNeighborsClassifier(1)),
    ],
    ids=repr,
)
def test_the_color_at_every_place_is_the_class_that_predict_gives(model):
    assert_regions_are_the_models(plot_regions(model.fit(*SIX), SIX), model)


def test_no_stripe_of_a_middle_class_lies_between_two_others():
    data = Dataset([(2, 2), (8, 2), (5, 9)], ["a", "c", "b"])
    ax = plot_regions(KNN(1).fit(*data), data)
    across = np.column_stack([np.linspace(4.8, 5.2, 200), np.full(200, 2)])
    assert set(regions_at(ax, across)) <= {"a", "c", None}


def test_a_boundary_is_placed_far_more_finely_than_the_grid():
    data = Dataset([(2, 3), (7, 6)], ["a", "b"])
    corners = plot_regions(KNN(1).fit(*data), data).patches[0].get_path().vertices
    inner = corners[((corners > 0) & (corners < 10)).all(axis=1)]
    off_the_bisector = np.abs((inner - (4.5, 4.5)) @ (5, 3)) / math.hypot(5, 3)
    assert len(inner) > 200
    assert off_the_bisector.max() < 0.04 / 20


@pytest.mark.parametrize("labels", [(-1, 1), (10, 20), (0.0, 1.0), ("cat", "dog"), (False, True)])
def test_a_class_has_one_color_in_points_regions_and_legend(labels):
    data = Dataset([(2, 2), (8, 8)], labels)
    model = KNN(1).fit(*data)
    ax = plot_regions(model, data)
    assert colors_at(ax, data.X) == pytest.approx(np.array([*legend_colors(ax).values()]), abs=0.01)
    assert_regions_are_the_models(ax, model)


def test_a_class_that_is_never_predicted_shifts_no_colors():
    data = Dataset([(1, 1), (2, 1), (2, 2), (8, 8), (8, 7), (5, 1)], list("bbbcca"))
    model = KNN(3).fit(*data)
    assert_regions_are_the_models(plot_regions(model, data), model)


def test_a_class_named_after_a_color_has_it():
    colors = legend_colors(plot_points([(1, 1), (2, 2), (3, 3)], ["apple", "Blue", "red"]))
    assert colors["red"].argmax() == 0
    assert colors["Blue"].argmax() == 2


def test_twenty_classes_differ_in_color_and_more_are_refused():
    X = np.random.default_rng(0).normal(size=(21, 2))
    colors = np.array([*legend_colors(plot_points(X[:20], range(20))).values()])
    gaps = np.linalg.norm(colors[:, None] - colors, axis=2) + np.eye(20)
    assert gaps.min() > 0.12
    assert len({style.marker for style in STYLES[:10]}) == 10
    with pytest.raises(ValueError, match=r"21 classes.*measurement"):
        plot_points(X, range(21))


def test_labels_and_feature_names_show_as_typed():
    labels = ["$5-$10", "<b>x</b>", "_other", "it's", r"$\bad{$"]
    data = Dataset([(1, 1), (9, 1), (1, 9), (9, 9), (5, 5)], labels, ["$a$", r"$\b{$"])
    ax = plot_regions(KNN(1).fit(*data), data)
    ax.figure.canvas.draw()
    assert set(legend_colors(ax)) == set(labels)
    assert not any(text.get_parse_math() for text in ax.get_legend().get_texts())


@pytest.mark.parametrize("model", [SVM(C=math.inf), SVC(kernel="linear", C=1e6)], ids=repr)
@pytest.mark.parametrize(
    ("other", "normal", "levels"), [((3, 4), (3, 4), (0, 12.5, 25)), ((2, 0), (1, 0), (0, 1, 2))]
)
def test_the_margins_lines_pass_through_the_ringed_points(model, other, normal, levels):
    data = Dataset([(0, 0), other], ["a", "b"])
    ax = plot_margin(model.fit(*data), data)
    band, boundary, *_ = (patch.get_path().vertices @ normal for patch in ax.patches)
    assert boundary == pytest.approx(levels[1], abs=1e-3)
    assert (band.min(), band.max()) == pytest.approx(levels[::2], abs=1e-3)
    assert ringed(ax) == [(0, 0), other]


def test_the_band_is_yellow_on_both_sides_of_the_boundary():
    data = Dataset([(2, 5), (8, 5)], ["red", "blue"])
    for red, green, blue in colors_at(plot_margin(SVM().fit(*data), data), [(3.5, 5), (6.5, 5)]):
        assert min(red, green) > blue + 0.15


def test_a_point_on_the_edge_is_ringed_even_where_svc_gives_it_no_weight():
    data = Dataset([(0, 0), (0, 1), (0, -1), (2, 0), (5, 0)], list("aaabb"))
    for model in (SVC(kernel="linear", C=100).fit(*data), Hyperplane([1, 0], -1)):
        assert ringed(plot_margin(model, data)) == [(0, -1), (0, 0), (0, 1), (2, 0)]


def test_a_pipeline_fitted_on_a_frame_is_drawn_without_a_warning(recwarn):
    frame = datasets.separable().to_frame()
    X, y = frame[["x", "y"]], frame["label"]
    ax = plot_margin(make_pipeline(StandardScaler(), SVC(kernel="linear", C=100)).fit(X, y), X, y)
    assert len(ringed(ax)) >= 2
    assert not recwarn.list


@pytest.mark.parametrize(
    "X",
    [
        [(1, 1), (1.002, 1.001)],
        [(0, 0), (1e5, 5e4)],
        [(1e9, 0), (1e9 + 3, 0)],
        [(-40, 7), (-40, 7)],
        [(3, 20), (3, 90)],
    ],
)
def test_the_view_fits_the_data_with_equal_scales(X):
    ax = plot_points(X, ["a", "b"])
    width, height = np.ptp(ax.get_xlim()), np.ptp(ax.get_ylim())
    assert width == pytest.approx(height)
    assert width < 3 * (np.ptp(X, axis=0).max() or 40)
    assert colors_at(ax, X[1])[0] == pytest.approx(legend_colors(ax)["b"], abs=0.01)


def test_a_plot_says_so_when_its_axes_differ():
    ax = plot_points([(3000, 35), (6000, 55)], ["a", "b"])
    assert "different scales" in ax.get_xlabel()


def test_limits_that_were_set_are_kept():
    ax = plt.subplots(subplot_kw={"xlim": (-20, 20), "ylim": (-20, 20)})[1]
    model = KNN(1).fit(*SIX)
    assert plot_regions(model, SIX, ax=ax).get_xlim() == (-20, 20)
    assert_regions_are_the_models(ax, model)


@pytest.mark.parametrize(
    ("metric", "norm", "radius"),
    [("euclidean", 2, math.sqrt(17)), ("manhattan", 1, 5), ("chebyshev", np.inf, 4)],
)
@pytest.mark.parametrize("kind", [KNN, KNeighborsClassifier])
def test_the_rim_lies_at_the_distance_of_the_last_neighbor(kind, metric, norm, radius):
    data = Dataset(datasets.five_points().X, [1, 0, 1, 1, 0])
    ax = plot_neighbors(kind(3, metric=metric).fit(*data), (1, 3), data=data)
    rim = ax.patches[0].get_path().vertices
    assert np.linalg.norm(rim - (1, 3), norm, axis=1) == pytest.approx(radius)


def test_a_pipelines_rim_is_a_circle_in_standard_units():
    data = datasets.penguins()
    data = data.select(data.features[2:])
    model = make_pipeline(StandardScaler(), KNN(9)).fit(*data)
    rim = plot_neighbors(model, (200, 4000)).patches[0].get_path().vertices
    distances = np.linalg.norm((data.X - (200, 4000)) / data.X.std(axis=0), axis=1)
    radii = np.linalg.norm((rim - (200, 4000)) / data.X.std(axis=0), axis=1)
    assert radii == pytest.approx(np.sort(distances)[8])


def test_a_class_that_the_model_never_saw_has_no_support_vectors():
    model = SVM(math.inf).fit([(0, 0), (2, 0)], ["a", "b"])
    ax = plot_margin(model, [(0, 0), (2, 0), (3, 1)], ["a", "b", "c"])
    assert ringed(ax) == [(0, 0), (2, 0)]


def test_seen_edge_on_a_plane_has_one_class_on_each_side():
    data = Dataset([(0, 0, 0), (2, 1, -1), (1, 2, 2), (0, 1, 3)], list("aabb"))
    ax = plot_space(Hyperplane([0, 0, 1], -1), data, tilt=0)
    heights = ax.patches[-1].get_path().vertices[:, 1]
    rings = [y for _, y in ringed(ax)]
    assert np.ptp(heights) < 1e-12
    assert sum(rings) / 2 == pytest.approx(heights[0])


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plot_regions(KNN(), SIX), "fit"),
        (lambda: plot_regions(KNN().fit(*SIX), SIX.X), "labels"),
        (lambda: plot_points(datasets.iris()), r"data\.select"),
        (lambda: plot_regions(KNN().fit(*datasets.iris()), SIX), "fitted on 4 features"),
        (lambda: plot_margin(SVM().fit(*SIX), SIX), "two classes"),
        (lambda: plot_margin(KNN().fit(*SIX), SIX), "decision_function"),
        (lambda: plot_neighbors(SVM().fit(*SIX), (1, 1)), "no neighbors"),
        (lambda: plot_neighbors(KNeighborsClassifier().fit(*SIX), (1, 1)), "data="),
        (lambda: plot_neighbors(make_pipeline(Normalizer(), KNN()).fit(*SIX), (1, 1)), "undone"),
        (lambda: plot_space(SVM(kernel="rbf").fit(np.eye(3), ABB), np.eye(3), ABB), "flat"),
    ],
)
def test_a_slip_gets_a_message_that_names_it(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()


def test_a_step_that_only_pretends_to_have_an_inverse_is_refused():
    stretch = FunctionTransformer(lambda X: X * [1, 10])
    model = make_pipeline(stretch, KNN()).fit(*datasets.moons())
    with pytest.raises(ValueError, match="cannot be undone"):
        plot_neighbors(model, (0, 0))


def test_a_search_has_the_support_vectors_of_its_best_model():
    moons = datasets.moons()
    search = GridSearchCV(SVC(), {"C": [10]}).fit(*moons)
    assert ringed(plot_margin(search, moons)) == ringed(plot_margin(search.best_estimator_, moons))


@pytest.mark.parametrize("n", [600, 2000, 5000])
def test_no_class_buries_another_in_a_crowd(n):
    X, y = np.random.default_rng(0).normal(size=(n, 2)), np.repeat(["red", "blue"], n // 2)
    ax = plot_regions(KNN(1).fit(X, y), X, y)
    red, _, blue = colors_at(ax, np.random.default_rng(1).uniform(-0.8, 0.8, (4000, 2))).T
    inks = (red > blue + 0.3).sum(), (blue > red + 0.3).sum()
    assert max(inks) < 1.5 * min(inks)
