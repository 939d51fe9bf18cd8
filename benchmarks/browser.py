"""From the hand to the screen, in real JupyterLab, against ipympl.

Both sides are timed inside the page in the same way: from the input event to the first animation
frame after a new picture has been drawn on the visible canvas.
"""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from tests.browser.driver import Notebook, Server, chromium

from .timing import Row

IMPORTS = f"""
import sys; sys.path.append({str(Path(__file__).parents[1])!r})
%matplotlib widget
from benchmarks.ipympl_peer import Peer
from edukit import KNNPlayground, SVMPlayground, datasets
"""
OURS = {"KNN": "KNNPlayground(data)", "SVM": "SVMPlayground(data, kernel='rbf')"}

WATCH = """() => {
  window.inputs = [], window.pictures = [];
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, (event) => inputs.push(event.timeStamp), true);
  const draw = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    draw.apply(this, args);
    if (this.canvas.isConnected) requestAnimationFrame(() => pictures.push(performance.now()));
  };
}"""
REPEATS = 21
DRAG_SECONDS = 3


def setup(points: int = 100) -> str:
    """The first cell of each notebook."""
    return f"{IMPORTS}data = datasets.moons({points}, noise=0.35, seed=11)"


class Stopwatch:
    """Times one playground, ours or the peer's."""

    def __init__(self, notebook: Notebook, cell: int) -> None:
        self.notebook, self.page = notebook, notebook.page
        notebook.run(cell)
        self.root = notebook.cells.nth(cell).locator(".edukit, .peer")
        self.canvas = self.root.locator("canvas").first
        self.canvas.wait_for()
        self.quiet()
        self.root.evaluate("el => el.scrollIntoView({block: 'center'})")
        self.quiet()

    def quiet(self) -> None:
        """Wait until no picture has come for a while, and then forget them all."""
        while True:
            self.page.evaluate("inputs.length = pictures.length = 0")
            self.page.wait_for_timeout(450)
            if not self.page.evaluate("pictures.length"):
                return

    def move(self, across: float, down: float) -> None:
        box = self.canvas.bounding_box()
        self.page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])

    def latency(self, act) -> float:
        """Milliseconds from an input to a picture that differs."""
        self.quiet()
        before = self.canvas.evaluate("canvas => canvas.toDataURL()")
        self.page.wait_for_timeout(60)
        act()
        self.page.wait_for_timeout(250)
        self.page.wait_for_function("pictures.length > 0", polling=100)
        assert self.canvas.evaluate("canvas => canvas.toDataURL()") != before
        return self.page.evaluate("pictures[0] - inputs[0]")

    def clicks(self) -> Iterator[float]:
        for count, across in enumerate(np.linspace(0.22, 0.85, REPEATS)):
            self.move(across, 0.8 - 0.04 * (count % 2))
            yield self.latency(self._click)

    def slides(self, label: str) -> Iterator[float]:
        slider = self.root.locator(".widget-slider", has_text=label).get_by_role("slider").first
        slider.focus()
        for key in (["ArrowRight"] * 4 + ["ArrowLeft"] * 4) * 2:
            yield self.latency(partial(self.page.keyboard.press, key))

    def circling(self, *, pressed: bool) -> float:
        """Milliseconds a picture, while the pointer circles at up to 120 moves a second."""
        self.move(0.82, 0.2)
        if pressed:
            self.page.mouse.down()
        self.quiet()
        box, start = self.canvas.bounding_box(), time.perf_counter()
        while (now := time.perf_counter() - start) < DRAG_SECONDS:
            across, down = 0.54 + 0.25 * np.cos(3 * now), 0.48 + 0.25 * np.sin(3 * now)
            self.page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])
            time.sleep(max(0, start + now + 1 / 120 - time.perf_counter()))
        pictures = self.page.evaluate("new Set(pictures.map(Math.round)).size")
        self.page.mouse.up()
        self.page.wait_for_timeout(500)
        self.notebook.wait_for_kernel()
        return 1000 * DRAG_SECONDS / max(pictures, 1)

    def _click(self) -> None:
        self.page.mouse.down()
        self.page.wait_for_timeout(80)  # about how long a finger holds the button
        self.page.mouse.up()


def by_turns(*sides: Iterator[float]) -> list[float]:
    """Each side's median. They take turns, so that a slow spell of the machine falls on both."""
    return [median(times) for times in zip(*zip(*sides, strict=True), strict=True)]


def measure(browser, server: Server, kind: str, slider: str, points: int) -> list[list[float]]:
    """Our time and the peer's for a click, a slider, a drag and the probe."""
    peers = [f"(p{n} := Peer(data, {kind!r}, probe={n})).widget" for n in (1, 0)]
    probes, watches = [], []
    with ExitStack() as stack:
        for sources in ([OURS[kind]] * 2, peers):
            name = server.write(setup(points), *sources)
            notebook = stack.enter_context(Notebook(browser, server, name))
            notebook.page.evaluate(WATCH)
            notebook.run(0)
            probes.append(Stopwatch(notebook, 1).circling(pressed=False))
            watches.append(Stopwatch(notebook, 2))
        slides = by_turns(*(watch.slides(slider) for watch in watches))
        clicks = by_turns(*(watch.clicks() for watch in watches))
        return [clicks, slides, [watch.circling(pressed=True) for watch in watches], probes]


def rows(points: int = 100) -> Iterator[Row]:
    """The browser rows of the table."""
    works = [
        ("click to new regions", 3),
        ("slider step to new regions", None),
        ("time a picture in a drag", 10),
        ("time a picture as the probe moves", None),
    ]
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        for kind, slider in [("KNN", "K"), ("SVM", "C")]:
            measured = measure(browser, server, kind, slider, points)
            for (work, target), times in zip(works, measured, strict=True):
                yield Row(f"{kind} playground, {work}", "ipympl", *times, target)
