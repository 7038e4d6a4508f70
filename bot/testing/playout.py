"""Random play of any game, through the same `advance` that the host uses."""

import random
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Self

import msgspec

from games.chance import Chance
from games.contract import AnyRules, Hold, Left, Pay, Release, Seat, StandIn
from games.record import RECORD_FORMAT, Act, Entry, Record, Resign, Ring, Sit, TimeOut, WindUp, advance

SALTS = ("101", "102")


@dataclass
class Playout:
    """One game played at random, with every state that it passed through."""

    rules: AnyRules
    options: Any
    computers: tuple[bool, ...]
    seed: int
    states: list[Any] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    held: Counter[Seat] = field(default_factory=Counter)
    gone: set[Seat] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.random = random.Random(self.seed)
        self.secret = self.random.randbytes(32)
        self.chance = Chance(self.secret, SALTS)
        self.seats = len(self.computers)
        self.states.append(self.rules.start(self.options, self.computers, self.chance))

    @property
    def state(self) -> Any:
        return self.states[-1]

    @property
    def over(self) -> bool:
        return self.rules.outcome(self.state) is not None

    def apply(self, entry: Entry) -> None:
        step = advance(self.rules, self.state, entry, self.chance)
        self.entries.append(entry)
        self.states.append(step.state)
        if isinstance(entry, Resign):
            self.gone.add(entry.seat)
        for event in step.events:
            match event:
                case Hold(seat, chips):
                    self.held[seat] += chips
                case Release(seat, chips) | Pay(seat, _, chips):
                    self.held[seat] -= chips
                case Left(seat):
                    self.gone.add(seat)
                case StandIn(seat):
                    self.gone.discard(seat)
            assert getattr(event, "chips", 1) > 0
            assert min(self.held.values(), default=0) >= 0

    def step(self, mishaps: float = 0.0) -> None:
        """One random entry: mostly actions, some time-outs and timers, and resignations if asked."""
        rules, state, roll = self.rules, self.state, self.random.random()
        present = [seat for seat in range(self.seats) if seat not in self.gone]
        turns, timers = rules.turns(state), rules.timers(state)
        assert turns or timers, "a live game must be waiting for something"
        if rules.drop_in and self.seats < 6 and roll > 0.9:
            self.seats += 1
            return self.apply(Sit(self.seats - 1, False, str(self.seats)))
        if present and roll < mishaps:
            return self.apply(Resign(self.random.choice(present)))
        if turns and 0.5 < roll < 0.53:
            return self.apply(TimeOut(self.random.choice(turns).seat))
        for seat in self.random.sample(present, len(present)):
            if not (timers and 0.6 < roll < 0.7) and (actions := rules.actions(state, seat)):
                return self.apply(Act.of(seat, self.random.choice(actions)))
        return self.apply(Ring(min(timers, key=lambda timer: timer.seconds).name))

    def run(self, steps: int, mishaps: float = 0.0) -> Self:
        """Play until the game ends, or wind it up after so many steps."""
        while not self.over and len(self.entries) < steps:
            self.step(mishaps)
        if not self.over:
            self.apply(WindUp())
        return self

    def record(self) -> Record:
        outcome = self.rules.outcome(self.state)
        assert outcome is not None
        return Record(
            format=RECORD_FORMAT,
            game=self.rules.name,
            rules_version=self.rules.version,
            options=msgspec.to_builtins(self.options),
            seed=self.secret.hex(),
            salts=SALTS,
            computers=self.computers,
            entries=tuple(self.entries),
            result=outcome,
        )
