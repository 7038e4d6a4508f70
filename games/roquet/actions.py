"""What a player can do on their turn."""

from msgspec import Struct

from games.contract import Seat
from games.roquet.pack import Card


class _Action(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class Advance(_Action, frozen=True, tag="advance"):
    card: Card


class Run(_Action, frozen=True, tag="run"):
    """Play plain advances, those drawn on the way too, until there is something to decide."""


class TakePosition(_Action, frozen=True, tag="position"):
    pass


class Roquet(_Action, frozen=True, tag="roquet"):
    target: Seat


class StakeRoquet(_Action, frozen=True, tag="stake-roquet"):
    target: Seat


class Discard(_Action, frozen=True, tag="discard"):
    card: Card


CardPlay = Advance | TakePosition | Roquet | StakeRoquet | Discard
Action = CardPlay | Run


def card_of(play: CardPlay) -> Card:
    match play:
        case Advance(card) | Discard(card):
            return card
        case TakePosition():
            return Card.POSITION
        case Roquet():
            return Card.ROQUET
        case StakeRoquet():
            return Card.STAKE_ROQUET
