"""A refusal that Discord will not deliver must not be followed by anything that looks like success."""

import pytest

from bot.ui.messages.sending import THREAD_LOCKED
from tests.loopback.limits import Fault

# This is all that Discord allows, and outlasts the wait after which a slow handler is acknowledged.
SECONDS = 3


@pytest.mark.parametrize("typed", [False, True])
async def test_an_undelivered_refusal_is_left_for_discord_to_show_as_failed(wire, typed):
    table = await wire.table()
    server, caller = wire.server, table.members[1]
    heads = table.channel.board.content.control("Heads")
    await server.press(caller, table.channel.board, heads).reply()

    server.faults.append(fault := Fault(403, lambda call: call.route == "answer", code=THREAD_LOCKED))
    if typed:
        refused = server.slash(caller, table.channel, "chips give", member=caller, amount="5")
    else:
        refused = server.press(caller, table.channel.board, heads)
    assert not await refused.answer(SECONDS)
    assert fault.times == 0
