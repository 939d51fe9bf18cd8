"""Labels as the text of cells, and back.

Reading forgives: `Red`, `red ` and `RED` are one class, and `1` is a number. So writing puts an
apostrophe before any text that must come back just as it is. The same mark keeps a spreadsheet
from running `=1+1` as a formula.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any

from .numerals import is_gap, ordinary, readings

_TRUTH = {"true": True, "false": False}


def escape(texts: Iterable[str]) -> dict[str, str]:
    """The cell to write for each of a column's texts."""
    distinct = set(texts)
    spellings = Counter(map(_key, distinct))
    return {
        text: f"'{text}" if _is_fragile(text) or spellings[_key(text)] > 1 else text
        for text in distinct
    }


def unescape(cells: Iterable[str]) -> dict[str, str]:
    """The text of each cell that `escape` marked. A word such as 'tis keeps its apostrophe."""
    distinct = set(cells)
    if not any(cell.startswith("'") for cell in distinct):
        return {}
    written = escape(cell.removeprefix("'") for cell in distinct)
    return {cell: text for text, cell in written.items() if cell != text and cell in distinct}


def read_labels(cells: list[str]) -> list[Any]:
    """The label in each cell of a column, or None where there is none."""
    counts = Counter(cells)
    labels = _as_values(counts) or _as_words(counts) | unescape(counts)
    return [labels.get(cell) for cell in cells]


def is_summary(text: str) -> bool:
    """Whether a cell has a word that marks a row of totals."""
    return bool(re.fullmatch(r"(grand )?(totals?|sum|mean|average):?", text, re.IGNORECASE))


def tidy(text: str) -> str:
    """Text with single spaces, none at its ends, and each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _key(text: str) -> str:
    return ordinary(tidy(text)).casefold()


def _is_fragile(text: str) -> bool:
    has_meaning = bool(readings(text)) or _key(text) in _TRUTH or is_summary(text)
    return has_meaning or not text or text != tidy(text) or text[0] in "=+-@'"


def _as_values(cells: Iterable[str]) -> dict[str, Any]:
    """The cells as booleans, integers or floats, if they all are such. Among those, NA is a gap."""
    keys = {cell: _key(cell) for cell in cells if not is_gap(cell)}
    if all(key in _TRUTH for key in keys.values()):
        return {cell: _TRUTH[key] for cell, key in keys.items()}
    # A code with a leading zero, such as 007, is a name.
    if all(re.fullmatch(r"[+-]?(0|[1-9]\d{0,17})", key) for key in keys.values()):
        return {cell: int(key) for cell, key in keys.items()}
    decimal = r"[+-]?(0|[1-9]\d{0,15})(\.\d+)?(e[+-]\d+)?"
    if all(re.fullmatch(decimal, key) for key in keys.values()):
        return {cell: float(key) for cell, key in keys.items()}
    return {}


def _as_words(counts: Counter[str]) -> dict[str, Any]:
    """Each cell in the most common spelling of its word. Lowercase wins a tie."""
    spellings: Counter[str] = Counter()
    for cell, count in counts.items():
        spellings[tidy(cell)] += count
    usual = {_key(word): word for word in sorted(spellings, key=lambda w: (spellings[w], w))}
    return {cell: usual[_key(cell)] for cell in counts if _key(cell)}
