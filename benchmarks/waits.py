"""What a student waits for, and what a student costs. These have no peer."""

import io
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import nbformat
import psutil
from matplotlib.figure import Figure
from nbclient import NotebookClient

import edukit
from edukit import datasets
from edukit.exercises.exercise import EXERCISES
from edukit.launch.lessons import all_lessons
from tests.browser.driver import Notebook, Server, chromium
from tests.widgets.hand import Hand

from .timing import best_time

Line = tuple[str, str]

# In kilobytes, on Linux. getrusage would give this process's peak, which the kernel inherits.
PEAK = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"

PLAYGROUNDS = [
    ("KNNPlayground", "moons", {}),
    ("KNNPlayground", "three_classes", {"k": 24, "weights": "distance"}),
    ("SVMPlayground", "overlapping", {}),
    ("SVMPlayground", "moons", {"kernel": "poly", "degree": 6}),
    ("SVMPlayground", "spirals", {"kernel": "rbf", "gamma": 1}),
    ("SVMPlayground", "mixture", {"kernel": "rbf", "gamma": 10, "C": 1000}),
    ("SVMPlayground", "mixture", {"kernel": "rbf", "gamma": 100, "C": 10_000}),
    ("PerceptronPlayground", "overlapping", {"step": None}),
    ("MarginPlayground", "separable", {}),
    ("LiftPlayground", "circles", {"lift": 1}),
    ("ErrorCurvePlayground", "mixture", {}),
    ("ComparePlayground", "moons", {}),
    ("Walkthrough", "moons", {"step": None}),
]


def lines() -> Iterator[Line]:
    """Each measurement, with what it is of."""
    for part in (frames, slow_sliders, plots_and_checks, commands, lessons, in_the_browser):
        yield from part()


def frames() -> Iterator[Line]:
    for kind, example, settings in PLAYGROUNDS:
        times = []
        for n in (150, 2000):
            playground = getattr(edukit, kind)(getattr(datasets, example)(n, seed=5), **settings)
            playground.pointer.tool = "draw"
            # Moving a point that is not a support vector would leave an SVM nothing to do.
            row = getattr(playground.model, "support_", [-1])[-1]
            hand, start = Hand(playground), playground.data.X[row]
            hand.send(hand.event("down", start))
            moves = [partial(hand.hover, start + step / 25) for step in range(1, 10)]
            times.append(median(best_time(move, 1)[0] for move in moves))
            playground.close()
        options = "".join(f", {name}={value!r}" for name, value in settings.items())
        work = f"A frame of a drag at 150 and 2,000 points: `{kind}({example}{options})`"
        yield work, "{:.0f} and {:.0f} ms".format(*times)


def slow_sliders() -> Iterator[Line]:
    sets = [datasets.mixture(n, seed=5) for n in (2000, 5000)]
    for gamma, C in [(0.2, 10), (2, 10_000), (100, 10_000)]:
        fit = edukit.SVM(C, kernel="rbf", gamma=gamma).fit
        times = [best_time(partial(fit, *data), 1)[0] for data in sets]
        work = f"An RBF fit from scratch on 2,000 and 5,000 points of `mixture`, γ={gamma}, C={C:,}"
        yield work, "{:,.0f} and {:,.0f} ms".format(*times)
        steps = []
        for data in sets:
            before = edukit.SVM(C / 2, kernel="rbf", gamma=gamma).fit(*data)
            steps.append(best_time(partial(fit, *data, start=before), 1)[0])
        yield (
            f"The same as a step of the slider from C={C // 2:,}",
            "{:,.0f} and {:,.0f} ms".format(*steps),
        )


