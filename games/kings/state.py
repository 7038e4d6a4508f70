"""A game's options, actions and state, and what a seat sees of it."""

from typing import Literal

from msgspec import Struct

from games.contract import Seat
from games.kings.board import Board, Placing
from games.kings.plays import Scored
from games.kings.tiles import Tiles
from games.packing import Packed

Ending = Literal["out", "stalled", "resigned", "wound up"]


class Options(Struct, frozen=True):
    opening_bonus: bool = False
    hints: bool = False
    """Whether any player may ask for a suggestion, which makes the game unrated."""


class Play(Struct, frozen=True, tag="play"):
    placing: Placing


class Swap(Struct, frozen=True, tag="swap"):
    tiles: Tiles


class Pass(Struct, frozen=True, tag="pass"):
    pass


Action = Play | Swap | Pass


class Move(Struct, frozen=True, omit_defaults=True):
    """What everybody saw a player do."""

    seat: Seat
    kind: Literal["play", "swap", "pass", "time out", "resign"]
    play: Scored | None = None
    swapped: int = 0


class Player(Struct, frozen=True):
    score: int = 0
    best_play: int = 0
    idle_turns: int = 0
    """Turns since anybody laid a tile."""
    resigned: bool = False
    lost: int = 0
    """What the rack cost at the end. It is already out of the score."""


class Table(Struct, frozen=True):
    """All that is public."""

    options: Options
    board: Board
    players: tuple[Player, ...]
    to_play: Seat
    first_draw: Tiles
    """The tile that each seat first drew for the start."""
    turn: int = 0
    recent: tuple[Move, ...] = ()
    """The last round of moves, oldest first."""
    last_play: Scored | None = None
    ending: Ending | None = None

    @property
    def playing(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.players) if not player.resigned]

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place once the game has a result."""
        if self.ending in (None, "wound up"):
            return ()
        standings = [(False, 0) if player.resigned else (True, player.score) for player in self.players]
        return tuple(1 + sum(other > standing for other in standings) for standing in standings)

    def idle_turns_left(self, bag: int) -> int:
        """How many more turns with no tile laid would end the game."""
        rounds = 3 if bag else 1
        return sum(max(0, rounds - self.players[seat].idle_turns) for seat in self.playing)


class State(Struct, frozen=True):
    table: Table
    racks: tuple[Tiles, ...]
    bag: Tiles


class View(Packed, frozen=True):
    table: Table
    bag: int
    rack_sizes: tuple[int, ...]
    seat: Seat | None = None
    rack: Tiles = ()
    open_racks: tuple[Tiles, ...] = ()
    """Everybody's tiles, in a replay only."""
