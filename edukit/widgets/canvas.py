"""The canvas in the browser, which forwards input and paints the frames that it is sent."""

from pathlib import Path

import anywidget
import traitlets

STATIC = Path(__file__).parent / "static"


class Canvas(anywidget.AnyWidget):
    """`poster` is the picture to show until the first frame comes."""

    _esm = STATIC / "canvas.js"
    _css = STATIC / "playground.css"

    poster = traitlets.Bytes().tag(sync=True)
    poster_text = traitlets.Unicode().tag(sync=True)
    help = traitlets.Unicode().tag(sync=True)

    def download(self, name: str, content: bytes) -> None:
        """Have the browser save a file."""
        self.send({"type": "download", "name": name}, [content])

    def copy(self, text: str) -> None:
        """Put text on the clipboard, if the browser allows it."""
        self.send({"type": "copy", "text": text})
