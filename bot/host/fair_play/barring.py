"""Barring a member, and settling their open games so that the bar wins nobody a chip."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from bot.host import logbook
from bot.host.desk import DAY, Caller, Desk
from bot.host.economy.chips import require_manager
from bot.host.tables import lobby, play, results, turns
from bot.host.tables.session import Session
from bot.host.tournaments import entries
from bot.store import guilds, records
from bot.store.fair_play import bars
from bot.store.models import Game, Person, Place
from games.contract import Refusal
from games.record import Resign
from games.registry import game_names, rules_for
from games.words import count

Fate = Literal["ends", "leaves lobby", "leaves table", "resigns"]
Cause = Literal["bar", "role", "wipe"]


class Settlement(NamedTuple):
    games: list[tuple[Place, Fate]]
    tournaments: int


def plan(desk: Desk, guild_id: int, member_id: int, cause: Cause) -> Settlement:
    fates = _fates(desk, guild_id, member_id, cause)
    games = [(records.place_of(desk.tx, game_id), fate) for game_id, fate in fates.items()]
    return Settlement(games, len(entries.still_in(desk, guild_id, member_id)))


def settle(desk: Desk, guild_id: int, member_id: int, cause: Cause) -> None:
    for game_id, fate in _fates(desk, guild_id, member_id, cause).items():
        if not play.is_installed(desk, game_id):
            results.set_aside(desk, game_id)
        elif fate == "ends":
            play.close(desk, game_id)
        else:
            session = Session.load(desk, game_id)
            seat = session.game.seat_of(member_id)
            assert seat is not None
            if fate == "leaves lobby":
                lobby.unseat(session, seat, None)
            else:
                session.apply(Resign(seat))
                turns.carry_on(session)
    entries.withdraw_from_all(desk, guild_id, member_id)


def check_barrable(desk: Desk, caller: Caller, member: Person) -> float | None:
    """Return when any bar that they already have ends."""
    require_manager(caller)
    if member.id == caller.id:
        raise Refusal("You cannot bar yourself. Ask another manager.")
    return bars.until(desk.tx, caller.guild_id, member.id, desk.now)


def bar(desk: Desk, caller: Caller, member: Person, seconds: int) -> None:
    """With no seconds, it lasts until it is lifted."""
    check_barrable(desk, caller, member)
    logbook.note(desk, caller, f"barred {{member}} {how_long(seconds)}", member.id)
    bars.add(desk.tx, caller.guild_id, member.id, desk.now + seconds if seconds else None)
    settle(desk, caller.guild_id, member.id, "bar")


def check_barred(desk: Desk, caller: Caller, member: Person) -> None:
    require_manager(caller)
    if bars.until(desk.tx, caller.guild_id, member.id, desk.now) is None:
        role = guilds.settings(desk.tx, caller.guild_id).barred_role
        advice = f" If they have the role <@&{role}>, take that away." if role else ""
        raise Refusal(f"<@{member.id}> has no bar to lift.{advice}")


def unbar(desk: Desk, caller: Caller, member: Person) -> None:
    check_barred(desk, caller, member)
    bars.lift(desk.tx, caller.guild_id, member.id)
    logbook.note(desk, caller, "lifted the bar on {member}", member.id)


def seated(desk: Desk, guild_id: int) -> list[int]:
    """Everybody who is in one of the server's open games."""
    games = (records.load(desk.tx, game_id) for game_id in records.open_in_guild(desk.tx, guild_id))
    ids = {player.member_id or 0 for game in games if game for player in game.players if not player.gone}
    return [member_id for member_id in ids if member_id > 0]


def note_roles(desk: Desk, guild_id: int, member_id: int, role_ids: Collection[int]) -> None:
    if guilds.settings(desk.tx, guild_id).barred_role in role_ids:
        settle(desk, guild_id, member_id, "role")


def how_long(seconds: int) -> str:
    if not seconds:
        return "until it is lifted"
    size, unit = next(
        each
        for each in ((DAY, "day"), (3600, "hour"), (60, "minute"), (1, "second"))
        if seconds % each[0] == 0
    )
    return f"for {count(seconds // size, unit)}"


def _fates(desk: Desk, guild_id: int, member_id: int, cause: Cause) -> dict[int, Fate]:
    """A tournament settles its own matches."""
    find = records.open_with_member if cause == "wipe" else records.open_for_member
    games = filter(None, (records.load(desk.tx, game_id) for game_id in find(desk.tx, guild_id, member_id)))
    fates = {game.id: _fate(game, cause) for game in games if not game.tournament_id}
    # At a table, a role stops new bets and nothing more is needed: offers lapse, and matched bets ride.
    return {game_id: fate for game_id, fate in fates.items() if (cause, fate) != ("role", "leaves table")}


def _fate(game: Game, cause: Cause) -> Fate:
    if game.name not in game_names():
        return "ends"
    if not game.is_under_way:
        return "leaves lobby"
    if cause == "wipe":
        return "ends"
    if rules_for(game.name).drop_in:
        return "leaves table"
    others = sum(player.member_id is not None and not player.gone for player in game.players) - 1
    return "resigns" if others >= 2 and not game.terms.stake else "ends"
