"""Coding exercises and drawing challenges that check themselves."""

# The course's own come first, so that an instructor's exercise can replace one of the same name.
from . import coding, drawing

__all__ = ["coding", "drawing"]
