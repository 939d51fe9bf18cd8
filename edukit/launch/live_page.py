"""A server for live pages alone. Its token works the widgets, and opens no editor."""

from jupyter_server.auth import Authorizer, User
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from traitlets.config import Config

EXTENSIONS = {"edukit.launch.pictures": True, "voila.server_extension": True}
# All that widgets say to their kernel. Code would come as an execute_request.
WIDGET_MESSAGES = [
    "comm_open",
    "comm_msg",
    "comm_close",
    "comm_info_request",
    "kernel_info_request",
]


class KernelsOnly(Authorizer):
    """Of Jupyter's services, a page may only connect to a kernel that Voilà has started."""

    def is_authorized(
        self, handler: JupyterHandler, user: User, action: str, resource: str
    ) -> bool:
        return resource == "kernels" and action != "write"


def live_page_server(options: list[str]) -> ServerApp:
    """Jupyter's server with Voilà, and with no editor, terminal or file service."""
    config = Config()
    config.ServerApp.open_browser = True
    config.ServerApp.authorizer_class = KernelsOnly
    config.MappingKernelManager.allowed_message_types = WIDGET_MESSAGES
    server = ServerApp.instance(config=config, jpserver_extensions=EXTENSIONS)
    server.initialize(options, find_extensions=False)
    return server
