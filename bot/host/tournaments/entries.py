"""What organisers and entrants do: opening a tournament, joining, starting, withdrawing and cancelling."""

from collections.abc import Collection, Mapping

import msgspec
from msgspec.structs import replace

from bot.host import admission, logbook
from bot.host.desk import DAY, Caller, Desk, Stale
from bot.host.economy.bank import Bank
from bot.host.tables import opening
from bot.host.tournaments import draws, progress, scenes
from bot.store import guilds
from bot.store.outbox import tournaments as outbox
from bot.store.tournaments import records
from bot.store.tournaments.models import Entrant, Plan, Tournament
from games.contract import AnyRules, Refusal
from games.record import as_stored
from games.registry import MissingGame, game_names, rules_for
from games.words import count, listed

MOST_OPEN = 10
"""In one server."""
MOST_ENTERED = 3
"""By one member at once. With their ordinary games, that is as many as `/games` can show."""


def can_host(rules: AnyRules, options: Mapping[str, object]) -> bool:
    chosen = msgspec.convert(options, rules.options_type)
    return rules.is_rated(chosen) and not rules.drop_in and 2 in rules.seat_counts(chosen)


def create(desk: Desk, caller: Caller, game: str, plan: Plan, entry: int = 0, prize: int = 0) -> int:
    bank, rules = Bank(desk, caller.guild_id), rules_for(game)
    admission.check_may_play(desk, caller)
    admission.check_venue(bank.settings, caller, game)
    if not can_host(rules, plan.options):
        raise Refusal(f"A tournament needs a rated game that two can play, which {rules.title} is not.")
    if prize and not caller.manages_server:
        raise Refusal("Adding a prize needs the Manage Server permission. An `entry` fills the pot too.")
    _require_room(desk, caller)
    guilds.meet(desk.tx, caller.guild_id, caller.person)
    limits = (bank.settings.table_minimum, bank.settings.table_maximum)
    options = rules.within_limits(msgspec.convert(plan.options, rules.options_type), *limits)
    tournament = Tournament(
        guild_id=caller.guild_id,
        channel_id=caller.channel_id,
        organiser_id=caller.id,
        game=game,
        entry=entry,
        prize=prize,
        follows=records.last_won(desk.tx, caller.guild_id, game),
        seed=opening.new_seed(),
        since=desk.now,
        deadline=desk.now + (plan.delay or DAY),
        version=1,
        plan=replace(plan, options=as_stored(options)),
    )
    records.insert(desk.tx, tournament)
    bank.put_up_prize(tournament.id, prize)
    if prize:
        logbook.note(desk, caller, f"added a prize of {count(prize, 'chip')} to tournament {tournament.id}")
    progress.save(desk, tournament)
    return tournament.id


def run_again(desk: Desk, caller: Caller, tournament_id: int) -> tuple[int, bool]:
    """Open another like it, for the caller to start. Return its id, and whether it has lost its prize."""
    last = progress.load(desk, tournament_id, caller)
    prize = last.prize if caller.manages_server else 0
    return create(
        desk, caller, last.game, replace(last.plan, delay=None), last.entry, prize
    ), prize < last.prize


def join(desk: Desk, caller: Caller, tournament_id: int) -> None:
    tournament, bank = _gathering(desk, caller, tournament_id), Bank(desk, caller.guild_id)
    admission.check_may_play(desk, caller)
    if (number := tournament.number_of(caller.id)) is not None:
        if tournament.status == "open" or tournament.entrants[number].checked_in:
            raise Stale("You are already in this tournament.")
        return check_in(desk, caller, tournament_id)
    if len(tournament.entrants) >= (most := draws.MOST_ENTRANTS[tournament.plan.format]):
        raise Refusal(f"This tournament is full: a {tournament.plan.format} takes {most}.")
    if len(entered := still_in(desk, caller.guild_id, caller.id)) >= MOST_ENTERED:
        raise Refusal(f"You are already in {MOST_ENTERED} tournaments, which is the most: {_links(entered)}.")
    if tournament.entry or tournament.prize:
        admission.check_not_new(desk, caller, "enter for chips")
    person = caller.person
    guilds.meet(desk.tx, caller.guild_id, person)
    if tournament.entry:
        bank.hold(tournament.id, caller.id, tournament.entry)
    is_due = tournament.status == "check-in"
    tournament.entrants.append(
        Entrant(person.name, person.username, person.id, str(caller.request_id), is_due)
    )
    return progress.advance(desk, tournament)


