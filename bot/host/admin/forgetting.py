"""Deleting a member's data for the bot's host, when the member is not there to leave their games first."""

import logging
from contextlib import suppress
from dataclasses import replace

from bot.host.admin import privacy, upkeep
from bot.host.fair_play import corrections
from bot.host.scene import Update
from bot.host.tables import lobby, play, results, turns
from bot.host.tables.session import Session
from bot.host.unit_of_work import UnitOfWork
from bot.store import guilds
from bot.store.engine import jobs
from bot.store.engine.errors import StorageError, UnreadableGame
from bot.store.fair_play import wipes
from bot.store.games import open_games
from bot.store.privacy import forgettings, members
from games.contract import Refusal
from games.record import Resign
from games.registry import MissingGame

log = logging.getLogger(__name__)


def is_asked(work: UnitOfWork) -> bool:
    return forgettings.waiting(work.tx) is not None


def forget_some(work: UnitOfWork) -> bool:
    """Take any deletion or request one step further, and return whether there may be more to do.

    A server's games are settled in the commit that hides the member, so a kill never leaves one without the
    other.
    """
    if members.unfinished(work.tx) is not None:
        return privacy.delete_some(work)
    if (asked := forgettings.waiting(work.tx)) is None:
        return False
    guild_id, member_id = asked
    try:
        guilds.refuse_if_erasing(work.tx, guild_id)
    except Refusal:
        # All of the server is going, and the request with it.
        return upkeep.erase_some(work)
    if wipes.is_under_way(work.tx, guild_id):
        # A deletion would hold the wipe up, and its manager is waiting to be told that it is done.
        return corrections.correct_some(work)
    games = open_games.open_for_member(work.tx, guild_id, member_id)
    # Resigning a match can open its series' next, which is then given up too.
    while (game_id := _next_to_leave(work, guild_id, member_id)) is not None:
        _leave_or_set_aside(work, game_id, member_id)
    posted = privacy.remove(work, guild_id, member_id)
    forgettings.note_begun(work.tx, guild_id, member_id, len(games))
    _show_without_them(work, guild_id, posted)
    return True


def _next_to_leave(work: UnitOfWork, guild_id: int, member_id: int) -> int | None:
    """A fixture is left to the feature that arranged it."""
    games = open_games.open_for_member(work.tx, guild_id, member_id)
    return next((each for each in games if not open_games.is_fixture(work.tx, each)), None)


def _leave_or_set_aside(work: UnitOfWork, game_id: int, member_id: int) -> None:
    updates = len(work.updates)
    try:
        jobs.attempt(work.tx, lambda tx: _leave(Session.load(work, game_id), member_id))
    except StorageError:
        raise
    # A damaged game can fail in any way, and one whose plug-in is missing has no rules to settle it.
    except Exception as error:
        log.warning("game %d: set aside, as it cannot be resigned (%s)", game_id, type(error).__name__)
        del work.updates[updates:]
        results.set_aside(work, game_id)


def _leave(session: Session, member_id: int) -> None:
    """Do as their own resignation would. To end it with no winner, as a bar does, would dodge a loss."""
    seat = session.game.seat_of(member_id)
    assert seat is not None
    if not session.game.is_under_way:
        lobby.unseat(session, seat, None)
    elif session.game.status == "waiting":
        lobby.concede(session, seat)
    else:
        session.apply(Resign(seat))
        turns.continue_game(session)


def _show_without_them(work: UnitOfWork, guild_id: int, posted: list[int]) -> None:
    """The scenes so far were made while the member still had a name."""
    work.updates[:] = [replace(each, scene=play.public_scene(work, each.scene.id)) for each in work.updates]
    changed = {each.scene.id for each in work.updates}
    for game_id in () if guilds.has_left(work.tx, guild_id) else posted:
        with suppress(UnreadableGame, MissingGame):
            if game_id not in changed:
                work.updates.append(Update(play.public_scene(work, game_id), reposts=False))
