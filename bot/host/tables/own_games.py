"""A member's open games, as `/games` lists them."""

from dataclasses import dataclass

from bot.host.desk import Caller, Desk, Stale
from bot.host.scene import Update
from bot.host.tables import pauses, play
from bot.host.tables.session import Session
from bot.store import open_games, records
from bot.store.models import Deadline, Game, Pause, Place, Player, Terms
from games.registry import game_names, rules_for

_MOST_CHALLENGES = 3


@dataclass(frozen=True)
class OwnGame:
    id: int
    place: Place
    terms: Terms
    players: tuple[Player, ...]
    seat: int | None
    """None for a challenge that the member has yet to accept."""
    clock: Deadline | None
    """The member's own if it is running, and otherwise the next to run out."""
    pause: Pause | None
    is_installed: bool
    is_under_way: bool
    is_contest: bool
    """Whether leaving it is a loss."""
    can_move: bool

    @property
    def awaits_member(self) -> bool:
        own_turn = self.clock is not None and (self.clock.kind, self.clock.name) == ("turn", str(self.seat))
        is_called = self.seat is None or bool(self.terms.round and not self.players[self.seat].has_arrived)
        return self.is_installed and (own_turn or is_called or self.pause is not None)


def of_member(desk: Desk, caller: Caller) -> list[OwnGame]:
    """Those that are waiting on the member come first, and then the most urgent."""
    ids = records.open_for_member(desk.tx, caller.guild_id, caller.id)
    ids += open_games.challenging(desk.tx, caller.guild_id, caller.id, _MOST_CHALLENGES)
    games = [_own(game, caller) for game_id in ids if (game := records.load(desk.tx, game_id))]
    return sorted(games, key=lambda game: (not game.awaits_member, game.clock.due if game.clock else 0))


def leave(desk: Desk, caller: Caller, game_id: int) -> Update:
    """Leave a lobby or a table. If the game has just begun, that would be a loss, so nothing is done."""
    if _own(Session.load(desk, game_id, caller).game, caller).is_contest:
        raise Stale("That game has just started, so leaving it now is a loss. Open `/games` again.")
    return play.resign(desk, caller, game_id)


def _own(game: Game, caller: Caller) -> OwnGame:
    seat, is_installed = game.seat_of(caller.id), game.name in game_names()
    clock = min(
        game.deadlines,
        key=lambda each: ((each.kind, each.name) != ("turn", str(seat)), each.due),
        default=None,
    )
    return OwnGame(
        game.id,
        Place(game.name, game.guild_id, game.channel_id, game.message_id),
        game.terms,
        game.players,
        seat,
        clock,
        game.pause,
        is_installed,
        game.is_under_way,
        is_installed and game.is_under_way and not rules_for(game.name).drop_in,
        is_installed and pauses.can_move(game),
    )
