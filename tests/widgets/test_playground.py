import gc
import math
import weakref
from functools import partial

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib.patches import FancyArrowPatch
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from edukit import (
    ComparePlayground,
    Dataset,
    ErrorCurvePlayground,
    KNNPlayground,
    LiftPlayground,
    MarginPlayground,
    PerceptronPlayground,
    SVMPlayground,
    Walkthrough,
    datasets,
)
from tests.plots.reading import assert_regions_are_the_models, ringed
from tests.widgets.hand import Hand, descendants, run_cell

TWO = Dataset([(2, 2), (5, 6)], ["blue", "red"])
CORNERS = Dataset([(2, 2), (8, 8), (2, 8), (8, 2)], ["red", "red", "blue", "blue"])


def test_the_knn_probe_tells_the_vote_and_the_slider_changes_it():
    hand = Hand(KNNPlayground(datasets.five_points(), k=1))
    hand.hover((1, 3))
    assert "blue is 1 away" in hand.text
    assert "The answer is blue" in hand.text
    hand.control("K").value = 3
    assert "red is 4.12 away" in hand.text
    assert "The answer is red" in hand.text


@pytest.mark.parametrize(
    "playground",
    [
        lambda: KNNPlayground(datasets.three_classes(), k=4, metric="chebyshev"),
        lambda: SVMPlayground(datasets.three_classes(), kernel="poly"),
        lambda: SVMPlayground(datasets.separable(), C=math.inf),
        lambda: LiftPlayground(datasets.circles(), lift=1),
        lambda: PerceptronPlayground(datasets.separable(), step=None),
        lambda: ErrorCurvePlayground(datasets.moons(), k=5),
    ],
)
def test_the_regions_are_those_of_the_model(playground):
    playground = playground()
    assert_regions_are_the_models(playground.to_figure().axes[0], playground.model)


def test_the_k_slider_ends_at_the_number_of_points_unless_k_is_already_past_it():
    hand = Hand(KNNPlayground(datasets.five_points(), k=5))

    def stops():
        return [k for _, k in hand.control("K").options]

    assert stops() == [1, 2, 3, 4, 5]
    hand.right_click((8, 5))
    assert (stops()[-1], hand.control("K").value) == (5, 5)
    assert "K is 5, but there are only 4 points" in hand.text
    hand.control("K").value = 3
    assert stops() == [1, 2, 3, 4, 5]
    hand.right_click((5, 2))
    assert stops() == [1, 2, 3]
    hand.playground.data = datasets.moons()
    assert (stops()[-1], hand.playground.model.k) == (25, 3)


@pytest.mark.parametrize("kind", [ErrorCurvePlayground, ComparePlayground])
def test_the_k_slider_does_not_count_held_out_points(kind):
    assert Hand(kind(datasets.five_points())).control("K").options[-1] == ("4", 4)


def test_stripes_show_where_votes_tie():
    playground = KNNPlayground(datasets.five_points(), k=2, show_ties=True)
    (stripes,) = [p.get_path() for p in playground.to_figure().axes[0].patches if p.get_hatch()]
    assert stripes.contains_point((0.5, 2.5))  # between a red and a blue


def test_the_svm_readout_puts_the_numbers_in():
    hand = Hand(SVMPlayground(TWO, C=math.inf))
    assert "w = (0.24, 0.32), b = −2.12" in hand.text
    assert "M = 2/‖w‖ = 2/√(0.24² + 0.32²) = 5" in hand.text
    assert "2 support vectors" in hand.text
    hand.hover((2.05, 2))
    assert "−1 × (0.24×2 + 0.32×2 − 2.12) = 1 It is on the edge" in hand.text
    hand.hover((9, 9))
    assert "+1 × (0.24×9 + 0.32×9 − 2.12) = 2.92 It would be outside" in hand.text


@pytest.mark.parametrize(("C", "words"), [(math.inf, "side. The"), (10, "side, with slack 2.56")])
def test_only_a_soft_margin_speaks_of_slack(C, words):
    assert f"wrong {words}" in Hand(SVMPlayground(TWO, C=C, probe=(1, 1))).text


def test_slack_is_drawn_from_each_point_to_its_own_edge():
    playground = SVMPlayground(datasets.overlapping(), C=0.1, show_slack=True)
    ax, model = playground.to_figure().axes[0], playground.model
    (slack,) = [line.get_xydata() for line in ax.lines if line.get_marker() == "None"]
    short = model.slack_ > 1e-6
    starts, ends = slack[0::3], slack[1::3]
    long = np.linalg.norm(ends - starts, axis=1) > 1e-6
    signs = np.where(playground.data.y == "red", 1, -1)
    assert starts[long] == pytest.approx(playground.data.X[short])
    assert model.decision_function(ends[long]) == pytest.approx(signs[short])