def plots_and_checks() -> Iterator[Line]:
    def draw(plot, model, data) -> None:
        arguments = [(0, 0)] if plot is edukit.plot_neighbors else [data]
        plot(model, *arguments, ax=Figure().subplots()).figure.savefig(io.BytesIO())

    for plot, model in [
        (edukit.plot_regions, edukit.KNN(5)),
        (edukit.plot_margin, edukit.SVM(kernel="rbf")),
        (edukit.plot_neighbors, edukit.KNN(5)),
    ]:
        sets = [datasets.mixture(n, seed=5) for n in (150, 10_000)]
        times = [best_time(partial(draw, plot, model.fit(*data), data))[0] for data in sets]
        yield (
            f"`{plot.__name__}` to a PNG at 150 and 10,000 points",
            "{:.0f} and {:.0f} ms".format(*times),
        )

    check = edukit.check
    times = [best_time(partial(check, name, each.solution))[0] for name, each in EXERCISES.items()]
    yield (
        "`check` on a right answer, median and slowest",
        f"{median(times):.0f} and {max(times):.0f} ms",
    )


def commands() -> Iterator[Line]:
    command = Path(sys.executable).with_name("edukit")
    for work, words in [
        ("import edukit", [sys.executable, "-c", "import edukit"]),
        (
            "from edukit import KNNPlayground",
            [sys.executable, "-c", "from edukit import KNNPlayground"],
        ),
        ("edukit --help", [command, "--help"]),
        ("edukit links URL", [command, "links", "https://example.org/course"]),
    ]:
        run = partial(subprocess.run, words, check=True, capture_output=True)
        yield f"`{work}` in a new process", f"{best_time(run, 3, 5000)[0]:,.0f} ms"


def lessons() -> Iterator[Line]:
    usage = f"import time; print([{PEAK}, time.process_time()])"
    for path in all_lessons():
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(usage))
        elapsed, _ = best_time(NotebookClient(notebook).execute, 1)
        kilobytes, cpu = json.loads(notebook.cells[-1].outputs[0].text)
        yield (
            f"Run All in `{path.stem}`: time, CPU time and the kernel's peak",
            f"{elapsed / 1000:.1f} s, {cpu:.1f} s, {kilobytes * 1024 / 1e6:.0f} MB",
        )


def in_the_browser() -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        start = time.perf_counter()
        with Server(folder) as server:
            yield "`edukit` until the server answers", f"{time.perf_counter() - start:.1f} s"
            with Notebook(browser, server, "00_start.ipynb") as notebook:
                start = time.perf_counter()
                notebook.run(1).canvas.wait_for()
                yield (
                    "Shift+Enter to the first live picture",
                    f"{time.perf_counter() - start:.1f} s",
                )
                yield (
                    "The server's memory",
                    f"{psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB",
                )
            yield from lessons_on_a_dense_screen(browser, server)
            cell = "from edukit import *\nKNNPlayground(datasets.moons())"
            with Notebook(browser, server, server.write(cell)) as notebook:
                yield many_edits(notebook)


def lessons_on_a_dense_screen(browser, server: Server) -> Iterator[Line]:
    """The lessons with the most to draw, with every playground clicked and put in full screen."""
    for name in ("01_nearest_neighbors", "06_kernels", "playground"):
        with Notebook(browser, server, f"{name}.ipynb", device_scale_factor=2) as notebook:
            notebook.run_all()
            for board in map(notebook.board, range(notebook.page.locator(".edukit").count())):
                board.settle().canvas.click()
                board.press("Full screen")
                notebook.page.wait_for_timeout(400)
                board.settle().press("Full screen")
            megabytes = notebook.value(PEAK) * 1024 / 1e6
            yield f"The kernel's peak in `{name}`, played on a dense screen", f"{megabytes:.0f} MB"


def many_edits(notebook: Notebook) -> Line:
    board, sizes = notebook.run().settle(), []
    board.view = (-5, 5, -5, 5)
    spots = board.at(-4, -4), board.at(4, 4)
    for _ in range(5):
        for n in range(200):
            notebook.page.mouse.click(*spots[n % 2], button="right" if n % 4 > 1 else "left")
        board.settle()
        sizes.append("{:.0f} and {:.0f}".format(*notebook.megabytes()))
    work = "The kernel and the page's heap after 200, 600 and 1,000 edits"
    return work, f"{'; '.join(sizes[::2])} MB"
