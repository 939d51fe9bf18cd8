"""What all playgrounds share: a drawing, some settings, and the model that follows from them.

A change travels one way:

    click or slider → new Dataset or setting → fit → layers update → frame and readout

A playground plugs in its settings, `fit`, `draw_model` and `readout`, and may add a probe.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Real
from typing import Any, NamedTuple

import ipywidgets as widgets
from matplotlib.figure import Figure

from ..data.dataset import Dataset
from ..plots.view import Point, View
from . import display
from .boards import Boards
from .code import scene_code
from .editor import Drawing, Editor
from .keyboard import Keyboard
from .latest import Latest
from .panel import chosen_controls
from .picture import Picture, Sheet
from .pointer import Drag, Pointer
from .settings import Places, Setting

Judge = Callable[[Any], tuple[bool, str]]


class Goal(NamedTuple):
    """A task for the student, the function that judges it, and a place to mark with a star."""

    text: str
    judge: Judge
    star: Point | None


class Playground:
    """Points that a student edits, beside the controls of a model that answers at once."""

    most_classes = 6
    default_size = 440
    help = "Click to add, drag to move, right-click to remove."
    featured: tuple[str, ...] = ()  # groups of controls that stay out of their drawers

    def __init__(
        self,
        data: Dataset | None,
        settings: Sequence[Setting],
        *,
        controls: Sequence[str] | None = None,
        size: float | None = None,
        view: Sequence[float] | None = None,
    ) -> None:
        if size is not None and not (isinstance(size, Real) and 200 <= size <= 2000):
            raise ValueError(f"size is {size!r}. Give the picture's height: 200 to 2000 pixels.")
        data = Dataset([], []) if data is None else data
        self.editor = Editor(Drawing.of(data, None if view is None else View.checked(view)))
        self.pointer = Pointer(self.editor, self.grab)
        self.keyboard = Keyboard(self.pointer, self.handles)
        self.options = {setting.name: setting for setting in settings}
        for setting in settings:
            setting.value = setting.check(setting.value)
        self.controls = chosen_controls(controls, settings)
        self.size = size or self.default_size
        self.goal: Goal | None = None
        self.boards = Boards(self)
        # With Jupyter's subshells, the browser's events arrive on a second thread.
        self.lock = threading.RLock()
        self._latest_fit = Latest(self._try_fit)

    # What students and instructors call.

    @property
    def data(self) -> Dataset:
        """The points as they are now. Assign a Dataset to replace them."""
        return self.editor.drawing.data

    @data.setter
    def data(self, data: Dataset) -> None:
        with self._changing():
            self.editor.load(Drawing.of(data))

    @property
    def model(self) -> Any:
        """The model, fitted to the points as they are now, or None if there is a `problem`."""
        return self._fit()[0]

    @property
    def problem(self) -> str:
        """Why there is no model, or "" if there is one."""
        return self._fit()[1]

    @property
    def settings(self) -> dict[str, Any]:
        """The value of each setting, by name."""
        return {name: setting.value for name, setting in self.options.items()}

    def set(self, **settings: Any) -> None:
        """Change settings as their controls would, as in `set(k=5)`."""
        if unknown := settings.keys() - self.options:
            raise ValueError(
                f"There is no setting {min(unknown)!r}. Choose from: {', '.join(self.options)}."
            )
        with self._changing():
            checked = {name: self.options[name].check(value) for name, value in settings.items()}
            for name, value in checked.items():
                self.options[name].value = value

    def add_point(self, x: float, y: float, label: Any) -> None:
        """Add one point."""
        with self._changing():
            self.editor.add([(x, y)], label)

    def undo(self) -> None:
        """Go back one edit of the points."""
        with self._changing():
            self.editor.undo()

    def redo(self) -> None:
        """Make the edit that was last undone."""
        with self._changing():
            self.editor.redo()

    def set_goal(self, text: str, judge: Judge, star: Point | None = None) -> None:
        """Set a challenge. `judge(playground)` returns whether it is solved, and a remark."""
        with self._changing():
            self.goal = Goal(text, judge, Places("star", None).check(star))

    @property
    def verdict(self) -> tuple[bool, str] | None:
        """What the judge of the goal says now."""
        return self.goal.judge(self) if self.goal else None

    def to_code(self) -> str:
        """A cell that rebuilds this scene, with its points, view and settings."""
        return scene_code(type(self), self.data, self.arguments())

    def to_figure(self) -> Figure:
        """The picture as a new matplotlib figure, to save or to add to."""
        with self.lock:
            picture = Picture(self.sheet())
            self.draw(picture)
            self.draw_pointer(picture, self.pinned)
        return picture.figure

    @property
    def widget(self) -> widgets.Box:
        """The picture and controls as one widget, to put inside other widgets."""
        with self.lock:
            return self.boards.take(share=True).widget

    def close(self) -> None:
        """Free the widgets. The points and settings stay, and it can be shown again."""
        with self.lock:
            self.boards.close()

    def _ipython_display_(self) -> None:
        with self.lock:
            display.show(self.boards.take(share=False))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self.data)} points>"

    # What each kind of playground plugs in.

    def fit(self, data: Dataset) -> Any:
        """The model of points in two or more classes. A ValueError's text is shown."""
        raise NotImplementedError

    def draw_model(self, picture: Picture, model: Any) -> None:
        """Update the layers that show the model."""

    def readout(self, model: Any) -> list[str]:
        """Lines of text about the model."""
        return []

    def draw_probe(self, picture: Picture, model: Any, point: Point) -> None:
        """Update the layers that follow the pointer."""

    def probe_readout(self, model: Any, point: Point) -> list[str]:
        """Lines of text about the place under the pointer."""
        return []

    def draw_points(self, picture: Picture) -> None:
        """Update the layers that show even when there is no model."""
        for plane in picture.planes:
            plane.points.update(*self.data)

    def sheet(self) -> Sheet:
        """The axes and legend that the picture needs."""
        data, palette = self.data, self.editor.drawing.palette
        present = {*data.classes, self.editor.pen}
        classes = tuple(label for label in palette if label in present)
        return Sheet(self.editor.drawing.view, data.features, palette, classes)

    def aside(self) -> str:
        """HTML to show beside the picture."""
        return ""

    def handles(self) -> list[Point]:
        """The places, other than data points, that can be dragged."""
        return []

    def grab(self, point: Point) -> Drag | None:
        """Take a press before the drawing tools do, by returning what its drag should do."""
        if self.pointer.tool != "probe":
            return None
        self.pin(point)
        return self.pin

    def grab_side(self) -> Drag | None:
        """Take a press on the side panel. Its drag is given in fractions of the panel."""
        return None

    def arguments(self) -> dict[str, Any]:
        """The keyword arguments that rebuild this scene."""
        view = tuple(self.editor.drawing.view)
        size = None if self.size == self.default_size else self.size
        return self.settings | {"view": view, "controls": self.controls, "size": size}

    # What the board calls.

    @property
    def answer(self) -> Any:
        """What `fit` returned, unless it is hidden."""
        return None if self.settings.get("hide") else self._fit()[0]

    @property
    def pinned(self) -> Point | None:
        """Where the probe rests while the pointer is away."""
        point: Point | None = self.settings.get("probe")
        return point if point and self.editor.drawing.view.holds(point) else None

    def pin(self, point: Point) -> None:
        """Leave the probe at a point."""
        if not self.editor.drawing.view.holds(point):
            raise ValueError("That place is outside the picture. Choose one that the axes show.")
        self.options["probe"].value = point

    def draw(self, picture: Picture) -> None:
        """Draw all but what follows the pointer."""
        self.draw_points(picture)
        if self.answer is not None:
            self.draw_model(picture, self.answer)
        if self.goal and self.goal.star:
            for plane in picture.planes:
                plane.marks.star(self.goal.star)

    def draw_pointer(self, picture: Picture, probe: Point | None) -> None:
        """Draw the probe. With no answer to show, a pinned probe is a plain star."""
        if probe and self.answer is not None:
            self.draw_probe(picture, self.answer, probe)
        elif self.pinned:
            picture.plane.pointer.star(self.pinned)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self.lock:
            yield
            if not self.boards.busy:
                self.boards.refresh()

    def _fit(self) -> tuple[Any, str]:
        with self.lock:
            values = [setting.value for setting in self.options.values() if setting.refits]
            return self._latest_fit(self.data, values)

    def _try_fit(self, data: Dataset, _settings: list[Any]) -> tuple[Any, str]:
        try:
            self._check_classes(data.classes)
            return self.fit(data), ""
        except ValueError as problem:
            return None, str(problem)

    def _check_classes(self, classes: list[Any]) -> None:
        if not classes:
            raise ValueError("The plane is empty. Click it to add a point.")
        if len(classes) == 1:
            raise ValueError(
                f"Every point is {classes[0]}. Choose another class, and add a point of that one."
            )
        if self.most_classes == 2 < len(classes):
            raise ValueError(
                f"This boundary lies between two classes, and there are {len(classes)}. "
                "Erase the others."
            )
