"""Guess why an answer is wrong, from the slips that beginners usually make."""

import copy

from ..guard import run
from .attempt import Attempt, Trial
from .exercise import EXERCISES, Exercise
from .source import Function
from .values import kind, plain, same

ERROR_REMARKS: dict[type[BaseException], str] = {
    IndexError: "Positions start at 0, so the last one in a list is `len(the_list) - 1`.",
    KeyError: "That key is not in the dictionary yet. `d.get(key, 0)` gives 0 for a missing key.",
    ZeroDivisionError: "Work out by hand what you divide by, for this input.",
    RecursionError: "The function calls itself, and never stops doing so.",
    UnboundLocalError: "Give that variable a first value before the line that uses it.",
    NameError: "Check the spelling, and that you have run the cell that defines or imports it.",
}
CARET = "In Python a power is written `x ** 2`. The sign `^` means something else."
WHOLE_LIST = (
    "Arithmetic does not work on a whole list. Loop over its items, or first turn it into an "
    "array with `np.array`."
)
MESSAGE_REMARKS = {
    "'list' and": WHOLE_LIST,
    "can't multiply sequence": WHOLE_LIST,
    "'NoneType'": "Something here is `None`. That is what you get from a function with no "
    "`return`, and from `.sort()` and `.append()`, which change their list in place.",
}


def on_error(error: BaseException) -> list[str]:
    if isinstance(error, NameError) and error.name in EXERCISES:
        return [f"`{error.name}` is an earlier exercise. Run its cell first."]
    remarks = [text for words, text in MESSAGE_REMARKS.items() if words in str(error)]
    remarks += [text for sort, text in ERROR_REMARKS.items() if isinstance(error, sort)]
    return remarks[:1]


def on_wrong_answer(exercise: Exercise, attempt: Attempt, trial: Trial) -> list[str]:
    got, expected = plain(trial.outcome.value), trial.expected
    if got is None and trial.outcome.printed:
        return ["`print` only shows a value. Use `return` to hand it back to the caller."]
    if got is None:
        return ["A function gives `None` when it ends without reaching a `return` with a value."]
    for remark, slip in exercise.slips.items():
        if behaves_like(slip, exercise, attempt):
            return [remark]
    if isinstance(got, list | tuple) and len(got) == 1 and same(got[0], expected):
        return ["The right answer is there, but inside a list. Return the item itself."]
    if kind(got) != kind(expected):
        return [f"The answer should be {kind(expected)}, and yours is {kind(got)}."]
    if all(same(each.outcome.value, each.expected, tolerance=0.02) for each in attempt.trials):
        return ["That is very near. If you round the answer, leave the rounding out."]
    return []


def behaves_like(slip: Function, exercise: Exercise, attempt: Attempt) -> bool:
    """One input can match by chance, so the two must agree on all, except in breaking ties."""
    for trial in attempt.trials:
        slipped = run(slip, copy.deepcopy(trial.case))
        both_right = trial.right and exercise.is_right(slipped.value, trial.case, trial.expected)
        if not both_right and not same(trial.outcome.value, slipped.value):
            return False
    return True
