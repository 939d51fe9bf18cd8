"""A copy on disk of the last drawing in a cell, so that it outlives the kernel."""

import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from .editor import Drawing, Editor


class Checkpoint:
    """A CSV file in the folder where Jupyter keeps its own checkpoints of the notebook.

    It is a safety net, so a folder that cannot be written, or a spoiled file, stops nothing.
    """

    def __init__(self, editor: Editor, cell_id: str, position: int) -> None:
        notebook = Path(os.environ.get("JPY_SESSION_NAME", "notebook"))
        name = f"{notebook.stem}-{quote(cell_id, safe='')}-{position}.csv"
        self.path = notebook.absolute().parent / ".ipynb_checkpoints" / name
        self.editor = editor
        self._kept = editor.drawing.data

    def keep(self) -> None:
        """Write the points, if they have changed and there are any."""
        data = self.editor.drawing.data
        if len(data) and data is not self._kept:
            self._kept = data
            with suppress(OSError, ValueError):
                self.path.parent.mkdir(exist_ok=True)
                data.to_csv(self.path)

    def recover(self) -> bool:
        """Put the points that were kept one undo away, and tell whether there were any."""
        with suppress(OSError, ValueError):
            if self.path.exists():
                from ..data.tables import read_table  # waits for pandas

                data, now = read_table(self.path), self.editor.drawing
                if data != now.data:
                    view = now.view if now.view.holds(data.X) else None
                    self.editor.past.append(Drawing.of(data, view))
                    return True
        return False
