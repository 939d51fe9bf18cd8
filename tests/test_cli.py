import asyncio
import json
import os
import re
import signal
import socket
import subprocess
import sys
import sysconfig
import time
import zipfile
from contextlib import contextmanager
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import nbformat
import pytest
from bs4 import BeautifulSoup
from hatchling.build import build_wheel
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from tornado.websocket import websocket_connect

from edukit.cli import main

ROOT = Path(__file__).parent.parent
EDUKIT = Path(sysconfig.get_path("scripts"), "edukit")
LESSONS = sorted(path.name for path in ROOT.glob("notebooks/*.ipynb"))
LOGIN_PAGE = "password_input"


@contextmanager
def serving(folder, *arguments):
    """Run the command with no environment activated, until it has printed its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [EDUKIT, *arguments, "--no-browser", "--port", str(port)]
    environment = {"HOME": str(folder), "PATH": os.defpath}
    with subprocess.Popen(
        command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            addresses = (re.search(r"http://\S+token=\w+", line) for line in server.stderr)
            yield server, next(filter(None, addresses))[0]
        finally:
            server.terminate()
            try:
                server.communicate(timeout=30)
            finally:
                server.kill()


def fetch(url, cookies=None):
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies))
    address = urlsplit(url)
    for _ in range(300):  # The port opens a moment after the address is printed.
        with socket.socket() as probe:
            if probe.connect_ex((address.hostname, address.port)) == 0:
                break
        time.sleep(0.1)
    with browser.open(url, timeout=60) as response:
        return response.read().decode()


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", EDUKIT, "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "edukit present LESSON" in result.stdout
    assert "edukit.cli" in result.stderr
    assert not re.search("numpy|jupyter|matplotlib", result.stderr)


@pytest.mark.parametrize("words", [["links", "github.com/owner/course"], ["--help"]])
def test_a_reader_that_stops_early_gets_no_traceback(words):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        result = subprocess.run([EDUKIT, *words], stdout=pipe, stderr=subprocess.PIPE, env={})
    assert result.stderr == b""


def test_a_misspelled_command_starts_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        main(["presnet", "4"])
    assert "'presnet' is not expected" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_edukit_copies_the_lessons_and_opens_the_first_on_loopback_with_a_token(tmp_path):
    with serving(tmp_path) as (_, url):
        assert re.match(r"http://127\.0\.0\.1:\d+/lab/tree/00_start\.ipynb\?token=\w{32}", url)
        with pytest.raises(HTTPError, match="403"):
            fetch(urljoin(url, "/api/contents"))
        assert LOGIN_PAGE in fetch(urljoin(url, "/voila/files/photo.svg"))
        cookies = CookieJar()
        fetch(url, cookies)
        listing = json.loads(fetch(urljoin(url, "/api/contents"), cookies))["content"]
        news = "/lab/api/settings/@jupyterlab/apputils-extension:notification"
        schema = json.loads(fetch(urljoin(url, news), cookies))["schema"]
    assert sorted(file["name"] for file in listing) == LESSONS
    assert sorted(path.name for path in (tmp_path / "edukit-course").iterdir()) == LESSONS
    assert schema["properties"]["fetchNews"]["default"] == "false"


def test_sigterm_while_the_server_starts_is_not_lost(tmp_path):
    with serving(tmp_path) as (server, _):
        server.terminate()
        assert server.wait(timeout=30) == 0


def test_a_live_page_hides_tagged_code_runs_in_this_python_and_stops_on_ctrl_c(tmp_path):
    cells = [
        new_code_cell("import os, sys, pathlib", metadata={"tags": ["setup"]}),
        new_code_cell("print('quiet'.upper())", metadata={"tags": ["hide-input"]}),
        new_markdown_cell("Homework", metadata={"tags": ["exercise"]}),
        new_code_cell("answer = 42; print('Homework'); 1 / 0", metadata={"tags": ["exercise"]}),
        new_code_cell("print(f'kernel={os.getpid()} {sys.prefix} {answer}')"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "my talk #1.ipynb")
    cookies = CookieJar()
    with serving(tmp_path, "present", "my talk #1.ipynb") as (server, url):
        html = fetch(url, cookies)
        server.send_signal(signal.SIGINT)
        assert server.wait(timeout=30) == 0

    page = BeautifulSoup(html, "html.parser")
    assert [cell.text.strip() for cell in page.select(".highlight")] == [cells[-1].source]
    assert "QUIET" in html
    assert "Homework" not in html
    assert not [tag for tag in page.select("script, link") if re.search("https?://", str(tag))]
    assert "_xsrf" in [cookie.name for cookie in cookies]
    kernel = re.search(rf"kernel=(\d+) {re.escape(sys.prefix)} 42", html)
    with pytest.raises(ProcessLookupError):
        os.kill(int(kernel[1]), 0)


def test_the_token_of_a_live_page_opens_no_editor_and_no_files_and_runs_no_code(tmp_path):
    for name in ("talk", "next"):
        nbformat.write(new_notebook(cells=[new_markdown_cell(name)]), tmp_path / f"{name}.ipynb")
    (tmp_path / "grades.csv").write_text("private")
    (tmp_path / "photo.svg").write_text("<svg/>")
    cookies = CookieJar()
    with serving(tmp_path, "present", "talk.ipynb") as (_, url):
        kernel = re.search(r'"kernelId": "([\w-]+)"', fetch(url, cookies))[1]
        assert "<p>next</p>" in fetch(urljoin(url, "next.ipynb"), cookies)
        assert fetch(urljoin(url, "photo.svg"), cookies) == "<svg/>"
        assert LOGIN_PAGE in fetch(urljoin(url, "/voila/files/photo.svg"))
        token = urlsplit(url).query
        pages = ["lab", "tree", "api/terminals", "api/contents"]
        for page in [*pages, "files/grades.csv", "voila/files/grades.csv"]:
            with pytest.raises(HTTPError, match=r"40[34]"):
                fetch(urljoin(url, f"/{page}?{token}"))
        channels = urljoin(url, f"/api/kernels/{kernel}/channels?{token}").replace("http", "ws", 1)
        answers = asyncio.run(replies(channels, "execute_request", "comm_info_request"))
    assert answers == ["comm_info_reply"]


async def replies(address, *requests):
    """Send these to a kernel, which answers in order, and listen until it answers the last."""
    connection = await websocket_connect(address)
    for request in requests:
        header = {"msg_id": request, "msg_type": request, "session": "test", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
        content = {"code": "1", "silent": False}
        await connection.write_message(json.dumps(message | {"content": content}))
    answers = []
    while requests[-1].replace("request", "reply") not in answers:
        message = json.loads(await asyncio.wait_for(connection.read_message(), 60))
        if message["channel"] == "shell":
            answers.append(message["msg_type"])
    connection.close()
    return answers


def test_the_wheel_carries_the_lessons_and_finds_them(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    with zipfile.ZipFile(tmp_path / build_wheel(str(tmp_path))) as wheel:
        wheel.extractall(tmp_path)
    code = "from edukit.launch.lessons import all_lessons; print(*all_lessons(), sep='\\n')"
    found = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert found.splitlines() == [str(tmp_path / "edukit/notebooks" / name) for name in LESSONS]
    assert (tmp_path / "edukit/launch/jupyter/nbconvert/templates/edukit/index.html.j2").exists()
