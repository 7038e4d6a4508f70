"""Adding a result to the head-to-head tallies and the record book."""

from bot.host.tables.results import GameEnd
from bot.host.tables.session import Session
from bot.store import head_to_head
from bot.store.head_to_head import Unit
from bot.store.rows import COMPUTER, Score
from games.contract import Seat


def record(end: GameEnd) -> None:
    if end.outcome is None:
        return
    session, desk = end.session, end.session.desk
    for best in end.outcome.bests:
        if (key := session.career_key(best.seat)) is not None:
            head_to_head.note_best(desk.tx, *key, best.title, best.value, desk.now)
    if len(end.outcome.places) == 2:
        add(session, "match", end.sole_winner)
        session.note_all_time(session.owner(1))


def add(session: Session, unit: Unit, winner: Seat | None) -> None:
    """Count a match or a series between two seats. With no winner, it was drawn."""
    game, tx = session.game, session.desk.tx
    for seat, player in enumerate(game.players):
        if player.member_id is not None:
            score = Score(won=winner == seat, lost=winner == 1 - seat, drawn=winner is None)
            opponent_id = game.players[1 - seat].member_id or COMPUTER
            head_to_head.add(tx, game.guild_id, game.name, player.member_id, opponent_id, unit, score)
