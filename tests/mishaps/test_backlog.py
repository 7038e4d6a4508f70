"""When many boards are owed at once, all are shown, and only a few are held in memory meanwhile."""

import asyncio
import gc
import weakref

import pytest

from bot.host.scene import Scene
from bot.store.outbox import boards
from bot.ui.board import rate_limit
from tests.support.databases import writing

GAMES = 60


@pytest.fixture
def count_scenes(monkeypatch):
    """Call it for a list of how many newer scenes there were, each time that one was made."""
    alive, counts, make = weakref.WeakValueDictionary(), [], Scene.__init__

    def counted(scene, *args, **kwargs):
        make(scene, *args, **kwargs)
        alive[id(scene)] = scene
        # Scenes that are only garbage must not count. Freezing all else keeps each collection short.
        gc.collect()
        counts.append(len(alive))

    def start():
        gc.freeze()
        monkeypatch.setattr(Scene, "__init__", counted)
        return counts

    yield start
    gc.unfreeze()


@pytest.mark.english
@pytest.mark.parametrize("cause", ["a crash left them unshown", "their clocks start again"])
async def test_boards_that_wait_for_the_overall_limit_are_not_kept(club, count_scenes, cause, monkeypatch):
    rooms = [club.guild.create_text_channel(f"room-{number}") for number in range(GAMES)]
    for number, room in enumerate(rooms):
        await club.slash(club.member(f"Member {number}"), "cricket solo", channel=room)
    await club.env.bot.close()
    if cause == "a crash left them unshown":
        with writing(club.database) as tx:
            for game_id in range(1, GAMES + 1):
                boards.add(tx, game_id)
    # At this pace the boards wait for the limit, and never for a slow machine.
    monkeypatch.setattr(rate_limit, "_A_SECOND", 2)
    scenes_alive = count_scenes()
    earlier = len(club.env.http_requests)
    await club.restart(outage=0 if cause == "a crash left them unshown" else 3600)
    await club.wait(45)
    edited = {each.path for each in club.env.http_requests[earlier:] if each.method == "PATCH"}
    assert edited == {f"/channels/{room.id}/messages/{club.board(room).id}" for room in rooms}
    assert club.sql("SELECT * FROM outbox") == []
    assert 0 < max(scenes_alive) < GAMES * 3 / 4


async def win_by_resignation(club, name):
    """The winner of a slow game is not there, so they are owed a ping."""
    winner, club.channel = club.member(name), club.guild.create_text_channel(name)
    await club.slash(winner, "cricket challenge", opponent=club.bob, clock="day")
    await club.press(club.bob, "Accept")
    await club.resign(club.bob)
    return winner.id


async def test_pings_that_wait_for_the_overall_limit_have_no_task_each(club, monkeypatch):
    monkeypatch.setattr(rate_limit, "_A_SECOND", 1)
    winners, tasks = [], []
    for number in range(12):
        winners.append(await win_by_resignation(club, f"member-{number}"))
        tasks.append(len(asyncio.all_tasks()))
    assert len(set(club.pings())) < len(winners)
    assert tasks[-1] - tasks[0] <= 2
    await club.wait(60)
    assert set(club.pings()) == {club.bob.id, *winners}


async def test_a_new_ping_does_not_wait_for_all_those_from_before_a_restart(club, monkeypatch):
    monkeypatch.setattr(rate_limit, "_A_SECOND", 1)
    monkeypatch.setattr(rate_limit, "_BURST", 1)
    earlier = [await win_by_resignation(club, f"member-{number}") for number in range(16)]
    await club.restart()
    newest = await win_by_resignation(club, "newest")
    await club.wait(90)
    assert club.pings().index(newest) < club.pings().index(earlier[-1])
