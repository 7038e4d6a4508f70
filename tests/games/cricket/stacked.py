"""Matches on stacked packs."""

from msgspec.structs import replace

from games.cards import FULL_PACK, Card
from games.chance import Chance
from games.cricket import RULES
from games.cricket.actions import Cover, Deal, Place
from games.cricket.state import Innings, Match, Options, Wicket

BATTER, BOWLER = 0, 1
DEAD = "2S 4H 6D 8C 10S 2H 4D 6C 8S"
"""Nine cards with nothing to cover and no line, under either rules."""


def cards(text):
    return tuple(map(Card.parse, text.split()))


class Stacked(Chance):
    """Each shuffle puts the next of these packs on top. A cut moves one card to the bottom."""

    def __init__(self, *packs):
        super().__init__(b"stacked")
        self.packs = list(packs)

    def shuffle(self, items):
        top = cards(self.packs.pop(0))
        assert len(set(top)) == len(top)
        return top + tuple(card for card in FULL_PACK if card not in top)

    def cut(self, pack):
        return (*pack[1:], pack[0])


def innings(batter=BATTER, runs=0, wickets=0):
    return Innings(batter, runs, wickets=(Wicket(0, 0, "bowled"),) * wickets)


class Play:
    def __init__(self, mover, *packs, played=None, **options):
        self.chance = Stacked(*packs)
        self.match = Match(
            Options(**options), (False, False), (False, False), "play", mover, innings=played or (innings(),)
        )

    def do(self, action, seat=None):
        seat = self.match.mover if seat is None else seat
        self.match = RULES.act(self.match, seat, action, self.chance).state
        return self

    def deal(self, times=1):
        for _ in range(times):
            self.do(Deal())
        return self

    def cover(self, *places):
        """Cover a combination, laying the new cards in the order given."""
        self.do(Cover(tuple(sorted(places))))
        for place in places[:-1]:
            self.do(Place(place))
        return self

    def deal_out(self):
        """Decline everything until the turn is over."""
        self.deal()
        while self.match.in_turn:
            self.deal()
        return self

    def alter(self, **changes):
        """Change the turn in progress, to reach a card count or the end of the pack quickly."""
        layouts = list(self.match.layouts)
        layouts[self.match.mover] = replace(self.layout, **changes)
        self.match = replace(self.match, layouts=tuple(layouts))
        return self

    @property
    def layout(self):
        return self.match.layouts[self.match.last_dealer]

    @property
    def first(self):
        return self.match.innings[0]
