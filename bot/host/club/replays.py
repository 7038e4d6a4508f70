"""Reading a finished game a stretch at a time, so that no step costs more because the game was long."""

from typing import Any, NamedTuple

import msgspec

from bot.host.desk import Caller, Desk
from bot.host.scene import Scene
from bot.host.tables.session import Session
from bot.store import guilds, records
from bot.store.rows import Bookmark
from games.chance import Chance
from games.record import Entry, Record, advance
from games.registry import rules_for

ENTRIES_A_STRETCH = 200


class FinishedGame(NamedTuple):
    scene: Scene[Any]
    outline: Record
    """The record without its entries."""
    entries: int


class Stretch(NamedTuple):
    start: Bookmark | None
    """None at the beginning of the game."""
    entries: tuple[Entry, ...]


def finished(desk: Desk, caller: Caller, game_id: int) -> FinishedGame:
    """It is refused until the game is over."""
    guilds.require_whole(desk.tx, caller.guild_id)
    session = Session.load(desk, game_id, caller)
    outline = session.record(with_entries=False)
    session.game.players = records.finished(desk.tx, game_id).players
    return FinishedGame(session.scene(), outline, session.game.entries)


def entries_from(desk: Desk, game_id: int, first: int) -> tuple[Entry, ...]:
    return records.entries(desk.tx, game_id, first, ENTRIES_A_STRETCH)


def stretch_towards(desk: Desk, game_id: int, step: int, reached: Bookmark | None) -> Stretch:
    """The entries that lead towards a step, from where the replay has reached or else the last bookmark."""
    start = reached or records.bookmark(desk.tx, game_id, step)
    first = start.entries if start else 0
    return Stretch(start, records.entries(desk.tx, game_id, first, min(step - first, ENTRIES_A_STRETCH)))


def play(outline: Record, stretch: Stretch) -> tuple[Bookmark, Any]:
    """Where a stretch ends, and the game there with every hand open. This runs in the worker process."""
    rules, start, seed = rules_for(outline.game), stretch.start, bytes.fromhex(outline.seed)
    if start is None:
        chance = Chance(seed, outline.salts)
        state = rules.start(msgspec.convert(outline.options, rules.options_type), outline.computers, chance)
    else:
        chance = Chance(seed, start.salts, start.draws)
        state = msgspec.json.decode(start.state, type=rules.state_type)
    for entry in stretch.entries:
        state = advance(rules, state, entry, chance).state
    played = (start.entries if start else 0) + len(stretch.entries)
    end = Bookmark(played, msgspec.json.encode(state).decode(), chance.salts, chance.counter)
    return end, rules.open_view(state)


def keep_bookmark(desk: Desk, game_id: int, mark: Bookmark) -> None:
    records.add_bookmark(desk.tx, game_id, mark)
