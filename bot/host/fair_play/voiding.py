"""Making a finished game count for nothing. What would take long is left to `corrections`."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.host import admission, manager_log
from bot.host.caller import Caller
from bot.host.club import ratings, skill, tallies
from bot.host.fair_play import refunding, unlisting
from bot.host.feature import Feature, Undoing, pot_finder
from bot.host.powers import require_manager
from bot.host.tables import results
from bot.host.tables.session import Session
from bot.host.unit_of_work import UnitOfWork
from bot.store import careers, guilds, head_to_head
from bot.store.careers import Key
from bot.store.chips import ledger, quotas
from bot.store.engine.errors import UnreadableGame
from bot.store.fair_play import rated, voids, winnings
from bot.store.fair_play.rated import RatedGame
from bot.store.fair_play.voids import Correction
from bot.store.fair_play.winnings import Winnings
from bot.store.games import finished_games, records
from bot.store.models import Game, Player
from bot.store.rows import HOUSE, Pot
from games.contract import Outcome, Refusal, Seat
from games.language import tr
from games.registry import MissingGame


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
    is_fixture: bool
    paid_last_season: bool


class PotVoidPlan(NamedTuple):
    """What voiding a feature's thing, such as a tournament, would change."""

    id: int
    pot: Pot
    sentences: Sequence[str]
    refunds: list[Refund]
    game_ids: Sequence[int]


def plan(work: UnitOfWork, caller: Caller, id: int) -> VoidPlan | PotVoidPlan:
    """`id` is a game's, or a pot's."""
    if (found := _pot_to_void(work, caller, id)) is None:
        return _plan_game(work, caller, id)
    _, pot, undoing = found
    return PotVoidPlan(
        id, pot, undoing.sentences, refunds(work, caller.guild_id, undoing.won), undoing.game_ids
    )


def _plan_game(work: UnitOfWork, caller: Caller, game_id: int) -> VoidPlan:
    session = _voidable(work, caller, game_id)
    game, closing = session.game, _closing_match(session)
    undoes_series = None if closing is None else not _series_stands(session, closing)
    undone = _to_undo(session, None) if game.terms.matches == 1 or undoes_series else []
    had_chips = game.terms.stake or session.rules.moves_chips
    return VoidPlan(
        game.id,
        game.name,
        finished_games.finished(work.tx, game.id).players,
        refunds(work, game.guild_id, {each.owner_id: each.chips for each in undone}),
        undoes_series,
        rated.of_game(work.tx, game.id) is not None,
        game.is_fixture,
        bool(had_chips and not undone and game.updated_at <= ledger.season_began(work.tx, game.guild_id)),
    )


def refunds(work: UnitOfWork, guild_id: int, won: Mapping[int, int]) -> list[Refund]:
    return refunds_among(won, free_chips(work, guild_id, won))


def free_chips(work: UnitOfWork, guild_id: int, owner_ids: Iterable[int]) -> list[tuple[int, int]]:
    return [(each, ledger.balance(work.tx, ledger.Account(guild_id, "free", each))) for each in owner_ids]


def refunds_among(won: Mapping[int, int], free: Iterable[tuple[int, int]]) -> list[Refund]:
    """The biggest winner comes first."""
    found = (Refund(owner_id, won[owner_id], chips) for owner_id, chips in free if won[owner_id])
    return sorted(found, key=lambda each: (-each.won, each.member_id))


def void(work: UnitOfWork, caller: Caller, id: int) -> None:
    if (found := _pot_to_void(work, caller, id)) is None:
        sessions = [_voidable(work, caller, id)]
        game = sessions[0].game
        deed, name = "voided game" if game.seat_of(caller.id) is None else "voided own game", game.name
    else:
        feature, pot, undoing = found
        feature.void(work, id)
        sessions = list(readable(work, undoing.game_ids))
        deed, name = f"voided {pot.kind}", pot.game
    for session in sessions:
        void_game(session)
        redraw(session)
    manager_log.note(work, caller, deed, number=id, game=name)


def redraw(session: Session) -> None:
    """Show a void game's board again, and the last of its series, which shows every match."""
    results.redraw(session)
    later = [
        each for each in voids.matches_of(session.work.tx, session.game.series_id) if each > session.game.id
    ]
    for last in readable(session.work, later[-1:]):
        results.redraw(last)


def pot_of(work: UnitOfWork, id: int) -> Pot | None:
    """None if the id is a game's."""
    return pot_finder(work.tx, work.features)(id)


def still_counting(work: UnitOfWork, game_ids: Iterable[int]) -> list[int]:
    """Those of the games that were played, and are not void."""
    played = (each.game for each in readable(work, game_ids) if each.game.digest is not None)
    return [game.id for game in played if voids.GAME not in voids.parts(work.tx, game.id)]


def readable(work: UnitOfWork, game_ids: Iterable[int]) -> Iterator[Session]:
    """Load each game, passing over any that is damaged or whose plug-in is missing."""
    for game_id in game_ids:
        session = None
        with suppress(MissingGame, UnreadableGame):
            session = Session.load(work, game_id)
        if session is not None:
            yield session


def void_game(session: Session) -> None:
    work, game, outcome = session.work, session.game, _outcome(session)
    tx, result, closing = work.tx, rated.of_game(work.tx, game.id), _closing_match(session)
    counting = [seat for seat in range(len(game.players)) if voids.counts_for(voids.parts(tx, game.id), seat)]
    voids.add(tx, game.guild_id, game.id, voids.GAME, work.now)
    for seat in counting:
        _uncount(session, seat, is_rated=result is not None)
    if result is not None:
        _unrate(session, result)
    if len(outcome.places) == 2:
        tallies.take_back(tx, game, "match", outcome.winners[0] if len(outcome.winners) == 1 else None)
    if closing is not None and not _series_stands(session, closing):
        voids.add(tx, game.guild_id, closing.id, voids.SERIES, work.now)
        tallies.take_back(tx, closing, "series", closing.tally.winner)
        _undo_chips(session, None)
    elif game.terms.matches == 1:
        _undo_chips(session, None)


