"""The canvas in the browser, which forwards input and paints the frames that it is sent."""

from functools import cache
from pathlib import Path

import anywidget
import traitlets


@cache
def static(name: str) -> str:
    """A script or a style sheet. Given a path instead, anywidget would keep every widget alive."""
    return (Path(__file__).parent / "static" / name).read_text(encoding="utf-8")


class Canvas(anywidget.AnyWidget):
    """`poster` is the picture to show until the first frame comes."""

    _esm = static("loader.js")
    _css = static("playground.css")

    script = traitlets.Unicode(static("canvas.js")).tag(sync=True)
    poster = traitlets.Bytes().tag(sync=True)
    poster_text = traitlets.Unicode().tag(sync=True)
    help = traitlets.Unicode().tag(sync=True)

    def download(self, name: str, content: bytes) -> None:
        """Have the browser save a file."""
        self.send({"type": "download", "name": name}, [content])

    def copy(self, text: str) -> None:
        """Put text on the clipboard, if the browser allows it."""
        self.send({"type": "copy", "text": text})

    def release(self, ids: list[str]) -> None:
        """Have the browser free the widgets with these model ids, which are about to close."""
        self.send({"type": "release", "ids": ids})
