"""Record the README's animation from real JupyterLab.

python -m scripts.record_demo
"""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from tests.browser.driver import Board, Notebook, Server, chromium

OUTPUT = Path(__file__).parents[1] / "docs" / "demo.gif"
CELLS = [
    "from edukit import *\nKNNPlayground(datasets.outliers(), k=1, size=410)",
    "SVMPlayground(datasets.separable(), size=410)",
]
ARROW = np.array([(0, 0), (0, 17), (4, 13), (7, 19), (10, 18), (7, 12), (12, 12)])


class Film:
    """Screenshots of a playground, with the mouse pointer that screenshots leave out."""

    def __init__(self) -> None:
        self.frames: list[Image.Image] = []
        self.milliseconds: list[int] = []

    def shoot(self, board: Board, mouse: tuple[float, float], milliseconds: int = 70) -> None:
        board.settle()
        box = board.root.bounding_box() | {"width": 906, "height": 438}
        frame = Image.open(io.BytesIO(board.page.screenshot(clip=box))).convert("RGB")
        arrow = ARROW + np.subtract(mouse, (box["x"], box["y"]))
        ImageDraw.Draw(frame).polygon(arrow.ravel().tolist(), "white", "black")
        self.frames.append(frame)
        self.milliseconds.append(milliseconds)

    def glide(self, board: Board, start, end, steps: int = 12) -> None:
        for point in np.linspace(start, end, steps):
            board.page.mouse.move(*board.at(*point))
            self.shoot(board, board.at(*point))

    def drag(self, board: Board, start, end) -> None:
        board.page.mouse.move(*board.at(*start))
        board.page.mouse.down()
        self.glide(board, start, end)
        board.page.mouse.up()
        self.shoot(board, board.at(*end), 800)

    def save(self) -> None:
        first, *rest = self.frames
        first.save(OUTPUT, save_all=True, append_images=rest, duration=self.milliseconds, loop=0)


def record(notebook: Notebook) -> Film:
    film, knn = Film(), notebook.run(0)
    film.drag(knn, (4.9, 8.4), (6.2, 8.3))
    for _ in range(2):
        knn.slider("K").press("ArrowRight")
        knn.page.wait_for_timeout(300)
        handle = knn.slider("K").bounding_box()
        film.shoot(knn, (handle["x"] + 8, handle["y"] + 8), 700)
    film.glide(knn, (8, 3), (4.6, 4.9), 14)
    film.milliseconds[-1] = 1200

    svm = notebook.run(1)
    svm.view = (-5, 5, -5, 5)
    film.shoot(svm, svm.at(1.5, 4.3), 700)
    film.drag(svm, (1.5, 4.3), (2.2, 1.6))
    film.drag(svm, (2.2, 1.6), (-2.2, -1.6))
    return film


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        chromium() as browser,
        Notebook(browser, server, server.write(*CELLS)) as notebook,
    ):
        record(notebook).save()
