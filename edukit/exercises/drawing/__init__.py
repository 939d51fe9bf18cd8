"""The course's drawing challenges. Importing a module is what makes its challenges known."""

from . import comparing, kernels, margins, neighbors

__all__ = ["comparing", "kernels", "margins", "neighbors"]
