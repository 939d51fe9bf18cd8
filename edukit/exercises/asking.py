"""What a student calls: `check`, `challenge`, `hint` and `solution`."""

import difflib
import inspect
from collections import ChainMap
from collections.abc import Iterable
from typing import Any

from ..widgets.playground import Playground
from .challenge import CHALLENGES
from .exercise import EXERCISES, Exercise
from .marking import mark
from .report import Hints, Report, Solution
from .source import Function
from .values import show

Name = str | Function | Exercise

TASKS: ChainMap[str, Any] = ChainMap(EXERCISES, CHALLENGES)


def check(exercise: Name, function: Function | None = None) -> Report:
    """Try your answer to an exercise, and report how it did.

    Write `check(distance)` or `check("distance")`. If your function has another name than the
    exercise, write `check("distance", my_function)`.
    """
    name = known(exercise, TASKS)
    if name not in EXERCISES:
        raise ValueError(f'{name} is judged as you draw. Run challenge("{name}") to open it.')
    if function is None and callable(exercise):
        function = exercise
    elif function is None and (frame := inspect.currentframe()) and (caller := frame.f_back):
        function = caller.f_locals.get(name, caller.f_globals.get(name))
    if function is not None and not callable(function):
        raise ValueError(
            f"check needs a function, but got {show(function)}. Run the cell with "
            f"`def {name}` again, and give your variables other names than {name}."
        )
    return mark(EXERCISES[name], function)


def challenge(name: str) -> Playground:
    """Open a drawing challenge: a playground with a goal, which is judged as you draw."""
    return CHALLENGES[known(name, CHALLENGES)].start()


def hint(exercise: Name) -> Hints:
    """Show the hints for an exercise or a challenge, such as `hint("distance")`."""
    name = known(exercise, TASKS)
    fallback = f'There is no hint for this one. `solution("{name}")` shows an answer.'
    return Hints(TASKS[name].hints or (fallback,))


def solution(exercise: Name) -> Solution:
    """Show one right answer to an exercise or a challenge, such as `solution("distance")`."""
    return Solution(TASKS[known(exercise, TASKS)].solution_code)


def known(exercise: Any, names: Iterable[str]) -> str:
    """Return the exercise's name, which must be one of these."""
    name = exercise.name if isinstance(exercise, Exercise) else exercise
    name = getattr(name, "__name__", name)
    if not isinstance(name, str):
        raise ValueError(
            f"Expected a function or its name, but got {show(exercise)}. Pass the function "
            "without calling it, as in check(distance)."
        )
    if name not in names:
        close = difflib.get_close_matches(name, list(names), n=1)
        advice = (
            f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(sorted(names))}."
        )
        raise ValueError(f"There is nothing called {name!r} to work on. {advice}")
    return name
