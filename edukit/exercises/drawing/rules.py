"""Rules that several challenges share. A broken rule raises a ValueError that says so."""

from collections import Counter

from ...data.dataset import Dataset

# A judge fits models of its own on every frame of a drag, so the drawing has to stay small.
MAX_POINTS = 200


def red_and_blue(data: Dataset, *, each: int = 1) -> Dataset:
    """Return the drawing, which must have enough red and blue points, and no others."""
    counts = Counter(data.y.tolist())
    if counts.keys() - {"red", "blue"}:
        raise ValueError("Use only red and blue points.")
    if min(counts["red"], counts["blue"]) < each:
        raise ValueError(
            f"You have {counts['red']} red and {counts['blue']} blue, and need at least {each} "
            "of each."
        )
    if len(data) > MAX_POINTS:
        raise ValueError(f"You have {len(data):,} points. Use at most {MAX_POINTS}.")
    return data


def added(start: Dataset, data: Dataset, *, at_most: int) -> int:
    """Count the new points. The starting ones must all be where they were."""
    if missing := (tally(start) - tally(data)).total():
        raise ValueError(f"Leave the starting points alone. Moved or erased: {missing}. Use undo.")
    count = len(data) - len(start)
    if count > at_most:
        raise ValueError(f"You have added {count:,} points, and may add only {at_most}.")
    return count


def erased(start: Dataset, data: Dataset) -> int:
    """Count the points that are gone. None may be new or moved."""
    if new := (tally(data) - tally(start)).total():
        raise ValueError(f"You may only erase points. Added or moved: {new:,}. Use undo.")
    return len(start) - len(data)


def tally(data: Dataset) -> Counter[tuple]:
    return Counter(zip(*data.X.T.tolist(), data.y.tolist(), strict=True))
