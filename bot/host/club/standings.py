"""Looking up tallies, records, careers and finished games."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.host.desk import Caller, Desk
from bot.host.economy.chips import Wallet, wallet
from bot.host.scene import Scene
from bot.host.tables.session import Session
from bot.store import careers, guilds, records
from bot.store.head_to_head import member_bests, rivalries, server_bests
from bot.store.models import Finished
from bot.store.rows import Feat, Ranked, Rivalry
from games.contract import Refusal
from games.registry import game_names

TREND_GAMES = 60


class Summary(NamedTuple):
    game: str
    career: careers.Career
    rank: int | None
    trend: list[int]
    bests: list[Feat]


def head_to_head(
    desk: Desk, caller: Caller, game: str, rival_id: int | None
) -> tuple[list[Scene[Any]], list[Rivalry]]:
    """The series in progress, and the caller's tallies: against one rival, or against all."""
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
    tallies = rivalries(desk.tx, caller.guild_id, game, caller.id)
    return open_series, [each for each in tallies if rival_id in (None, each.opponent_id)]


def record_book(desk: Desk, caller: Caller, game: str, titles: Sequence[str]) -> dict[str, list[Feat]]:
    book = {title: server_bests(desk.tx, caller.guild_id, game, title, 3) for title in titles}
    return {title: feats for title, feats in book.items() if feats}


def leaderboard(desk: Desk, guild_id: int, game: str, offset: int, most: int) -> list[Ranked]:
    return careers.top(desk.tx, guild_id, game, offset, most)


def rank(desk: Desk, caller: Caller, game: str) -> int | None:
    return careers.rank(desk.tx, careers.Key(caller.guild_id, caller.id, game))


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


def history(
    desk: Desk, caller: Caller, member_id: int, offset: int, most: int
) -> tuple[str | None, list[Finished]]:
    """A member's name, and their finished games, the newest first."""
    person = guilds.person(desk.tx, caller.guild_id, member_id)
    ids = records.finished_by(desk.tx, caller.guild_id, member_id, offset, most)
    return person.name if person else None, [records.finished(desk.tx, game_id) for game_id in ids]


def last_finished(desk: Desk, caller: Caller) -> int:
    """The last game finished in the caller's channel, or else their own last."""
    here = records.finished_in(desk.tx, caller.guild_id, caller.channel_id)
    if not (found := here or records.finished_by(desk.tx, caller.guild_id, caller.id, 0, 1)):
        raise Refusal("No game has been finished here yet. A live game stays secret until it ends.")
    return found[0]
