"""The open games that stand in the way of a new season or a deletion."""

from bot.host.desk import Desk
from bot.host.scene import game_link
from bot.store import records
from bot.store.chips import ledger
from bot.store.tournaments import records as tournaments

MOST_LISTED = 5
# There is a stake for each player, so this many are read in order to find a few games.
_STAKES_READ = 60


def holding_chips(desk: Desk, guild_id: int, member_id: int | None = None) -> dict[int, int]:
    """Some of the games that hold a member's chips, or anybody's, each with all the chips that it holds."""
    games: dict[int, int] = {}
    for series_id, owner_id in ledger.some_stakes(desk.tx, guild_id, member_id, _STAKES_READ):
        game_id = records.open_in_series(desk.tx, guild_id, series_id, owner_id)
        if game_id is not None and game_id not in games:
            games[game_id] = sum(ledger.stakes(desk.tx, series_id).values())
        if len(games) > MOST_LISTED:
            break
    return games


def pots(desk: Desk, guild_id: int) -> dict[int, int]:
    """The chips that each tournament holds, under its channel's id."""
    held = (
        (channel_id, sum(ledger.stakes(desk.tx, tournament_id).values()))
        for channel_id, tournament_id in tournaments.open_in_guild(desk.tx, guild_id).items()
    )
    return {channel_id: chips for channel_id, chips in held if chips}


def linked(desk: Desk, game_id: int) -> str:
    """A game's title as a link to its board, and its channel."""
    place = records.place_of(desk.tx, game_id)
    return f"{game_link(place)} in <#{place.channel_id}>"
