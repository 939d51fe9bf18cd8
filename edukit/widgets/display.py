"""Showing a playground in a cell: live where there is a kernel, and as a still everywhere else.

A cell gets three outputs: the widget, a style sheet, and the still. The sheet hides the still while
the widget is live, and hides the widget's "model not found" when a saved notebook is reopened.
"""

import io

from IPython.display import Image, display
from markupsafe import escape
from PIL.Image import Dither, Quantize

from .board import Board
from .canvas import static


def show(board: Board) -> None:
    """Display a board in the cell that is running."""
    playground, widget = board.playground, board.widget
    file = io.BytesIO()
    picture = board.snapshot().convert("RGB")
    picture.quantize(128, Quantize.FASTOCTREE, dither=Dither.NONE).save(file, "PNG")
    board.canvas.poster, board.canvas.poster_text = file.getvalue(), board.describe()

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
