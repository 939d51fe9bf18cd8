import itertools
import linecache
import textwrap

import pytest

from edukit import guard
from edukit.exercises.exercise import EXERCISES

CELL_NUMBERS = itertools.count()


class Notebook(dict):
    """A student's variables. As in Jupyter, the source of each cell can be looked up."""

    def run(self, source):
        source, name = textwrap.dedent(source).strip() + "\n", f"<cell {next(CELL_NUMBERS)}>"
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        exec(compile(source, name, "exec"), self)

    def solve_before(self, name):
        """Paste in the solutions to the earlier exercises of the same lesson."""
        for earlier in itertools.takewhile(lambda each: each.name != name, EXERCISES.values()):
            if earlier.lesson == EXERCISES[name].lesson:
                self.run(earlier.solution_code)

    def check(self, name, source):
        self.run(source)
        self.run(f"report = check({name})")
        return self["report"]


@pytest.fixture
def notebook():
    """A fresh notebook. Exercises that are made in it are forgotten afterwards."""
    course = dict(EXERCISES)
    notebook = Notebook()
    notebook.run("import math\nimport numpy as np\nfrom edukit import Exercise, check")
    yield notebook
    EXERCISES.clear()
    EXERCISES.update(course)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(guard, "MAX_SECONDS", 0.1)
