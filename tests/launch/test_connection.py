import asyncio
from unittest.mock import Mock

import pytest
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from edukit.launch import connection


@pytest.mark.parametrize(
    ("request_type", "is_slow", "expected"),
    [
        ("comm_msg", False, ["idle"]),
        ("comm_msg", True, ["busy", "idle"]),
        ("execute_request", False, ["busy", "idle"]),
    ],
)
def test_only_a_quick_widget_is_spared_its_busy(request_type, is_slow, expected, monkeypatch):
    passed_on = Mock()
    monkeypatch.setattr(ZMQChannelsWebsocketConnection, "handle_outgoing_message", passed_on)
    monkeypatch.setattr(connection, "BRIEF", 0)
    session = Session()
    line, request = connection.PromptConnection(session=session), session.msg(request_type)

    async def work():
        for state in ("busy", "idle"):
            status = session.msg("status", {"execution_state": state}, parent=request)
            line.handle_outgoing_message("iopub", session.serialize(status))
            if is_slow or state == "idle":
                await asyncio.sleep(0.01)

    asyncio.run(work())
    sent = [session.unpack(call.args[1][-1]) for call in passed_on.call_args_list]
    assert [content["execution_state"] for content in sent] == expected
