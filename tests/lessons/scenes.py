"""Runs a lesson's code, so that its claims are tested on the very scenes that it shows."""

import ast
from pathlib import Path
from types import SimpleNamespace

import matplotlib.pyplot as plt
import nbformat
import numpy as np
from scipy import ndimage

from edukit.widgets.playground import Playground

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


class Lesson:
    """The `names` that a lesson defines, and the playgrounds that it shows."""

    def __init__(self, name):
        self._names, self._scenes = {}, []
        plt.switch_backend("agg")
        for cell in nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4).cells:
            if cell.cell_type == "code":
                self._run(cell.source.removesuffix("plt.show()"))
        self.names = SimpleNamespace(**self._names)

    def _run(self, source):
        *statements, last = ast.parse(source).body
        exec(ast.unparse(ast.Module(statements, [])), self._names)
        run = eval if isinstance(last, ast.Expr) else exec
        if isinstance(shown := run(ast.unparse(last), self._names), Playground):
            self._scenes.append((source, shown))
        plt.close("all")

    def scene(self, words):
        """A fresh copy of the one playground whose cell contains these words."""
        (shown,) = (shown for source, shown in self._scenes if words in source)
        return type(shown)(shown.data, **shown.arguments())


def regions(playground):
    """The class of each cell of the playground's map."""
    return playground.model.predict_grid(*playground.editor.drawing.view.grid(250))


def pieces(playground, label):
    """The number of separate patches that a class has on the map."""
    return ndimage.label(regions(playground) == label, structure=np.ones((3, 3)))[1]


def vote_at_star(playground):
    return playground.model.explain(playground.pinned)
