"""The server's line from a kernel to the browser, tuned for widgets that answer at once."""

import asyncio
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

BRIEF = 0.25  # seconds


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once, but says "busy" for a widget only if the work goes on.

    Otherwise the status bar would flicker through a drag, and the browser would be redrawing it
    just when the kernel needs the processor.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._held: dict[str, asyncio.TimerHandle] = {}

    def connect(self) -> Any:
        # TCP would hold a frame back until the message before it is acknowledged: up to 40 ms.
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        send, read = super().handle_outgoing_message, self.session.unpack
        _signature, header, parent, _, content, *_ = self.session.feed_identities(outgoing_msg)[1]
        if read(header)["msg_type"] == "status" and read(parent).get("msg_type") == "comm_msg":
            request = read(parent)["msg_id"]
            if read(content)["execution_state"] == "busy":
                later = asyncio.get_running_loop().call_later
                self._held[request] = later(BRIEF, send, stream, outgoing_msg)
                return
            if busy := self._held.pop(request, None):
                busy.cancel()
        send(stream, outgoing_msg)

    def disconnect(self) -> Any:
        for busy in self._held.values():
            busy.cancel()
        return super().disconnect()
