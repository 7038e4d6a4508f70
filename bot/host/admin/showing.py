"""The host's side of the outbox: which boards and pings are owed, and which have been delivered."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.host.desk import Desk
from bot.host.scene import Scene
from bot.host.tables import play
from bot.store import open_games
from bot.store.models import Notice
from bot.store.outbox import boards, notices


class Shown(NamedTuple):
    """A board that has come to rest in Discord."""

    game_id: int
    version: int
    channel_id: int
    message_id: int | None


def note_message(desk: Desk, game_id: int, channel_id: int, message_id: int) -> None:
    open_games.note_board(desk.tx, game_id, channel_id, message_id)


def note_shown(desk: Desk, shown: Sequence[Shown]) -> None:
    for game_id, version, channel_id, message_id in shown:
        boards.note_shown(desk.tx, game_id, version)
        # The board's place is stored when it is posted, unless the disk was full just then.
        if message_id is not None:
            note_message(desk, game_id, channel_id, message_id)


def boards_to_redraw(desk: Desk) -> list[int]:
    return boards.waiting(desk.tx)


def games_with_notices(desk: Desk) -> list[int]:
    return notices.games(desk.tx)


def notices_of(desk: Desk, game_id: int) -> tuple[Scene[Any], list[Notice]]:
    return play.public_scene(desk, game_id), notices.of_game(desk.tx, game_id)


def note_notice(desk: Desk, notice: Notice, message_id: int | None) -> None:
    """Store the message that a notice became, to be taken down later. With none, it is finished with."""
    if message_id is None:
        notices.drop(desk.tx, notice)
    else:
        notices.note_sent(desk.tx, notice, message_id)
