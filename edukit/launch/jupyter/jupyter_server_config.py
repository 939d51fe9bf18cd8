"""Jupyter's settings for the course, under the `edukit` command and on Binder."""

from typing import Any

c = get_config()  # type: ignore[name-defined]  # noqa: F821

c.ServerApp.ip = "127.0.0.1"
c.ServerApp.allow_root = True
c.Application.log_level = "WARN"  # the address to open is printed at any level
c.ServerApp.kernel_websocket_connection_class = "edukit.launch.connection.PromptConnection"
# The usual extension manager asks the internet for its list.
c.LabApp.extension_manager = "readonly"

c.VoilaConfiguration.template = "edukit"
c.VoilaConfiguration.strip_sources = False
c.VoilaConfiguration.show_tracebacks = True
# A mistake in a hidden exercise would otherwise cut the page short without a word.
c.VoilaExecutor.allow_errors = True
c.VoilaExporter.exclude_input_prompt = True
c.VoilaExporter.exclude_output_prompt = True


def use_bundled_mathjax(page_config: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Given no address for MathJax, Voilà sets formulas with the copy that it carries."""
    return page_config | {"fullMathjaxUrl": None, "mathjaxConfig": None}


def set_xsrf_cookie(request: Any, **_: Any) -> None:
    """A live page needs this cookie to stop its kernel when it closes. Reading it sets it."""
    request.xsrf_token  # noqa: B018


c.VoilaConfiguration.page_config_hook = use_bundled_mathjax
c.VoilaConfiguration.prelaunch_hook = set_xsrf_cookie
