"""Whatever was played, and whenever it is voided, all is then as if it had never been."""

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from unittest.mock import patch

import pytest

from benchmarks.moves import next_entry
from bot.host.admin import privacy
from bot.host.admin.auditing import audit
from bot.host.desk import DAY, Caller, Desk
from bot.host.economy import chips
from bot.host.fair_play import corrections, voiding, wiping
from bot.host.tables import lobby, opening, play, turns
from bot.host.tables.session import Session
from bot.store import records
from bot.store.models import Person, Proposal, Terms
from games.contract import Refusal
from games.craps.actions import Bet
from games.record import Resign

MEMBERS, MANAGER = (1, 2, 3, 4), 9
KINDS = {
    "match": ("cricket", {"format": "quick"}, 2, 1),
    "series": ("cricket", {"format": "quick"}, 2, 3),
    "singles": ("roquet", {}, 3, 1),
    "partners": ("roquet", {"partners": True}, 4, 1),
    "table": ("craps", {"maximum": 50}, 2, 1),
}
FIGURES = (
    "SELECT * FROM careers",
    "SELECT * FROM tallies WHERE member_id > 0",
    "SELECT * FROM bests",
    "SELECT * FROM rank_counts",
    # A table at which a member decided no bet is on their chart, at 0, if they had bet at a voided one.
    "SELECT member_id, game, at, standing FROM rating_changes WHERE standing != 0",
    "SELECT owner_id, balance, won FROM accounts WHERE kind = 'free' AND owner_id > 0",
)


@dataclass(frozen=True)
class Sitting:
    number: int
    kind: str
    players: tuple
    stake: int
    at: float
    deleter: int | None
    """Somebody who deletes their data just before, on a day when nothing else has been played."""


def history(whims):
    at = 100 * DAY
    for number in range(1, 13):
        kind, is_new_day = whims.choice([*KINDS, "match", "match"]), whims.random() < 0.3
        at += DAY if is_new_day else 60
        deleter = whims.choice(MEMBERS) if is_new_day and whims.random() < 0.3 else None
        players = tuple(whims.sample(MEMBERS, KINDS[kind][2]))
        yield Sitting(number, kind, players, 0 if kind == "table" else whims.choice((0, 10, 25)), at, deleter)


def caller(member_id, request_id=0):
    return Caller(Person(member_id, f"M{member_id}", "m"), 1, 1, request_id, manages_server=True)


class World:
    def __init__(self, tx):
        self.tx, self.games, self.now = tx, {}, 0

    @property
    def desk(self):
        return Desk(self.tx, self.now)

    def arrive(self, sitting):
        self.now = sitting.at
        if sitting.deleter:
            privacy.delete(self.desk, caller(sitting.deleter))
        for member_id in MEMBERS:
            chips.grant(self.desk, caller(MANAGER), caller(member_id).person, "5000")

    def play(self, sitting):
        """The deals and the moves follow from the sitting alone, so they are the same in any world."""
        game, options, _, matches = KINDS[sitting.kind]
        whims, first = Random(sitting.number), records.last_id(self.tx) + 1
        opener, *others = (caller(each, sitting.number) for each in sitting.players)
        terms = Terms("at once" if game == "craps" else "lobby", stake=sitting.stake, matches=matches)
        with patch.object(opening, "new_seed", lambda: whims.randbytes(32).hex()):
            lobby.open_game(self.desk, opener, Proposal(game, options, terms))
            for other in others:
                if game == "craps":
                    play.act(self.desk, other, first, Bet("flat", 0, False, 20), None)
                else:
                    lobby.join(self.desk, other, first)
            while (game_id := records.open_in_channel(self.tx, 1, 1)) is not None:
                self._play_out(game_id, opener, whims)
        self.games[sitting.number] = range(first, records.last_id(self.tx) + 1)

    def _play_out(self, game_id, opener, whims):
        if Session.load(self.desk, game_id).game.status == "waiting":
            lobby.start(self.desk, opener, game_id)
        moves = whims.choice((0, 8, 40))
        while (session := Session.load(self.desk, game_id)).game.status == "live":
            seats = [seat for seat, player in enumerate(session.game.players) if not player.gone]
            moves -= 1
            entry = next_entry(session.rules, session.state, seats, whims) if moves > 0 else None
            session.apply(entry or Resign(whims.choice(seats)))
            turns.carry_on(session)

    def correct(self, steps=10_000):
        for _ in range(steps):
            if not corrections.correct_some(self.desk):
                return

    def figures(self):
        return [sorted(self.tx.execute(query), key=str) for query in FIGURES]


def never_played(new_store, sittings, left_out):
    with new_store() as tx:
        world = World(tx)
        for sitting in sittings:
            world.arrive(sitting)
            if sitting.number not in left_out:
                world.play(sitting)
        assert audit(world.tx).differences == []
        return world.figures()


@pytest.mark.parametrize("seed", range(16))
def test_voiding_leaves_what_never_playing_would_have(new_store, seed):
    whims, voided = Random(seed), set()
    sittings = list(history(whims))
    with new_store() as tx:
        world = World(tx)
        for sitting in sittings:
            world.arrive(sitting)
            world.play(sitting)
            if whims.random() < 0.2:
                # This is how an earlier release left its games.
                world.tx.execute("UPDATE rated_seats SET mu = NULL, sigma = NULL")
            if whims.random() < 0.4 or sitting is sittings[-1]:
                voided.add(number := whims.choice(list(world.games)))
                for game_id in whims.sample(world.games[number], len(world.games[number])):
                    with suppress(Refusal):
                        voiding.void(world.desk, caller(MANAGER), game_id)
                    corrections.move_chips_now(world.desk, 1)
            # The next game may well be played while ratings are half worked out.
            world.correct(whims.choice((0, 1, 3)))
        world.correct()
        assert audit(world.tx).differences == []
        assert world.figures() == never_played(new_store, sittings, voided)


@pytest.mark.parametrize("seed", range(4))
def test_wiping_leaves_what_never_playing_at_all_would_have(new_store, seed):
    sittings = [replace(each, deleter=None) for each in history(Random(100 + seed))]
    with new_store() as tx:
        world = World(tx)
        for sitting in sittings:
            world.arrive(sitting)
            world.play(sitting)
        wiping.begin(world.desk, caller(MANAGER), caller(1).person)
        world.correct()
        assert audit(world.tx).differences == []
        assert world.figures() == never_played(
            new_store, sittings, {each.number for each in sittings if 1 in each.players}
        )
