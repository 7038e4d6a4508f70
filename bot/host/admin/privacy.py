"""Exporting and deleting a member's data, and their choice of pings."""

from typing import Any

from bot.host.desk import Caller, Desk
from bot.host.economy import obstacles
from bot.host.economy.bank import Bank
from bot.host.tables import results
from bot.host.tables.session import Session
from bot.host.tournaments import entries
from bot.store import guilds, records
from bot.store.chips import ledger
from bot.store.chips.ledger import Account
from bot.store.engine.errors import UnreadableGame
from bot.store.learning import puzzles
from bot.store.outbox import boards
from bot.store.privacy import export as exports
from bot.store.privacy import members
from bot.store.rows import Notify
from bot.store.tournaments import records as tournaments
from games.contract import Refusal
from games.registry import MissingGame
from games.words import listed

EXPORT_SECTIONS = tuple(exports.SECTIONS)
BOARDS_REDRAWN = 10
"""How many of a member's latest boards lose their name when they delete their data."""
TOURNAMENTS_REDRAWN = PUZZLES_REDRAWN = 3

_ROWS_A_STEP, _INVITATIONS_A_STEP = 40, 3


def export(desk: Desk, caller: Caller) -> dict[str, Any]:
    """The whole export in one go."""
    guilds.require_present(desk.tx, caller.guild_id, caller.id)
    return exports.export_member(desk.tx, caller.guild_id, caller.id)


def export_page(desk: Desk, caller: Caller, section: str, resume: Any) -> exports.Page:
    guilds.require_present(desk.tx, caller.guild_id, caller.id)
    return exports.page(desk.tx, caller.guild_id, caller.id, section, resume)


def check_deletable(desk: Desk, caller: Caller) -> None:
    guilds.require_whole(desk.tx, caller.guild_id)
    own = (desk.tx, caller.guild_id, caller.id)
    # A tournament is no obstacle, since deleting withdraws them from it.
    entered = tournaments.open_for_member(*own)
    matches = {game_id for each in entered for game_id in tournaments.open_games(desk.tx, each).values()}
    if playing := [game_id for game_id in records.open_for_member(*own) if game_id not in matches]:
        places = listed([obstacles.linked(desk, game_id) for game_id in playing])
        raise Refusal(
            f"You are still playing {places}. Finish there, or leave through `/games`, and ask again."
        )
    if any(stake.series_id not in entered for stake in ledger.some_stakes(*own, len(entered) + 1)):
        games = obstacles.holding_chips(desk, caller.guild_id, caller.id)
        places = listed([obstacles.linked(desk, game_id) for game_id in games])
        raise Refusal(
            f"A game that you left still holds some of your chips: {places}. Ask again once they are settled."
        )


def begin_deleting(desk: Desk, caller: Caller) -> list[int]:
    """Remove all that is shown of a member, and return the games whose boards should be redrawn.

    `delete_some` must then be called until it is done.
    """
    check_deletable(desk, caller)
    entries.forget(desk, caller.guild_id, caller.id, TOURNAMENTS_REDRAWN)
    own = (desk.tx, caller.guild_id, caller.id)
    latest = records.open_with_member(*own) + records.last_closed(*own, BOARDS_REDRAWN)
    posted = [game_id for game_id in latest if records.place_of(desk.tx, game_id).message_id is not None]
    for game_id in posted:
        boards.add(desk.tx, game_id)
    for day in puzzles.last_shared(*own, PUZZLES_REDRAWN):
        puzzles.note_change(desk.tx, caller.guild_id, day)
    bank, purse = Bank(desk, caller.guild_id), Account(caller.guild_id, "free", caller.id)
    bank.move(purse, bank.mint, ledger.balance(desk.tx, purse), "deleted")
    members.begin(*own)
    _decline_some(desk, caller.guild_id, caller.id)
    return posted


def delete_some(desk: Desk) -> bool:
    """Take any deletion that is under way one step further, and return whether there may be more to do."""
    erasure = members.unfinished(desk.tx)
    if erasure is not None and not _decline_some(desk, erasure.guild_id, erasure.member_id):
        members.erase_some(desk.tx, erasure, _ROWS_A_STEP)
    return erasure is not None


def delete(desk: Desk, caller: Caller) -> None:
    """The whole deletion in one go."""
    begin_deleting(desk, caller)
    while delete_some(desk):
        pass


def chosen_pings(desk: Desk, caller: Caller) -> Notify:
    return guilds.notify(desk.tx, caller.guild_id, caller.id)


def choose_pings(desk: Desk, caller: Caller, choice: Notify) -> None:
    guilds.meet(desk.tx, caller.guild_id, caller.person)
    guilds.set_notify(desk.tx, caller.guild_id, caller.id, choice)


def _decline_some(desk: Desk, guild_id: int, member_id: int) -> bool:
    invitations = members.open_invitations(desk.tx, guild_id, member_id, _INVITATIONS_A_STEP)
    for game_id in invitations:
        try:
            session = Session.load(desk, game_id)
        except (MissingGame, UnreadableGame):
            results.set_aside(desk, game_id)
        else:
            results.call_off(session, "declined")
    return bool(invitations)
