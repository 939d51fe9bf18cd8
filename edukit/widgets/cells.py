"""Which boards each cell shows, so that running a cell again loses no drawing and leaks no memory.

ipywidgets keeps every open widget, and every view that it has had. So each output gets a board of
its own, which is closed when its cell runs again.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from IPython import get_ipython

from .board import Board
from .checkpoint import Checkpoint


@dataclass
class Cell:
    """The boards of a cell's latest run, and those of the run before."""

    run: str = ""
    showing: list[Board] = field(default_factory=list)
    earlier: list[Board] = field(default_factory=list)


_cells: dict[str, Cell] = defaultdict(Cell)
_open: set[Board] = set()


def running_cell() -> tuple[str, str] | None:
    """The ids of the cell that is running and of this run, if the front end gives them."""
    shell: Any = get_ipython()
    request = shell.get_parent() if hasattr(shell, "get_parent") else {}
    cell_id = request.get("metadata", {}).get("cellId")
    return (cell_id, request["header"]["msg_id"]) if cell_id else None


def is_left_over(board: Board) -> bool:
    """Whether the board is from an earlier run, and no other cell has claimed it."""
    if not (running := running_cell()) or board not in _open:
        return False
    cell_id, run = running
    current = (cell for name, cell in _cells.items() if name != cell_id or cell.run == run)
    return not any(board in cell.showing for cell in current)


def claim(board: Board) -> None:
    """Note that the running cell shows this board, in place of one that it showed last time."""
    if not (running := running_cell()):
        return
    cell_id, run = running
    cell = _cells[cell_id]
    if cell.run != run:
        cell.run, cell.earlier, cell.showing = run, cell.showing, []
    if board in cell.showing:
        return
    cell.showing.append(board)
    earlier = cell.earlier.pop(0) if cell.earlier else None
    if board not in _open:
        _open.add(board)
        board.checkpoint = Checkpoint(board.playground.editor, cell_id, len(cell.showing))
        _inherit(board, board.checkpoint, earlier)
    _close_unclaimed()


def _inherit(board: Board, checkpoint: Checkpoint, earlier: Board | None) -> None:
    """Let undo lead back to what was drawn in this place, in this kernel or another."""
    editor = board.playground.editor
    own_edits = len(editor.past)
    if earlier and type(earlier.playground) is type(board.playground):
        editor.continue_from(earlier.playground.editor)
    else:
        checkpoint.recover()
    if len(editor.past) > own_edits:
        board.act(lambda: "Undo leads back to what you drew here before.")


def _close_unclaimed() -> None:
    for board in _open.difference(*(cell.showing for cell in _cells.values())):
        if not (board.lent and board.views):
            board.close()
            _open.remove(board)
