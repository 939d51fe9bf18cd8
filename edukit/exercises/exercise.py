"""A coding exercise: a right answer, the inputs to try, and what to say about wrong ones."""

import copy
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from .source import Function, listing
from .values import same, size

EXERCISES: dict[str, "Exercise"] = {}


class Exercise:
    """An exercise that `check`, `hint` and `solution` know from now on, by its function's name.

    >>> def double(x):
    ...     '''Return twice x.'''
    ...     return 2 * x
    >>> exercise = Exercise(double, cases=[3, -1, 0.5], slips={"That is x².": lambda x: x * x})

    Parameters
    ----------
    solution
        A right answer. Its `def` line and its docstring are what the student starts from.
    cases
        The inputs to try, each a tuple of arguments. A lone argument needs no tuple.
    hints
        From the gentlest to the plainest.
    slips
        Remarks, each with a wrong function. A student whose function behaves like it on every
        case gets the remark.
    accept
        `accept(answer, *arguments)` says whether an answer is right, where more than one can be.
        Without it, an answer must match the solution's.
    given
        Code that goes above the function, such as an import.
    lesson
        The number of the lesson that sets the exercise.
    draw_mistake
        `draw_mistake(ax, answer, *arguments)` draws a failed case, and returns a description of
        the picture, or None for no picture.
    draw_success
        `draw_success(ax, function)` draws a right function at work, and returns a description.
    """

    def __init__(
        self,
        solution: Function,
        cases: Iterable[Any],
        *,
        hints: str | Sequence[str] = (),
        slips: Mapping[str, Any] | None = None,
        accept: Callable[..., bool] | None = None,
        given: str = "",
        lesson: int | None = None,
        draw_mistake: Callable[..., str | None] | None = None,
        draw_success: Callable[..., str] | None = None,
    ) -> None:
        if not inspect.isfunction(solution) or not solution.__name__.isidentifier():
            raise ValueError("An exercise starts from its solution. Pass a function made by def.")
        self.name = solution.__name__
        self.solution = solution
        self.cases = sorted((c if isinstance(c, tuple) else (c,) for c in cases), key=size)
        if not self.cases:
            raise ValueError(f"{self.name} has no cases. Give at least one input to try.")
        self.hints = (hints,) if isinstance(hints, str) else tuple(hints)
        self.slips: dict[str, Function] = dict(slips or {})
        self.accept = accept
        self.given = given
        self.lesson = lesson
        self.draw_mistake = draw_mistake
        self.draw_success = draw_success
        # Worked out now, because the student's functions may replace those that the solution calls.
        self.answers = [self.answer_to(case) for case in self.cases]
        EXERCISES[self.name] = self

    def __repr__(self) -> str:
        return f"<Exercise {self.name}>"

    @property
    def starter(self) -> str:
        """The code that the student starts from."""
        return f"{self.given}\n\n\n{listing(self.solution, stub=True)}".lstrip()

    @property
    def solution_code(self) -> str:
        """The starter, filled in."""
        return f"{self.given}\n\n\n{listing(self.solution)}".lstrip()

    def is_right(self, answer: Any, case: tuple[Any, ...], expected: Any) -> bool:
        """Say whether this is a right answer to a case, given the solution's."""
        if same(answer, expected):
            return True
        try:
            return bool(self.accept and self.accept(answer, *case))
        except (TypeError, ValueError, LookupError):  # the answer has the wrong form altogether
            return False

    def answer_to(self, case: tuple[Any, ...]) -> Any:
        try:
            inspect.signature(self.solution).bind(*case)
        except TypeError as error:
            raise ValueError(
                f"The case {case!r} does not fit {self.name}: {error}. "
                "Write each case as a tuple, with one item for each argument."
            ) from None
        return self.solution(*copy.deepcopy(case))
