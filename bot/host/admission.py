"""Who may play, where, and in how many games."""

from bot.host.desk import Caller, Desk
from bot.host.scene import game_link
from bot.store import guilds, records
from bot.store.models import Game, Player
from bot.store.rows import GuildSettings
from games.contract import Refusal
from games.registry import rules_for
from games.words import listed

MOST_OPEN_GAMES = 5


def check_not_barred(settings: GuildSettings, caller: Caller) -> None:
    if settings.barred_role in caller.role_ids:
        raise Refusal(f"Members with the role <@&{settings.barred_role}> may not play in this server.")


def check_venue(settings: GuildSettings, caller: Caller, game: str) -> None:
    if game in settings.games_off:
        raise Refusal(f"{rules_for(game).title} is switched off in this server.")
    check_channel(settings, caller)


def check_channel(settings: GuildSettings, caller: Caller) -> None:
    if settings.channels and not {caller.channel_id, caller.parent_id}.intersection(settings.channels):
        places = listed([f"<#{channel_id}>" for channel_id in settings.channels], "or")
        raise Refusal(f"Games in this server are played in {places}.")


def admit(desk: Desk, caller: Caller) -> Player:
    """Check that the caller may join another game, and return the player to seat."""
    check_not_barred(guilds.settings(desk.tx, caller.guild_id), caller)
    if len(records.open_for_member(desk.tx, caller.guild_id, caller.id)) >= MOST_OPEN_GAMES:
        raise Refusal(
            f"You are already in {MOST_OPEN_GAMES} open games here, which is the most: "
            f"{links_to_own_games(desk, caller)}. Finish one, or leave it through `/games`."
        )
    guilds.meet(desk.tx, caller.guild_id, caller.person)
    return Player(caller.id, caller.person.name, caller.person.username, str(caller.request_id))


def links_to_own_games(desk: Desk, caller: Caller) -> str:
    own = records.open_for_member(desk.tx, caller.guild_id, caller.id)
    return listed([game_link(records.place_of(desk.tx, game_id)) for game_id in own])


def computer_player(game: Game, caller: Caller, level: str) -> Player:
    if game.terms.stake:
        raise Refusal("A computer cannot play for a stake. Open a game without one to add it.")
    taken = {player.name for player in game.players}
    names = ("Computer", *(f"Computer {number}" for number in range(2, len(taken) + 2)))
    name = next(name for name in names if name not in taken)
    return Player(None, name, name, str(caller.request_id), level)


def server_settings(desk: Desk, guild_id: int) -> GuildSettings:
    return guilds.settings(desk.tx, guild_id)
