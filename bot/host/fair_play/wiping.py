"""Voiding all of one member's results, a few games at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from bot.host import logbook
from bot.host.desk import Caller, Desk
from bot.host.economy.chips import require_manager
from bot.host.fair_play import barring, voiding
from bot.host.tables.session import Session
from bot.store import records
from bot.store.engine.errors import UnreadableGame
from bot.store.fair_play import voids, winnings
from bot.store.fair_play.voids import Correction
from bot.store.models import Person
from games.contract import Seat
from games.registry import MissingGame

_GAMES_A_STEP, _GAMES_A_READ = 2, 100


@dataclass
class WipePlan:
    """It is filled in by `read_on`, over as many transactions as it takes."""

    guild_id: int
    member_id: int
    games: dict[str, set[int]] = field(default_factory=dict)
    won: Counter[int] = field(default_factory=Counter)
    unreadable: int = 0
    _reached: int = 0
    _series: set[int] = field(default_factory=set)

    def read_on(self, desk: Desk) -> bool:
        """Return whether there may be more."""
        own = (desk.tx, self.guild_id, self.member_id)
        ids = voids.finished_after(*own, self._reached, _GAMES_A_READ)
        self._reached = max(ids, default=0)
        wanted = ids or records.open_with_member(*own)
        self.unreadable += len(wanted)
        for session, seat in _seats(desk, wanted, self.member_id):
            self.unreadable -= 1
            if session.state is not None and voids.counts_for(voids.parts(desk.tx, session.game.id), seat):
                self._add(session)
        return bool(ids)

    def _add(self, session: Session) -> None:
        game = session.game
        self.games.setdefault(game.name, set()).add(game.id)
        if game.series_id not in self._series:
            self._series.add(game.series_id)
            owners = voiding.void_owners(session) | {self.member_id} if _is_a_table(session) else None
            undone = winnings.to_undo(session.desk.tx, game.guild_id, game.series_id, owners)
            self.won.update({each.owner_id: each.chips for each in undone})


def check_wipeable(desk: Desk, caller: Caller) -> None:
    require_manager(caller)
    voiding.require_no_deletion(desk, caller.guild_id)


def begin(desk: Desk, caller: Caller, member: Person) -> None:
    check_wipeable(desk, caller)
    logbook.note(desk, caller, "wiped the results of {member}", member.id)
    barring.settle(desk, caller.guild_id, member.id, "wipe")
    voids.owe(desk.tx, Correction(caller.guild_id, "wipe", member.id))


def wipe_some(desk: Desk, wipe: Correction) -> int | None:
    """Return the game that it has got to, or None when it is done."""
    ids = voids.finished_after(desk.tx, wipe.guild_id, wipe.member_id, wipe.figure, _GAMES_A_STEP)
    for session, seat in _seats(desk, ids, wipe.member_id):
        if not voids.counts_for(voids.parts(desk.tx, session.game.id), seat):
            continue
        if _is_a_table(session):
            voiding.void_seat(session, seat)
        else:
            voiding.void_game(session)
    if not ids:
        winnings.undo_the_rest(desk.tx, wipe.guild_id, wipe.member_id)
    return max(ids, default=None)


def _seats(desk: Desk, game_ids: Iterable[int], member_id: int) -> Iterator[tuple[Session, Seat]]:
    """A game that is damaged, or whose plug-in is missing, is passed over."""
    for game_id in game_ids:
        session = None
        with suppress(MissingGame, UnreadableGame):
            session = Session.load(desk, game_id)
        if session is not None and (seat := session.game.seat_of(member_id)) is not None:
            yield session, seat


def _is_a_table(session: Session) -> bool:
    """Whether others may have had bets there that were nothing to do with the member."""
    has_places = session.outcome is not None and session.outcome.places
    return session.rules.drop_in and not has_places and len(session.game.players) > 2
