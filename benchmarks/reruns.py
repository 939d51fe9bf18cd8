"""What each run of one cell leaves behind in the page and in the kernel, against ipympl."""

import tempfile
from collections.abc import Iterator

import numpy as np

from tests.browser.driver import Notebook, Server, chromium

from .browser import setup
from .timing import Row

SAME = "(p := globals().get('p') or KNNPlayground(data))"
CELLS = {
    "a new playground": "KNNPlayground(data)",
    "the same playground": SAME,
    "a new `.widget` in a box": "from ipywidgets import Box; Box([KNNPlayground(data).widget])",
    "the same `.widget` in a box": f"from ipywidgets import Box; Box([{SAME}.widget])",
}
# What JupyterLab keeps by itself.
WITHOUT_US = {
    "only a number": "1 + 1",
    "only a button, and closes the last": (
        "from ipywidgets import Button; 'b' in globals() and b.close(); (b := Button())"
    ),
}
PEER = "Peer(data, 'KNN').widget"
RUNS = 50


def left_behind(browser, server: Server, cell: str, shown: str = "canvas") -> list[float]:
    """The kernel's and the heap's growth in KB a run, after the first runs fill the caches."""
    with Notebook(browser, server, server.write(setup(), cell)) as notebook:
        notebook.run(0)
        sizes = []
        for _ in range(2):
            for _ in range(RUNS):
                notebook.run(1)
                notebook.cells.nth(1).locator(shown).first.wait_for()
                notebook.page.wait_for_timeout(200)
            sizes.append(notebook.megabytes())
    return (1000 * np.diff(sizes, axis=0)[0] / RUNS).tolist()


def rows() -> Iterator[Row]:
    """The rows of the table for running a cell again."""
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        peer = left_behind(browser, server, PEER)
        for name, cell in CELLS.items():
            costs = zip(["kernel", "page"], left_behind(browser, server, cell), peer, strict=True)
            for place, ours, theirs in costs:
                work = f"Left in the {place} by each run of a cell that shows {name}"
                yield Row(work, "ipympl", ours, theirs, unit="KB")
        for name, cell in WITHOUT_US.items():
            _, page = left_behind(browser, server, cell, ".jp-OutputArea-output")
            work = f"For comparison, left in the page by each run of a cell that shows {name}"
            yield Row(work, "ipympl", page, peer[1], unit="KB")
