import os

import pytest

from tests.browser.driver import CHROMIUM, Notebook, Server, chromium


# For no longer than a module, because Playwright holds the event loop that other tests need.
@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        reason = "The browser tests need Chromium, and there is no `chromium` on PATH."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="module")
def shared(browser, server):
    with Notebook(browser, server, server.write("")) as notebook:
        yield notebook


@pytest.fixture
def show(shared):
    """Runs code in the one cell of a notebook that a module's tests share."""
    return lambda code: shared.run_source(f"from edukit import *\n{code}")
