"""The computer player, which sees the lawn and its own hand."""

from games.contract import Seat
from games.roquet import course
from games.roquet.actions import Action, Advance, CardPlay, Discard, Roquet, Run, StakeRoquet, TakePosition
from games.roquet.choices import must_advance, objection, plain_advance, roquet_targets
from games.roquet.pack import Card
from games.roquet.state import Hand, Lawn

_FADE = 0.85
"""How much less a card is worth for each step that it must wait."""


def choose(lawn: Lawn, hand: Hand) -> Action:
    if plain_advance(lawn, hand):
        return Run()
    # Short of a winning stake, a roquet always pays: it costs an opponent an arch and the turn goes on.
    if targets := roquet_targets(lawn, hand):
        return Roquet(max(targets, key=lambda target: _threat(lawn, target)))
    progress = lawn.pegs[lawn.turn].progress
    if must_advance(lawn, hand):
        if course.at_double(progress) and Card.DOUBLE_ARCH in hand:
            return Advance(Card.DOUBLE_ARCH)
        return Advance(least_useful(lawn, hand, progress + 1))
    endings: list[CardPlay] = [TakePosition(), *map(StakeRoquet, lawn.seats)]
    for ending in endings:
        if not objection(lawn, hand, ending):
            return ending
    return Discard(least_useful(lawn, hand, progress))


def least_useful(lawn: Lawn, hand: Hand, progress: int) -> Card:
    """The card that a peg which has come so far will miss least."""
    return min(hand, key=lambda card: _worth(lawn, card, hand.count(card), progress))


def _threat(lawn: Lawn, target: Seat) -> int:
    """Singly the leader is the danger, but a side is only as near home as its hindmost peg."""
    progress = lawn.pegs[target].progress
    return -progress if lawn.options.partners else progress


def _worth(lawn: Lawn, card: Card, copies: int, progress: int) -> float:
    """What the last of so many copies of a card is likely to do for a peg."""
    roving = progress >= lawn.length - 1
    match card:
        case Card.POSITION:
            return 0 if roving else 0.6 / copies**2
        case Card.ROQUET:
            return (0.8 if roving and lawn.options.partners else 0.1) / copies
        case Card.STAKE_ROQUET:
            return 0.15 / copies**2
    waits = [step - progress for step in range(progress, lawn.length) if course.best_card(step) is card]
    if len(waits) < copies:
        return 0
    # Nothing else will do at a stake, whereas there are several ways through an arch.
    return (3 if card is Card.STAKE else 1) * _FADE ** waits[copies - 1]
