"""A server extension that asks for the token before Voilà hands out the folder's pictures.

Voilà's own handler asks for nothing. Jupyter loads extensions in the order of their names, so this
one claims the address first.
"""

from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado.web import authenticated
from voila.configuration import VoilaConfiguration
from voila.server_extension import load_config_file
from voila.static_file_handler import AllowListFileHandler


class PictureHandler(JupyterHandler, AllowListFileHandler):
    @authenticated
    def get(self, path: str, include_body: bool = True) -> Any:
        return super().get(path, include_body)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    voila = VoilaConfiguration(parent=server)
    if settings := load_config_file():
        voila.update_config(settings)
    files = {
        "path": server.root_dir,
        "allowlist": voila.file_allowlist,
        "denylist": voila.file_denylist,
    }
    address = url_path_join(server.base_url, "voila/files/(.*)")
    server.web_app.add_handlers(".*$", [(address, PictureHandler, files)])
