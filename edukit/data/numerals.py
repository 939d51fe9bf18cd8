"""Read numbers as people write them: 1234.5, 1,234.5, 1234,5 or 1 234,5."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable

# What people and programs write in place of a number that they do not have.
_GAPS = {"", "na", "n/a", "#n/a", "nan", "null", "none", "missing", "?", "-", "--", "–", "—", "."}

# For each decimal mark: a whole part, perhaps in groups of three, a fraction and an exponent.
_STYLES = {
    mark: re.compile(
        rf"([+-]?)(?=[{mark}]?\d)(\d*|[1-9]\d?\d?(?:[{other} '’]\d\d\d)+)"
        rf"(?:[{mark}](\d*))?([eE][+-]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
# A number with something before or after it, as in <5, $3.50 or 12 cm2.
_WITH_UNIT = re.compile(r"[<>~$€£¥ ]*[+−-]?[.,]?\d[\d., ]*(?:[^\d]{1,8}[23]?)?")


def is_gap(text: str) -> bool:
    """Whether a cell says that a number is missing."""
    return text.strip().casefold() in _GAPS


def ordinary(text: str) -> str:
    """Text with its wide characters and no-break spaces made ordinary. 10² does not become 102."""
    if text.isascii() or any(sign.isdigit() and not sign.isdecimal() for sign in text):
        return text
    return unicodedata.normalize("NFKC", text)


def readings(text: str) -> dict[str, float]:
    """A cell's value under each decimal mark that fits it. 1,500 has two, and 3.4x has none."""
    text = ordinary(text).strip().replace("−", "-")
    values = {}
    for mark, style in _STYLES.items():
        if match := style.fullmatch(text):
            sign, whole, fraction, exponent = match.groups("")
            value = float(f"{sign}{''.join(filter(str.isdigit, whole))}.{fraction}{exponent}")
            if math.isfinite(value):
                values[mark] = value
    return values


def resembles_number(text: str) -> bool:
    """Whether a cell was meant as a number, even with a unit or a slip, as in 3.4x."""
    return bool(_WITH_UNIT.fullmatch(text.strip()) or readings(text))


def mostly_numbers(texts: Collection[str]) -> bool:
    """Whether at least half of the cells that are not gaps were meant as numbers."""
    return 2 * sum(map(resembles_number, texts)) >= sum(not is_gap(text) for text in texts) > 0


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """The decimal marks shown by those cells that can be read in only one way."""
    return {mark for values in map(readings, set(texts)) if len(values) == 1 for mark in values}


def read_number(text: str, marks: set[str]) -> float:
    """A cell's value, or NaN for a gap, among cells with these decimal marks."""
    values = readings(text)
    if not values:
        if is_gap(text):
            return math.nan
        raise ValueError("is not a number. Correct it or empty it, or choose other features")
    if len(set(values.values())) == 1:
        return values.popitem()[1]
    if "." in text and marks != {","}:
        return values["."]
    if "," in text and len(marks) == 1:
        [mark] = marks
        return values[mark]
    low, high = sorted(values.values(), key=abs)
    raise ValueError(
        f"could mean {low:g} or {high:g}. Write the column with decimal points, "
        "and with nothing between the thousands"
    )
