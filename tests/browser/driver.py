"""Starts `edukit`, and works its pages in Chromium. The benchmarks and scripts use it too."""

import io
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from ast import literal_eval
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from pathlib import Path

import nbformat
import numpy as np
from jupyter_client import BlockingKernelClient
from PIL import Image
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


class Server:
    """`edukit`, with all that it writes kept in one folder."""

    def __init__(self, folder, *words, command=None):
        self.folder, self.token, self.names = Path(folder), secrets.token_hex(16), count()
        self.course = self.folder / "course"
        self.folder.mkdir(parents=True, exist_ok=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        places = ["JUPYTER_RUNTIME_DIR", "JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
        env = {name: str(self.folder / name) for name in places} | {"JUPYTER_TOKEN": self.token}
        command = command or shutil.which("edukit", path=Path(sys.executable).parent)
        self.log = self.folder / "server.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [command, *words, "--dir", self.course, "--no-browser", "--port", str(port)],
                env=os.environ | env,
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                urllib.request.urlopen(f"{self.url}/api").close()
            except OSError:
                time.sleep(0.2)
            else:
                return self
        self.process.kill()
        raise RuntimeError(f"edukit did not start:\n{self.log.read_text()}")

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(60)

    def write(self, *sources):
        """A new notebook of these code cells. Returns its name."""
        name = f"scratch{next(self.names)}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.course / name)
        return name


class Notebook:
    """One notebook, open in JupyterLab, with a line to its kernel."""

    def __init__(self, browser, server, name, *, app="lab/tree", size=(1366, 768), **context):
        viewport = {"width": size[0], "height": size[1]}
        self.server, self.name = server, name
        self.page = browser.new_context(viewport=viewport, **context).new_page()
        self.page.goto(f"{server.url}/{app}/{name}?reset&token={server.token}")
        self.cells = self.page.locator(".jp-Notebook .jp-Cell")
        self.wait_for_kernel()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._api("delete", f"sessions/{self._session()['id']}")
        self.page.context.close()

    def wait_for_kernel(self):
        """Wait until the page is connected to a kernel that has nothing to do."""
        expect(self.page.locator(".jp-Toolbar-kernelName")).to_contain_text("Python")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)
        for _ in range(1200):
            kernel = self._session().get("kernel") or {}
            if kernel.get("execution_state") == "idle" and kernel["connections"]:
                break
            self.page.wait_for_timeout(100)
        indicator = self.page.locator(".jp-Notebook-ExecutionIndicator")
        expect(indicator).to_have_attribute("data-status", "idle")

    def restart_kernel(self):
        self._api("post", f"kernels/{self._session()['kernel']['id']}/restart")

    def menu(self, *titles):
        """Choose from the menu bar, as in menu("Run", "Run All Cells")."""
        self.page.locator(".lm-MenuBar-itemLabel").get_by_text(titles[0], exact=True).click()
        for title in titles[1:]:
            self.page.locator(".lm-Menu-itemLabel").get_by_text(title, exact=True).click()

    def run_all(self):
        """Run every cell of a new kernel, and go back to the top."""
        cells = nbformat.read(self.server.course / self.name, as_version=4).cells
        total = sum(cell.cell_type == "code" for cell in cells)
        self.menu("Run", "Run All Cells")
        deadline = time.monotonic() + 120
        while self.value("get_ipython().execution_count") <= total:
            assert time.monotonic() < deadline, "Run All stopped before the last cell"
            self.page.wait_for_timeout(200)
        self.wait_for_kernel()
        self.page.locator(".jp-WindowedPanel-outer").evaluate("el => el.scrollTo(0, 0)")

    def run(self, index=0):
        """Run one cell, and return the playground that it shows."""
        cell = self.cells.nth(index)
        prompt = cell.locator(".jp-InputPrompt")
        before = prompt.text_content()
        prompt.click()
        expect(cell).to_have_class(re.compile("jp-mod-active"))
        self.page.keyboard.press("Control+Enter")
        expect(prompt).not_to_have_text(before)
        expect(prompt).not_to_contain_text("*")
        return Board(cell.locator(".edukit").first)

    def run_source(self, source):
        """Type code over that of the first cell, and run it."""
        self.cells.first.locator(".cm-content").first.click()
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(source)
        return self.run(0)

    def board(self, index=0):
        return Board(self.page.locator(".edukit").nth(index))

    def value(self, expression):
        """The value of a literal-valued expression in the notebook's kernel."""
        client = BlockingKernelClient()
        file = f"kernel-{self._session()['kernel']['id']}.json"
        client.load_connection_file(self.server.folder / "JUPYTER_RUNTIME_DIR" / file)
        client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        try:
            asked = {"value": f"str({expression})"}
            reply = client.execute("", silent=True, user_expressions=asked, reply=True, timeout=60)
        finally:
            client.stop_channels()
        result = reply["content"]["user_expressions"]["value"]
        assert result["status"] == "ok", result
        return literal_eval(literal_eval(result["data"]["text/plain"]))

    def megabytes(self):
        """The kernel's memory, and the page's heap once its garbage is collected."""
        browser = self.page.context.new_cdp_session(self.page)
        browser.send("HeapProfiler.collectGarbage")
        kernel = self.value("__import__('psutil').Process().memory_info().rss")
        return kernel / 1e6, browser.send("Runtime.getHeapUsage")["usedSize"] / 1e6

    def _api(self, verb, path):
        headers = {"Authorization": f"token {self.server.token}"}
        return getattr(self.page.request, verb)(f"{self.server.url}/api/{path}", headers=headers)

    def _session(self):
        sessions = self._api("get", "sessions").json()
        return next((session for session in sessions if session["path"] == self.name), {})


class Board:
    """One playground on a page. It finds the axes from the pixels, as a student would."""

    def __init__(self, root, view=(0, 10, 0, 10)):
        self.root, self.page, self.view = root, root.page, view
        self.canvas = root.locator("canvas")
        self.readout = root.locator(".edukit-readout")

    def settle(self):
        """Wait until the picture is in sight, sharp, and has stopped changing."""
        self.root.evaluate("el => el.scrollIntoView({block: 'nearest'})")
        expect(self.canvas).to_have_attribute("data-state", "resting")
        expect(self.root.locator(".edukit-error")).to_have_count(0)
        return self

    def pixels(self):
        url = self.canvas.evaluate("canvas => canvas.toDataURL()")
        with urllib.request.urlopen(url) as file:
            return np.asarray(Image.open(io.BytesIO(file.read())).convert("RGB")).astype(int)

    @cached_property
    def frame(self):
        """The left, right, top and bottom of the first axes, in fractions of the canvas."""
        pixels = self.settle().pixels()
        ink = np.abs(pixels - pixels[0, 0]).min(axis=2) > 110
        columns = _lines(ink.sum(axis=0) > min(ink.shape) * 0.6)
        left = columns[0]
        top, *_, bottom = _lines(ink[:, int(left) : int(left) + 99].mean(axis=1) > 0.8)
        right = columns[np.abs(columns - left - (bottom - top)).argmin()]  # the axes are square
        return np.array([left, right, top, bottom]) / np.repeat(ink.shape[::-1], 2)

    def fractions(self, x, y):
        (left, right, top, bottom), (x0, x1, y0, y1) = self.frame, self.view
        across = left + (right - left) * (x - x0) / (x1 - x0)
        return across, bottom + (top - bottom) * (y - y0) / (y1 - y0)

    def at(self, x, y):
        """Where a point of the plane is on the page."""
        across, down = self.fractions(x, y)
        box = self.canvas.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def color(self, x, y):
        """The color of the picture at a point of the plane."""
        across, down = self.fractions(x, y)
        pixels = self.settle().pixels()
        return pixels[int(down * pixels.shape[0]), int(across * pixels.shape[1])]

    def region(self, x, y):
        """Whether the picture is tinted red or blue there, or None."""
        red, _, blue = self.color(x, y)
        return "red" if red > blue + 15 else "blue" if blue > red + 15 else None

    def click(self, x, y, **how):
        self.page.mouse.click(*self.at(x, y), **how)

    def drag(self, start, end, steps=8):
        self.page.mouse.move(*self.at(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(*end), steps=steps)
        self.page.mouse.up()

    def press(self, name):
        self.root.get_by_role("button", name=name).click()

    def choose(self, name):
        self.root.get_by_role("radio", name=name).check()

    def menu(self, label):
        return self.root.locator(".widget-dropdown", has_text=label).locator("select")

    def slider(self, label):
        named = self.page.locator(".widget-label").get_by_text(label, exact=True)
        return self.root.locator(".widget-slider", has=named).get_by_role("slider")


def _lines(marked):
    """The middle of each run of True."""
    edges = np.flatnonzero(np.diff(marked, prepend=False, append=False))
    return edges.reshape(-1, 2).mean(axis=1)
