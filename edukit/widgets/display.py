"""Showing a playground in a cell: live where there is a kernel, and as a still everywhere else.

A cell gets three outputs: the widget, a style sheet, and the still. The sheet hides the still while
the widget is live, and hides the widget's "model not found" when a saved notebook is reopened.
"""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, Any

from IPython import get_ipython
from IPython.display import Image, display
from PIL.Image import Dither, Quantize

from .canvas import STATIC

if TYPE_CHECKING:
    from .playground import Playground

# For each cell, the run that last showed playgrounds in it, and those playgrounds.
_shown: dict[str, tuple[str, list[Playground]]] = {}


def show(playground: Playground) -> None:
    """Display the playground in the cell that is running."""
    widget, board = playground.widget, playground.board
    assert board is not None
    _replace_earlier_run(playground)

    file = io.BytesIO()
    picture = board.snapshot().convert("RGB")
    picture.quantize(128, Quantize.FASTOCTREE, dither=Dither.NONE).save(file, "PNG")
    board.canvas.poster, board.canvas.poster_text = file.getvalue(), board.describe()

    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    caption = "Run this cell to play. Until then, this is a still picture."
    display({"application/vnd.jupyter.widget-view+json": view, "text/plain": caption}, raw=True)
    style = " ".join((STATIC / "still.css").read_text(encoding="utf-8").split())
    sheet = f'<style>{style}</style><div class="edukit-still">{playground.aside()}</div>'
    display({"text/html": sheet, "text/plain": ""}, raw=True)
    width = round(playground.size * board.picture.sheet.panels)
    display(Image(file.getvalue(), width=width, alt=board.canvas.poster_text))


def _replace_earlier_run(playground: Playground) -> None:
    """Close the playgrounds that this cell showed last time, unless they still show somewhere.

    ipywidgets keeps every widget until it is closed, in the kernel and in the browser.
    """
    shell: Any = get_ipython()
    request = shell.get_parent() if hasattr(shell, "get_parent") else {}
    if not (cell := request.get("metadata", {}).get("cellId")):
        return
    run = request["header"]["msg_id"]
    last_run, earlier = _shown.get(cell, (run, []))
    _shown[cell] = run, [*earlier, playground] if last_run == run else [playground]
    for old in earlier:
        if not any(old in playgrounds for _, playgrounds in _shown.values()):
            old.close()
