"""What a report says about a student's function."""

import math

import pytest

from edukit import check
from edukit.exercises import marking
from edukit.exercises.exercise import EXERCISES


def test_a_wrong_answer_gets_the_input_and_both_answers(notebook):
    report = notebook.check("halfway", "def halfway(a, b):\n    return a + b / 2")
    assert repr(report) == (
        "✗ `halfway` is not right yet. Here is the smallest input that it fails on.\n"
        "  Input:        a = 2\n"
        "                b = 6\n"
        "  Yours gave:   5.0\n"
        "  Expected:     4.0\n"
        "Python divides before it adds, so only `b` was halved. Put the sum in parentheses."
    )


def test_the_smallest_failing_input_is_the_one_shown(notebook):
    notebook.run("def total(xs): return sum(xs)\nExercise(total, [[1, 2, 3], [4], [5, 6]])")
    report = notebook.check("total", "def total(xs): return xs[0]")
    assert ("Input", "xs = [5, 6]") in report.facts


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("print((a + b) / 2)", "Use `return`"),
        ("answer = (a + b) / 2", "without reaching a `return`"),
        ("return [(a + b) / 2]", "inside a list"),
        ("return str((a + b) / 2)", "should be a number, and yours is text"),
        ("return (a + b) / 2.001", "very near"),
        ("return (a + b) ^ 0.5", "`x ** 2`"),
        ("return (a + c) / 2", "Check the spelling"),
        ("return halfway(a, b)", "calls itself"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_a_slip_that_any_exercise_can_have_gets_its_remark(notebook, body, words):
    report = notebook.check("halfway", f"def halfway(a, b):\n    {body}")
    assert report.status == "failed"
    assert words in repr(report)


@pytest.mark.parametrize("body", ["...", "pass", '"""Words."""', "raise NotImplementedError"])
def test_an_empty_function_is_not_tried_yet(notebook, body):
    report = notebook.check("halfway", f"def halfway(a, b):\n    {body}")
    assert (report.status, report.passed) == ("untried", False)


def test_the_wrong_arguments_get_the_def_line():
    assert "def halfway(a, b):" in repr(check("halfway", lambda a: a))


def test_an_error_names_the_students_line_and_not_the_librarys(notebook):
    report = notebook.check(
        "vote",
        """
        def vote(labels):
            import statistics
            return statistics.mode(labels[9:])
        """,
    )
    assert ("At", "vote, line 3: return statistics.mode(labels[9:])") in report.facts
    assert "StatisticsError" in repr(report)


def test_changing_the_input_fails_and_spoils_no_later_check(notebook):
    source = "def vote(labels):\n    labels.sort()\n    return max(labels, key=labels.count)"
    report = notebook.check("vote", source)
    assert "changes its input" in report.headline
    assert report.facts == [
        ("Input", "labels = ['red', 'blue']"),
        ("Afterwards", "labels = ['blue', 'red']"),
    ]
    assert notebook.check("vote", source) == report


def test_a_function_for_numpy_arrays_passes_and_is_drawn(notebook):
    report = notebook.check(
        "knn_classify",
        """
        def knn_classify(points, labels, query, k):
            nearest = np.argsort(np.linalg.norm(points - query, axis=1))[:k]
            names, counts = np.unique(labels[nearest], return_counts=True)
            return names[counts.argmax()]
        """,
    )
    assert report.passed
    assert report.picture
    assert "numpy arrays" in repr(report)


def test_a_wrong_function_for_numpy_arrays_is_told_its_real_slip(notebook):
    report = notebook.check("distance", "def distance(a, b): return np.sum((a - b) ** 2)")
    assert "square root" in report.remarks[0]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("...", "is not tried yet"),
        ("raise NotImplementedError", "is not tried yet"),
        ("return a[0] - b[0]", "is not right yet"),
    ],
)
def test_a_fault_in_an_earlier_function_is_reported_there(notebook, body, words):
    notebook.solve_before("knn_classify")
    notebook.run(f"def distance(a, b):\n    {body}")
    report = notebook.check("knn_classify", EXERCISES["knn_classify"].solution_code)
    assert not report.passed
    assert f"calls your `distance`, which {words}" in report.headline


def test_an_earlier_function_that_is_not_called_is_not_blamed(notebook):
    notebook.run(EXERCISES["vote"].starter)
    report = notebook.check("knn_classify", "def knn_classify(p, labels, q, k): return labels[0]")
    assert "`vote`" not in report.headline


def test_an_earlier_function_that_is_missing_is_named(notebook):
    report = notebook.check("nearest_neighbors", EXERCISES["nearest_neighbors"].solution_code)
    assert report.remarks == ["`distance` is an earlier exercise. Run its cell first."]


def test_a_classifier_that_fails_while_it_is_drawn_is_reported():
    def classify(points, labels, query, k):
        return EXERCISES["knn_classify"].solution(points, labels[:5], query, k)

    assert "IndexError" in repr(check("knn_classify", classify))


def test_a_right_classifier_that_is_too_slow_to_draw_still_passes(monkeypatch):
    monkeypatch.setattr(marking, "MAX_DRAWING_SECONDS", -1)
    report = check("knn_classify", EXERCISES["knn_classify"].solution)
    assert report.passed
    assert "too slow to draw" in repr(report)


@pytest.mark.parametrize("nonsense", [None, "purple", [1, 2], ([math.nan] * 2, 0), ([1, 2, 3], 0)])
@pytest.mark.parametrize("name", ["knn_classify", "train_svm"])
def test_nonsense_that_only_the_picture_meets_gets_a_report(name, nonsense):
    solution = EXERCISES[name].solution
    report = check(name, lambda *case: nonsense if len(case[0]) > 8 else solution(*case))
    assert not report.passed
    assert "Expected" in repr(report)


def test_a_students_text_stays_text(notebook):
    source = "def vote(labels):\n    print('<i>')\n    raise ValueError('<script>')"
    html = notebook.check("vote", source)._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script" not in html
    assert "<i>" not in html


@pytest.mark.parametrize("body", ["sum((p - q) ^ 2 for p, q in zip(a, b)) ** 0.5", "1.5 ^ 2"])
def test_a_caret_for_a_power_gets_its_remark(notebook, body):
    assert "x ** 2" in repr(notebook.check("distance", f"def distance(a, b):\n    return {body}"))


def test_truth_values_in_place_of_positions_get_a_report_with_no_picture():
    report = check("nearest_neighbors", lambda points, query, k: [True])
    assert (report.status, report.picture) == ("failed", None)
