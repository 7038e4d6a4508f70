"""Looking up tallies and records."""

from collections.abc import Sequence
from typing import Any

from bot.host.desk import Caller, Desk
from bot.host.scene import Scene
from bot.host.session import Session
from bot.store import records, tallies
from bot.store.tallies import Feat, Rivalry


def head_to_head(
    desk: Desk, caller: Caller, game: str, rival_id: int | None
) -> tuple[list[Scene[Any]], list[Rivalry]]:
    """The series in progress, and the caller's tallies: against one rival, or against all."""
    ids = records.open_for_member(desk.tx, caller.guild_id, rival_id or caller.id)
    here = records.open_in_channel(desk.tx, caller.guild_id, caller.channel_id)
    if here is not None and here not in ids and rival_id is None:
        ids.append(here)
    scenes = [Session.load(desk, game_id).scene() for game_id in ids]
    open_series = [s for s in scenes if s.game == game and s.terms.matches > 1 and len(s.players) == 2]
    rivalries = tallies.rivalries(desk.tx, caller.guild_id, game, caller.id)
    return open_series, [each for each in rivalries if rival_id in (None, each.opponent_id)]


def record_book(desk: Desk, caller: Caller, game: str, titles: Sequence[str]) -> dict[str, list[Feat]]:
    book = {title: tallies.server_bests(desk.tx, caller.guild_id, game, title, 3) for title in titles}
    return {title: feats for title, feats in book.items() if feats}
