"""The course's coding exercises, one module to a lesson.

Each function that an `Exercise` is made from is the solution that students are shown, so it keeps
to plain lists and loops. Importing a module is what makes its exercises known.
"""

from . import (
    choosing_k,
    distance,
    kernels,
    maximum_margin,
    neighbors,
    real_data,
    soft_margin,
    start,
)

__all__ = [
    "choosing_k",
    "distance",
    "kernels",
    "maximum_margin",
    "neighbors",
    "real_data",
    "soft_margin",
    "start",
]
