"""The controls that keep a drawing: as a table, as a picture, or as code."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

from . import bare
from .canvas import Canvas
from .controls import Act, Control, button, row, show

if TYPE_CHECKING:
    from .playground import Playground


def save_controls(playground: Playground, canvas: Canvas, act: Act) -> Control:
    """Buttons for CSV, PNG and SVG, and one that copies the scene as a cell."""
    # The code is shown too, because a page without HTTPS may not write to the clipboard.
    code = bare.Textarea(rows=5, tooltip="Code that rebuilds this scene")
    copied: object = None

    def scene() -> object:
        return playground.editor.drawing, playground.settings

    def save_table() -> None:
        canvas.download("points.csv", str(playground.data.to_csv()).encode("utf-8-sig"))

    def save_picture(kind: str) -> None:
        file = io.BytesIO()
        playground.to_figure().savefig(file, format=kind, dpi=250)
        canvas.download(f"picture.{kind}", file.getvalue())

    def copy() -> str:
        nonlocal copied
        code.value, copied = playground.to_code(), scene()
        canvas.copy(code.value)
        return "Paste the code below into a cell to rebuild this scene."

    buttons = row(
        button("CSV", lambda: act(save_table), "Download the points"),
        button("PNG", lambda: act(lambda: save_picture("png")), "Download the picture"),
        button("SVG", lambda: act(lambda: save_picture("svg")), "Download the picture"),
        button("Copy as code", lambda: act(copy)),
    )
    return Control(bare.VBox([buttons, code]), lambda: show(code, copied == scene()))
