"""Taking a tournament from its opening to its end.

`advance` compares a tournament with its games and the time, and does whatever is owed. It may be called at
any moment and any number of times, so a kill between two steps loses nothing.
"""

import msgspec

from bot.host.desk import DAY, Caller, Desk
from bot.host.economy.bank import Bank
from bot.host.tables import play, results
from bot.host.tables.deadlines import GRACE_SECONDS
from bot.host.tables.opening import ARRIVAL_SECONDS
from bot.host.tables.session import SCORE_SECONDS
from bot.host.tournaments import draws, matches, pots
from bot.store.outbox import tournaments as outbox
from bot.store.tournaments import records
from bot.store.tournaments.models import Ending, Entrant, Status, Tournament
from games.contract import Refusal
from games.registry import game_names

LOOK_UP_SECONDS = {"live": 60, "day": 3600}
"""How often the players are looked up, since Discord does not say when one leaves or is given a role."""


def load(desk: Desk, tournament_id: int, caller: Caller | None = None) -> Tournament:
    """If a caller is given, the tournament must be in their server."""
    tournament = records.load(desk.tx, tournament_id)
    if tournament is None or (caller and caller.guild_id != tournament.guild_id):
        raise Refusal("There is no such tournament in this server.")
    return tournament


def current(desk: Desk, tournament_id: int, caller: Caller | None = None) -> Tournament:
    """Load a tournament in order to change it. Any result that it has yet to hear of counts first."""
    tournament = load(desk, tournament_id, caller)
    if tournament.status == "playing":
        advance(desk, tournament)
    return tournament


def attend(desk: Desk, tournament_id: int) -> None:
    """Its time has come."""
    tournament = load(desk, tournament_id)
    if desk.can_reach(tournament.guild_id):
        advance(desk, tournament)
    else:
        records.set_due(desk.tx, tournament_id, desk.now + GRACE_SECONDS)


def advance(desk: Desk, tournament: Tournament) -> None:
    # A tournament whose plug-in is missing stands still, as its games do.
    is_installed = tournament.game in game_names()
    if is_installed and tournament.is_gathering:
        _gather(desk, tournament)
    if is_installed and tournament.status == "playing":
        _play(desk, tournament)
    if is_installed:
        # Whatever its games had woken it for has now been done.
        tournament.due_at = None
    save(desk, tournament)


def save(desk: Desk, tournament: Tournament) -> None:
    """Store a tournament. If it has changed, its message is shown again after the commit."""
    stored = load(desk, tournament.id)
    is_changed = _as_shown(tournament) != _as_shown(stored)
    tournament.version = stored.version + is_changed
    tournament.due_at = None if tournament.status == "over" else _next_due(desk, tournament)
    records.update(desk.tx, tournament)
    if tournament.entrants != stored.entrants:
        records.update_entrants(desk.tx, tournament)
    desk.tournaments.setdefault(tournament.id, False)
    desk.wake_by = min(desk.wake_by, tournament.due_at or desk.wake_by)


def open_check_in(desk: Desk, tournament: Tournament) -> None:
    _become(desk, tournament, "check-in", DAY if tournament.plan.clock == "day" else ARRIVAL_SECONDS)


def make_draw(desk: Desk, tournament: Tournament) -> None:
    """Start play. Anybody who was asked to check in and has not is left out, and refunded."""
    if tournament.status == "check-in":
        for entrant in [each for each in tournament.entrants if not each.checked_in]:
            leave_out(desk, tournament, entrant)
    if len(tournament.entrants) < draws.FEWEST_ENTRANTS:
        call_off(desk, tournament, "too few")
        return
    tournament.matches = draws.draw(tournament)
    _become(desk, tournament, "playing", LOOK_UP_SECONDS[tournament.plan.clock])


def leave_out(desk: Desk, tournament: Tournament, entrant: Entrant) -> None:
    """Take somebody off the list before the draw, and refund them."""
    tournament.entrants.remove(entrant)
    if tournament.entry:
        Bank(desk, tournament.guild_id).release(tournament.id, entrant.member_id, tournament.entry)


