"""A playground on the screen: events come in from the browser, and frames and readouts go out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
import numpy as np

from ..plots.view import Point
from . import bare
from .canvas import Canvas
from .checkpoint import Checkpoint
from .controls import open_parts, show
from .panel import Panel
from .picture import Picture, encode
from .pointer import REACH
from .readout import Readout

if TYPE_CHECKING:
    from .playground import Playground

MOVING_PIXELS = 1100  # the most, across or up each panel, in a frame that will not stay long
MOST_PIXELS = 2400


class Board:
    """The canvas, readout and controls of one playground."""

    def __init__(self, playground: Playground) -> None:
        self.playground = playground
        panels = playground.sheet().panels
        width = round(playground.size * panels)
        self.screen: dict[str, Any] = {"pixels": width, "dark": False, "narrow": False}
        self.picture = Picture(playground.sheet())
        self.canvas = Canvas(help=playground.help, layout={"width": f"{width}px"})
        self.readout = Readout(playground)
        self.aside = bare.HTML().add_class("edukit-aside")
        self.widget = widgets.Box().add_class("edukit").add_class(f"edukit-{panels}-wide")
        self.checkpoint: Checkpoint | None = None
        self.views: set[float] = set()  # the id of each copy of the canvas that is on a page
        self.lent = False  # was `widget` handed out, for any cell to show?
        self.busy = False
        self._held: Callable[[list[Any]], None] | None = None
        self._scene: tuple[Any, ...] = ()
        self._pointer: tuple[Any, ...] = ()
        self._sent_sharp = False
        with self._working():
            self.panel = Panel(playground, self.readout.widget, self.canvas, self.act)
            self._update_widgets()
        self.widget.children = self.readout.banner, self.canvas, self.aside, self.panel.widget
        self.canvas.on_msg(lambda _, message, buffers: self.receive(message))

    def receive(self, message: dict[str, Any]) -> None:
        """Act on a batch of events. Always answer, since the canvas sends no more until then."""
        if message.get("gone"):
            self.views.discard(message["view"])
            return
        self.views.add(message["view"])
        with self.playground.lock:
            answer: dict[str, Any] = {"type": "answer", "view": message["view"]}
            try:
                with self._working():
                    self.screen = message["screen"]
                    kinds = {event["type"] for event in message["events"]}
                    if kinds & {"down", "remove", "key"}:
                        self.readout.notice = ""
                    for event in message["events"]:
                        with self._noticing():
                            self._handle(event)
                    resting = kinds <= {"rest", "hello"}
                    self._send(answer, sharp=resting, again="hello" in kinds)
                    self._update_widgets()
                    if resting and self.checkpoint:
                        self.checkpoint.keep()
                    if not kinds & {"down", "move"}:  # other boards would slow a drag
                        self.playground.boards.refresh()
            except BaseException:
                self.canvas.send(answer | {"failed": True})
                raise

    def act(self, action: Callable[[], str | None]) -> None:
        """Do what a control asks, and show the result."""
        with self.playground.lock:
            if self.busy:  # the control was only being brought up to date
                return
            with self._working(), self._noticing():
                self.readout.notice = action() or ""
            self.refresh()

    def refresh(self) -> None:
        """Show the playground as it is now."""
        if not self.busy:
            with self._working():
                self._send({"type": "answer"}, sharp=False)
                self._update_widgets()

    def snapshot(self) -> Any:
        """The picture at rest, as a Pillow image."""
        with self.playground.lock, self._working():
            return self._draw(sharp=True)

    def close(self) -> None:
        """Close every widget."""
        with self.playground.lock:
            parts = list(open_parts(self.widget))
            self.canvas.release([part.model_id for part in parts])
            # A box around this one would keep them all. A page also keeps a widget's last state
            # but one, so it takes a second change.
            self.widget.children = ()
            self.widget.remove_class("edukit")
            for part in parts:
                part.close()
            self.playground.boards.forget(self)

    @contextmanager
    def _working(self) -> Iterator[None]:
        """An error in a callback would otherwise be seen by nobody."""
        self.busy = True
        try:
            yield
        except Exception as error:
            self._scene = ()
            self.readout.show_error(error)
            raise
        finally:
            self.busy = False

    @contextmanager
    def _noticing(self) -> Iterator[None]:
        try:
            yield
        except ValueError as refusal:
            self.readout.notice = str(refusal)

    def _handle(self, event: dict[str, Any]) -> None:
        pointer, keyboard = self.playground.pointer, self.playground.keyboard
        match event["type"]:
            case "key":
                keyboard.press(event["key"], shift=event["shift"], control=event["control"])
            case "blur":
                keyboard.rest()
            case "leave" if not keyboard.active:
                pointer.hover = None
            case "up":
                self._held = None
                pointer.release()
            case "down" | "move" | "remove":
                keyboard.rest()
                pointer.reach = 2 * REACH if event["touch"] else REACH
                self._point(event["type"], self.picture.locate(np.array(event["at"])))

    def _point(self, kind: str, places: list[Any]) -> None:
        """Pass on a pointer event. A drag stays with the panel on which it began."""
        pointer, view = self.playground.pointer, self.playground.editor.drawing.view
        if kind == "move" and self._held:
            self._held(places)
            return
        self._held = pointer.hover = None
        pointer.release()
        panel = next((n for n, at in enumerate(places) if np.abs(at - 0.5).max() <= 0.51), None)
        if panel is None:
            return
        if panel == len(self.picture.planes):
            if kind == "down" and (turn := self.playground.grab_side()):
                start = places[panel]
                self._held = lambda now: turn(now[panel] - start)
        elif kind == "down":
            self._held = lambda now: pointer.move(view.point_at(now[panel]))
            pointer.press(view.point_at(places[panel]))
        else:
            (pointer.move if kind == "move" else pointer.remove)(view.point_at(places[panel]))

    @property
    def _probe(self) -> Point | None:
        hover = self.playground.pointer.hover if "probe" in self.playground.options else None
        return hover or self.playground.pinned

    @property
    def _cursor(self) -> Point | None:
        return self.playground.keyboard.cursor if self.playground.keyboard.active else None

    def _send(self, answer: dict[str, Any], *, sharp: bool, again: bool = False) -> None:
        """Send the answer, with a frame if the picture has changed."""
        same = self._scene[:-1] == self._scene_now() and self._pointer == self._pointer_now()
        sharper = sharp and not (self._sent_sharp and self._scene[-1:] == (self._pixels(True),))
        if same and not sharper and not again:
            if "view" in answer:
                self.canvas.send(answer)
            return
        content = encode(self._draw(sharp), sharp)
        self._sent_sharp = sharp
        frame: dict[str, Any] = {"sharp": sharp, "type": "image/png" if sharp else "image/jpeg"}
        if sharp:
            self.readout.update(self._probe, self._cursor)
            frame |= {"description": self.describe(), "readout": self.readout.text}
        self.canvas.send(answer | {"frame": frame}, [content])

    def describe(self) -> str:
        """The picture in words."""
        return self.readout.describe(self.picture)

    def _scene_now(self) -> tuple[Any, ...]:
        playground = self.playground
        sheet = playground.sheet()
        narrow = self.screen["narrow"] and sheet.panels > 1
        sheet = sheet._replace(dark=self.screen["dark"], narrow=narrow)
        return sheet, playground.editor.drawing, playground.settings, playground.goal

    def _pointer_now(self) -> tuple[Any, ...]:
        pen, holding = self.playground.editor.pen, self.playground.pointer.drag is not None
        return self._probe, self._probe and pen, self._cursor, self._cursor and holding

    def _pixels(self, sharp: bool) -> int:
        across = 1 if self.screen["narrow"] else self.picture.sheet.panels
        most = across * (MOST_PIXELS if sharp else MOVING_PIXELS)
        return int(np.clip(self.screen["pixels"], 100, most))

    def _draw(self, sharp: bool) -> Any:
        scene: tuple[Any, ...] = (*self._scene_now(), self._pixels(sharp))
        if scene[0] != self.picture.sheet:
            self.picture = Picture(scene[0])
        if scene != self._scene or (sharp and not self.picture.sharp):
            self.picture.draw_scene(scene[-1], sharp, self.playground.draw)
        self._scene, self._pointer = scene, self._pointer_now()
        return self.picture.draw_probe(self._draw_pointer)

    def _draw_pointer(self, picture: Picture) -> None:
        self.playground.draw_pointer(picture, self._probe)
        if self._cursor:
            picture.plane.pointer.cursor(self._cursor)

    def _update_widgets(self) -> None:
        self.readout.update(self._probe, self._cursor)
        self.aside.value = self.playground.aside()
        show(self.aside, bool(self.aside.value))
        if self.aside.value:
            self.widget.add_class("edukit-listed")
        if self.playground.goal:
            self.widget.add_class("edukit-with-goal")
        self.panel.sync()
