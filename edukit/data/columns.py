"""Choose the features and the label among a table's columns, and explain what stands in the way."""

from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_any_real_numeric_dtype, is_bool_dtype

from .checks import as_list
from .dataset import Dataset
from .grids import SAMPLE_ROWS
from .headers import distinct_names
from .labels import is_summary, read_labels, tidy
from .numerals import decimal_marks, is_gap, mostly_numbers, read_number, readings

_MOST_CLASSES = 20


def number_columns(frame: pd.DataFrame) -> list[str]:
    """The columns that could be features. One with a slip in it counts, so as not to vanish."""
    return [name for name, column in _named(frame).items() if _is_mostly_numbers(column)]


def choose(
    frame: pd.DataFrame, features: Iterable[str] | None = None, label: str | None = None
) -> tuple[Dataset, str]:
    """The points in these columns, and a note on the rows left out ("" if there are none)."""
    frame = _named(frame)
    label_name = frame.columns[-1] if label is None else _find(frame, label)
    names = _feature_names(frame, features, label_name)

    labels = pd.Series(read_labels(_texts(frame[label_name])), dtype=object)
    if label is None:
        _check_is_label(frame, labels)
    labeled = labels.notna().to_numpy()
    # A row with no label is left out anyway, so a footnote or a row of units does no harm.
    rows, y = frame[labeled], labels[labeled].to_numpy()
    table_marks = _table_marks(frame)
    X = np.column_stack([_numbers(rows[name], table_marks) for name in names])

    gaps = np.isnan(X)
    keep = gaps.sum(axis=1) == 0
    gappy = [name for name, column in zip(names, gaps.T, strict=True) if column.any()]
    where = _listed(gappy if labeled.all() else [*gappy, label_name])
    if not keep.any():
        raise ValueError(
            f"No row is complete, because of the gaps in {where}. Fill them, or choose "
            f"other features or another label from: {_listed(frame.columns)}."
        )
    notes = []
    if lost := len(frame) - keep.sum():
        notes.append(f"Left out {lost:,} of {len(frame):,} rows, for gaps in {where}.")
    if keep[-1] and _ends_with_summary(rows, X):
        keep[-1] = False
        notes.append(f"Left out row {rows.index[-1]}, which sums up the others.")
    return Dataset(X[keep], y[keep], names), " ".join(notes)


def _named(frame: pd.DataFrame) -> pd.DataFrame:
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(
            f"This needs a pandas DataFrame, but got a {type(frame).__name__}. "
            "For a file, use read_table. For arrays, use Dataset(X, y)."
        )
    if frame.empty:
        raise ValueError("The table is empty. It needs a row for each point.")
    return frame.set_axis(distinct_names(map(str, frame.columns)), axis="columns")


def _find(frame: pd.DataFrame, wanted: str) -> str:
    """The column with this name, or else the only one that differs in case or punctuation."""
    for simplify in (str, lambda name: tidy(name).casefold(), _letters):
        matches = [name for name in frame.columns if simplify(name) == simplify(str(wanted))]
        if len(matches) == 1:
            return matches[0]
    raise ValueError(f"There is no column {wanted!r}. The columns are: {_listed(frame.columns)}.")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, tidy(name).casefold())) or name


def _feature_names(frame: pd.DataFrame, features: Iterable[str] | None, label: str) -> list[str]:
    if features is None:
        names = [name for name in number_columns(frame) if name != label]
    else:
        names = [_find(frame, name) for name in as_list(features)]
    if not names:
        raise ValueError(
            f"There are no features: a point needs a column of numbers besides its label, "
            f"{label!r}. The columns are: {_listed(frame.columns)}."
        )
    if label in names:
        raise ValueError(f"{label!r} cannot be both a feature and the label. Choose another label.")
    if len(set(names)) < len(names):
        raise ValueError(f"The features {_listed(names)} repeat a column. Choose different ones.")
    return names


def _check_is_label(frame: pd.DataFrame, labels: pd.Series) -> None:
    """Refuse to take the last column for the label when it is plainly a measurement."""
    name, values = frame.columns[-1], labels.nunique()
    if name != "label" and values > _MOST_CLASSES and _is_mostly_numbers(frame[name]):
        raise ValueError(
            f"The last column, {name!r}, holds {values} different numbers, so it looks like a "
            f"measurement. Name the classes' column with label=, from: {_listed(frame.columns)}."
        )


def _is_mostly_numbers(column: pd.Series) -> bool:
    if _is_numeric(column):
        return bool(column.notna().any())
    cells = _sample(column)
    # Counting each distinct cell once also finds the numbers among many copies of "unknown".
    return mostly_numbers(cells) or mostly_numbers(set(cells))


def _table_marks(frame: pd.DataFrame) -> set[str]:
    """The decimal marks that a table shows. Semicolons between its cells suggest the comma."""
    marks = decimal_marks(text for name in frame for text in _sample(frame[name]))
    return {","} if not marks and frame.attrs.get("separator") == ";" else marks


def _numbers(column: pd.Series, table_marks: set[str]) -> NDArray[np.float64]:
    """A column as floats, with NaN for each gap."""
    if _is_numeric(column):
        values = column.to_numpy(dtype=float, na_value=np.nan)
        if not np.isinf(values).any():
            return values
    texts, sample = _texts(column), _sample(column)
    marks = decimal_marks(sample) or table_marks
    # Most columns are written as Python writes numbers, and then NumPy reads them at once.
    if marks != {","} and "_" not in "".join(texts):
        with suppress(ValueError):
            values = np.array([text or "nan" for text in texts], dtype=float)
            if not np.isinf(values).any():
                return values
    # Beside 1.234, the comma in 5,678 is more likely a slip than a mark of thousands.
    if any("." in text and len(set(readings(text).values())) == 2 for text in sample):
        marks = marks - {"."}
    numbers = {}
    for text in dict.fromkeys(texts):
        try:
            numbers[text] = read_number(text, marks)
        except ValueError as problem:
            row = column.index[texts.index(text)]
            raise ValueError(
                f"Row {row}, column {column.name!r}: {text[:40]!r} {problem}."
            ) from None
    return np.array([numbers[text] for text in texts], dtype=float)


def _ends_with_summary(rows: pd.DataFrame, X: NDArray) -> bool:
    """Whether the last row is called a total or a mean, and really is one."""
    if len(X) < 3 or not any(map(is_summary, _texts(rows.iloc[-1]))):
        return False
    if any(is_summary(str(cell)) for cell in rows.iloc[-SAMPLE_ROWS:-1].to_numpy().flat):
        return False  # Then it is a class, like "average" between "good" and "poor".
    above = np.ma.masked_invalid(X[:-1])
    return any(np.allclose(X[-1], sums, rtol=0.01) for sums in (above.sum(0), above.mean(0)))


def _is_numeric(column: pd.Series) -> bool:
    return is_any_real_numeric_dtype(column) or is_bool_dtype(column)


def _texts(column: pd.Series) -> list[str]:
    return list(map(str, column.astype(object).where(column.notna(), "").tolist()))


def _sample(column: pd.Series) -> list[str]:
    """The first cells of a column that are not empty."""
    head = [text for text in _texts(column.iloc[:SAMPLE_ROWS]) if not is_gap(text)]
    return head or [text for text in dict.fromkeys(_texts(column)) if text][:SAMPLE_ROWS]


def _listed(names: Iterable[str]) -> str:
    quoted = [repr(name) for name in names]
    return ", ".join(quoted[:30]) + (f" and {len(quoted) - 30} more" if len(quoted) > 30 else "")