def call_off(desk: Desk, tournament: Tournament, ending: Ending) -> None:
    """End a tournament and its games with no winner, and return its pot. The caller saves it."""
    for game_id in records.open_games(desk.tx, tournament.id).values():
        if ending == "set aside" or not play.is_installed(desk, game_id):
            results.set_aside(desk, game_id)
        else:
            play.close(desk, game_id)
    for match in tournament.matches:
        match.stage = "decided" if match.stage == "decided" else "to come"
    pots.refund(Bank(desk, tournament.guild_id), desk.tx, tournament.id)
    tournament.ending = ending
    _become(desk, tournament, "over", 0)


def lose_channel(desk: Desk, guild_id: int, channel_id: int) -> None:
    """Call off any tournament in a channel that has been deleted."""
    if (tournament_id := records.open_in_guild(desk.tx, guild_id).get(channel_id)) is not None:
        tournament = load(desk, tournament_id)
        call_off(desk, tournament, "no channel")
        save(desk, tournament)
        outbox.drop(desk.tx, tournament_id)


def set_aside(desk: Desk, tournament_id: int) -> None:
    """Close a tournament that cannot be read or played on, and return its pot."""
    records.clear_damage(desk.tx, tournament_id)
    tournament = load(desk, tournament_id)
    call_off(desk, tournament, "set aside")
    save(desk, tournament)


def _gather(desk: Desk, tournament: Tournament) -> None:
    enough = len(tournament.entrants) >= draws.FEWEST_ENTRANTS
    if tournament.status == "check-in" and enough and all(each.checked_in for each in tournament.entrants):
        make_draw(desk, tournament)
    elif desk.now < tournament.deadline:
        return
    elif tournament.status == "open":
        if enough or (tournament.entrants and tournament.plan.delay):
            open_check_in(desk, tournament)
        else:
            call_off(desk, tournament, "too few")
    elif max(desk.awake_since, desk.back_since(tournament.guild_id)) > _last_outage_excused(tournament):
        # Nobody could check in during the outage, so they get the time again.
        open_check_in(desk, tournament)
    else:
        make_draw(desk, tournament)


def _last_outage_excused(tournament: Tournament) -> float:
    """An outage that ended by this time left the entrants long enough to check in."""
    return max(tournament.since, tournament.deadline - ARRIVAL_SECONDS)


def _play(desk: Desk, tournament: Tournament) -> None:
    try:
        for number, match in enumerate(tournament.matches):
            if match.has_game:
                matches.follow(desk, tournament, number)
    except matches.ChannelLost:
        call_off(desk, tournament, "no channel")
        return
    matches.settle(desk, tournament)
    if all(match.stage == "decided" for match in tournament.matches):
        _finish(desk, tournament)
        return
    matches.call_next(desk, tournament)
    if desk.now >= tournament.deadline:
        tournament.deadline = desk.now + LOOK_UP_SECONDS[tournament.plan.clock]
        desk.tournaments[tournament.id] = True


def _finish(desk: Desk, tournament: Tournament) -> None:
    if not (places := draws.places(tournament)):
        call_off(desk, tournament, "nobody left")
        return
    for number, chips in pots.shares(tournament.pot, places).items():
        tournament.entrants[number].place, tournament.entrants[number].winnings = places[number], chips
    winnings = {each.member_id: each.winnings for each in tournament.entrants if each.winnings}
    pots.pay(Bank(desk, tournament.guild_id), desk.tx, tournament.id, winnings)
    tournament.ending = "won"
    _become(desk, tournament, "over", 0)


def _become(desk: Desk, tournament: Tournament, status: Status, seconds: float) -> None:
    tournament.status, tournament.since, tournament.deadline = status, desk.now, desk.now + seconds


def _next_due(desk: Desk, tournament: Tournament) -> float:
    # The link to a match in the channel needs its board's id, which is known only once that is posted.
    is_new = any(
        match.has_game and match.message_id is None and match.channel_id == tournament.channel_id
        for match in tournament.matches
    )
    due = min(tournament.deadline, tournament.due_at or tournament.deadline)
    return min(due, desk.now + SCORE_SECONDS) if is_new else due


def _as_shown(tournament: Tournament) -> bytes:
    deadline = tournament.deadline if tournament.is_gathering else 0
    return msgspec.json.encode((tournament.status, deadline, tournament.entrants, tournament.matches))