def void_seat(session: Session, seat: Seat) -> None:
    """Undo one member's bets at a table. The others' bets with each other stand."""
    work, game = session.work, session.game
    voids.add(work.tx, game.guild_id, game.id, voids.seat_part(seat), work.now)
    # A table that is still open has not been counted yet.
    if game.status == "over":
        _uncount(session, seat, is_rated=False)
    else:
        session.release_seat(seat)
    _undo_chips(session, void_owners(session))


def void_owners(session: Session) -> set[int]:
    parts, seats = voids.parts(session.work.tx, session.game.id), range(len(session.game.players))
    return {session.owner(seat) for seat in seats if voids.seat_part(seat) in parts}


def require_settled(work: UnitOfWork, guild_id: int) -> None:
    """Half way through a deletion or a wipe, a manager would be shown figures that are about to change."""
    guilds.refuse_if_erasing(work.tx, guild_id)
    if voids.is_erasing_somebody(work.tx, guild_id):
        raise Refusal(tr("Somebody's data is being deleted in this server just now. Try again in a minute."))
    admission.check_no_wipe(work, guild_id)


def _pot_to_void(work: UnitOfWork, caller: Caller, id: int) -> tuple[Feature, Pot, Undoing] | None:
    require_manager(caller)
    require_settled(work, caller.guild_id)
    for feature in work.features:
        if pot := feature.find_pot(work.tx, id):
            return feature, pot, feature.plan_void(work, caller.guild_id, id)
    return None


def _voidable(work: UnitOfWork, caller: Caller, game_id: int) -> Session:
    session = Session.in_server(work, game_id, caller.guild_id)
    game = session.game
    if game.status != "over":
        raise Refusal(tr("That game is still open. `/game end`, in its channel, ends it with no winner."))
    if game.digest is None:
        raise Refusal(tr("That game was never played, so there is nothing to void."))
    if voids.GAME in voids.parts(work.tx, game_id):
        raise Refusal(tr("Game {number} is already void, so nothing was changed.", number=game_id))
    if _matches(session)[-1].status != "over":
        raise Refusal(
            tr("That match's series is still being played. End it with `/game end`, or let it finish.")
        )
    return session


def _outcome(session: Session) -> Outcome:
    assert session.outcome is not None
    return session.outcome


def _matches(session: Session) -> list[Game]:
    tx, game = session.work.tx, session.game
    ids = voids.matches_of(tx, game.series_id) if game.terms.matches > 1 else [game.id]
    return [each for game_id in ids if (each := game if game_id == game.id else records.load(tx, game_id))]


def _closing_match(session: Session) -> Game | None:
    """The last match of the game's series, if that has a result that still counts."""
    last = _matches(session)[-1]
    has_result = last.tally.over and (last.tally.winner is not None or last.players[0].place is not None)
    is_counted = last.terms.matches > 1 and has_result
    return last if is_counted and voids.SERIES not in voids.parts(session.work.tx, last.id) else None


def _series_stands(session: Session, closing: Game) -> bool:
    """Whether its other matches decide it by themselves."""
    tx, winner = session.work.tx, closing.tally.winner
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
    tx, game, outcome = session.work.tx, session.game, _outcome(session)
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
            voids.queue_correction(tx, Correction(game.guild_id, "bests", key.member_id, game.name))


def _unrate(session: Session, result: RatedGame) -> None:
    tx, game = session.work.tx, session.game
    rated.remove(tx, game.id)
    for feature in session.work.features:
        feature.game_unrated(session.work, game, result)
    for own in (each for each in result.seats if each.member_id > HOUSE):
        key = Key(game.guild_id, own.member_id, game.name)
        careers.drop_change(tx, key, result.at, game.id)
        for rival in skill.rivals_of(result.seats, own):
            quotas.uncount_meeting(tx, *key, rival, result.day)
        # The recount sets it for anybody who has a later game, or an earlier one with no skill stored.
        if (last := rated.skill_before(tx, key)) or not careers.career(tx, key).rated:
            ratings.set_skill(tx, key, last)
    first = min(rated.first_without_skill(tx, game.guild_id, game.name) or result.number, result.number)
    voids.queue_correction(tx, Correction(game.guild_id, "ratings", game=game.name, figure=first))


def _to_undo(session: Session, owners: Collection[int] | None) -> list[Winnings]:
    return winnings.to_undo(session.work.tx, session.game.guild_id, session.game.series_id, owners)


def _undo_chips(session: Session, owners: Collection[int] | None) -> None:
    tx, game = session.work.tx, session.game
    for feature in session.work.features if session.rules.ranked_by_chips else ():
        feature.bets_voided(session.work, game, owners)
    for each in _to_undo(session, owners):
        winnings.undo(tx, game.guild_id, game.series_id, each)
        unlisting.check(session.work, game.guild_id, each.owner_id)
        if each.owner_id <= HOUSE:
            continue
        refunding.take_back(session.work, game.guild_id, each.owner_id, each.chips)
        if session.rules.ranked_by_chips:
            key = Key(game.guild_id, each.owner_id, game.name)
            careers.add_winnings(tx, key, -each.chips)
            unlisting.check(session.work, *key)
            careers.shift_trend(tx, key, game.updated_at, game.id, -each.chips)
