"""How the benchmarks measure, and the rows of the table that they fill."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True)
class Row:
    """One piece of work, done by us and by a peer in the same run.

    `target` is the least acceptable ratio, if there is one. `ours` and `theirs` are costs in
    `unit`, so a ratio above 1 is in our favor.
    """

    work: str
    peer: str
    ours: float
    theirs: float
    target: float | None = None
    note: str = ""
    unit: str = "ms"

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours

    @property
    def met(self) -> bool:
        return self.target is None or self.ratio >= self.target


def best_time(
    work: Callable[[], Result], repeats: int = 5, budget_ms: float = 200
) -> tuple[float, Result]:
    """The shortest of a few runs in milliseconds, and the result.

    The shortest is the run that other programs disturbed least. Repeats stop once `budget_ms` is
    spent, since long runs vary little.
    """
    best, spent = math.inf, 0.0
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        elapsed = 1000 * (time.perf_counter() - start)
        best, spent = min(best, elapsed), spent + elapsed
        if spent > budget_ms:
            break
    return best, result
