"""The daily Kings Cribbage puzzle: one position for a server, and one scored try for each member."""

from dataclasses import dataclass

from bot.host import admission
from bot.host.desk import Caller, Desk
from bot.store import guilds
from bot.store.chips import quotas
from bot.store.learning import puzzles
from bot.store.rows import PuzzleRecord, Solver
from games.contract import Refusal
from games.kings import RULES
from games.kings.board import Placing
from games.kings.plays import Scored
from games.kings.puzzle import Puzzle
from games.kings.state import View

MOST_NAMED = 12


@dataclass(frozen=True)
class Sitting:
    """One member at one day's puzzle."""

    day: int
    view: View
    played: Scored | None = None
    best: Scored | None = None
    """Both are None until they have had their try."""
    shared_in: int | None = None
    """The channel of the results, once theirs is among them."""


@dataclass(frozen=True)
class Results:
    """What a day's public message shows."""

    day: int
    view: View
    place: puzzles.Place
    best: int
    solvers: list[Solver]
    shared: int
    last_best: Scored | None
    """The answer to the day before's."""


def sitting(desk: Desk, caller: Caller, day: int) -> Sitting | None:
    """It is None if the day has no puzzle yet."""
    guilds.require_present(desk.tx, caller.guild_id, caller.id)
    if not is_on(desk, caller.guild_id):
        raise Refusal(f"{RULES.title} is switched off in this server.")
    admission.check_may_play(desk, caller)
    puzzle = puzzles.load(desk.tx, caller.guild_id, day)
    if puzzle and (own := puzzles.own_try(desk.tx, caller.guild_id, day, caller.id)):
        shared_in = puzzles.place(desk.tx, caller.guild_id, day).channel_id if own.is_shared else None
        return Sitting(day, puzzle.view, own.play, puzzle.best, shared_in)
    if day < desk.day - 1 or quotas.used(desk.tx, caller.guild_id, caller.id, "puzzle", _last_day(day)):
        if day < desk.day:
            raise Refusal("That puzzle has closed. `/kings puzzle` has today's.")
        raise Refusal("You had your try at today's puzzle before deleting your data. Come back tomorrow.")
    return Sitting(day, puzzle.view) if puzzle else None


def is_on(desk: Desk, guild_id: int) -> bool:
    return RULES.name not in guilds.settings(desk.tx, guild_id).games_off


def has_tried_today(desk: Desk, caller: Caller) -> bool:
    return bool(quotas.used(desk.tx, caller.guild_id, caller.id, "puzzle", _last_day(desk.day)))


def is_made(desk: Desk, guild_id: int, day: int) -> bool:
    return puzzles.load(desk.tx, guild_id, day) is not None


def keep(desk: Desk, guild_id: int, day: int, puzzle: Puzzle) -> None:
    guilds.require_whole(desk.tx, guild_id)
    guilds.add(desk.tx, guild_id)
    puzzles.add(desk.tx, guild_id, day, puzzle)


def attempt(desk: Desk, caller: Caller, day: int, placing: Placing) -> Sitting:
    """Score a member's try. If they have had it, nothing changes, and that one is returned."""
    if _begun(desk, caller, day).played is None:
        play = _puzzle(desk, caller.guild_id, day).score(placing)
        guilds.meet(desk.tx, caller.guild_id, caller.person)
        puzzles.add_try(desk.tx, caller.guild_id, day, caller.id, play, desk.now)
        quotas.use(desk.tx, caller.guild_id, caller.id, "puzzle", _last_day(day), 1)
    return _begun(desk, caller, day)


def share(desk: Desk, caller: Caller, day: int, why_not_here: str = "") -> Sitting:
    """Add a member to the day's results. The first to share decides where they go, unless a manager has."""
    if _begun(desk, caller, day).played is None:
        raise Refusal("You have no result to share. `/kings puzzle` has today's puzzle.")
    if puzzles.place(desk.tx, caller.guild_id, day).channel_id is None:
        settings = guilds.settings(desk.tx, caller.guild_id)
        if settings.puzzle_channel is None:
            admission.check_channel(settings, caller)
            if why_not_here:
                raise Refusal(why_not_here)
        puzzles.set_place(desk.tx, caller.guild_id, day, settings.puzzle_channel or caller.channel_id, None)
    puzzles.share(desk.tx, caller.guild_id, day, caller.id)
    puzzles.note_change(desk.tx, caller.guild_id, day)
    return _begun(desk, caller, day)


def answer(desk: Desk, caller: Caller, day: int) -> Puzzle:
    """A puzzle whose day is over, for anybody."""
    if day >= desk.day:
        raise Refusal("That answer is kept until the day is over.")
    return _puzzle(desk, caller.guild_id, day)


def record(desk: Desk, guild_id: int, member_id: int) -> PuzzleRecord:
    is_hidden = guilds.is_being_deleted(desk.tx, guild_id, member_id)
    return PuzzleRecord(0, 0, 0) if is_hidden else puzzles.record(desk.tx, guild_id, member_id)


def results(desk: Desk, guild_id: int, day: int) -> Results:
    puzzle, last = _puzzle(desk, guild_id, day), puzzles.load(desk.tx, guild_id, day - 1)
    return Results(
        day,
        puzzle.view,
        puzzles.place(desk.tx, guild_id, day),
        puzzle.best.points,
        puzzles.solvers(desk.tx, guild_id, day, MOST_NAMED),
        puzzles.count_shared(desk.tx, guild_id, day),
        last.best if last else None,
    )


def unposted(desk: Desk) -> list[int]:
    """The servers that are waiting for today's puzzle in a channel that they have named."""
    return [guild_id for guild_id in puzzles.unposted(desk.tx, desk.day) if is_on(desk, guild_id)]


def post(desk: Desk, guild_id: int, day: int) -> None:
    """Put a day's message in the channel named for it, unless it is somewhere already."""
    channel_id = guilds.settings(desk.tx, guild_id).puzzle_channel
    if channel_id is not None and puzzles.place(desk.tx, guild_id, day).channel_id is None:
        puzzles.set_place(desk.tx, guild_id, day, channel_id, None)
        puzzles.note_change(desk.tx, guild_id, day)


def behind(desk: Desk) -> list[tuple[int, int]]:
    return puzzles.behind(desk.tx)


def note_place(desk: Desk, guild_id: int, day: int, channel_id: int | None, message_id: int | None) -> None:
    puzzles.set_place(desk.tx, guild_id, day, channel_id, message_id)


def note_shown(desk: Desk, guild_id: int, day: int, version: int) -> None:
    puzzles.note_shown(desk.tx, guild_id, day, version)


def _last_day(day: int) -> int:
    """A try that midnight interrupts can be finished on the next day, so the note of it must last as long."""
    return day + 1


def _begun(desk: Desk, caller: Caller, day: int) -> Sitting:
    if (found := sitting(desk, caller, day)) is None:
        raise _gone()
    return found


def _puzzle(desk: Desk, guild_id: int, day: int) -> Puzzle:
    if (puzzle := puzzles.load(desk.tx, guild_id, day)) is None:
        raise _gone()
    return puzzle


def _gone() -> Refusal:
    return Refusal("That puzzle is no longer kept. `/kings puzzle` has today's.")