def check_in(desk: Desk, caller: Caller, tournament_id: int) -> None:
    tournament = _gathering(desk, caller, tournament_id)
    admission.check_may_play(desk, caller)
    if (number := tournament.number_of(caller.id)) is None:
        raise Refusal("You have not entered this tournament. There is still time to press **Join**.")
    tournament.entrants[number].checked_in = tournament.status == "check-in"
    progress.advance(desk, tournament)


def leave(desk: Desk, caller: Caller, tournament_id: int) -> None:
    """Leave before the draw. Afterwards it would be a forfeit, so a late press does nothing."""
    _gathering(desk, caller, tournament_id)
    withdraw(desk, caller, tournament_id)


def withdraw(desk: Desk, caller: Caller, tournament_id: int) -> bool:
    """Return whether it was before the draw, and so refunded."""
    tournament = _open(desk, caller, tournament_id)
    number, is_early = tournament.number_of(caller.id), tournament.is_gathering
    if number is None:
        raise Refusal("You are not in this tournament.")
    if not is_early and not draws.is_still_in(tournament, number):
        raise Refusal("You have no more matches in this tournament, so there is nothing to withdraw from.")
    _take_out(desk, tournament, [caller.id])
    return is_early


def start(desk: Desk, caller: Caller, tournament_id: int, seen: str, *, organiser_has_gone: bool) -> None:
    """Make the draw or, if it was to start later, call the entrants now. `seen` is the status pressed."""
    tournament = _gathering(desk, caller, tournament_id)
    is_left_to_entrants = organiser_has_gone and tournament.number_of(caller.id) is not None
    if not (caller.id == tournament.organiser_id or caller.manages_messages or is_left_to_entrants):
        who = "an entrant" if organiser_has_gone else f"<@{tournament.organiser_id}>, its organiser,"
        raise Refusal(f"Only {who} or a moderator can start this tournament.")
    if seen != tournament.status:
        raise Stale("The check-in has just opened, so nothing was done.")
    ready = sum(each.checked_in or tournament.status == "open" for each in tournament.entrants)
    if ready < draws.FEWEST_ENTRANTS:
        what = "entrants" if tournament.status == "open" else "entrants checked in"
        raise Refusal(f"A tournament needs {draws.FEWEST_ENTRANTS} {what}, and this one has {ready}.")
    if tournament.game not in game_names():
        raise MissingGame(tournament.game)
    if caller.id != tournament.organiser_id and not is_left_to_entrants:
        logbook.note(desk, caller, f"started tournament {tournament.id}, in <#{tournament.channel_id}>")
    if tournament.status == "open" and tournament.plan.delay:
        progress.open_check_in(desk, tournament)
    else:
        tournament.salt = str(caller.request_id)
        progress.make_draw(desk, tournament)
    progress.advance(desk, tournament)


def cancel(desk: Desk, caller: Caller, tournament_id: int) -> None:
    tournament = _open(desk, caller, tournament_id)
    if caller.id != tournament.organiser_id and not caller.manages_messages:
        raise Refusal("Only its organiser, or somebody with Manage Messages, can cancel a tournament.")
    if caller.manages_messages or caller.manages_server:
        logbook.note(desk, caller, f"cancelled tournament {tournament.id}, in <#{tournament.channel_id}>")
    progress.call_off(desk, tournament, "organiser" if caller.id == tournament.organiser_id else "moderator")
    progress.save(desk, tournament)


