"""Closing a game, and running the hooks that act on its result in the same transaction."""

from dataclasses import dataclass

from bot.host.desk import Caller, Desk
from bot.host.economy.bank import Bank
from bot.host.scene import Update
from bot.host.tables import news
from bot.host.tables.session import Session
from bot.store import records
from bot.store.chips import quotas
from bot.store.models import Ending
from bot.store.outbox import boards
from bot.store.rows import DIGEST_TO_COME
from games.contract import Outcome, Seat

MISSES_TO_FORFEIT = 3
ENTRIES_DIGESTED_AT_ONCE = 1000


@dataclass(frozen=True)
class GameEnd:
    """What each of `Desk.end_hooks` is told."""

    session: Session
    outcome: Outcome | None
    """None if the game was called off before it began."""
    conceded_by: Seat | None = None
    """The player who gave up a series between its matches."""

    @property
    def sole_winner(self) -> Seat | None:
        winners = self.outcome.winners if self.outcome else ()
        return winners[0] if len(winners) == 1 else None


def finish(session: Session, caller: Caller | None) -> Update:
    """Close a game that its rules say is over."""
    game, outcome = session.game, session.outcome
    assert outcome is not None
    game.status, game.ending, game.deadlines = "over", game.ending or "played", ()
    game.digest = session.record().digest() if game.entries <= ENTRIES_DIGESTED_AT_ONCE else DIGEST_TO_COME
    for seat, place in enumerate(outcome.places):
        session.change_player(seat, place=place)
    for seat, score in enumerate(outcome.scores):
        session.change_player(seat, score=score)
    return _close(GameEnd(session, outcome), caller)


def call_off(
    session: Session, ending: Ending, caller: Caller | None = None, conceded_by: Seat | None = None
) -> Update:
    """Close a game that has not started. Between matches, that closes the series too."""
    game = session.game
    game.status, game.ending, game.deadlines, game.removed = "over", ending, (), ()
    return _close(GameEnd(session, None, conceded_by), caller)


def set_aside(desk: Desk, game_id: int) -> None:
    """Close a game that cannot be read or played on, and give back its stakes."""
    closed = records.set_aside(desk.tx, game_id, desk.now)
    if closed is not None:
        guild_id, series_id = closed
        Bank(desk, guild_id).release_all(series_id)
        quotas.set_exposures(desk.tx, guild_id, game_id, {})
        boards.add(desk.tx, game_id)


def _close(end: GameEnd, caller: Caller | None) -> Update:
    for hook in end.session.desk.end_hooks:
        hook(end)
    news.result(end.session, caller)
    update = end.session.save(caller)
    for follow_up in end.session.after_saving:
        follow_up()
    return update
