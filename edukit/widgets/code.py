"""A scene as the Python that rebuilds it."""

import inspect
import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

import numpy as np

from ..data.dataset import Dataset

WIDTH = 88


def scene_code(kind: type, data: Dataset, arguments: dict[str, Any]) -> str:
    """A cell that shows a playground of this kind. Arguments at their defaults are left out."""
    writer = Writer()
    lines = [
        "",
        f"points = [{wrapped(map(writer.source, map(tuple, data.X.tolist())))}]",
        f"labels = [{wrapped(map(writer.source, data.y.tolist()))}]",
        f"data = {writer.name(Dataset)}(points, labels, features={list(data.features)!r})",
        f"{writer.name(kind)}({wrapped(['data', *writer.keywords(kind, arguments)])})",
    ]
    imports = [
        f"from {module} import {', '.join(sorted(names))}"
        for module, names in sorted(writer.imports.items())
    ]
    return "\n".join([*imports, *lines])


def wrapped(items: Iterable[str]) -> str:
    """Items with commas between them, on indented lines if there are many."""
    items = list(items)
    if len(short := ", ".join(items)) <= WIDTH - 24:
        return short
    lines = ["   "]
    for item in items:
        if len(lines[-1]) + len(item) + 2 > WIDTH and lines[-1].strip():
            lines.append("   ")
        lines[-1] += f" {item},"
    return "\n".join(["", *lines, ""])


class Writer:
    """Writes values as source, and notes the imports that they need."""

    def __init__(self) -> None:
        self.imports: dict[str, set[str]] = defaultdict(set)

    def name(self, thing: Any) -> str:
        """The name of a class or function. One from the student's own notebook needs no import."""
        parts = thing.__module__.split(".")
        public = parts[:1] if parts[0] == "edukit" else takewhile(lambda p: p[0] != "_", parts)
        if not thing.__name__.isidentifier():
            raise ValueError("A lambda has no name to put in the code. Define it with def.")
        if module := ".".join(public):
            self.imports[module].add(thing.__name__)
        return str(thing.__name__)

    def keywords(self, kind: type, arguments: dict[str, Any]) -> list[str]:
        """Each name=value that differs from its default."""
        defaults = {name: p.default for name, p in inspect.signature(kind).parameters.items()}
        return [
            f"{name}={self.source(value)}"
            for name, value in arguments.items()
            if repr(value) != repr(defaults.get(name))
        ]

    def source(self, value: Any) -> str:
        """An expression for the value. `repr` keeps every digit, and keeps text as text."""
        if isinstance(value, np.ndarray | np.generic):
            return self.source(value.tolist())
        if isinstance(value, float) and not math.isfinite(value):
            return f'float("{value}")'
        if isinstance(value, list):
            return f"[{', '.join(map(self.source, value))}]"
        if isinstance(value, tuple):
            return f"({', '.join(map(self.source, value))}{',' if len(value) == 1 else ''})"
        if isinstance(value, dict):
            pairs = (f"{self.source(key)}: {self.source(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        if inspect.isfunction(value) or inspect.isclass(value):
            return self.name(value)
        if hasattr(value, "get_params"):
            keywords = self.keywords(type(value), value.get_params(deep=False))
            return f"{self.name(type(value))}({', '.join(keywords)})"
        if not isinstance(value, str) and " at 0x" in repr(value):
            raise ValueError(
                f"A {type(value).__name__} cannot be written as code. "
                "Use a classifier, or a function that is defined with def."
            )
        return repr(value)
