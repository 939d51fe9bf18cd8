"""Read numbers as people write them: 1234.5, 1,234.5, 1234,5 or 1 234,5."""

import math
import re
import unicodedata
from collections.abc import Iterable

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
_WITH_UNIT = re.compile(r"[<>~$€£¥ ]*[+−-]?[.,]?\d[\d., ]*(?:[^\d]{1,8}[23]?)?")


def is_gap(text: str) -> bool:
    """Whether a cell says that a number is missing."""
    return text.strip().casefold() in _GAPS


def readings(text: str) -> dict[str, float]:
    """A cell's value under each decimal mark that fits it. 1,500 has two, and 3.4x has none."""
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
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
        return values[min(marks)]
    low, high = sorted(values.values(), key=abs)
    raise ValueError(
        f"could mean {low:g} or {high:g}. Write the column with decimal points, "
        "and with nothing between the thousands"
    )
