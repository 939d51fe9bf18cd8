"""Labeled points: the `Dataset`, the example sets, and tables on disk."""
