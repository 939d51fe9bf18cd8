"""Remembering one result, for work that several parts of a frame need."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Latest(Generic[T]):
    """Calls a function again only when its arguments change.

    `lru_cache` needs arguments that can be hashed, which a Dataset cannot.
    """

    def __init__(self, function: Callable[..., T]) -> None:
        self._function = function
        self._last: tuple[tuple[Any, ...], T] | None = None

    def __call__(self, *arguments: Any) -> T:
        last = self._last
        if last is None or last[0] != arguments:
            last = self._last = arguments, self._function(*arguments)
        return last[1]
