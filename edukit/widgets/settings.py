"""A playground's settings. Each holds a value, checks a new one, and can build its control."""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from . import bare
from .controls import Control, button, on_change, row, show
from .latest import Latest
from .wording import number

Choose = Callable[[Any], None]


@dataclass(eq=False)
class Setting:
    """A value with no control of its own."""

    name: str
    value: Any
    label: str = ""
    _: KW_ONLY
    folded: bool = False  # is its control in the Options drawer?
    refits: bool = True  # does the model depend on it?
    applies: Callable[[], bool] = lambda: True

    def check(self, value: Any) -> Any:
        """The value in plain Python, or a ValueError that says what is allowed."""
        return value

    def build(self, choose: Choose) -> Control:
        """A control that calls `choose` with each new value."""
        raise NotImplementedError

    def control(self, choose: Choose) -> Control:
        """The control, which hides while the setting does not apply."""
        widget, sync = self.build(choose)

        def sync_and_show() -> None:
            sync()
            show(widget, self.applies())

        return Control(widget, sync_and_show)


@dataclass(eq=False, kw_only=True)
class Places(Setting):
    """A point, or `shape[0]` of them, that is set by dragging on the plane. It may be None."""

    shape: tuple[int, ...] = (2,)
    refits: bool = False

    def check(self, value: Any) -> Any:
        if value is None:
            return None
        try:
            points = np.array(value, dtype=float)
        except (TypeError, ValueError):
            points = np.empty(0)
        if points.shape != self.shape or not np.isfinite(points).all():
            example = "(1, 3)" if len(self.shape) == 1 else "((1, 3), (4, 2))"
            raise ValueError(f"{self.name} is {value!r}, but it should look like {example}.")
        return tuple(tuple(p) if isinstance(p, list) else p for p in points.tolist())


@dataclass(eq=False, kw_only=True)
class Switch(Setting):
    """On or off. A switch changes what is shown, and never the model."""

    refits: bool = False

    def check(self, value: Any) -> bool:
        return bool(value)

    def build(self, choose: Choose) -> Control:
        box = on_change(bare.Checkbox(self.value, description=self.label, indent=False), choose)
        return Control(box, lambda: box.set_trait("value", self.value))


@dataclass(eq=False, kw_only=True)
class Choice(Setting):
    """One of a few values. `options` gives them with their titles."""

    options: Callable[[], Sequence[tuple[str, Any]]]

    def check(self, value: Any) -> Any:
        allowed = [option for _, option in self.options()]
        if value not in allowed:
            raise ValueError(
                f"{self.name} is {value!r}. Choose one of {', '.join(map(repr, allowed))}."
            )
        return allowed[allowed.index(value)]

    def build(self, choose: Choose) -> Control:
        # The menu holds positions, because it would take a value of None for no choice at all.
        menu = bare.Dropdown(description=self.label)
        on_change(menu, lambda position: choose(self.options()[position][1]))

        def sync() -> None:
            titles, values = zip(*self.options(), strict=True)
            menu.options = tuple(zip(titles, range(len(titles)), strict=True))
            menu.value = values.index(self.value) if self.value in values else 0

        return Control(menu, sync)


@dataclass(eq=False, kw_only=True)
class Slider(Setting):
    """A number on a ladder of `steps`. Code may choose any number within `limits` too.

    The slider leaves out the steps above `most()`, as far as its value allows.
    """

    steps: Sequence[float]
    limits: tuple[float, float] = (1e-300, math.inf)
    most: Callable[[], float] = lambda: math.inf
    words: Callable[[Any], str] = number

    def check(self, value: Any) -> float:
        whole = isinstance(self.steps, range)
        low, high = self.limits
        fits = isinstance(value, Integral if whole else Real) and low <= float(value) <= high
        if not fits:
            raise ValueError(
                f"{self.name} is {value!r}, but it must be a {'whole ' if whole else ''}number "
                f"such as those on its slider, from {self.steps[0]} to {self.steps[-1]}."
            )
        return int(value) if isinstance(value, Integral) else float(value)

    def build(self, choose: Choose) -> Control:
        steps = set(self.steps)
        # The slider gets shorter only when `most` changes, and so not under the student's hand.
        end_for = Latest(lambda most: max(most, self.value))

        def options() -> tuple[tuple[str, float], ...]:
            steps.add(self.value)
            end = max(end_for(self.most()), self.value)
            return tuple((self.words(step), step) for step in sorted(steps) if step <= end)

        slider = bare.SelectionSlider(options=options(), value=self.value, description=self.label)

        def sync() -> None:
            with slider.hold_sync():  # or else new options would flick the handle to the start
                slider.options = options()
                slider.value = self.value

        return Control(on_change(slider, choose), sync)


@dataclass(eq=False, kw_only=True)
class Stepper(Setting):
    """A place in a replay, from 0 to `last()`. None is the end, wherever that is."""

    last: Callable[[], int]
    refits: bool = False

    @property
    def position(self) -> int:
        """The step to show."""
        return self.last() if self.value is None else min(self.value, self.last())

    def check(self, value: Any) -> int | None:
        if value is not None and not (isinstance(value, Integral) and int(value) >= 0):
            raise ValueError(f"{self.name} is {value!r}. Choose 0, 1, 2, ... or None for the end.")
        return None if value is None else int(value)

    def build(self, choose: Choose) -> Control:
        slider = on_change(bare.IntSlider(description=self.label), choose)
        buttons = row(
            button("Start", lambda: choose(0)),
            button("Back", lambda: choose(max(self.position - 1, 0))),
            button("Next", lambda: choose(min(self.position + 1, self.last()))),
            button("End", lambda: choose(None)),
        )

        def sync() -> None:
            slider.max = max(self.last(), 1)
            slider.value = self.position

        return Control(bare.VBox([slider, buttons]), sync)


def hide_switch(hide: bool) -> Switch:
    """The switch that lets a class guess before it sees the model's answer."""
    return Switch("hide", hide, "Hide the answer")


def ladder(low: int, high: int) -> list[float]:
    """The numbers 1, 2, 5, 10, 20, ... from 10^low to 10^high: a log scale in round steps."""
    steps = [float(f"{lead}e{power}") for power in range(low, high) for lead in (1, 2, 5)]
    return [*steps, float(f"1e{high}")]
