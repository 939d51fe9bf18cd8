"""Compare and show answers, whether they are made of lists, tuples or numpy arrays."""

import math
import reprlib
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np


def plain(value: Any) -> Any:
    """Turn a numpy or pandas value into Python's own numbers, text and lists."""
    is_array = hasattr(value, "__array__") and not isinstance(value, type)
    return np.asarray(value).tolist() if is_array else value


def same(got: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Say whether two answers agree, but for rounding and the kind of container."""
    got, expected = plain(got), plain(expected)
    if kind(got) != kind(expected) and not (isinstance(got, Real) and isinstance(expected, Real)):
        return False
    if isinstance(expected, list | tuple):
        return len(got) == len(expected) and all(
            same(ours, theirs, tolerance) for ours, theirs in zip(got, expected, strict=True)
        )
    if isinstance(expected, Mapping):
        return got.keys() == expected.keys() and all(
            same(got[key], expected[key], tolerance) for key in expected
        )
    if isinstance(expected, float) and math.isnan(expected):
        return bool(got != got)
    if isinstance(expected, Real) and math.isfinite(expected):
        slack = tolerance * max(abs(float(expected)), 0.001)
        return bool(expected - slack <= got <= expected + slack)
    return bool(got == expected)


def kind(value: Any) -> str:
    """Name the sort of thing that a value is, in a beginner's words."""
    kinds: dict[str, Any] = {
        "True or False": bool,
        "a number": Real,
        "text": str,
        "a list": list | tuple,
        "a dictionary": Mapping,
        "a set": set | frozenset,
    }
    value = plain(value)
    names = (name for name, types in kinds.items() if isinstance(value, types))
    return next(names, f"a value of type {type(value).__name__}")


def size(value: Any) -> int:
    """Count the numbers and labels in an input."""
    value = plain(value)
    return sum(map(size, value)) if isinstance(value, list | tuple) else 1


def as_array(value: Any) -> Any:
    """Turn a list into a numpy array, and leave alone whatever cannot be one."""
    try:
        return np.array(value) if isinstance(value, list) else value
    except ValueError:  # its rows differ in length
        return value


class Brief(reprlib.Repr):
    """A `repr` that is short, and the same on every run."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxdict = self.maxset = 24
        self.maxstring = 80
        self.maxlevel = 4

    def repr1(self, x: Any, level: int) -> str:
        x = plain(x)
        if isinstance(x, Mapping):
            x = dict(x)
        if isinstance(x, float):
            return repr(float(f"{x:.7g}"))
        if isinstance(x, int) and x.bit_length() > 200:
            return "<a huge number>"
        return super().repr1(x, level)

    def repr_instance(self, x: Any, level: int) -> str:
        # Most objects show their address in memory, which tells a student nothing.
        is_simple = x is None or isinstance(x, Real | complex | range)
        return repr(x) if is_simple else f"<{type(x).__name__}>"


show = Brief().repr
