"""Undoing all that one member has won, lost, given and been given, a little at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from bot.host import manager_log
from bot.host.caller import Caller
from bot.host.fair_play import barring, refunding, voiding
from bot.host.powers import require_manager
from bot.host.tables.session import Session
from bot.host.unit_of_work import UnitOfWork
from bot.store import guilds
from bot.store.chips import ledger
from bot.store.fair_play import gifts, voids, winnings
from bot.store.fair_play.voids import Correction
from bot.store.games import finished_games, open_games
from bot.store.models import Person
from games.contract import Refusal, Seat
from games.language import tr

BOARDS_REDRAWN = 20
"""How many of the member's latest boards are marked as void."""

_GAMES_A_STEP, _GAMES_A_READ = 2, 10
_TRANSFERS_A_STEP, _TRANSFERS_A_READ = 20, 200
# A wipe goes through these parts, and then one for each feature. Its correction has the part as `game`.
_GAMES, _GIFTS = "", "gifts"


@dataclass
class WipePlan:
    """It is filled in by `read_games`, `read_gifts` and `read_features`, a little in each transaction."""

    guild_id: int
    member_id: int
    games: dict[str, set[int]] = field(default_factory=dict)
    won: Counter[int] = field(default_factory=Counter)
    gifts: Counter[int] = field(default_factory=Counter)
    """What each member has given them, less what they have given that member."""
    released: Counter[int] = field(default_factory=Counter)
    """The stakes that come back from their open games, before any chips are taken."""
    sentences: list[str] = field(default_factory=list)
    unreadable: int = 0
    _last_transfer: int = 0
    _reached: int = 0
    _series: set[int] = field(default_factory=set)
    _features_read: int = 0
    _resume: Any = None

    def read_games(self, work: UnitOfWork) -> bool:
        """Return whether there may be more."""
        own = (work.tx, self.guild_id, self.member_id)
        ids = voids.finished_after(*own, self._reached, _GAMES_A_READ)
        self._reached = max(ids, default=0)
        wanted = ids or open_games.open_with_member(*own)
        self.unreadable += len(wanted)
        for session, seat in _seats(work, wanted, self.member_id):
            self.unreadable -= 1
            if not ids:
                self._release(session)
            if session.state is not None and voids.counts_for(voids.parts(work.tx, session.game.id), seat):
                self._add(session)
        return bool(ids)

    def read_gifts(self, work: UnitOfWork) -> bool:
        """Add the next few gifts, and return whether there may be more."""
        found, last = gifts.to_undo(
            work.tx, self.guild_id, self.member_id, self._last_transfer, _TRANSFERS_A_READ
        )
        for gift in found:
            other, chips = (
                (gift.giver_id, gift.chips)
                if gift.receiver_id == self.member_id
                else (gift.receiver_id, -gift.chips)
            )
            self.gifts[other] += chips
            self.won.update({self.member_id: chips, other: -chips})
        self._last_transfer = last or 0
        return last is not None

    def read_features(self, work: UnitOfWork) -> bool:
        """Add a little more of one feature, and return whether there may be more."""
        if self._features_read < len(work.features):
            feature = work.features[self._features_read]
            undoing, self._resume = feature.plan_wipe(work, self.guild_id, self.member_id, self._resume)
            self.sentences += undoing.sentences
            self.won.update(undoing.won)
            self._features_read += self._resume is None
        return self._features_read < len(work.features)

    def _release(self, session: Session) -> None:
        held = ledger.stakes(session.work.tx, session.game.series_id)
        self.released.update({self.member_id: held.get(self.member_id, 0)} if session.rules.drop_in else held)

    def _add(self, session: Session) -> None:
        game = session.game
        self.games.setdefault(game.name, set()).add(game.id)
        if game.series_id not in self._series:
            self._series.add(game.series_id)
            owners = voiding.void_owners(session) | {self.member_id} if _is_a_table(session) else None
            undone = winnings.to_undo(session.work.tx, game.guild_id, game.series_id, owners)
            self.won.update({each.owner_id: each.chips for each in undone})


def check_wipeable(work: UnitOfWork, caller: Caller, member_id: int) -> None:
    require_manager(caller)
    voiding.require_settled(work, caller.guild_id)
    require_known(work, caller.guild_id, member_id)


def require_known(work: UnitOfWork, guild_id: int, member_id: int) -> None:
    if guilds.person(work.tx, guild_id, member_id) is None:
        raise Refusal(
            tr(
                "Parlour has no games or gifts under {member}: they have not played here, or have deleted "
                "their data. If they did, their games are now a “Former member”'s. Use `/parlour inspect` "
                "on an opponent to find the numbers, and `/parlour void` on each. `/parlour take` recovers "
                "a gift, and `/parlour bar` still works.",
                member=f"<@{member_id}>",
            )
        )


def begin(work: UnitOfWork, caller: Caller, member: Person) -> None:
    check_wipeable(work, caller, member.id)
    manager_log.note(work, caller, "wiped", member.id)
    barring.settle(work, caller.guild_id, member.id, "wipe")
    # Whatever is still open is a table, at which the others play on.
    for session, seat in _seats(
        work, open_games.open_with_member(work.tx, caller.guild_id, member.id), member.id
    ):
        if session.rules.drop_in and not session.is_void(seat):
            voiding.void_seat(session, seat)
    voids.queue_correction(work.tx, Correction(caller.guild_id, "wipe", member.id))


def wipe_some(work: UnitOfWork, wipe: Correction) -> int | None:
    """Take one step of one part. Return how far that has got, or None when it is done."""
    steps: dict[str, Callable[[UnitOfWork, int, int, int], int | None]] = {
        _GAMES: _wipe_games,
        _GIFTS: _wipe_gifts,
    } | {each.name: each.wipe_some for each in work.features}
    reached = steps[wipe.game](work, wipe.guild_id, wipe.member_id, wipe.figure)
    if reached is None:
        if later := list(steps)[list(steps).index(wipe.game) + 1 :]:
            voids.queue_correction(work.tx, wipe._replace(game=later[0], figure=0))
        else:
            winnings.undo_the_rest(work.tx, wipe.guild_id, wipe.member_id)
    return reached


def _wipe_games(work: UnitOfWork, guild_id: int, member_id: int, after_id: int) -> int | None:
    ids = voids.finished_after(work.tx, guild_id, member_id, after_id, _GAMES_A_STEP)
    latest = finished_games.finished_by(work.tx, guild_id, member_id, 0, BOARDS_REDRAWN)
    for session, seat in _seats(work, ids, member_id):
        if not voids.counts_for(voids.parts(work.tx, session.game.id), seat):
            continue
        if _is_a_table(session):
            voiding.void_seat(session, seat)
        else:
            voiding.void_game(session)
        if session.game.id in latest:
            voiding.redraw(session)
    return max(ids, default=None)


def _wipe_gifts(work: UnitOfWork, guild_id: int, member_id: int, after_id: int) -> int | None:
    found, reached = gifts.to_undo(work.tx, guild_id, member_id, after_id, _TRANSFERS_A_STEP)
    for gift in found:
        refunding.undo_gift(work, guild_id, gift)
    return reached


def _seats(work: UnitOfWork, game_ids: Iterable[int], member_id: int) -> Iterator[tuple[Session, Seat]]:
    for session in voiding.readable(work, game_ids):
        if (seat := session.game.seat_of(member_id)) is not None:
            yield session, seat


def _is_a_table(session: Session) -> bool:
    """Whether others may have had bets there that were nothing to do with the member."""
    has_places = session.outcome is not None and session.outcome.places
    return session.rules.drop_in and not has_places and len(session.game.players) > 2
