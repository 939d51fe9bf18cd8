"""Run Jupyter's server in this process, with the settings and the Voilà template in `jupyter/`."""

import os
import signal
import sysconfig
import warnings
from pathlib import Path
from urllib.parse import quote

SETTINGS = Path(__file__).resolve().parent / "jupyter"

# The two ways to show a notebook, as they begin its address on the server.
EDITOR = "lab/tree"
LIVE_PAGE = "voila/render"


def serve(notebook: Path, view: str, options: list[str]) -> None:
    """Serve the notebook's folder and open it in a view, until Ctrl+C or SIGTERM."""
    _prepend("JUPYTER_CONFIG_PATH", SETTINGS)
    _prepend("JUPYTER_PATH", SETTINGS)
    # The kernel and `!pip` must be this Python's, even if its environment is not activated.
    _prepend("PATH", Path(sysconfig.get_path("scripts")))
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"

    page = f"/{view}/{quote(notebook.name)}"
    options = [f"--ServerApp.root_dir={notebook.parent}", *options]
    # Jupyter is imported only now, so that `edukit --help` answers at once.
    import voila  # noqa: F401

    # Importing Voilà turns on warnings that are meant for its own developers.
    warnings.filterwarnings("ignore", category=DeprecationWarning, module="traitlets")
    if view == EDITOR:
        from jupyterlab.labapp import LabApp

        server = LabApp.initialize_server([f"--LabApp.default_url={page}", *options])
    else:
        from .live_page import live_page_server

        server = live_page_server([f"--ServerApp.default_url={page}", *options])
    # Jupyter's own Ctrl+C asks a question in a terminal and abandons the kernels outside one,
    # and its SIGTERM is lost if it arrives while a line is being logged.
    loop = server.io_loop.asyncio_loop
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: loop.call_soon_threadsafe(server.stop))
    server.start()


def _prepend(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))
