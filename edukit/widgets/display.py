"""Showing a playground in a cell: live where there is a kernel, and as a still everywhere else.

A cell gets three outputs: the widget, a style sheet, and the still. The sheet hides the still while
the widget is live, and hides the widget's "model not found" when a saved notebook is reopened.
"""

from __future__ import annotations

import io
from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from IPython import get_ipython
from IPython.display import Image, display
from markupsafe import escape
from PIL.Image import Dither, Quantize

from .canvas import static
from .checkpoint import Checkpoint

if TYPE_CHECKING:
    from .playground import Playground


@dataclass
class Cell:
    """The playgrounds that a cell's latest run shows, and those of the run before."""

    run: str = ""
    showing: list[Playground] = field(default_factory=list)
    earlier: list[Playground] = field(default_factory=list)


_cells: dict[str, Cell] = defaultdict(Cell)


def show(playground: Playground) -> None:
    """Display the playground in the cell that is running."""
    own_edits = len(playground.editor.past)
    checkpoint = _take_over_cell(playground)
    widget, board = playground.widget, playground.board
    assert board is not None
    board.checkpoint = checkpoint

    file = io.BytesIO()
    picture = board.snapshot().convert("RGB")
    picture.quantize(128, Quantize.FASTOCTREE, dither=Dither.NONE).save(file, "PNG")
    board.canvas.poster, board.canvas.poster_text = file.getvalue(), board.describe()
    if len(playground.editor.past) > own_edits:
        board.act(lambda: "Undo leads back to what you drew here before.")

    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    caption = "To play, choose Run ▸ Run All Cells. Until then, this is a still picture."
    display({"application/vnd.jupyter.widget-view+json": view, "text/plain": caption}, raw=True)
    style = " ".join(static("still.css").split())
    # Jupyter gives a picture no alt text, so the description goes just before it.
    words = f'<span role="img" aria-label="{escape(board.canvas.poster_text)}"></span>'
    sheet = f'<style>{style}</style><div class="edukit-still">{words}{playground.aside()}</div>'
    display({"text/html": sheet, "text/plain": ""}, raw=True)
    width = round(playground.size * board.picture.sheet.panels)
    display(Image(file.getvalue(), width=width))


def _take_over_cell(playground: Playground) -> Checkpoint | None:
    """Take over from the playgrounds that this cell showed last time, in this kernel or another.

    What the student drew in them goes into the undo history, so that running a cell loses nothing.
    They are closed unless they still show somewhere, because ipywidgets keeps every open widget.
    Returns where to keep the new drawing.
    """
    shell: Any = get_ipython()
    request = shell.get_parent() if hasattr(shell, "get_parent") else {}
    if not (cell_id := request.get("metadata", {}).get("cellId")):
        return None
    cell = _cells[cell_id]
    if cell.run != request["header"]["msg_id"]:
        cell.run, cell.earlier, cell.showing = request["header"]["msg_id"], cell.showing, []
    cell.showing.append(playground)
    for old in cell.earlier:
        if not any(old in other.showing for other in _cells.values()):
            old.close()
    checkpoint = Checkpoint(playground.editor, cell_id, len(cell.showing))
    if cell.earlier and type(old := cell.earlier.pop(0)) is type(playground):
        playground.editor.continue_from(old.editor)
    else:
        checkpoint.recover()
    return checkpoint
