"""Picking the winners of matches. It is free, since chips on a match would pay for throwing it."""

from bot.host import admission
from bot.host.desk import Caller, Desk, Stale
from bot.host.tables.session import Session
from bot.host.tournaments import matches, progress
from bot.store import guilds
from bot.store.tournaments import tips
from bot.store.tournaments.models import Tournament
from games.contract import Refusal


def tip(desk: Desk, caller: Caller, tournament_id: int, number: int, seat: int) -> None:
    tournament = progress.load(desk, tournament_id, caller)
    session, match = _check_open(desk, caller, tournament, number), tournament.matches[number]
    guilds.meet(desk.tx, caller.guild_id, caller.person)
    tips.put(desk.tx, caller.guild_id, caller.id, tournament_id, number, match.pair[seat])
    split = tips.split(desk.tx, tournament_id, number)
    match.tips = (split[match.pair[0]], split[match.pair[1]])
    if session is not None:
        matches.show_tips(session, match.tips)
    progress.save(desk, tournament)


def own_tips(desk: Desk, caller: Caller, tournament_id: int) -> dict[int, int]:
    """The entrant whom the caller has picked, under each match's number."""
    return tips.of_member(desk.tx, caller.guild_id, caller.id, tournament_id)


def match_to_tip(desk: Desk, caller: Caller, tournament_id: int, game_id: int) -> int:
    """The number of the match that a game belongs to, if the caller may still pick its winner."""
    tournament = progress.load(desk, tournament_id, caller)
    number = next((n for n, match in enumerate(tournament.matches) if game_id in match.games), None)
    if number is None:
        raise Stale("That match is no longer in the tournament.")
    _check_open(desk, caller, tournament, number)
    return number


def _check_open(desk: Desk, caller: Caller, tournament: Tournament, number: int) -> Session | None:
    """Refuse a tip that may not be made. Return the match's game, if it has one yet."""
    admission.check_may_play(desk, caller)
    if tournament.status != "playing":
        raise Stale("That tournament is not being played.")
    match = tournament.matches[number]
    # The tournament hears of its games a little late, so the game itself is asked.
    session = Session.load(desk, match.games[-1]) if match.has_game else None
    if not match.takes_tips or (session is not None and session.game.status != "waiting"):
        raise Stale("That match has begun, so it is too late to pick its winner.")
    if tournament.number_of(caller.id) in match.pair:
        raise Refusal("You are playing in that match, so you cannot pick its winner.")
    return session
