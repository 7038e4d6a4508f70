"""The end of a game: its result, the tallies, the series and the stakes, in the transaction that ends it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.host.club import ratings
from bot.host.desk import Caller, Desk
from bot.host.economy.bank import Bank
from bot.host.scene import Update
from bot.host.tables import opening
from bot.host.tables.session import Session
from bot.store import head_to_head, records
from bot.store.chips import quotas
from bot.store.head_to_head import Unit
from bot.store.models import Ending, Tally
from bot.store.rows import COMPUTER, Score
from games.contract import Outcome, Seat

MISSES_TO_FORFEIT = 3


def finish(session: Session, caller: Caller | None) -> Update:
    """The rules say that the game is over."""
    game, outcome = session.game, session.outcome
    assert outcome is not None
    game.status, game.ending, game.deadlines = "over", game.ending or "played", ()
    game.digest = session.record().digest()
    _write_result(session, outcome)
    ratings.record_result(session, outcome)
    if game.terms.matches == 1:
        _pay_stakes(session, outcome.winners)
    elif not outcome.places:
        _close_series(session, None, counted=False)
    else:
        _score_series(session, outcome)
    update = session.save(caller)
    if game.terms.matches > 1 and not game.tally.over:
        opening.next_match(session)
    return update


def call_off(
    session: Session, ending: Ending, caller: Caller | None = None, conceded_by: Seat | None = None
) -> Update:
    """Close a game that has not started. Between matches, that closes the series too."""
    game = session.game
    game.status, game.ending, game.deadlines, game.removed = "over", ending, (), ()
    if game.tally.match > 1:
        _close_series(
            session, None if conceded_by is None else 1 - conceded_by, counted=conceded_by is not None
        )
    return session.save(caller)


def set_aside(desk: Desk, game_id: int) -> None:
    """Close a game that cannot be read or played on, and give back its stakes."""
    closed = records.set_aside(desk.tx, game_id, desk.now)
    if closed is not None:
        guild_id, series_id = closed
        Bank(desk, guild_id).release_all(series_id)
        quotas.set_exposures(desk.tx, guild_id, game_id, {})


def _write_result(session: Session, outcome: Outcome) -> None:
    desk = session.desk
    for seat, place in enumerate(outcome.places):
        session.change_player(seat, place=place)
    for seat, score in enumerate(outcome.scores):
        session.change_player(seat, score=score)
    for best in outcome.bests:
        if (key := session.career_key(best.seat)) is not None:
            head_to_head.note_best(desk.tx, *key, best.title, best.value, desk.now)
    if len(outcome.places) == 2:
        _add_tally(session, "match", _sole_winner(outcome))


def _score_series(session: Session, outcome: Outcome) -> None:
    game, winner = session.game, _sole_winner(outcome)
    first, second = (wins + (seat == winner) for seat, wins in enumerate(game.tally.wins))
    game.tally = Tally(game.tally.match, (first, second))
    to_play = game.terms.matches - game.tally.match
    if any(player.misses >= MISSES_TO_FORFEIT for player in game.players):
        _close_series(session, winner)
    elif to_play == 0 or abs(first - second) > to_play:
        _close_series(session, None if first == second else int(second > first))


def _close_series(session: Session, winner: Seat | None, *, counted: bool = True) -> None:
    session.game.tally = replace(session.game.tally, over=True, winner=winner)
    if counted:
        _add_tally(session, "series", winner)
    _pay_stakes(session, () if winner is None else (winner,))


def _add_tally(session: Session, unit: Unit, winner: Seat | None) -> None:
    game = session.game
    for seat, player in enumerate(game.players):
        if player.member_id is not None:
            score = Score(won=winner == seat, lost=winner == 1 - seat, drawn=winner is None)
            opponent_id = game.players[1 - seat].member_id or COMPUTER
            head_to_head.add(
                session.desk.tx, game.guild_id, game.name, player.member_id, opponent_id, unit, score
            )


def _pay_stakes(session: Session, winners: Sequence[Seat]) -> None:
    """Winners share the losers' stakes equally, with odd chips going to the earliest seats."""
    game = session.game
    losers = [seat for seat in range(len(game.players)) if seat not in winners]
    if game.terms.stake and winners:
        share, odd = divmod(game.terms.stake * len(losers), len(winners))
        owed = {winner: share + (index < odd) for index, winner in enumerate(winners)}
        for loser in losers:
            left = game.terms.stake
            for winner in winners:
                chips = min(left, owed[winner])
                session.bank.pay(game.series_id, session.owner(loser), session.owner(winner), chips)
                left, owed[winner] = left - chips, owed[winner] - chips
    session.bank.release_all(game.series_id)


def _sole_winner(outcome: Outcome) -> Seat | None:
    return outcome.winners[0] if len(outcome.winners) == 1 else None
