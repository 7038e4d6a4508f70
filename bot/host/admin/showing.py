"""Keeping track of where each game's board is, and of boards that may be out of date."""

from bot.host.desk import Desk
from bot.store import records, unshown

# A crash can leave the last few changes saved but not shown.
_UNSHOWN_SECONDS, _MOST_UNSHOWN = 30, 200
# No moving picture lasts longer, upload included.
_MOVING_SECONDS = 12


def note_message(desk: Desk, game_id: int, message_id: int) -> None:
    records.set_message(desk.tx, game_id, message_id)


def note_result_shown(desk: Desk, game_id: int) -> None:
    unshown.drop_ending(desk.tx, game_id)


def boards_to_redraw(desk: Desk) -> list[int]:
    """The games whose boards may have missed their last change when the bot stopped."""
    latest = unshown.last_changed(desk.tx, _UNSHOWN_SECONDS, _MOST_UNSHOWN)
    return list(
        dict.fromkeys(unshown.endings(desk.tx) + unshown.left_moving(desk.tx, _MOVING_SECONDS) + latest)
    )
