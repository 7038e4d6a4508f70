"""Making a finished game count for nothing. What would take long is left to `corrections`."""

from collections.abc import Collection
from typing import NamedTuple

from bot.host import logbook
from bot.host.club import ratings, skill, tallies
from bot.host.desk import Caller, Desk
from bot.host.economy.chips import require_manager
from bot.host.tables.session import Session
from bot.store import careers, guilds, head_to_head, records
from bot.store.careers import Key
from bot.store.chips import ledger, quotas
from bot.store.fair_play import rated, voids, winnings
from bot.store.fair_play.rated import RatedGame
from bot.store.fair_play.voids import Correction
from bot.store.fair_play.winnings import Undoing
from bot.store.models import Game, Player
from bot.store.outbox import boards
from bot.store.rows import HOUSE
from games.contract import Outcome, Refusal, Seat
from games.registry import title_of


class Refund(NamedTuple):
    member_id: int
    """It is 0 for the computer, and negative for a member whose data was deleted."""
    won: int
    """What they must hand back or, if it is negative, are owed."""
    free: int

    @property
    def shortfall(self) -> int:
        return 0 if self.member_id == HOUSE else max(self.won - self.free, 0)


class VoidPlan(NamedTuple):
    game_id: int
    game: str
    players: tuple[Player, ...]
    refunds: list[Refund]
    undoes_series: bool | None
    """It is None for a game that was not part of a series with a result."""
    is_rated: bool
    is_in_tournament: bool
    paid_last_season: bool


def plan(desk: Desk, caller: Caller, game_id: int) -> VoidPlan:
    session = _voidable(desk, caller, game_id)
    game, closing = session.game, _closing_match(session)
    undoes_series = None if closing is None else not _series_stands(session, closing)
    undone = _to_undo(session, None) if game.terms.matches == 1 or undoes_series else []
    had_chips = game.terms.stake or session.rules.moves_chips
    return VoidPlan(
        game.id,
        game.name,
        records.finished(desk.tx, game.id).players,
        refunds(desk, game.guild_id, {each.owner_id: each.chips for each in undone}),
        undoes_series,
        rated.of_game(desk.tx, game.id) is not None,
        bool(game.tournament_id),
        bool(had_chips and not undone and game.updated_at <= ledger.season_began(desk.tx, game.guild_id)),
    )


def refunds(desk: Desk, guild_id: int, won: dict[int, int]) -> list[Refund]:
    """The biggest winner comes first."""
    return [
        Refund(owner_id, chips, ledger.balance(desk.tx, ledger.Account(guild_id, "free", owner_id)))
        for owner_id, chips in sorted(won.items(), key=lambda each: (-each[1], each[0]))
        if chips
    ]


def void(desk: Desk, caller: Caller, game_id: int) -> None:
    session = _voidable(desk, caller, game_id)
    void_game(session)
    logbook.note(desk, caller, f"voided game {game_id}, of {title_of(session.game.name)}")
    if session.game.message_id is not None:
        boards.add(desk.tx, game_id)


def void_game(session: Session) -> None:
    desk, game, outcome = session.desk, session.game, _outcome(session)
    tx, result, closing = desk.tx, rated.of_game(desk.tx, game.id), _closing_match(session)
    counting = [seat for seat in range(len(game.players)) if voids.counts_for(voids.parts(tx, game.id), seat)]
    voids.add(tx, game.guild_id, game.id, voids.GAME, desk.now)
    for seat in counting:
        _uncount(session, seat, is_rated=result is not None)
    if result is not None:
        _unrate(session, result)
    if len(outcome.places) == 2:
        tallies.take_back(tx, game, "match", outcome.winners[0] if len(outcome.winners) == 1 else None)
    if closing is not None and not _series_stands(session, closing):
        voids.add(tx, game.guild_id, closing.id, voids.SERIES, desk.now)
        tallies.take_back(tx, closing, "series", closing.tally.winner)
        _undo_chips(session, None)
    elif game.terms.matches == 1:
        _undo_chips(session, None)


def void_seat(session: Session, seat: Seat) -> None:
    """Undo one member's bets at a table. The others' bets with each other stand."""
    desk, game = session.desk, session.game
    voids.add(desk.tx, game.guild_id, game.id, voids.seat_part(seat), desk.now)
    _uncount(session, seat, is_rated=False)
    _undo_chips(session, void_owners(session))


def void_owners(session: Session) -> set[int]:
    parts, seats = voids.parts(session.desk.tx, session.game.id), range(len(session.game.players))
    return {session.owner(seat) for seat in seats if voids.seat_part(seat) in parts}


def require_no_deletion(desk: Desk, guild_id: int) -> None:
    guilds.require_whole(desk.tx, guild_id)
    if voids.is_erasing_somebody(desk.tx, guild_id):
        raise Refusal("Somebody's data is being deleted in this server just now. Try again in a minute.")


