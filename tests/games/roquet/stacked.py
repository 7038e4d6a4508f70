"""Positions on a stacked pack, written in short.

Cards are 1 (one arch), 2 (double arch), P (position), R (roquet), S (stake) and X (stake roquet).
A peg is its progress, with `*` if it is in position.
"""

from collections import Counter

from games.chance import Chance
from games.roquet import RULES
from games.roquet.pack import Card, full_pack, in_order
from games.roquet.state import Lawn, Options, Peg, State

CARDS = dict(zip("12PRSX", Card, strict=True))
ONE, DOUBLE, POSITION, ROQUET, STAKE, STAKE_ROQUET = Card


def cards(text):
    return tuple(CARDS[letter] for letter in text)


def position(pegs, *hands, draws="", partners=False, laps=1):
    """Seat 0 is to play. After `draws` come the rest of the position cards, which advance nobody."""
    pegs = tuple(Peg(int(peg.rstrip("*")), peg.endswith("*")) for peg in pegs.split())
    rest = Counter(full_pack(partners))
    rest.subtract(cards("".join(hands) + draws))
    assert min(rest.values()) >= 0
    pack = sorted(rest.elements(), key=lambda card: card is not POSITION)
    dealt = [cards(hand) for hand in hands]
    while len(dealt) < len(pegs):
        dealt.append([pack.pop() for _ in range(5)])
    lawn = Lawn(Options(partners, laps), pegs, dealer=len(pegs) - 1, turn=0)
    return State(lawn, tuple(map(in_order, dealt)), (*cards(draws), *pack))


def play(state, *actions):
    for action in actions:
        state = RULES.act(state, state.lawn.turn, action, Chance(b"stacked")).state
    return state


def resign(state, *seats):
    for seat in seats:
        state = RULES.resign(state, seat, Chance(b"stacked")).state
    return state


def pegs(state):
    return " ".join(f"{peg.progress}{'*' * peg.in_position}" for peg in state.lawn.pegs)
