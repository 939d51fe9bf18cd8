"""Copies on disk of what was drawn in a cell, so that a drawing outlives the kernel."""

import glob
import os
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from .editor import Drawing, Editor

RUNS_KEPT = 10


class Checkpoint:
    """CSV files in the folder where Jupyter keeps its own checkpoints of the notebook.

    Each run of the cell has a file of its own, so that a stray click today cannot replace
    yesterday's drawing. A folder that cannot be written, or a spoiled file, stops nothing.
    """

    def __init__(self, editor: Editor, cell_id: str, position: int) -> None:
        notebook = Path(os.environ.get("JPY_SESSION_NAME", "notebook")).absolute()
        self._name = f"{notebook.stem}.{quote(cell_id, safe='')}.{position}"
        self.path = notebook.parent / ".ipynb_checkpoints" / f"{self._name}.{time.time_ns()}.csv"
        self.editor = editor
        self._start = self._kept = editor.drawing.data

    def keep(self) -> None:
        """Write the points, if there are any and they are not the ones that the cell gave."""
        data = self.editor.drawing.data
        if len(data) and data is not self._kept and data is not self._start:
            self._kept = data
            with suppress(OSError, ValueError):
                self.path.parent.mkdir(exist_ok=True)
                data.to_csv(self.path)
                for file in self._files()[:-RUNS_KEPT]:
                    file.unlink()

    def recover(self) -> None:
        """Let undo lead back through the drawings that were kept."""
        now, past = self.editor.drawing, self.editor.past
        for file in self._files():
            from ..data.tables import read_table  # waits for pandas

            with suppress(ValueError):
                data = read_table(file)
                if data != now.data and not (past and data == past[-1].data):
                    past.append(Drawing.of(data, now.view if now.view.holds(data.X) else None))

    def _files(self) -> list[Path]:
        """From old to new."""
        return sorted(self.path.parent.glob(f"{glob.escape(self._name)}.[0-9]*.csv"))
