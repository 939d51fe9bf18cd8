"""The scan's source as HTML, in which a description and its lines light up together.

That takes only CSS, so it works by mouse, touch and keyboard, and with no kernel.
"""

import inspect
from functools import cache
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup
from pygments.lexers import PythonLexer
from pygments.token import Token

from ..models import scan
from .canvas import static

KINDS = {Token.Keyword: "keyword", Token.Literal: "literal", Token.Name.Function: "function"}
PART = Markup('<div class="edukit-part{}" tabindex="0"><span>{}</span>{}</div>')


class Line(NamedTuple):
    """A line of code, and the comment that describes it."""

    number: int
    code: Markup
    description: str


def colored(code: str) -> Markup:
    """Code as HTML. Pygments' own HTML differs between versions, and nbval compares it."""
    parts = []
    for token, text in PythonLexer(ensurenl=False).get_tokens(code):
        kind = next((name for family, name in KINDS.items() if token in family), None)
        parts.append(Markup('<span class="{}">{}</span>').format(kind, text) if kind else text)
    return Markup().join(parts)


@cache
def source_lines() -> list[Line]:
    """The lines of the two functions, with Jupyter's syntax colors."""
    lines = []
    for function in (scan.classify, scan.classify_grid):
        source, first = inspect.getsourcelines(function)
        description = ""
        for number, text in enumerate(source, start=first):
            if text.lstrip().startswith("#"):
                description = text.strip("# \n")
            else:
                lines.append(Line(number, colored(text.rstrip()), description))
    return lines


@cache
def grid_line() -> int:
    """The number of the line on which `classify_grid` asks about one cell."""
    source, first = inspect.getsourcelines(scan.classify_grid)
    return next(number for number, text in enumerate(source, first) if "classify(" in text)


def listing(current: int | None) -> str:
    """Each description beside its lines, with an arrow at the line numbered `current`."""
    rows = []
    for description, group in groupby(source_lines(), key=lambda line: line.description):
        lines = list(group)
        code = Markup().join(
            Markup('<div class="{}">{}</div>').format("edukit-now" * (number == current), text)
            for number, text, _ in lines
        )
        running = " edukit-running" * any(line.number == current for line in lines)
        row = Markup("<pre>{}</pre>").format(code)
        rows.append(PART.format(running, description, row) if description else row)
    style = static("listing.css")
    return f'<style>{style}</style><div class="edukit-listing">{"".join(rows)}</div>'