def test_gamma_suits_the_units_of_the_data_and_editing_never_changes_it():
    X, y = datasets.moons()
    small, large = (SVMPlayground(Dataset(unit * X, y), kernel="rbf") for unit in (1, 1000))
    assert small.model.predict(X + 0.1).tolist() == large.model.predict(1000 * X + 100).tolist()
    small.add_point(500, 500, "red")
    assert small.model.gamma_ == 0.2


def test_degree_and_gamma_show_only_when_they_apply():
    hand = Hand(SVMPlayground(TWO))
    for kernel, shown in [("Polynomial", {"Degree", "γ"}), ("RBF", {"γ"}), ("Linear", set())]:
        hand.control("Kernel").label = kernel
        assert {"Degree", "γ"} & set(hand.labels()) == shown


def test_data_that_no_line_separates_gets_a_helpful_line_and_is_kept():
    hand = Hand(SVMPlayground(CORNERS, C=1e10))
    assert "no line helps" in hand.text
    hand.control("C").value = math.inf
    assert "kernel" in hand.text
    assert hand.playground.data == CORNERS


def test_hiding_the_answer_leaves_only_the_points():
    hidden = Hand(KNNPlayground(datasets.five_points(), k=1, hide=True, probe=(1, 3)))
    other = Hand(KNNPlayground(datasets.five_points(), k=3, hide=True, probe=(1, 3)))
    other.hover((4, 4))
    assert np.array_equal(hidden.pixels(), other.pixels())
    assert hidden.text == other.text
    assert "Regions" not in hidden.board.describe()


def test_controls_shows_only_some():
    hand = Hand(KNNPlayground(TWO, controls=["k", "weights"]))
    assert hand.labels() == ["K", "Weights"]
    hand.click((8, 8))
    assert hand.labels() == ["K", "Weights", "Undo"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"controls": ["kk"]}, "no control 'kk'.*metric"),
        ({"metric": "euclid"}, "euclidean"),
        ({"k": 0}, "whole number"),
        ({"k": 2.5}, "whole number"),
        ({"probe": 3}, r"\(1, 3\)"),
        ({"size": "big"}, "pixels"),
        ({"view": (5, 0, 0, 5)}, "left, right"),
        ({"data": datasets.iris()}, r"data\.select"),
        ({"data": datasets.moons}, "Dataset"),
    ],
)
def test_a_bad_argument_gets_a_message(arguments, message):
    with pytest.raises(ValueError, match=message):
        KNNPlayground(**arguments)


def test_a_change_sends_one_frame_and_playgrounds_share_nothing():
    data = datasets.five_points()
    first, second = Hand(KNNPlayground(data)), Hand(KNNPlayground(data))
    first.click((3, 8))
    first.control("K").value = 5
    first.playground.set(k=1, metric="manhattan")
    assert (first.frames, second.frames) == (1 + 3, 1)
    assert first.control("K").value == 1
    assert (len(second.playground.data), second.playground.model.k) == (5, 3)


