"""A table to test on: the real rules, stacked packs, and chips kept as the host keeps them."""

from collections import Counter

from games.cards import Card
from games.chance import Chance
from games.contract import Briefing, Hold, Pay, Release
from games.craps import RULES
from games.craps.actions import Bet, Throw
from games.craps.pack import CARDS, LETTERS
from games.craps.table import Options, State

ANN, BOB, CAT, DAN = range(4)


def stacked(state, wanted):
    """Bring two cards to the top: `"4H 4H"`, or a total, made without a pair where it can be."""
    pack = state.pack
    if isinstance(wanted, str):
        top = "".join(LETTERS[Card.parse(name)] for name in wanted.split())
    else:
        throws = [a + b for place, a in enumerate(pack) for b in pack[place + 1 :]]
        throws = [cards for cards in throws if sum(CARDS[letter].rank for letter in cards) == wanted]
        top = min(throws, key=lambda cards: CARDS[cards[0]].rank == CARDS[cards[1]].rank)
    for letter in top:
        assert letter in pack, f"{CARDS[letter]} has gone"
        pack = pack.replace(letter, "", 1)
    return State(state.table, top + pack)


class Bench:
    def __init__(self, players=2, seed=b"craps", **limits):
        self.chance, options = Chance(seed), Options(**limits)
        self.state = RULES.start(options, (False, True)[: 1 + options.computer], self.chance)
        self.free, self.held = Counter(), Counter()
        for seat in range(len(self.table.players), players):
            self.sit(seat)

    @property
    def table(self):
        return self.state.table

    def apply(self, step):
        self.state = step.state
        for event in step.events:
            match event:
                case Hold(seat, chips):
                    self.free[seat] -= chips
                    self.held[seat] += chips
                case Release(seat, chips) | Pay(seat, _, chips):
                    self.held[seat] -= chips
                    self.free[getattr(event, "winner", seat)] += chips
            assert getattr(event, "chips", 1) > 0
            assert min(self.held.values(), default=0) >= 0
        return step.events

    def sit(self, seat, computer=False):
        self.apply(RULES.sit(self.state, seat, computer))

    def act(self, seat, action):
        return self.apply(RULES.act(self.state, seat, action, self.chance))

    def bet(self, seat, kind, chips, number=0, right=True, take=False):
        self.act(seat, Bet(kind, number, right, chips, take))

    def lay(self, seat, kind, chips, number=0, take=False):
        self.bet(seat, kind, chips, number, False, take)

    def stack(self, wanted):
        self.state = stacked(self.state, wanted)

    def ring(self, timer="bets"):
        assert timer in [running.name for running in RULES.timers(self.state)]
        self.apply(RULES.ring(self.state, timer, self.chance))

    def throw(self, *throws):
        for wanted in throws:
            self.stack(wanted)
            before = self.table.throws
            if not self.table.throw_is_coming:
                self.act(self.table.shooter, Throw())
            if self.table.throws == before:
                self.ring()

    def leave(self, seat):
        self.apply(RULES.resign(self.state, seat, self.chance))

    def time_out(self):
        self.apply(RULES.time_out(self.state, self.table.shooter, self.chance))

    def let_computer_answer(self, allowances):
        seat = self.table.computer
        assert seat in [turn.seat for turn in RULES.turns(self.state)]
        view = RULES.view(self.state, seat)
        self.act(seat, RULES.computer(view, Briefing("normal", allowances), self.chance))
