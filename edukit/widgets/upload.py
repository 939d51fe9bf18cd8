"""The controls for a student's own table: the file, its columns, and standardizing."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from ..data.columns import choose, number_columns
from ..data.grids import MAX_BYTES, check_bytes
from ..data.tables import load_frame
from . import bare
from .canvas import static
from .controls import Act, Control, button, on_change, show
from .editor import MAX_POINTS, Drawing, Editor

SAMPLE_SIZE = 2_000


class FilePicker(anywidget.AnyWidget):
    """A file input that sends its file in pieces.

    `FileUpload` sends a file as one message, and Jupyter drops the connection past 10 MB.
    """

    _esm = static("picker.js")
    limit = traitlets.Int(MAX_BYTES).tag(sync=True)

    def __init__(self, receive: Callable[[str, int, bytes], None]) -> None:
        super().__init__()
        self._receive = receive
        self._pieces: list[bytes] = []
        self.on_msg(lambda _, message, buffers: self.collect(message, buffers))

    def collect(self, message: dict[str, Any], buffers: list[bytes]) -> None:
        """Take one piece of a file, and pass the file on once it is whole."""
        self._pieces = buffers if message["first"] else [*self._pieces, *buffers]
        if message["last"]:
            content, self._pieces = b"".join(self._pieces), []
            self._receive(message["name"], message["size"], content)


class Upload:
    """Reads a file, and loads the columns that its menus name. A bad file changes nothing."""

    def __init__(self, editor: Editor, act: Act) -> None:
        self.editor = editor
        self.frame: Any = None
        self.offer: Drawing | None = None
        self.columns: list[str] = []  # the two features, then the label
        self.numbers: list[str] = []

        self.picker = FilePicker(lambda *file: act(lambda: self.open(*file)))
        self.menus = [bare.Dropdown(description=name) for name in ("Across", "Up", "Label")]
        for menu in self.menus:
            on_change(menu, lambda _: act(lambda: self.load([menu.value for menu in self.menus])))
        self.accept = button(
            f"Load a sample of {SAMPLE_SIZE:,} rows", lambda: act(self.load_sample)
        )
        self.standard = bare.Checkbox(description="Standardize the features", indent=False)
        on_change(self.standard, lambda on: act(lambda: editor.standardize(on)))

    def control(self) -> Control:
        """All the parts, one above the other."""
        return Control(bare.VBox([self.picker, *self.menus, self.accept, self.standard]), self.sync)

    def open(self, name: str, size: int, content: bytes) -> str:
        """Read a file, and try its last column as the label with its first two of numbers."""
        check_bytes(size, name)
        frame = load_frame(content, name)
        numbers, label = number_columns(frame), frame.columns[-1]
        if len(numbers) < 2:
            raise ValueError(
                f"A playground needs two columns of numbers, and {name} has {len(numbers)}. "
                f"Its columns are: {', '.join(frame.columns)}."
            )
        self.frame, self.numbers = frame, numbers
        return self.load([*sorted(numbers, key=lambda column: column == label)[:2], label])

    def load(self, columns: list[str]) -> str:
        """Draw these columns, or offer a sample of them."""
        self.columns, self.offer = columns, None
        data, note = choose(self.frame, columns[:2], columns[2])
        if len(data) > MAX_POINTS:
            self.offer = Drawing.of(data.sample(SAMPLE_SIZE))
            return (
                f"The table has {len(data):,} rows, and a playground holds {MAX_POINTS:,}. "
                f"You can load a random sample instead. {note}"
            )
        self._show(Drawing.of(data))
        return f"Loaded {len(data):,} rows. {note}"

    def load_sample(self) -> str | None:
        """Take up the offer of a sample."""
        if self.offer is None:
            return None
        self._show(self.offer)
        self.offer = None
        return f"This is a random sample of {SAMPLE_SIZE:,} rows, not the whole table."

    def _show(self, drawing: Drawing) -> None:
        standardized, gesture = self.editor.drawing.raw is not None, object()
        self.editor.load(drawing, gesture)
        self.editor.standardize(standardized, gesture)

    def sync(self) -> None:
        """Bring the menus and the switch up to date."""
        self.standard.value = self.editor.drawing.raw is not None
        show(self.accept, self.offer is not None)
        for menu in self.menus:
            show(menu, self.frame is not None)
        if self.frame is not None:
            choices = self.numbers, self.numbers, self.frame.columns
            for menu, options, column in zip(self.menus, choices, self.columns, strict=True):
                menu.options = tuple(options)
                menu.value = column
