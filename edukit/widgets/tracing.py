"""Running the scan for real, and noting its variables after every line."""

import copy
import sys
from types import FrameType
from typing import Any, NamedTuple

from ..data.dataset import Dataset
from ..models import scan
from ..plots.view import Point

ARGUMENTS = ("points", "labels", "query", "k")


class Step(NamedTuple):
    """A line that has just run, and the variables that it left."""

    line: int
    variables: dict[str, Any]


def trace_scan(data: Dataset, query: Point, k: int) -> list[Step]:
    """Every step of `scan.classify`. The last one has the `answer` among its variables."""
    steps: list[Step] = []
    line = scan.classify.__code__.co_firstlineno

    def note(frame: FrameType, event: str, result: Any) -> Any:
        nonlocal line
        if frame.f_code is not scan.classify.__code__:
            return None
        if event in ("line", "return"):
            now = {n: copy.copy(v) for n, v in frame.f_locals.items() if n not in ARGUMENTS}
            steps.append(Step(line, now | ({"answer": result} if event == "return" else {})))
            line = frame.f_lineno
        return note

    earlier = sys.gettrace()
    sys.settrace(note)
    try:
        scan.classify(data.X.tolist(), data.y.tolist(), query, k)
    finally:
        sys.settrace(earlier)
    return steps
