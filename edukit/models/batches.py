"""Working through a large table a part at a time, which bounds memory and suits the CPU's cache."""

import numpy as np

BATCH = 100_000  # numbers

# Until Linux's allocator has freed one large block, it hands each batch's memory back to the system
# and asks for it again, which can double the time. This block is never written to, so it is free.
np.empty(16 * BATCH)


def batches(count: int, width: int) -> list[slice]:
    """Slices that cut `count` rows of this width into parts of about `BATCH` numbers."""
    size = BATCH // width + 1
    return [slice(start, start + size) for start in range(0, count, size)]
