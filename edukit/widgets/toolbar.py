"""The controls for drawing: the class, the tool, undo, and typed coordinates."""

from collections.abc import Callable
from functools import partial

from ..plots.view import Point
from . import bare
from .controls import HIDDEN, Act, Control, button, on_change, row, show
from .editor import Editor
from .pointer import Pointer
from .wording import place


def class_picker(editor: Editor, most: int, act: Act) -> Control:
    """A button for each class, and one that adds a class while there are fewer than `most`."""
    chips = bare.RadioButtons().add_class("edukit-chips")
    on_change(chips, lambda label: act(lambda: setattr(editor, "pen", label)))
    more = button("+ class", lambda: act(editor.add_class), "Add a class")
    colors = bare.HTML().add_class(HIDDEN)
    scope = f"edukit-{chips.model_id}"
    chips.add_class(scope)

    def sync() -> None:
        palette = editor.drawing.palette
        chips.options = tuple((str(label), label) for label in palette)
        chips.value = editor.pen
        show(more, len(palette) < most)
        rules = (
            f".{scope} label:nth-child({n})::before {{content: '{s.glyph}'; color: {s.color}}}"
            for n, s in enumerate(palette.values(), start=1)
        )
        colors.value = f"<style>{''.join(rules)}</style>"

    return Control(row(chips, more, colors), sync)


def tool_picker(pointer: Pointer, tools: list[str], act: Act) -> Control:
    """The tools, then undo, redo and clear."""
    editor = pointer.editor
    chips = bare.RadioButtons(options=[(tool.capitalize(), tool) for tool in tools])
    on_change(chips, lambda tool: act(lambda: setattr(pointer, "tool", tool)))
    undo = button("Undo", lambda: act(editor.undo))
    redo = button("Redo", lambda: act(editor.redo))
    clear = button("Clear", lambda: act(editor.clear), "Remove every point")

    def sync() -> None:
        chips.value = pointer.tool
        undo.disabled, redo.disabled = not editor.past, not editor.future

    return Control(row(chips.add_class("edukit-chips"), row(undo, redo, clear)), sync)


def lone_undo(editor: Editor, act: Act) -> Control:
    """Where the drawing tools are left out, a way back appears with the first edit."""
    undo, redo = button("Undo", lambda: act(editor.undo)), button("Redo", lambda: act(editor.redo))

    def sync() -> None:
        show(undo, bool(editor.past))
        show(redo, bool(editor.future))

    return Control(row(undo, redo), sync)


def coordinates(pointer: Pointer, probe: Callable[[Point], None] | None, act: Act) -> Control:
    """Boxes in which to type a point, and buttons that use it."""
    editor = pointer.editor
    center = editor.drawing.view.point_at((0.5, 0.5))
    x, y = (bare.FloatText(value, description=n) for value, n in zip(center, "xy", strict=True))

    def add(point: Point) -> None:
        editor.add([point], editor.pen)

    def remove(point: Point) -> None:
        if pointer.nearest(point) is None:
            raise ValueError(f"There is no point at {place(point)}.")
        pointer.remove(point)

    def use(action: Callable[[Point], None]) -> None:
        act(lambda: action((x.value, y.value)))

    actions = {"Add": add, "Remove": remove} | ({"Probe": probe} if probe else {})
    return Control(row(x, y, *(button(text, partial(use, do)) for text, do in actions.items())))
