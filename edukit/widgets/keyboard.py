"""The keys that do what the mouse does, by moving a cursor over the plane."""

from collections.abc import Callable

import numpy as np

from ..plots.view import Point
from .pointer import Pointer

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}
STEP, FINE_STEP = 0.025, 0.005  # fractions of the view


class Keyboard:
    """Turns keys into presses and moves of the pointer. `handles` are extra stops for N and P."""

    def __init__(self, pointer: Pointer, handles: Callable[[], list[Point]]) -> None:
        self.pointer = pointer
        self.editor = pointer.editor
        self.handles = handles
        self.active = False
        self._place = np.array([0.5, 0.5])
        self._stop = -1

    @property
    def cursor(self) -> Point:
        """Where the keyboard points."""
        return self.editor.drawing.view.point_at(self._place)

    def press(self, key: str, *, shift: bool = False, control: bool = False) -> None:
        """Act on one key."""
        pointer, editor = self.pointer, self.editor
        key = key.lower() if len(key) == 1 else key
        if control:
            if key == "y" or (key == "z" and shift):
                editor.redo()
            elif key == "z":
                editor.undo()
        elif key.isdecimal():
            if 1 <= int(key) <= len(editor.drawing.palette):
                editor.pen = list(editor.drawing.palette)[int(key) - 1]
        elif key == "Escape":
            self.rest()
        else:
            self.active = True
            if key in ARROWS:
                step = np.multiply(ARROWS[key], FINE_STEP if shift else STEP)
                self._place = np.clip(self._place + step, 0, 1)
            elif key in ("n", "p"):
                self._jump(1 if key == "n" else -1)
            elif key in ("Delete", "Backspace"):
                pointer.remove(self.cursor)
            elif key in ("Enter", " "):
                self._click()
            pointer.move(self.cursor)

    def rest(self) -> None:
        """Put down what is held, and hide the cursor."""
        if self.active:
            self.active = False
            self.pointer.release()
            self.pointer.hover = None

    def _click(self) -> None:
        """Click, except that a press that only takes hold of something lasts until the next."""
        if self.pointer.drag is not None:
            self.pointer.release()
            return
        before = self.editor.drawing
        self.pointer.press(self.cursor)
        if self.editor.drawing is not before or self.pointer.tool != "draw":
            self.pointer.release()

    def _jump(self, direction: int) -> None:
        self.pointer.release()
        drawing = self.editor.drawing
        if stops := [*self.handles(), *drawing.data.X]:
            self._stop = (self._stop + direction) % len(stops)
            self._place = np.clip(drawing.view.fractions(stops[self._stop]), 0, 1)
