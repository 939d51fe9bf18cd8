"""Works a playground through the same messages that the browser sends."""

import ast
import io

import ipywidgets as widgets
import numpy as np
from PIL import Image

from edukit.widgets.controls import HIDDEN


def descendants(widget):
    yield widget
    for child in getattr(widget, "children", []):
        yield from descendants(child)


def visible(widget):
    if HIDDEN not in widget.get_state("_dom_classes")["_dom_classes"]:
        yield widget
        for child in getattr(widget, "children", []):
            yield from visible(child)


class Hand:
    def __init__(self, playground, pixels=None):
        self.playground, self.root = playground, playground.widget
        self.board = playground.boards.shared
        self.screen = self.board.screen | ({"pixels": pixels} if pixels else {})
        self.sent, self.frame = [], None
        self.board.canvas.send = self._note
        self.send({"type": "hello"})

    def _note(self, message, buffers=None):
        self.sent.append((message, buffers))
        if "frame" in message:
            self.frame = buffers[0]

    @property
    def frames(self):
        return sum("frame" in message for message, _ in self.sent)

    @property
    def text(self):
        return self.board.readout.text

    def pixels(self):
        """The last frame that was sent, once the picture has come to rest."""
        self.send({"type": "rest"})
        return np.asarray(Image.open(io.BytesIO(self.frame)))

    def send(self, *events):
        self.board.receive({"view": 1, "screen": self.screen, "events": list(events)})

    def event(self, kind, point):
        picture = self.board.picture
        at = picture.figure.transFigure.inverted().transform(
            picture.plane.ax.transData.transform(point)
        )
        return {"type": kind, "at": at.tolist(), "touch": False}

    def hover(self, point):
        self.send(self.event("move", point))

    def drag(self, start, *path):
        self.send(self.event("down", start))
        for point in path:
            self.hover(point)
        self.send({"type": "up"})

    click = drag

    def right_click(self, point):
        self.send(self.event("remove", point))

    def keys(self, *keys, shift=False, control=False):
        self.send(*({"type": "key", "key": k, "shift": shift, "control": control} for k in keys))

    def labels(self):
        return [w.description for w in visible(self.root) if getattr(w, "description", "")]

    def control(self, label):
        return next(w for w in visible(self.root) if getattr(w, "description", "") == label)

    def press(self, label):
        control = self.control(label)
        if isinstance(control, widgets.Button):
            control.click()
        else:
            control.value = not control.value

    def choose(self, value):
        for chips in visible(self.root):
            if isinstance(chips, widgets.RadioButtons) and value in dict(chips.options).values():
                chips.value = value
                return
        raise LookupError(value)


def run_cell(code, **names):
    """The value of a cell's last expression."""
    *head, last = ast.parse(code).body
    exec(compile(ast.Module(head, []), "cell", "exec"), names)
    return eval(compile(ast.Expression(last.value), "cell", "eval"), names)
