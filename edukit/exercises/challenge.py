"""A drawing challenge: a playground with a goal, judged after every change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ..data.dataset import Dataset
from ..widgets.playground import Playground

Verdict = tuple[bool, str]

CHALLENGES: dict[str, "Challenge"] = {}


@dataclass(frozen=True, kw_only=True)
class Challenge:
    """A challenge that `challenge`, `hint` and `solution` know from now on, by its name.

    The playground starts from `data` and `settings`. `measure(playground)` says whether the goal
    is met, and how near the drawing is. For a drawing that breaks the rules, or that no model
    fits, it raises a ValueError. `moves` is code that solves the challenge.
    """

    name: str
    task: str
    playground: Callable[..., Playground]
    data: Dataset
    settings: Mapping[str, Any]
    measure: Callable[[Any], Verdict]
    hints: tuple[str, ...]
    moves: str
    star: tuple[float, float] | None = None
    view: tuple[float, float, float, float] = (0, 10, 0, 10)

    def __post_init__(self) -> None:
        CHALLENGES[self.name] = self

    @property
    def solution_code(self) -> str:
        return f'playground = challenge("{self.name}")\n{self.moves}\nplayground'

    def start(self) -> Playground:
        playground = self.playground(self.data, view=self.view, **self.settings)
        playground.set_goal(self.task, self.judge, star=self.star)
        return playground

    def judge(self, playground: Playground) -> Verdict:
        try:
            solved, progress = self.measure(playground)
        except ValueError as error:
            return False, str(error)
        return bool(solved), progress
