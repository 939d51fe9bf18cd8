"""Which example set a drawing came from, so that it can be made again with other options."""

import inspect
from typing import Any, NamedTuple, Self

from ..data.dataset import Dataset
from ..data.datasets import EXAMPLES


class Recipe(NamedTuple):
    """An example set's title, and its n, noise and seed if it is a generated one."""

    title: str
    options: dict[str, Any]

    @classmethod
    def default(cls, title: str) -> Self:
        """The set as its function makes it with no arguments."""
        parameters = inspect.signature(EXAMPLES[title]).parameters
        return cls(title, {name: parameter.default for name, parameter in parameters.items()})

    @classmethod
    def find(cls, data: Dataset) -> Self | None:
        """The recipe that makes this data, if it is an example set of any size."""
        for recipe in map(cls.default, EXAMPLES):
            if recipe.options and len(data) >= 10:
                recipe = recipe.changed(n=len(data))
            if recipe.make() == data:
                return recipe
        return None

    def changed(self, **options: Any) -> Self:
        """The same set with other options."""
        return self._replace(options=self.options | options)

    def make(self) -> Dataset:
        """The points."""
        return EXAMPLES[self.title](**self.options)
