"""Numbers, counts and formulas, as a student would write them."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from markupsafe import Markup

from ..data.dataset import Dataset
from ..plots.lettering import number

GLUE = "\N{NO-BREAK SPACE}"


def glued(text: str) -> str:
    """A few words, such as K = 3 or (1, 3), that stay on one line of a sentence."""
    return text.replace(" ", GLUE)


def equals(name: str, value: object) -> str:
    """name = value, on one line."""
    return glued(f"{name} = {value}")


def formula(text: str) -> Markup:
    """A line of mathematics that wraps before an =, or if it has to, before a + or a −."""
    # An inline block moves to the next line whole, and wraps inside only if no line can hold it.
    block = Markup('<span style="display: inline-block">{}</span>')
    sides = re.split(" (?==)", text)
    return Markup(" ").join(block.format(re.sub(" (?![+−] )", GLUE, side)) for side in sides)


def factor(value: float, digits: int = 3) -> str:
    """A number in a product, where a negative one needs parentheses."""
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def vector(values: Iterable[float], digits: int = 3) -> str:
    """Numbers in parentheses."""
    return f"({', '.join(number(value, digits) for value in values)})"


def place(point: Iterable[float]) -> str:
    """A point's coordinates. They may be long, since the view can lie far from the origin."""
    return vector(point, 7)


def count(n: int, noun: str) -> str:
    """A count with its noun: 1 point, 2 points."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def tally(data: Dataset) -> str:
    """How many points each class has."""
    classes, sizes = np.unique(data.y, return_counts=True)
    parts = ", ".join(f"{label} {size:,}" for label, size in zip(classes, sizes, strict=True))
    return count(len(data), "point") + (f": {parts}." if parts else ".")


def percent(share: float) -> str:
    """A share as a percentage, which is 0% or 100% only if it is exactly that."""
    return f"{share:.2%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def training_score(model: Any, data: Dataset) -> str:
    """How many of its own points a model gets right."""
    right = np.count_nonzero(model.predict(data.X) == data.y)
    return f"It gets {right:,} of the {len(data):,} points right."


def worked_out(w: Iterable[float], point: Iterable[float], b: float) -> str:
    """w·x + b with the numbers put in."""
    products = [f"{factor(wi, 4)}×{factor(xi, 7)}" for wi, xi in zip(w, point, strict=True)]
    return f"{' + '.join(products)} {'−' if b < 0 else '+'} {number(abs(b), 4)}"
