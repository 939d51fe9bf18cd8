"""The panel beside the picture: the main controls first, and the rest folded into drawers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import ipywidgets as widgets

from . import bare
from .canvas import Canvas
from .controls import Act, Control, on_change, row, show
from .examples import example_menu, sample_controls
from .saving import save_controls
from .settings import Setting
from .toolbar import class_picker, coordinates, lone_undo, tool_picker

if TYPE_CHECKING:
    from .playground import Playground

GROUPS = ("draw", "examples", "sample", "upload", "save")

Builder = Callable[[], Control]


def chosen_controls(names: Sequence[str] | None, settings: Sequence[Setting]) -> list[str] | None:
    """The `controls` argument, checked."""
    if names is None:
        return None
    names = [names] if isinstance(names, str) else list(names)
    known = [*(setting.name for setting in settings if setting.label), *GROUPS]
    for name in names:
        if name not in known:
            raise ValueError(f"There is no control {name!r}. Choose from: {', '.join(known)}.")
    return names


class Panel:
    """A drawer's controls are built when it first opens, so that a playground appears sooner."""

    def __init__(
        self, playground: Playground, readout: bare.HTML, canvas: Canvas, act: Act
    ) -> None:
        self._act = act
        self._controls: list[Control] = []
        self._open: str | None = None
        self._drawers: dict[str, bare.VBox] = {}
        self._places = arrange(playground, canvas, act)
        main = [
            self._build(self._places.pop(name)).add_class(f"edukit-{name}")
            for name in ("points", "settings", "sample")
            if name in self._places
        ]
        self._tabs = {name: bare.ToggleButton(description=name) for name in self._places}
        for name, tab in self._tabs.items():
            on_change(tab, partial(self._toggle, name))
        buttons: list[widgets.Widget] = [*self._tabs.values()]
        if playground.controls is not None and "draw" not in playground.controls:
            buttons.append(self._build([partial(lone_undo, playground.editor, act)]))
        self._more = bare.VBox([row(*buttons)]).add_class("edukit-more")
        parts = [*main, readout, self._more]
        self.widget = bare.Box(parts).add_class("edukit-panel")

    def sync(self) -> None:
        """Bring every control up to date."""
        for control in self._controls:
            control.sync()
        for name, drawer in self._drawers.items():
            self._tabs[name].value = name == self._open
            show(drawer, name == self._open)

    def _build(self, builders: list[Builder]) -> bare.VBox:
        controls = [build() for build in builders]
        self._controls += controls
        return bare.VBox([control.widget for control in controls])

    def _toggle(self, name: str, opened: bool) -> None:
        def toggle() -> None:
            self._open = name if opened else None
            if name not in self._drawers:
                self._drawers[name] = self._build(self._places[name]).add_class("edukit-drawer")
                self._more.children += (self._drawers[name],)

        self._act(toggle)


def arrange(playground: Playground, canvas: Canvas, act: Act) -> dict[str, list[Builder]]:
    """The chosen controls by place: "points", "settings", "sample", or the title of a drawer."""
    editor, pointer, chosen = playground.editor, playground.pointer, playground.controls
    featured = playground.featured if chosen is None else chosen
    probe = playground.pin if "probe" in playground.options else None
    tools = ["draw", "brush", "erase", *(["probe"] if probe else [])]

    def upload() -> Control:
        from .upload import Upload  # waits for pandas and the readers of tables

        return Upload(editor, act).control()

    def of_setting(setting: Setting) -> tuple[str, str, Builder]:
        def choose(value: object) -> None:
            act(lambda: playground.set(**{setting.name: value}))

        folded = setting.folded and setting.name not in featured
        return setting.name, "Options" if folded else "settings", partial(setting.control, choose)

    everything: list[tuple[str, str, Builder]] = [
        ("examples", "points", partial(example_menu, editor, playground.most_classes, act)),
        ("draw", "points", partial(class_picker, editor, playground.most_classes, act)),
        ("draw", "points", partial(tool_picker, pointer, tools, act)),
        *(of_setting(setting) for setting in playground.options.values() if setting.label),
        ("draw", "Type a point", partial(coordinates, pointer, probe, act)),
        (
            "sample",
            "sample" if "sample" in featured else "Data",
            partial(sample_controls, editor, act),
        ),
        ("upload", "Data", upload),
        ("save", "Save", partial(save_controls, playground, canvas, act)),
    ]
    places: dict[str, list[Builder]] = {}
    for name, where, build in everything:
        if chosen is None or name in chosen:
            places.setdefault(where, []).append(build)
    return places
