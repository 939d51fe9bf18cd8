"""The ways in which an SVM can decline to give an answer."""


class NotSeparableError(ValueError):
    """A hard margin was asked for, and no boundary has every point on its own side."""


class PrecisionError(ValueError):
    """An optimum exists, but rounding errors hide it."""
