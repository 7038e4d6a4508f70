"""The table as everybody sees it. Only the order of the pack is secret."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.contract import Best, Refusal, Seat
from games.craps.pack import total_of
from games.craps.wagers import CENTRE, Wager

MOST_PLAYERS = 12
HIGHEST_MAXIMUM = 1_000_000_000

Verdict = Literal["natural", "craps", "point set", "point made", "double hardway", "seven-out", "no decision"]
Reason = Literal["edge", "cap"]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    minimum: int = 1
    maximum: int = 10_000
    """The most that one player may risk on one side of one wager."""

    def check(self) -> None:
        if self.minimum < 1 or self.maximum > HIGHEST_MAXIMUM:
            raise Refusal(f"Table limits run from 1 to {HIGHEST_MAXIMUM:,}.")
        if self.minimum > self.maximum:
            raise Refusal(f"The minimum, {self.minimum:,}, is more than the maximum, {self.maximum:,}.")


class Offer(Struct, frozen=True, array_like=True, gc=False):
    """A bet, or the part of one, that waits for somebody to take the other side."""

    id: int
    seat: Seat
    wager: Wager
    right: bool
    units: int


class Match(Struct, frozen=True, array_like=True, gc=False):
    wager: Wager
    right: Seat
    wrong: Seat
    units: int


class Result(Struct, frozen=True, array_like=True, gc=False):
    """What a seat won on one wager, or lost if it is negative."""

    seat: Seat
    wager: Wager
    chips: int


class Thrown(Struct, frozen=True, array_like=True, gc=False):
    cards: str
    verdict: Verdict
    shooter: Seat

    @property
    def total(self) -> int:
        return total_of(self.cards)

    @property
    def shooter_wins(self) -> bool | None:
        if self.verdict in ("point set", "no decision"):
            return None
        return self.verdict not in ("craps", "seven-out")


class Declined(Struct, frozen=True, array_like=True, gc=False):
    """The computer would not cover all of an offer."""

    wager: Wager
    reason: Reason
    throw: int


class Slip(Struct, frozen=True, array_like=True, gc=False):
    """A player's latest bet as it went in, for their receipt: the throw may follow at once."""

    throw: int
    units: int
    matched: int
    offer: int | None
    """The id of the offer that the rest became."""


class Player(Struct, frozen=True, omit_defaults=True):
    seat: Seat
    computer: bool = False
    bets: int = 0
    """How many they have placed on the coming throw."""
    ready: bool = False
    last_centre: int = 0
    slip: Slip | None = None
    declined: Declined | None = None


class Table(Struct, frozen=True, omit_defaults=True):
    options: Options
    players: tuple[Player, ...]
    """Those seated, in order of seat number, which runs clockwise."""
    net: tuple[int, ...]
    """What everybody who has ever sat here has won."""
    shooter: Seat = 0
    point: int = 0
    throws: int = 0
    recent: tuple[Thrown, ...] = ()
    results: tuple[Result, ...] = ()
    """Those of the last throw."""

    offers: tuple[Offer, ...] = ()
    matches: tuple[Match, ...] = ()
    last_offer: int = 0
    considered: int = 0
    """The id of the last offer that the computer has looked at."""

    gone: str = ""
    second_pack: bool = False
    pack_change: Literal["asked", "made"] | None = None
    cutters: tuple[Seat, ...] = ()

    called: bool = False
    """The shooter has pressed Throw."""
    deserted: bool = False
    """The shooter left or went idle, so the bot throws until the next decision."""
    walked_off: bool = False
    """The shooter left, and does not get the cards back by sitting down again."""
    centre_named: bool = False
    """A centre bet has already restarted the time for betting on this come-out."""
    passers: tuple[Seat, ...] = ()
    handovers: int = 0
    window: int = 0
    """Goes up whenever the time for betting starts afresh."""
    waited: bool = False
    """That time has run out."""
    activity: int = 0
    """Goes up whenever a person does anything."""

    run: int = 0
    """The shooter's wins in a row."""
    bests: tuple[Best, ...] = ()
    closed: bool = False

    def player(self, seat: Seat | None) -> Player | None:
        return next((player for player in self.players if player.seat == seat), None)

    def with_player(self, seat: Seat, **changes: object) -> "Table":
        players = (replace(player, **changes) if player.seat == seat else player for player in self.players)
        return replace(self, players=tuple(players))

    def clockwise(self, seat: Seat) -> tuple[bool, Seat]:
        """Orders seats from the shooter's left round to the shooter."""
        return seat <= self.shooter, seat

    @property
    def computer(self) -> Seat | None:
        return next((player.seat for player in self.players if player.computer), None)

    @property
    def from_shooters_left(self) -> list[Seat]:
        """Everybody seated, clockwise, the shooter last."""
        return sorted((player.seat for player in self.players), key=self.clockwise)

    @property
    def can_throw(self) -> bool:
        """A player alone waits for company, unless there is something to finish."""
        return len(self.players) > 1 or bool(self.point or self.matches)

    @property
    def bot_throws(self) -> bool:
        return self.deserted or self.shooter == self.computer

    @property
    def throw_is_coming(self) -> bool:
        return self.called or self.bot_throws

    @property
    def is_betting_round(self) -> bool:
        """Before a come-out, or just after a point is set."""
        return not self.point or self.recent[-1].verdict == "point set"

    @property
    def takes_time_for_bets(self) -> bool:
        """The bot always does, because people must be able to follow it."""
        return self.is_betting_round or self.bot_throws

    @property
    def unready(self) -> list[Seat]:
        return [p.seat for p in self.players if not (p.ready or p.computer or p.seat == self.shooter)]

    @property
    def throw_is_due(self) -> bool:
        """It has been called for, and no person still has time to bet."""
        return self.throw_is_coming and (self.waited or not self.takes_time_for_bets or not self.unready)

    @property
    def unconsidered(self) -> list[Offer]:
        return [] if self.computer is None else [offer for offer in self.offers if offer.id > self.considered]

    @property
    def faded(self) -> bool:
        return any(match.wager == CENTRE for match in self.matches)

    @property
    def has_centre(self) -> bool:
        return self.faded or any(offer.wager == CENTRE for offer in self.offers)

    def sides_of(self, seat: Seat) -> Iterator[tuple[Match, bool]]:
        """A seat's matched bets, and whether it has the right side of each."""
        return ((match, match.right == seat) for match in self.matches if seat in (match.right, match.wrong))


class State(Struct, frozen=True):
    table: Table
    pack: str
    """From the top down."""

    def but(self, **changes: object) -> "State":
        return State(replace(self.table, **changes), self.pack)


class View(Struct, frozen=True):
    table: Table
    seat: Seat | None
