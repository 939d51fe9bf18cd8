"""An example set remembers how it was made, so that a playground can make it again."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

from .dataset import Dataset

P = ParamSpec("P")

# The sets with two features, by their titles in a playground's menu.
EXAMPLES: dict[str, Callable[..., "Example"]] = {}


class Example(Dataset):
    """A Dataset with its title, and its n, noise and seed if it is a generated one."""

    def __init__(self, data: Dataset, title: str, options: dict[str, Any]) -> None:
        super().__init__(data.X, data.y, data.features)
        self.title = title
        self.options = options

    def again(self, **options: Any) -> "Example":
        """The same set with other options."""
        return EXAMPLES[self.title](**self.options | options)


def example(title: str) -> Callable[[Callable[P, Dataset]], Callable[P, Example]]:
    """List a function in EXAMPLES, and have it return an Example."""

    def register(make: Callable[P, Dataset]) -> Callable[P, Example]:
        @wraps(make)
        def make_example(*args: P.args, **kwargs: P.kwargs) -> Example:
            data = make(*args, **kwargs)
            call = inspect.signature(make).bind(*args, **kwargs)
            call.apply_defaults()
            return Example(data, title, call.arguments)

        EXAMPLES[title] = make_example
        return make_example

    return register
