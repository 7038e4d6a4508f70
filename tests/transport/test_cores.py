"""Which cores the bot's threads and children may use."""

import os
import sys
import threading

import psutil
import pytest

from bot.runtime import cores
from tests.loopback.world import until

ALLOWED = os.sched_getaffinity(0) if sys.platform == "linux" else set()

pytestmark = [pytest.mark.slow, pytest.mark.skipif(len(ALLOWED) < 2, reason="it needs Linux and two cores")]


def cores_by_thread(bot):
    return {each.id: os.sched_getaffinity(each.id) for each in psutil.Process(bot.process.pid).threads()}


def is_held(bot):
    """Whether the event loop has one core, which it shares with just one other thread."""
    allowed = cores_by_thread(bot)
    own = allowed[bot.process.pid]
    return len(own) == 1 and list(allowed.values()).count(own) == 2


async def held_and_freed(bot):
    await until(lambda: is_held(bot), what="two threads to share a core")
    await until(lambda: os.sched_getaffinity(bot.process.pid) == ALLOWED, every=0.001, what="their release")


async def test_the_event_loop_and_the_database_share_a_core_but_not_for_ever(bot, remote):
    await bot.start()
    await remote.table()
    await held_and_freed(bot)
    await held_and_freed(bot)
    assert await bot.stop() == 0


async def test_a_painter_that_is_started_meanwhile_may_use_every_core(bot, remote, server):
    await bot.start()
    table = await remote.table()
    await held_and_freed(bot)
    await until(lambda: is_held(bot))
    bot.children()["painter"].kill()
    assert (await server.press(table.members[0], table.channel.board, "Auto-play").reply()).content.file_bytes
    assert os.sched_getaffinity(bot.children()["painter"].pid) == ALLOWED


async def test_it_keeps_to_the_cores_that_its_host_gives_it_while_it_runs(bot, remote):
    await bot.start()
    await remote.table()
    await until(lambda: is_held(bot))
    given = {max(ALLOWED)}
    threads = list(cores_by_thread(bot))
    for thread in threads:
        os.sched_setaffinity(thread, given)
    # The next release shows in a thread that has been put elsewhere.
    os.sched_setaffinity(bot.process.pid, ALLOWED - given)
    assert await until(lambda: all(os.sched_getaffinity(thread) == given for thread in threads))


async def test_an_event_loop_that_is_behind_shares_its_core_only_once_it_has_caught_up():
    done = threading.Event()
    (other := threading.Thread(target=done.wait, daemon=True)).start()
    with cores.shared_with(other.native_id):
        # This holds up the loop.
        done.wait(0.5)
        assert os.sched_getaffinity(other.native_id) == ALLOWED
        await until(lambda: len(os.sched_getaffinity(other.native_id)) == 1)
    assert os.sched_getaffinity(0) == os.sched_getaffinity(other.native_id) == ALLOWED
    done.set()
