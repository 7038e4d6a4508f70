"""The host's side of what tournaments owe Discord: messages, announcements and threads."""

from bot.host.desk import Desk
from bot.host.tournaments import matches, progress
from bot.store.outbox import tournaments as outbox
from bot.store.tournaments import records
from bot.store.tournaments.models import Status


def unfinished(desk: Desk) -> list[int]:
    """The tournaments that may have been owed something when the bot last stopped."""
    return sorted({*outbox.waiting(desk.tx), *records.all_open(desk.tx)})


def note_message(desk: Desk, tournament_id: int, message_id: int) -> None:
    outbox.note_message(desk.tx, tournament_id, message_id)


def note_announced(desk: Desk, tournament_id: int, status: Status) -> None:
    outbox.note_announced(desk.tx, tournament_id, status)


def note_shown(desk: Desk, tournament_id: int, version: int, message_id: int | None) -> None:
    outbox.note_shown(desk.tx, tournament_id, version)
    # The message's place is stored when it is posted, unless the disk was full just then.
    if message_id is not None:
        note_message(desk, tournament_id, message_id)


def give_up(desk: Desk, tournament_id: int) -> bool:
    """Stop trying to show a tournament if it is over, and return whether it is."""
    if is_over := progress.load(desk, tournament_id).status == "over":
        outbox.drop(desk.tx, tournament_id)
    return is_over


def note_thread(desk: Desk, tournament_id: int, number: int, thread_id: int | None) -> None:
    """Open a match in the thread that was made for it. With none, it takes its turn in the channel."""
    tournament = progress.load(desk, tournament_id)
    if tournament.status != "playing" or tournament.matches[number].stage != "needs thread":
        return
    if thread_id is None:
        tournament.matches[number].stage = "needs channel"
        matches.call_next(desk, tournament)
    else:
        matches.open_game(desk, tournament, number, thread_id)
    progress.save(desk, tournament)
