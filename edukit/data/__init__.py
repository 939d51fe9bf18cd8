"""Labeled points: the Dataset, the example sets, and reading and writing tables."""

from . import datasets

__all__ = ["datasets"]
