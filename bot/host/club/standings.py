"""Looking up tallies, records, careers and finished games."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.host.desk import Caller, Desk
from bot.host.economy.chips import Wallet, wallet
from bot.host.scene import Scene
from bot.host.tables.session import Session
from bot.store import careers, guilds, records
from bot.store.fair_play import voids
from bot.store.head_to_head import member_bests, rivalries, rivalry, server_bests
from bot.store.models import Ending, Finished
from bot.store.rows import Feat, Ranked, Rivalry
from bot.store.tournaments import records as tournaments
from bot.store.tournaments.models import Title
from games.contract import Refusal
from games.registry import game_names

TREND_GAMES = careers.TREND_GAMES
MOST_RIVALS = 10

Line = careers.Line
TOP = careers.TOP


class Summary(NamedTuple):
    game: str
    career: careers.Career
    rank: int | None
    trend: list[int]
    bests: list[Feat]


class Page(NamedTuple):
    """Part of a leaderboard, and where the pages on either side of it start."""

    rows: list[Ranked]
    previous: Line | None
    next: Line | None


def head_to_head(
    desk: Desk, caller: Caller, game: str, rival_id: int | None
) -> tuple[list[Scene[Any]], list[Rivalry]]:
    """The series in progress, and the caller's tallies: against one rival, or the most played."""
    guilds.require_whole(desk.tx, caller.guild_id)
    ids = records.open_for_member(desk.tx, caller.guild_id, rival_id or caller.id)
    here = records.open_in_channel(desk.tx, caller.guild_id, caller.channel_id)
    if here is not None and here not in ids and rival_id is None:
        ids.append(here)
    scenes = [
        Session.load(desk, game_id).scene()
        for game_id in ids
        if records.place_of(desk.tx, game_id).game == game
    ]
    open_series = [s for s in scenes if s.terms.matches > 1 and len(s.players) == 2]
    if any(guilds.is_being_deleted(desk.tx, caller.guild_id, each) for each in (caller.id, rival_id) if each):
        return open_series, []
    own = (desk.tx, caller.guild_id, game, caller.id)
    tallies = rivalries(*own, MOST_RIVALS) if rival_id is None else [rivalry(*own, rival_id)]
    return open_series, [each for each in tallies if any(each.matches)]


def record_book(desk: Desk, caller: Caller, game: str, titles: Sequence[str]) -> dict[str, list[Feat]]:
    guilds.require_whole(desk.tx, caller.guild_id)
    book = {title: server_bests(desk.tx, caller.guild_id, game, title, 3) for title in titles}
    return {title: feats for title, feats in book.items() if feats}


def leaderboard(desk: Desk, guild_id: int, game: str, offset: int, most: int) -> list[Ranked]:
    guilds.require_whole(desk.tx, guild_id)
    return careers.top(desk.tx, guild_id, game, offset, most)


def page_from(desk: Desk, guild_id: int, game: str, first: Line, size: int) -> Page:
    guilds.require_whole(desk.tx, guild_id)
    rows = careers.starting_at(desk.tx, guild_id, game, first, size + 1)
    earlier = careers.above(desk.tx, guild_id, game, first, size)
    following = Line(rows[size].listed, rows[size].member_id) if len(rows) > size else None
    return Page(rows[:size], earlier[-1] if earlier else None, following)


def start_of_own_page(desk: Desk, caller: Caller, game: str, size: int) -> Line | None:
    """Where a page starts that has the caller on it, or None if they are not on the leaderboard."""
    if (own := careers.line_of(desk.tx, careers.Key(caller.guild_id, caller.id, game))) is None:
        return None
    earlier = careers.above(desk.tx, caller.guild_id, game, own, size)
    return TOP if len(earlier) < size else earlier[size // 2 - 1]


def profile(desk: Desk, guild_id: int, member_id: int) -> tuple[Wallet, list[Summary]]:
    summaries = [
        Summary(
            key.game,
            careers.career(desk.tx, key),
            careers.rank(desk.tx, key),
            careers.trend(desk.tx, key, TREND_GAMES),
            member_bests(desk.tx, *key),
        )
        for key in (careers.Key(guild_id, member_id, game) for game in game_names())
    ]
    return wallet(desk, guild_id, member_id), summaries


def titles(desk: Desk, guild_id: int, member_id: int) -> list[Title]:
    if guilds.is_being_deleted(desk.tx, guild_id, member_id):
        return []
    return tournaments.titles(desk.tx, guild_id, member_id)


def history(
    desk: Desk, caller: Caller, member_id: int, offset: int, most: int
) -> tuple[str | None, list[Finished]]:
    """A member's name, and their finished games, the newest first."""
    person = guilds.person(desk.tx, caller.guild_id, member_id)
    ids = _finished_by(desk, caller.guild_id, member_id, offset, most)
    return person.name if person else None, [records.finished(desk.tx, game_id) for game_id in ids]


def endings(desk: Desk, games: Sequence[Finished]) -> list[Ending | None]:
    return [records.ending(desk.tx, game.id) for game in games]


def channels_of(desk: Desk, games: Sequence[Finished]) -> list[int]:
    return [records.place_of(desk.tx, game.id).channel_id for game in games]


def void_for(desk: Desk, games: Sequence[Finished], member_id: int) -> set[int]:
    """The ids of those that count for nothing, as far as that member goes."""
    seats = ([player.member_id for player in game.players].index(member_id) for game in games)
    pairs = zip(games, seats, strict=True)
    return {game.id for game, seat in pairs if not voids.counts_for(voids.parts(desk.tx, game.id), seat)}


def last_finished(desk: Desk, caller: Caller) -> int:
    """The last game finished in the caller's channel, or else their own last."""
    here = records.finished_in(desk.tx, caller.guild_id, caller.channel_id)
    if not (found := here or _finished_by(desk, caller.guild_id, caller.id, 0, 1)):
        raise Refusal("No game has been finished here yet. A live game stays secret until it ends.")
    return found[0]


def _finished_by(desk: Desk, guild_id: int, member_id: int, offset: int, most: int) -> list[int]:
    guilds.require_whole(desk.tx, guild_id)
    if guilds.is_being_deleted(desk.tx, guild_id, member_id):
        return []
    return records.finished_by(desk.tx, guild_id, member_id, offset, most)
