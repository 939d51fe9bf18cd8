"""The ways to name an exercise, and an instructor's own."""

import pytest

from edukit import Exercise, check, hint, solution

MIDPOINT = '''
def midpoint(a: list, b: list) -> list:
    """Return the point halfway between a and b."""
    return [(p + q) / 2 for p, q in zip(a, b)]

exercise = Exercise(midpoint, cases=[([0, 0], [2, 6]), ([1], [4])], hints="Use <averages>.")
'''


def test_a_name_or_a_function_will_do():
    def halfway(a, b):
        return (a + b) / 2

    assert check(halfway)
    assert check("halfway")
    assert check("halfway", lambda a, b: a / 2 + b / 2)
    assert hint(halfway) == hint("halfway")
    assert solution(halfway) == solution("halfway")


def test_a_function_that_is_not_written_is_not_tried_yet():
    assert check("halfway").status == "untried"


@pytest.mark.parametrize("ask", [check, hint, solution])
@pytest.mark.parametrize(
    ("name", "words"),
    [("distanse", "Did you mean 'distance'"), ("zzz", "halfway"), (5.0, "without calling it")],
)
def test_a_wrong_name_says_what_to_do(ask, name, words):
    with pytest.raises(ValueError, match=words):
        ask(name)


def test_a_variable_that_hides_the_function_is_explained(notebook):
    with pytest.raises(ValueError, match="give your variables other names"):
        notebook.run("distance = 5\ncheck('distance')")


def test_an_instructor_writes_an_exercise_in_a_notebook(notebook):
    notebook.run(MIDPOINT)
    assert notebook.check("midpoint", notebook["exercise"].starter).status == "untried"
    assert notebook.check("midpoint", "def midpoint(a, b): return a").status == "failed"
    assert notebook.check("midpoint", solution("midpoint").code).passed
    assert solution("midpoint").code.startswith("def midpoint(a, b):\n")
    assert "&lt;averages&gt;" in hint("midpoint")._repr_html_()


def test_a_students_function_cannot_change_the_expected_answers(notebook):
    notebook.run("def two(): return 2\ndef double(x): return two() * x\nExercise(double, [5])")
    assert not notebook.check("double", "def two(): return 3\ndef double(x): return two() * x")


def test_a_solution_on_one_line_has_a_starter(notebook):
    notebook.run("def double(x): return 2 * x\nexercise = Exercise(double, [5])")
    assert notebook["exercise"].starter == "def double(x):\n    ..."
    assert notebook["exercise"].solution_code == "def double(x):\n    return 2 * x"


def test_a_badly_made_exercise_is_refused():
    def add(a, b):
        return a + b

    with pytest.raises(ValueError, match="no cases"):
        Exercise(add, [])
    with pytest.raises(ValueError, match="each case as a tuple"):
        Exercise(add, [[1, 2]])
    with pytest.raises(ValueError, match="made by def"):
        Exercise(lambda x: x, [1])
