"""Try a student's function on an exercise's cases."""

import copy
import inspect
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..guard import Outcome, run
from .exercise import Exercise
from .source import Function
from .values import as_array, same

CHANGEABLE = (list, dict, set, np.ndarray)


@dataclass(frozen=True)
class Trial:
    """One case, tried."""

    case: tuple[Any, ...]
    expected: Any
    outcome: Outcome
    right: bool
    changed: dict[str, Any]  # the arguments that the function altered, as it left them

    @property
    def passed(self) -> bool:
        return self.right and not self.changed


@dataclass(frozen=True)
class Attempt:
    """The cases from the smallest up, as far as the first that did not finish."""

    trials: list[Trial]
    on_arrays: bool

    @property
    def failure(self) -> Trial | None:
        return next((trial for trial in self.trials if not trial.passed), None)

    @property
    def progress(self) -> tuple[int, int]:
        finished = sum(trial.outcome.finished for trial in self.trials)
        return finished, sum(trial.right + trial.passed for trial in self.trials)


def attempt(exercise: Exercise, function: Function) -> Attempt:
    """Try the function on lists. If that fails, it may be meant for numpy arrays, so try those."""
    on_lists = try_cases(exercise, function, on_arrays=False)
    if on_lists.failure is None or on_lists.trials[-1].outcome.endless:
        return on_lists
    on_arrays = try_cases(exercise, function, on_arrays=True)
    return on_arrays if on_arrays.progress > on_lists.progress else on_lists


def try_cases(exercise: Exercise, function: Function, *, on_arrays: bool) -> Attempt:
    names = inspect.signature(exercise.solution).parameters
    trials = []
    for case, expected in zip(exercise.cases, exercise.answers, strict=True):
        arguments = arguments_for(case, on_arrays=on_arrays)
        before = copy.deepcopy(arguments)
        outcome = run(function, arguments)
        changed = {
            name: new
            for name, old, new in zip(names, before, arguments, strict=False)
            if isinstance(old, CHANGEABLE) and not same(new, old, tolerance=0)
        }
        right = outcome.finished and exercise.is_right(outcome.value, case, expected)
        trials.append(Trial(case, expected, outcome, right, changed))
        if not outcome.finished:
            break
    return Attempt(trials, on_arrays)


def arguments_for(case: tuple[Any, ...], *, on_arrays: bool) -> list[Any]:
    """Copy a case, so that the student's code cannot spoil it."""
    return [as_array(each) if on_arrays else each for each in copy.deepcopy(case)]