def note_members(desk: Desk, tournament_id: int, roles: Mapping[int, Collection[int] | None]) -> None:
    """Take out entrants who are barred, or who have None for their roles because they have left."""
    tournament = progress.current(desk, tournament_id)
    barred_role = guilds.settings(desk.tx, tournament.guild_id).barred_role
    if tournament.status != "over":
        _take_out(desk, tournament, [id for id, held in roles.items() if held is None or barred_role in held])


def withdraw_from_all(desk: Desk, guild_id: int, member_id: int) -> None:
    for tournament_id in records.open_for_member(desk.tx, guild_id, member_id):
        if (tournament := progress.current(desk, tournament_id)).status != "over":
            _take_out(desk, tournament, [member_id])


def forget(desk: Desk, guild_id: int, member_id: int, most_redrawn: int) -> None:
    """Withdraw a member whose data is being deleted, and show their latest tournaments without them."""
    withdraw_from_all(desk, guild_id, member_id)
    still_open = records.open_in_guild(desk.tx, guild_id).values()
    for tournament_id in {*still_open, *records.last_entered(desk.tx, guild_id, member_id, most_redrawn)}:
        outbox.add(desk.tx, tournament_id)
        desk.tournaments.setdefault(tournament_id, False)


def find(desk: Desk, caller: Caller, *, own: bool = False) -> int | None:
    """The open tournament that a command means: this channel's, or else the only one that it could."""
    candidates = records.open_in_guild(desk.tx, caller.guild_id)
    entered = still_in(desk, caller.guild_id, caller.id)
    if own and entered:
        candidates = {each.channel_id: each.id for each in entered}
    here = candidates.get(caller.channel_id) or candidates.get(caller.parent_id or 0)
    if here is None and len(candidates) > 1:
        links = _links([progress.load(desk, each) for each in candidates.values()])
        raise Refusal(f"That could mean several tournaments. Type it in the channel of one: {links}.")
    return here or next(iter(candidates.values()), None)


def nearest(desk: Desk, caller: Caller) -> int | None:
    """The open tournament in the caller's channel, or else the server's newest."""
    found = records.open_in_guild(desk.tx, caller.guild_id)
    return (
        found.get(caller.channel_id) or found.get(caller.parent_id or 0) or max(found.values(), default=None)
    )


def _take_out(desk: Desk, tournament: Tournament, member_ids: Collection[int]) -> None:
    for entrant in [each for each in tournament.entrants if each.member_id in member_ids]:
        entrant.gone = True
        if tournament.is_gathering:
            progress.leave_out(desk, tournament, entrant)
    progress.advance(desk, tournament)


def _require_room(desk: Desk, caller: Caller) -> None:
    others = records.open_in_guild(desk.tx, caller.guild_id)
    if caller.channel_id in others:
        link = _links([progress.load(desk, others[caller.channel_id])])
        raise Refusal(f"This channel already has a tournament: {link}. `/tournament show` brings it down.")
    if len(others) >= MOST_OPEN:
        raise Refusal(f"This server already has {MOST_OPEN} tournaments open, which is the most.")


def _open(desk: Desk, caller: Caller, tournament_id: int) -> Tournament:
    tournament = progress.current(desk, tournament_id, caller)
    if tournament.status == "over":
        raise Stale("That tournament is over.")
    return tournament


def _gathering(desk: Desk, caller: Caller, tournament_id: int) -> Tournament:
    tournament = _open(desk, caller, tournament_id)
    if not tournament.is_gathering:
        is_in = tournament.number_of(caller.id) is not None
        advice = "You are in it. `/tournament withdraw` forfeits." if is_in else "You can still pick winners."
        raise Stale(f"The draw has been made. {advice}")
    return tournament


def still_in(desk: Desk, guild_id: int, member_id: int) -> list[Tournament]:
    entered = (progress.load(desk, each) for each in records.open_for_member(desk.tx, guild_id, member_id))
    return [
        each
        for each in entered
        if each.is_gathering or draws.is_still_in(each, each.number_of(member_id) or 0)
    ]


def _links(tournaments: Collection[Tournament]) -> str:
    return listed([scenes.tournament_link(each) for each in tournaments])
