"""The boards of one playground: one for each place where it shows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import cells
from .board import Board

if TYPE_CHECKING:
    from .playground import Playground


class Boards:
    """`shared` is the board whose box is the playground's `widget`, if it was asked for."""

    def __init__(self, playground: Playground) -> None:
        self._playground = playground
        self.open: list[Board] = []
        self.shared: Board | None = None

    @property
    def busy(self) -> bool:
        """Whether a board is at work, and so will show the result itself."""
        return any(board.busy for board in self.open)

    def take(self, *, share: bool) -> Board:
        """A board for the running cell: the shared one if there is one, or else a new one."""
        if self.shared and cells.is_left_over(self.shared):
            self.shared = None
        board = self.shared
        if board is None:
            board = Board(self._playground)
            self.open.append(board)
        # Outside a cell, nothing would close the board, so it is used again.
        if share or not cells.running_cell():
            self.shared, board.lent = board, True
        cells.claim(board)
        return board

    def refresh(self) -> None:
        """Bring every board up to date."""
        for board in self.open:
            board.refresh()

    def close(self) -> None:
        """Close every board."""
        while self.open:
            self.open[0].close()

    def forget(self, board: Board) -> None:
        """Let go of a board that has closed."""
        self.open = [other for other in self.open if other is not board]
        if self.shared is board:
            self.shared = None
