"""What a hand is good for, worked out from that hand and the lawn alone."""

from dataclasses import dataclass

from games.contract import Seat
from games.roquet import course
from games.roquet.choices import must_advance, objection, special_plays
from games.roquet.computer import least_useful
from games.roquet.pack import Card, without
from games.roquet.state import Hand, Lawn

STOPS_AHEAD = 5


@dataclass(frozen=True)
class Stop:
    """An arch, a double or a stake on the way ahead."""

    progress: int
    card: Card
    """The card that suits it."""
    made_with: Card | None
    """The card in hand that would make it, if there is one."""


def way_ahead(lawn: Lawn, seat: Seat, hand: Hand) -> list[Stop]:
    """The next few stops, with the hand's cards shared out among them in order."""
    peg, stops = lawn.pegs[seat], list[Stop]()
    progress = peg.progress
    while progress < lawn.length and len(stops) < STOPS_AHEAD:
        card = course.best_card(progress)
        made_with = card if card in hand else None
        if peg.in_position and not stops and made_with is not Card.DOUBLE_ARCH:
            card, made_with = Card.ONE_ARCH, least_useful(lawn, hand, progress + 1)
        elif card is Card.DOUBLE_ARCH and made_with is None and Card.ONE_ARCH in hand:
            card = made_with = Card.ONE_ARCH
        stops.append(Stop(progress, card, made_with))
        hand = hand if made_with is None else without(hand, made_with)
        progress += course.steps_made(card, progress)
    return stops


def spare_card(lawn: Lawn, hand: Hand) -> Card | None:
    """The card that the player to play had best discard, or spend from position, if they have that choice."""
    peg = lawn.pegs[lawn.turn]
    if peg.in_position:
        first = way_ahead(lawn, lawn.turn, hand)[0]
        return None if first.card is Card.DOUBLE_ARCH else first.made_with
    if must_advance(lawn, hand) or (Card.STAKE in hand and _stake_wins(lawn)):
        return None
    idle = tuple(card for card in hand if not has_a_use(lawn, hand, card))
    return least_useful(lawn, idle, peg.progress) if idle else None


def has_a_use(lawn: Lawn, hand: Hand, card: Card) -> bool:
    """Whether a card could now take position, roquet or stake-roquet."""
    return any(not objection(lawn, hand, play) for play in special_plays(lawn, card))


def _stake_wins(lawn: Lawn) -> bool:
    return lawn.is_rover(lawn.turn) and lawn.stake_would_win(lawn.turn)
