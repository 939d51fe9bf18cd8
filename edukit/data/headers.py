"""Find the table in a grid of text: skip any title, and tell the header from the first point."""

from collections import Counter
from collections.abc import Iterable
from statistics import median

import pandas as pd

from .grids import SAMPLE_ROWS
from .labels import tidy, unescape
from .numerals import is_gap, mostly_numbers, readings, resembles_number

Row = list[str]

# These give away a header even when the other names are numbers, as in 2019,2020,class.
_LABEL_NAMES = {"label", "labels", "class", "target", "category", "group", "species", "type"}


def number_rows(grid: pd.DataFrame) -> list[Row]:
    """Those of a grid's first rows that could be points: a number and at least one more cell."""
    rows = grid.head(SAMPLE_ROWS).to_numpy().tolist()
    return [row for row in rows if _filled(row) > 1 and any(map(resembles_number, row))]


def find_table(grid: pd.DataFrame) -> pd.DataFrame:
    """The rows of points, under the names in the header. The grid must have `number_rows`."""
    rows = grid.head(SAMPLE_ROWS).to_numpy().tolist()
    position = _header_position(rows, number_rows(grid))
    if position is None:
        title_rows = next(i for i, row in enumerate(rows) if _filled(row) > 1)
        table, header = grid.iloc[title_rows:], [""] * grid.shape[1]
    else:
        table, header = grid.iloc[position + 1 :], rows[position]
        _check_nothing_sticks_out(table, header)
    keep = [bool(name) or table.iloc[:, i].ne("").any() for i, name in enumerate(header)]
    # pandas and R save their row numbers as a first column with no name.
    if position is not None and not header[0] and _are_row_numbers(table.iloc[:, 0]):
        keep[0] = False
    header = [name for name, kept in zip(header, keep, strict=True) if kept]
    exact = unescape(header)
    names = distinct_names(exact.get(name, tidy(name)) for name in header)
    return table.loc[:, keep].set_axis(names, axis="columns")


def distinct_names(header: Iterable[str]) -> list[str]:
    """A name for each column: its own, or its number, with (2) added to a repeat."""
    names: dict[str, None] = {}
    for number, name in enumerate(header, start=1):
        name = stem = name or f"column {number}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{stem} ({copy})"
        names[name] = None
    return list(names)


def _header_position(rows: list[Row], points: list[Row]) -> int | None:
    """The fullest row of names above the first complete point, if there is one."""
    columns = [Counter(cell.casefold() for cell in column) for column in zip(*rows, strict=True)]
    numeric = [mostly_numbers(column) for column in zip(*points, strict=True)]
    usual = median(map(_filled, points))
    headers: list[tuple[int, int]] = []  # how many names each has, and its position
    for position, row in enumerate(rows):
        if _filled(row) < 2:
            continue
        has_header = any(names >= _filled(row) for names, _ in headers)
        if _is_names(row, numeric, columns, has_header):
            headers.append((_filled(row), position))
        elif _filled(row) >= usual:
            break
    return max(headers)[1] if headers else None


def _is_names(row: Row, numeric: list[bool], columns: list[Counter[str]], has_header: bool) -> bool:
    """A header has words where the rows below have numbers, and none of their labels."""
    texts = [(i, cell.casefold()) for i, cell in enumerate(row) if not is_gap(cell)]
    words = {i: text for i, text in texts if not resembles_number(text)}
    for i, text in words.items():
        if text in _LABEL_NAMES and (columns[i][text] == 1 or not any(map(readings, row))):
            return True
    if not any(numeric[i] for i in words):
        return False
    if len(words) == len(texts):
        return True
    # Words beside numbers are either names beside years, or a point with a slip in it.
    has_label = any(columns[i][text] > 1 for i, text in words.items() if not numeric[i])
    only_years = all(text.isdecimal() for i, text in texts if i not in words)
    return only_years and texts[-1][0] in words and not has_label and not has_header


def _check_nothing_sticks_out(table: pd.DataFrame, header: Row) -> None:
    """A cell past the last name means that its row has slid, so the others cannot be trusted."""
    width = max(i for i, name in enumerate(header) if name) + 1
    beyond = table.iloc[:, width:]
    beyond = beyond[beyond.ne("").any(axis="columns")]
    if len(beyond):
        raise ValueError(
            f"Row {beyond.index[0]} has {next(filter(None, beyond.iloc[0]))!r} past the last "
            f"column, {header[width - 1]!r}. Name that column or delete it. If a cell in the row "
            "holds a comma, put quotes around the cell."
        )


def _are_row_numbers(column: pd.Series) -> bool:
    return all(map(str.isdecimal, column)) and column.is_unique


def _filled(row: Row) -> int:
    return sum(map(bool, row))
