"""The few pieces from which every control is put together."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import ipywidgets as widgets

from . import bare

# Runs an action for the student, shows the text that it returns or its ValueError, and redraws.
Act = Callable[[Callable[[], str | None]], None]

HIDDEN = "edukit-hidden"


class Control(NamedTuple):
    """A widget, and the function that brings it up to date with the playground."""

    widget: widgets.DOMWidget
    sync: Callable[[], None] = lambda: None


def on_change(widget: Any, choose: Callable[[Any], None]) -> Any:
    """Call `choose` with each new value of the widget, which is returned."""
    widget.observe(lambda change: choose(change.new), "value")
    return widget


def button(text: str, action: Callable[[], None], tooltip: str = "") -> bare.Button:
    """A button with words on it, since icons need a font that may not be there."""
    widget = bare.Button(description=text, tooltip=tooltip or text)
    widget.on_click(lambda _: action())
    return widget


def row(*children: widgets.Widget) -> bare.Box:
    """Widgets side by side, wrapping in a narrow window."""
    return bare.Box(children).add_class("edukit-row")


def show(widget: widgets.DOMWidget, visible: bool) -> None:
    """Show or hide a widget."""
    (widget.remove_class if visible else widget.add_class)(HIDDEN)


def open_parts(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """A widget's children and layout, and then itself, less any that are closed."""
    for part in [*getattr(widget, "children", []), getattr(widget, "layout", None)]:
        if isinstance(part, widgets.Widget):
            yield from open_parts(part)
    if widget.comm is not None:
        yield widget
