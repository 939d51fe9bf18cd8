"""Turn a file's bytes into a grid of text, indexed by the row numbers that its owner sees."""

import csv
import re
import warnings
from collections import Counter
from io import BytesIO, StringIO
from itertools import islice
from zipfile import ZipFile

import pandas as pd
from bs4 import UnicodeDammit

MAX_BYTES = 50_000_000
MAX_CELLS = 10_000_000
MAX_COLUMNS = 2_000

# How many rows are enough to tell how a table is written.
SAMPLE_ROWS = 200


class TooLargeError(ValueError):
    """A file is over one of the limits."""

    def __init__(self, problem: str) -> None:
        super().__init__(f"{problem}. Save a copy with fewer rows or columns.")


def check_bytes(size: int, name: str) -> None:
    """Refuse a file of this size if it is over the limit."""
    if size > MAX_BYTES:
        raise TooLargeError(f"{name} is over the limit of {MAX_BYTES / 1e6:g} MB")


def read_grids(content: bytes, name: str) -> list[pd.DataFrame]:
    """The one grid of a text file, or one for each visible sheet of a workbook."""
    check_bytes(len(content), name)
    # A workbook is a zip file, whatever it is called.
    is_zip = content.startswith(b"PK\x03\x04")
    if not is_zip and not name.lower().endswith((".xlsx", ".xls")):
        return [_text_grid(content, name)]
    try:
        return _sheet_grids(content, name)
    except TooLargeError:
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged file.
        raise ValueError(
            f"{name} cannot be opened as an Excel workbook. It may be damaged, locked or of "
            "another kind. Open it in a spreadsheet, and save it as .xlsx or .csv."
        ) from error


def _text_grid(content: bytes, name: str) -> pd.DataFrame:
    decoded = UnicodeDammit(content or b" ", user_encodings=["utf-8", "windows-1252"])
    text = (decoded.unicode_markup or "").replace("\0", "")
    separator = _separator(text)
    width = max(map(len, _first_rows(text, separator)), default=0)
    if not width:
        return pd.DataFrame()
    _check_size(name, max(text.count("\n"), text.count("\r")), width)
    try:
        grid = pd.read_csv(
            BytesIO(text.encode()),
            sep=r"\s+" if separator == " " else separator,
            names=range(width),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        if line := re.search(r"in line (\d+), saw", str(error)):
            raise ValueError(
                f"Row {line[1]} of {name} has more cells than the rows above it. "
                f"Remove the extra ones, or put quotes around a cell that holds {separator!r}."
            ) from None
        raise ValueError(
            f'{name} cannot be split into cells. Look for a " that is never closed.'
        ) from error
    if not isinstance(grid.index, pd.RangeIndex):  # pandas took the extra cells for an index.
        raise TooLargeError(f"The first row of {name} is too long for a table")
    grid.index += 1
    grid.attrs["separator"] = separator
    return grid


def _separator(text: str) -> str:
    """The separator that cuts the most rows to one width.

    csv.Sniffer picks the comma in 1,5;2,5;a, and is thrown by a title above the table.
    """

    def fit(separator: str) -> tuple[float, int]:
        rows = [row for row in _first_rows(text, separator) if "".join(row).strip()]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        share = max(widths.values()) / len(rows) if widths else 0
        # A wrong separator cuts through quoted cells, and leaves their quotes behind.
        return share, -sum(cell.count('"') for row in rows for cell in row)

    best = max("\t;|,", key=fit)
    # Words have spaces between them too, so the space must win by far.
    return " " if fit(" ")[0] > 2 * fit(best)[0] else best


def _first_rows(text: str, separator: str) -> list[list[str]]:
    # No cell can be longer than this stretch of text, so the reader never meets its limit.
    start = StringIO(text[: csv.field_size_limit()], newline="")
    return list(islice(csv.reader(start, delimiter=separator, skipinitialspace=True), SAMPLE_ROWS))


def _sheet_grids(content: bytes, name: str) -> list[pd.DataFrame]:
    from openpyxl import load_workbook

    # Python never unpacks more than the size that a zip file declares, so this is a true bound.
    with ZipFile(BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
            raise TooLargeError(f"{name} unpacks to over the limit of {MAX_BYTES / 1e6:g} MB")
    grids = []
    cells_seen = 0
    # openpyxl warns of styles and charts that it skips, which are nothing to us.
    with warnings.catch_warnings(action="ignore"):
        for sheet in load_workbook(BytesIO(content), read_only=True, data_only=True).worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # The size that a sheet declares is often wrong.
            rows = {}
            for number, row in enumerate(sheet.values, start=1):
                cells_seen += len(row) + 1
                _check_size(name, cells_seen, 1)
                if cells := {i: str(cell) for i, cell in enumerate(row) if cell is not None}:
                    rows[number] = cells
            columns = sorted(set().union(*rows.values()))
            _check_size(name, len(rows), len(columns))
            table = [[cells.get(i, "") for i in columns] for cells in rows.values()]
            grids.append(pd.DataFrame(table, index=list(rows), dtype=object))
    return grids


def _check_size(name: str, rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise TooLargeError(f"{name} is over the limit of {MAX_COLUMNS:,} columns")
    if rows * columns > MAX_CELLS:
        raise TooLargeError(f"{name} is over the limit of {MAX_CELLS:,} cells")
