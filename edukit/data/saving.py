"""Write points as CSV that is safe to open in a spreadsheet and reads back exactly."""

import csv
import re
from io import StringIO
from os import PathLike

from numpy.typing import NDArray

from ..atomic import replace_file
from .checks import as_path
from .labels import escape


def csv_text(names: list[str], X: NDArray, y: NDArray) -> str:
    """A header, and then a row for each point with its label last."""
    cells = escape(names)
    header = [cells[name] for name in names]
    labels = y.tolist()
    words = escape(labels) if y.dtype.kind == "U" else {}
    # Quotes keep the other separators, and a lone carriage return, inside their cells.
    needs_quotes = re.search(r"[;|\t\r]", "".join([*header, *words]))
    text = StringIO()
    writer = csv.writer(
        text,
        lineterminator="\n",
        quoting=csv.QUOTE_NONNUMERIC if needs_quotes else csv.QUOTE_MINIMAL,
    )
    writer.writerow(header)
    for point, label in zip(X.tolist(), labels, strict=True):
        writer.writerow([*point, words.get(label, label)])
    return text.getvalue()


def save_text(path: str | PathLike[str], text: str) -> None:
    """Write a CSV file whole, or not at all."""
    file = as_path(path)
    if file.suffix.lower() in (".xlsx", ".xls", ".ipynb"):
        raise ValueError(f"to_csv writes CSV, so call the file {file.stem}.csv, not {file.name}.")
    try:
        # Excel misreads accents unless the file starts with a byte order mark.
        replace_file(file, text.encode("ascii" if text.isascii() else "utf-8-sig"))
    except OSError as error:
        raise ValueError(
            f"{path} cannot be written ({error.strerror}). Choose another name or folder."
        ) from None
