"""Lesson 00: a warm-up, to show how checking works."""

from ..exercise import Exercise


def halfway(a: float, b: float) -> float:
    """Return the number that lies halfway between the numbers a and b."""
    return (a + b) / 2


Exercise(
    halfway,
    lesson=0,
    cases=[(2, 6), (0, 10), (1, 2), (7, 7), (9, 3), (-4, 1)],
    hints=[
        "Halfway between two numbers is their average.",
        "Add `a` and `b`, divide the sum by 2, and `return` the result.",
    ],
    slips={
        "Python divides before it adds, so only `b` was halved. Put the sum in parentheses.": (
            lambda a, b: a + b / 2
        ),
        "`//` drops what comes after the decimal point. Divide with `/`.": (
            lambda a, b: (a + b) // 2
        ),
        "That is half of the gap from `a` to `b`. Add it to `a`.": lambda a, b: (b - a) / 2,
    },
)
