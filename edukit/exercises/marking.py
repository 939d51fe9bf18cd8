"""Mark a student's function, and write the report."""

import inspect
import io
import re
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from matplotlib.figure import Figure

from ..guard import Outcome, run
from . import remarks
from .attempt import Attempt, Trial, arguments_for, attempt
from .exercise import EXERCISES, Exercise
from .report import Picture, Report
from .source import Function, header, is_stub, quote, stuck_loop, uses_caret
from .values import plain, show

MAX_DRAWING_SECONDS = 3.0


class NoDrawing(Exception):
    """Abandons a picture of the student's function, and carries the report to give instead."""


def mark(exercise: Exercise, function: Function | None) -> Report:
    name = exercise.name
    if function is None or is_stub(function):
        return untried(name)
    if not takes(function, exercise.cases[0]):
        return Report(
            "failed",
            f"`{name}` does not take the arguments that the exercise gives it.",
            facts=[("Start with", header(exercise.solution))],
        )
    result = attempt(exercise, function)
    trial = result.failure
    if trial is None:
        return success(exercise, function, result)
    if (earlier := blame_earlier(exercise, function, trial)) is not None:
        return earlier
    if isinstance(trial.outcome.error, NotImplementedError):
        return untried(name)
    report = failure(exercise, result, trial)
    return replace(report, remarks=[remarks.CARET]) if uses_caret(function) else report


def untried(name: str) -> Report:
    advice = f'Put your code in place of `...` and run the cell. Stuck? Run `hint("{name}")`.'
    return Report("untried", f"`{name}` is not tried yet.", remarks=[advice])


def takes(function: Function, arguments: tuple[Any, ...]) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # some built-in functions have no signature to read
        pass
    return True


def blame_earlier(exercise: Exercise, function: Function, trial: Trial) -> Report | None:
    """If the function called an earlier exercise that does not pass, send the student there."""
    notebook = getattr(function, "__globals__", {})
    for name, earlier in EXERCISES.items():
        if earlier is exercise:
            break
        helper = notebook.get(name)
        if earlier.lesson != exercise.lesson or name not in trial.outcome.called:
            continue
        if callable(helper) and helper is not function and not (report := mark(earlier, helper)):
            state = "is not tried yet" if report.status == "untried" else "is not right yet"
            headline = f"`{exercise.name}` calls your `{name}`, which {state}. Start there."
            return replace(report, status="failed", headline=headline)
    return None


def success(exercise: Exercise, function: Function, result: Attempt) -> Report:
    report = Report("passed", f"`{exercise.name}` is right on all {len(result.trials)} inputs.")
    if result.on_arrays:
        report.remarks.append(
            "It works on numpy arrays only, so wrap its inputs in `np.array` when you call it. "
            "On plain lists, arithmetic such as `a + b` does not go item by item."
        )
    if exercise.draw_success is None:
        return report
    deadline = time.monotonic() + MAX_DRAWING_SECONDS
    calls = []

    def guarded(*case: Any) -> Any:
        if time.monotonic() > deadline:
            remark = "It is too slow to draw, which takes many more calls."
            raise NoDrawing(replace(report, remarks=[*report.remarks, remark]))
        outcome = run(function, arguments_for(case, on_arrays=result.on_arrays))
        if not outcome.finished:
            raise NoDrawing(did_not_finish(exercise, case, outcome))
        calls.append((case, outcome.value))
        return plain(outcome.value)

    try:
        return replace(report, picture=render(exercise.draw_success, guarded))
    except NoDrawing as stopped:
        return stopped.args[0]
    except Exception:
        # The picture tries other inputs than the cases do, and an answer may be past drawing.
        for case, answer in calls:
            if not exercise.is_right(answer, case, expected := exercise.answer_to(case)):
                headline = f"`{exercise.name}` is not right yet. It fails on this larger input."
                facts = [inputs(exercise, case), *compared(answer, expected)]
                return Report("failed", headline, facts)
        raise


def failure(exercise: Exercise, result: Attempt, trial: Trial) -> Report:
    name, outcome = exercise.name, trial.outcome
    if not outcome.finished:
        return did_not_finish(exercise, trial.case, outcome)
    facts = [inputs(exercise, trial.case)]
    advice = []
    if trial.changed:
        advice.append(
            "Whoever calls your function still needs that data. Build a new list, or work on a "
            "copy: `sorted(items)` and `items.copy()` leave `items` as it was."
        )
        facts.append(("Afterwards", assignments(trial.changed)))
    if trial.right:
        return Report("failed", f"`{name}` is right, but it changes its input.", facts, advice)
    facts += compared(outcome.value, trial.expected)
    advice[:0] = remarks.on_wrong_answer(exercise, result, trial)
    picture = None
    if exercise.draw_mistake and outcome.value is not None:
        picture = render(exercise.draw_mistake, plain(outcome.value), *trial.case)
    return Report(
        "failed",
        f"`{name}` is not right yet. Here is the smallest input that it fails on.",
        facts + printed(outcome),
        advice or [f'Work this input out by hand, line by line. Stuck? Run `hint("{name}")`.'],
        picture,
    )


def did_not_finish(exercise: Exercise, case: tuple[Any, ...], outcome: Outcome) -> Report:
    facts = [inputs(exercise, case)]
    if outcome.error is None:
        headline = f"`{exercise.name}` did not finish, so it was stopped."
        if loop := stuck_loop(outcome.stack):
            facts.append(("Stuck in", quote(loop)))
        advice = [
            "A loop may never end. Does each round of a `while` bring it nearer to stopping? "
            "Does a `for` add to the very list that it goes through?"
        ]
    else:
        headline = f"`{exercise.name}` stopped with an error."
        if outcome.stack:
            facts.append(("At", quote(outcome.stack[-1])))
        message = re.sub(" at 0x[0-9a-fA-F]+", "", str(outcome.error))[:300]
        facts.append(("Error", f"{type(outcome.error).__name__}: {message}".removesuffix(": ")))
        advice = remarks.on_error(outcome.error)
    return Report("failed", headline, facts + printed(outcome), advice)


def inputs(exercise: Exercise, case: tuple[Any, ...]) -> tuple[str, str]:
    return "Input", assignments(inspect.signature(exercise.solution).bind(*case).arguments)


def compared(answer: Any, expected: Any) -> list[tuple[str, str]]:
    return [("Yours gave", show(answer)), ("Expected", show(expected))]


def assignments(values: dict[str, Any]) -> str:
    return "\n".join(f"{name} = {show(value)}" for name, value in values.items())


def printed(outcome: Outcome) -> list[tuple[str, str]]:
    lines = outcome.printed.splitlines()
    return [("It printed", "\n".join(lines[:6] + ["..."] * (len(lines) > 6)))] if lines else []


def render(draw: Callable[..., str | None], *arguments: Any) -> Picture | None:
    figure = Figure(figsize=(4.6, 4.0), dpi=140, layout="constrained")
    description = draw(figure.add_subplot(), *arguments)
    if description is None:
        return None
    png = io.BytesIO()
    figure.savefig(png, format="png")
    return Picture(png.getvalue(), description)
