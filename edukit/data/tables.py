"""Read a table from a CSV, TSV or Excel file, as people really save them."""

from collections.abc import Iterable
from os import PathLike

import pandas as pd

from .checks import as_path
from .dataset import Dataset
from .grids import MAX_BYTES, read_grids
from .headers import find_table, number_rows


def read_table(
    path: str | PathLike[str], features: Iterable[str] | None = None, label: str | None = None
) -> Dataset:
    """Read points from a .csv, .tsv, .txt or .xlsx file.

    Unless they are named, the label is the last column and the features are the other columns
    of numbers. Rows with a gap in those columns are left out, and a line is printed to say so.
    """
    file = as_path(path)
    try:
        with file.open("rb") as stream:
            # One byte past the limit is enough to refuse the file.
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(
            f"{path} cannot be opened ({error.strerror}). Check the name, and put the file "
            "in the same folder as the notebook."
        ) from None
    return Dataset.from_frame(load_frame(content, file.name), features, label)


def load_frame(content: bytes, name: str) -> pd.DataFrame:
    """The table in a file: its cells as text, indexed by their row numbers in the file.

    Titles, blank rows and the spaces around cells are gone, and each column has its own name.
    """
    grids = [_trimmed(grid) for grid in read_grids(bytes(content), name)]
    grids = [grid for grid in grids if number_rows(grid)]
    if not grids:
        raise ValueError(
            f"{name} has no rows of numbers. It needs one row for each point, with its numbers "
            "and then its label, such as 1.5,2,red. Save it as .csv or .xlsx."
        )
    # Take a workbook's first real table, and not a cover sheet with a number or two on it.
    return find_table(max(grids, key=lambda grid: min(len(number_rows(grid)), 4)))


def _trimmed(grid: pd.DataFrame) -> pd.DataFrame:
    """A grid without blank rows, blank columns or spaces around cells."""
    # After an apostrophe the spaces are part of the label: see labels.py.
    cells = grid.map(lambda cell: cell if cell.startswith("'") else cell.strip())
    filled = cells.ne("")
    return cells.loc[filled.any(axis="columns"), filled.any(axis="index")]
