"""The words beside the picture, the goal above it, and its description for a screen reader."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from ..plots.view import Point
from . import bare
from .controls import show
from .picture import Picture
from .wording import number, place, tally

if TYPE_CHECKING:
    from .playground import Playground

LISTED_POINTS = 12


def block(kind: str, *lines: str) -> Markup:
    """Lines as HTML. They are escaped, unless they are Markup."""
    rows = Markup().join(Markup("<div>{} </div>").format(line) for line in lines if line)
    return Markup('<div class="edukit-{}">{}</div>').format(kind, rows) if rows else Markup()


class Readout:
    """`notice` is a word about the student's last action, such as why a file was refused."""

    def __init__(self, playground: Playground) -> None:
        self.playground = playground
        self.widget = bare.HTML().add_class("edukit-readout")
        self.banner = bare.HTML().add_class("edukit-banner")
        self.notice = ""
        self._scene: tuple[Any, ...] = ()
        self._about_model = Markup()

    @property
    def text(self) -> str:
        """All that is shown, without its markup."""
        return Markup(self.banner.value + self.widget.value).striptags()

    def update(self, probe: Point | None, cursor: Point | None) -> None:
        """Write the words for the playground as it is now."""
        playground, model = self.playground, self.playground.answer
        if (
            scene := (playground.editor.drawing, playground.settings, playground.goal)
        ) != self._scene:
            self._about_model = self._write_about(model)
            self._write_banner()
            self._scene = scene
        pointing = []
        if cursor:
            holding = ", holding a point" if playground.pointer.drag else ""
            pointing.append(f"The cursor is at {place(cursor)}{holding}.")
        if probe and model is not None:
            pointing += playground.probe_readout(model, probe)
        self.widget.value = str(
            block("notice", self.notice) + self._about_model + block("probe", *pointing)
        )

    def show_error(self, error: Exception) -> None:
        """Say that something has failed."""
        self._scene = ()
        advice = "Your points are safe. Undo or another setting may get past it."
        self.widget.value = str(block("error", f"{type(error).__name__}: {error}", advice))

    def describe(self, picture: Picture) -> str:
        """The picture in words."""
        data, (left, right, bottom, top) = self.playground.data, picture.sheet.view
        across, up = data.features
        lines = [
            f"A plane with {across} from {number(left, 7)} to {number(right, 7)} "
            f"and {up} from {number(bottom, 7)} to {number(top, 7)}.",
            "" if tally(data) in self.text else tally(data),
        ]
        if len(data) <= LISTED_POINTS:
            lines += [f"{label} at {place(point)}." for point, label in zip(*data, strict=True)]
        lines += [plane.regions.describe() for plane in picture.planes]
        return " ".join(filter(None, [*lines, self.text]))

    def _write_about(self, model: Any) -> Markup:
        playground = self.playground
        if model is not None:
            return block("model", *playground.readout(model))
        # Even the reason why there is no model can give the answer away.
        if playground.settings.get("hide") and len(playground.data.classes) > 1:
            return block("model", tally(playground.data), "The answer is hidden. Make your guess.")
        return block("notice", playground.problem)

    def _write_banner(self) -> None:
        goal, verdict = self.playground.goal, self.playground.verdict
        show(self.banner, goal is not None)
        if goal and verdict:
            solved, remark = verdict
            word = Markup("<b>✔ Solved.</b> " if solved else "<b>Not yet.</b> ")
            task = Markup("<b>Challenge.</b> ") + escape(goal.text)
            self.banner.value = str(block("solved" if solved else "unsolved", task, word + remark))