def test_an_error_shows_in_the_widget_and_the_event_is_still_answered(monkeypatch):
    hand = Hand(KNNPlayground(datasets.five_points()))
    with monkeypatch.context() as patch:
        patch.setattr(hand.playground, "draw_model", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            hand.click((3, 8))
    assert "ZeroDivisionError" in hand.text
    assert hand.sent[-1][0]["view"] == 1
    hand.click((4, 8))
    assert "7 points" in hand.text


def test_the_description_follows_the_picture():
    hand = Hand(KNNPlayground(datasets.outliers(), k=1))
    assert "in 3 pieces" in hand.sent[-1][0]["frame"]["description"]
    hand.control("K").value = 3
    hand.pixels()
    assert hand.sent[-1][0]["frame"]["description"].count("in 1 piece") == 2


def test_a_closed_playground_frees_its_widgets_and_can_be_shown_again():
    hand = Hand(KNNPlayground(TWO, k=1))
    hand.press("Save")
    parts = [*descendants(hand.root), hand.root.layout, hand.board.canvas.layout]
    hand.playground.close()
    assert len(parts) > 30 and all(part.comm is None for part in parts)
    playground, picture = hand.playground, weakref.ref(hand.board.picture)
    del hand, parts
    gc.collect()
    assert picture() is None
    assert "2 points" in Hand(playground).text


def test_a_playground_can_be_closed_after_its_widget_was():
    playground = KNNPlayground(TWO, k=1)
    root = playground.widget
    root.close()
    playground.close()
    assert all(w.comm is None for w in descendants(root))


ODD = Dataset(
    [(0.1 + 0.2, 1), (1 / 3, 9), (9, 1e-7), (9, 9)],
    ["$5-$10", "_other", "<b>x</b>", "it's"],
    ['a"b', "c\\d"],
)


@pytest.mark.filterwarnings("error")
def test_twenty_long_labels_leave_room_for_the_plane():
    labels = [f"a rather long name for class number {n}" for n in range(20)]
    figure = KNNPlayground(Dataset(datasets.moons(20).X, labels)).to_figure()
    figure.canvas.draw()
    assert figure.axes[0].get_position().height > 0.5
    assert len({text.get_text() for text in figure.legends[0].get_texts()}) == 20


def test_labels_stay_text_in_the_readout():
    hand = Hand(KNNPlayground(ODD, k=4, probe=(5, 5)))
    assert "<b>x" not in hand.board.readout.widget.value
    assert all(label in hand.text for label in ODD.y)


@pytest.mark.parametrize(
    "make",
    [
        lambda: KNNPlayground(),
        lambda: KNNPlayground(ODD, k=2, prefer="it's", probe=(1, 2), controls=["k"], size=300),
        lambda: SVMPlayground(datasets.moons(), C=math.inf, kernel="rbf", view=(-9, 9, -9, 9)),
        lambda: MarginPlayground(TWO, line=((1, 5), (6, 2))),
        lambda: PerceptronPlayground(datasets.separable(), step=None, order=4),
        lambda: LiftPlayground(datasets.xor(), lift=0.5, height="x × y", turn=77),
        lambda: Walkthrough(step=9, controls=None),
        lambda: ComparePlayground(
            datasets.moons(), left=make_pipeline(StandardScaler(), KNeighborsClassifier(7))
        ),
    ],
)
def test_to_code_rebuilds_the_scene_exactly(make):
    playground = make()
    rebuilt = run_cell(playground.to_code())
    assert rebuilt.data == playground.data
    assert repr(rebuilt.arguments()) == repr(playground.arguments())
    assert Hand(rebuilt).text == Hand(playground).text


def test_to_code_writes_the_values_inside_a_dict_and_refuses_what_it_cannot_write():
    tree = DecisionTreeClassifier(class_weight={"red": np.float64(2)})
    rebuilt = run_cell(ComparePlayground(CORNERS, left=tree).to_code())
    assert rebuilt.sides["left"].class_weight == {"red": 2}
    with pytest.raises(ValueError, match="partial cannot be written"):
        ComparePlayground(CORNERS, left=partial(nearest_by_numpy, k=1)).to_code()


@pytest.mark.parametrize("truth", [True, False])
def test_the_class_after_true_or_false_is_the_other_and_then_a_number(truth):
    editor = KNNPlayground(Dataset([(1, 1)], [truth])).editor
    editor.add_class()
    assert [str(label) for label in editor.drawing.palette] == [str(truth), str(not truth), "2"]


def test_the_students_line_has_twice_the_distance_to_its_nearest_point_as_margin():
    hand = Hand(MarginPlayground(TWO, line=((1, 3), (9, 3))))
    assert hand.playground.line.margin == pytest.approx(2)
    assert ringed(hand.playground.to_figure().axes[0]) == [(2, 2)]
    hand.drag((6, 3), (6, 4))
    assert hand.playground.line.margin == pytest.approx(4)
    hand.press("Show the best line")
    assert "80% of the best" in hand.text
    hand.drag((9, 4), (2, 9))
    assert "gets 1 point wrong" in hand.text
    assert hand.playground.data == TWO


@pytest.mark.parametrize("gap", [-1, 0])
def test_with_no_room_for_a_line_the_student_is_told_to_move_a_point(gap):
    data = Dataset([(1, 1), (9, 1), (5, 1 + gap), (5, 9)], ["red", "red", "blue", "blue"])
    assert MarginPlayground(data).problem.endswith("Undo, or move a point.")


def test_the_perceptron_replay_shows_the_arithmetic_of_each_update():
    hand = Hand(PerceptronPlayground(TWO))
    first = hand.playground.model.updates_[0].index
    assert ["(0, 0) − (2, 2) = (−2, −2)", "(0, 0) + (5, 6) = (5, 6)"][first] in hand.text
    hand.press("Next")
    assert "After 1 update:" in hand.text
    hand.press("End")
    assert "stops here" in hand.text


def test_a_lift_makes_circles_separable_and_dragging_turns_the_view():
    hand = Hand(LiftPlayground(datasets.circles()))
    assert "Raise the lift" in hand.text
    hand.control("Lift").value = 0.05
    assert hand.playground.model.score(*hand.playground.data) == 1
    down, move = (
        {"type": t, "at": [x, 0.5], "touch": False} for t, x in [("down", 0.75), ("move", 0.7)]
    )
    hand.send(down, move, {"type": "up"})
    assert hand.playground.settings["turn"] > 40
    assert hand.playground.data == datasets.circles()


def test_the_perceptrons_arrow_starts_on_its_line_and_points_along_w():
    playground = PerceptronPlayground(datasets.separable(), step=None)
    ax, plane = playground.to_figure().axes[0], playground.model.updates_[-1].plane
    (arrow,) = [patch for patch in ax.patches if isinstance(patch, FancyArrowPatch)]
    (tip,) = [text.get_position() for text in ax.texts if text.get_text() == "w"]
    start = arrow.get_path().vertices[0]
    assert plane.decision_function([start]) == pytest.approx(0, abs=1e-6)
    assert math.atan2(*(tip - start)) == pytest.approx(math.atan2(*plane.w))


def test_both_classes_show_through_an_rbf_margin_that_covers_the_plane():
    playground = SVMPlayground(TWO, kernel="rbf", gamma=0.2)
    assert_regions_are_the_models(playground.to_figure().axes[0], playground.model)


def test_seen_from_above_the_cut_is_the_boundary_in_a_box_that_fills_the_panel():
    playground = LiftPlayground(datasets.circles(), lift=0.5, turn=0, tilt=90, view=(-5, 5, -5, 5))
    space = playground.to_figure().axes[1]
    (curve,) = [line.get_xydata() for line in space.lines if line.get_linewidth() == 1.8]
    curve = curve[:-1]  # the last row lifts the pen
    places = 10 * (space.transLimits.transform(curve) - 0.5)
    assert playground.model.decision_function(places) == pytest.approx(0, abs=0.01)
    assert curve[0] == pytest.approx(curve[-1])


def test_the_cutting_plane_keeps_its_small_weights_in_large_units():
    X, y = datasets.circles()
    small, large = (Hand(LiftPlayground(Dataset(unit * X, y), lift=1)) for unit in (1, 1e5))
    assert "+ 0.306z − 2.1 = 0" in small.text
    assert f"+ {large.playground.model[-1].coef_[0, 2] * 1e11:.3g}e−11z" in large.text


def thirds(data):
    rank = np.array([np.sum(data.y[:row] == label) for row, label in enumerate(data.y)])
    return data.without(rank % 3 == 2), data.without(rank % 3 != 2)


def test_the_error_curve_is_that_of_scikit_learn():
    data = datasets.mixture()
    train, test = thirds(data)
    errors = ErrorCurvePlayground(data).errors
    for k in (1, 7, 31):
        model = KNeighborsClassifier(k).fit(*train)
        assert errors[:, k - 1] == pytest.approx([1 - model.score(*train), 1 - model.score(*test)])


def nearest_label(points, labels, query):
    return min(zip(points, labels, strict=True), key=lambda pair: math.dist(pair[0], query))[1]


def nearest_by_numpy(points, labels, query, k):
    return labels[((points - query) ** 2).sum(axis=1).argmin()]


@pytest.mark.parametrize("function", [nearest_label, nearest_by_numpy])
def test_any_classifier_or_function_can_take_a_side(function):
    data, tree = datasets.moons(noise=0.6), DecisionTreeClassifier(max_depth=2)
    hand = Hand(ComparePlayground(data, left=function, right=tree))
    train, test = thirds(data)
    assert not hasattr(tree, "classes_")
    for scores, model in zip(hand.playground.scores, [KNeighborsClassifier(1), tree], strict=True):
        assert scores == (model.fit(*train).score(*train), model.score(*test))
    assert "Kernel" not in hand.labels()


def endless(points, labels, query):
    while True:
        pass


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (endless, "never ends"),
        (lambda points, labels, query: 1 / 0, "ZeroDivisionError"),
        (lambda points, labels, query: None, "answered None"),
    ],
)
def test_a_faulty_function_is_reported_and_the_other_side_goes_on(function, message, monkeypatch):
    monkeypatch.setattr("edukit.guard.MAX_SECONDS", 0.1)
    hand = Hand(ComparePlayground(datasets.moons(), left=function))
    assert message in hand.text
    assert "SVM: right on 100%" in hand.text


def test_a_menu_shows_a_choice_that_stands_for_nothing():
    playground = KNNPlayground(
        datasets.five_points(), prefer="red", controls=["examples", "prefer"]
    )
    hand = Hand(playground)
    playground.set(prefer=None)
    playground.data = TWO
    assert hand.control("Example").label == "Your own points"
    assert hand.control("Ties go to").label == "The class with the nearest point"


def test_advice_about_c_and_kernels_comes_only_with_their_controls():
    assert "soft margin" in SVMPlayground(CORNERS, C=math.inf).problem
    early = SVMPlayground(CORNERS, C=math.inf, controls=["draw"])
    assert early.problem.endswith("there is no hard margin. Undo, or move a point.")


def test_a_figure_shows_in_a_notebook_as_a_picture():
    shown, _ = DisplayFormatter().format(KNNPlayground(TWO, k=1).to_figure())
    assert shown["image/png"].startswith(b"\x89PNG")
