"""Scoring a best-of series as each of its matches ends."""

from functools import partial

from msgspec.structs import replace

from bot.host.club import tallies
from bot.host.tables import opening
from bot.host.tables.results import MISSES_TO_FORFEIT, GameEnd
from bot.host.tables.session import Session
from games.contract import Seat


def score(end: GameEnd) -> None:
    """Count the match, and then either close the series or open its next match."""
    session, game = end.session, end.session.game
    if game.terms.matches == 1 or (end.outcome is None and game.tally.match == 1):
        return
    if end.conceded_by is not None:
        _close(session, 1 - end.conceded_by)
    elif end.outcome is None or not end.outcome.places:
        game.tally = replace(game.tally, over=True)
    else:
        _count_match(session, end.sole_winner)


def _count_match(session: Session, winner: Seat | None) -> None:
    game = session.game
    first, second = (wins + (seat == winner) for seat, wins in enumerate(game.tally.wins))
    game.tally = replace(game.tally, wins=(first, second))
    to_play = game.terms.matches - game.tally.match
    if any(player.misses >= MISSES_TO_FORFEIT for player in game.players):
        _close(session, winner)
    elif to_play == 0 or abs(first - second) > to_play:
        _close(session, None if first == second else int(second > first))
    else:
        # A channel holds one open game, so this one must be stored as over first.
        session.after_saving.append(partial(opening.next_match, session))


def _close(session: Session, winner: Seat | None) -> None:
    session.game.tally = replace(session.game.tally, over=True, winner=winner)
    tallies.add(session, "series", winner)