def _voidable(desk: Desk, caller: Caller, game_id: int) -> Session:
    require_manager(caller)
    require_no_deletion(desk, caller.guild_id)
    session = Session.load(desk, game_id, caller)
    game = session.game
    if game.status != "over":
        raise Refusal("That game is still open. `/game end`, in its channel, ends it with no winner.")
    if game.digest is None:
        raise Refusal("That game was never played, so there is nothing to void.")
    if voids.GAME in voids.parts(desk.tx, game_id):
        raise Refusal(f"Game {game_id} is already void, so nothing was changed.")
    if _matches(session)[-1].status != "over":
        raise Refusal("That match's series is still being played. End it with `/game end`, or let it finish.")
    return session


def _outcome(session: Session) -> Outcome:
    assert session.outcome is not None
    return session.outcome


def _matches(session: Session) -> list[Game]:
    tx, game = session.desk.tx, session.game
    ids = voids.matches_of(tx, game.series_id) if game.terms.matches > 1 else [game.id]
    return [each for game_id in ids if (each := game if game_id == game.id else records.load(tx, game_id))]


def _closing_match(session: Session) -> Game | None:
    """The last match of the game's series, if that has a result that still counts."""
    last = _matches(session)[-1]
    has_result = last.tally.over and (last.tally.winner is not None or last.players[0].place is not None)
    is_counted = last.terms.matches > 1 and has_result
    return last if is_counted and voids.SERIES not in voids.parts(session.desk.tx, last.id) else None


def _series_stands(session: Session, closing: Game) -> bool:
    """Whether its other matches decide it by themselves."""
    tx, winner = session.desk.tx, closing.tally.winner
    others = (each for each in _matches(session) if each.id != session.game.id)
    places = [
        [player.place or 0 for player in each.players]
        for each in others
        if each.players and each.players[0].place and voids.GAME not in voids.parts(tx, each.id)
    ]
    if winner is None:
        return False
    lead = sum(each[1 - winner] - each[winner] for each in places)
    return lead > closing.terms.matches - len(places)


def _uncount(session: Session, seat: Seat, *, is_rated: bool) -> None:
    tx, game, outcome = session.desk.tx, session.game, _outcome(session)
    if (key := session.career_key(seat)) is None:
        return
    career = careers.career(tx, key)
    drop_in = session.rules.drop_in
    careers.save(
        tx, key, ratings.counted(career, outcome, seat, drop_in=drop_in, is_rated=is_rated, times=-1)
    )
    careers.drop_change(tx, key, game.updated_at, game.id)
    for best in outcome.bests:
        if best.seat == seat and head_to_head.drop_best(tx, *key, best.title, best.value):
            voids.owe(tx, Correction(game.guild_id, "bests", key.member_id, game.name))


def _unrate(session: Session, result: RatedGame) -> None:
    tx, game = session.desk.tx, session.game
    rated.remove(tx, game.id)
    for own in (each for each in result.seats if each.member_id > HOUSE):
        key = Key(game.guild_id, own.member_id, game.name)
        careers.drop_change(tx, key, result.at, game.id)
        for rival in skill.rivals_of(result.seats, own):
            quotas.uncount_meeting(tx, *key, rival, result.day)
        # The recount sets it for anybody who has a later game, or an earlier one with no skill stored.
        if (last := rated.skill_before(tx, key)) or not careers.career(tx, key).rated:
            ratings.set_skill(tx, key, last)
    first = min(rated.first_without_skill(tx, game.guild_id, game.name) or result.number, result.number)
    voids.owe(tx, Correction(game.guild_id, "ratings", game=game.name, figure=first))


def _to_undo(session: Session, owners: Collection[int] | None) -> list[Undoing]:
    return winnings.to_undo(session.desk.tx, session.game.guild_id, session.game.series_id, owners)


def _undo_chips(session: Session, owners: Collection[int] | None) -> None:
    tx, game = session.desk.tx, session.game
    for each in _to_undo(session, owners):
        winnings.undo(tx, game.guild_id, game.series_id, each)
        if each.owner_id <= HOUSE:
            continue
        voids.owe(tx, Correction(game.guild_id, "chips", each.owner_id, figure=each.chips))
        if session.rules.ranked_by_chips:
            key = Key(game.guild_id, each.owner_id, game.name)
            career = careers.career(tx, key)
            net = (career.standing or 0) - each.chips
            has_bets = net or winnings.has_any_left(tx, each.account, game.name)
            careers.save(tx, key, career._replace(standing=net if has_bets else None))
            careers.shift_trend(tx, key, game.updated_at, game.id, -each.chips)
