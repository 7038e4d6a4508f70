"""Runs the host's work in transactions, and then whatever they leave to do: deadlines and slow computers."""

import logging
import math
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import copy_context
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec.structs import replace

from bot.host.club import digests
from bot.host.desk import Desk
from bot.host.hooks import END_HOOKS
from bot.host.outages import STALL_SECONDS, Outages
from bot.host.scene import Question, Update
from bot.host.tables import deadlines, play, results
from bot.host.timer import Timer
from bot.host.tournaments import progress
from bot.host.worker import Worker
from bot.runtime.tasks import Tasks
from bot.store import records
from bot.store.engine.base import BaseDatabase
from bot.store.engine.errors import StorageError, UnreadableGame
from bot.store.engine.files import Transaction
from bot.store.rows import DIGEST_TO_COME
from bot.store.tournaments import records as tournaments
from games.chance import Chance
from games.contract import Refusal
from games.registry import MissingGame, game_names, rules_for

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
_Runner = Callable[[Callable[[Transaction], Any]], Awaitable[Any]]

RETRY_SECONDS = 15
_FAILURES_TO_SET_ASIDE = 4
# Timers can fire a hair early, which would otherwise mean a second, empty tick.
_SLACK = 0.001


class Host:
    """The way in to every host function. No game is kept in memory between one transaction and the next."""

    def __init__(
        self, database: BaseDatabase[Any], now: Callable[[], float], can_reach: Callable[[int], bool]
    ) -> None:
        self.database, self.now, self._can_reach = database, now, can_reach
        self.tasks, self.worker = Tasks(), Worker()
        self.end_hooks: tuple[Callable[[results.GameEnd], None], ...] = END_HOOKS
        self.announce: Callable[[Sequence[Update]], None] = lambda updates: None
        """Called with every committed change that no caller is waiting to show, such as a time-out."""
        self.announce_tournaments: Callable[[Mapping[int, bool]], None] = lambda tournaments: None
        """Called with `Desk.tournaments` after each commit that has any."""
        self.announce_log: Callable[[], None] = lambda: None
        self.outages = Outages()
        self._timer = Timer(lambda: self.now(), self.tasks, self._tick)
        self._thinking: set[tuple[int, int, str]] = set()
        self._failures: Counter[int] = Counter()

    async def read(self, work: Callable[Concatenate[Desk, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Read something small. It sees every write that was asked for before it."""
        run = partial(self.database.run, writes=False)
        return (await self._transact(run, lambda desk: work(desk, *args, **kwargs)))[0]

    async def read_long(
        self, work: Callable[Concatenate[Desk, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Read something that grows with a server or a game, such as an export, without delaying moves."""
        run = self.database.run_long_read
        return (await self._transact(run, lambda desk: work(desk, *args, **kwargs)))[0]

    async def write(self, work: Callable[Concatenate[Desk, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Commit some work, and announce any games that it changed."""
        result, updates = await self._transact(self.database.run, lambda desk: work(desk, *args, **kwargs))
        self.announce(updates)
        return result

    async def change(
        self, work: Callable[Concatenate[Desk, P], object], *args: P.args, **kwargs: P.kwargs
    ) -> list[Update]:
        """Commit some work on a game, and return the updates for the caller to show, that game's first."""
        return (await self._transact(self.database.run, lambda desk: work(desk, *args, **kwargs)))[1]

    def wake(self) -> None:
        """Start the clocks: players can reach the bot again."""
        self.outages.end_at(self.now())
        self._timer.start()

    def sleep(self) -> None:
        """Stop the clocks, so that nobody runs out of time while the bot cannot hear them."""
        self._timer.stop()

    async def restart_clocks(self, game_ids: Collection[int]) -> None:
        """Give those games a full turn again."""
        for game_id in game_ids:
            with suppress(Refusal):
                await self.write(deadlines.restart, game_id)

    async def add_digest(self, game_id: int) -> None:
        """Give a very long game its digest. If that fails, the hourly tidy tries again."""
        with suppress(Refusal, StorageError):
            running, digest = await self.read_long(digests.RunningDigest, game_id), None
            while digest is None:
                digest = await self.read_long(running.read_on)
            await self.write(digests.keep, game_id, digest)

    async def close(self, seconds: float) -> None:
        self.sleep()
        await self.tasks.finish(seconds)
        await self.worker.process.close()
        await self.database.close()

    async def _transact(self, run: _Runner, work: Callable[[Desk], T]) -> tuple[T, list[Update]]:
        # A simulated Discord keeps its time in the context, which the database's thread does not have.
        asked_at, context, outages = self.now(), copy_context(), self.outages
        is_a_move = run != self.database.run_long_read

        def in_transaction(tx: Transaction) -> tuple[T, Desk]:
            now = context.run(self.now)
            if is_a_move and now - asked_at > STALL_SECONDS:
                outages.end_at(now)
            desk = Desk(tx, now, outages.awake_since(now), self._can_reach, end_hooks=self.end_hooks)
            desk.back_since, desk.waited = outages.back_since, now - asked_at
            return work(desk), desk

        try:
            result, desk = await run(in_transaction)
        except StorageError:
            outages.note_failure()
            raise
        except UnreadableGame as error:
            log.error(
                "game %d: its stored state cannot be read (%s)", error.game_id, type(error.__cause__).__name__
            )
            await self._set_aside(error.game_id)
            raise Refusal(
                "That game's saved state is damaged, so it has been set aside and any stakes returned."
            ) from None
        if desk.updates or desk.tournaments:
            outages.note_commit(now := self.now())
            if now - asked_at > STALL_SECONDS:
                outages.end_at(now)
        self._follow_up(desk)
        return result, desk.updates

    def _follow_up(self, desk: Desk) -> None:
        self._timer.ring_by(desk.wake_by)
        if desk.tournaments:
            self.announce_tournaments(desk.tournaments)
        if desk.owes_log:
            self.announce_log()
        for update in desk.updates:
            for deadline in update.scene.deadlines:
                self._timer.ring_by(deadline.remind_at or deadline.due)
            if update.scene.digest == DIGEST_TO_COME:
                self.tasks.start(self.add_digest(update.scene.id), f"game {update.scene.id}: its digest")
            for question in update.questions:
                self.tasks.start(
                    self._think(update, question), f"game {update.scene.id}: the computer's move"
                )

    async def _set_aside(self, game_id: int) -> None:
        def work(tx: Transaction) -> list[Update]:
            desk = Desk(tx, now)
            results.set_aside(desk, game_id)
            with suppress(UnreadableGame, MissingGame):
                return [Update(play.public_scene(desk, game_id))]
            return []

        now = self.now()
        self.announce(await self.database.run(work))

    async def _think(self, update: Update, question: Question) -> None:
        asked = (update.scene.id, question.seat, question.key)
        if asked in self._thinking:
            return None
        self._thinking.add(asked)
        try:
            for level in _levels_to_try(update.scene.game, question):
                with _logging_failure(update.scene.id, level):
                    computer = rules_for(update.scene.game).computer
                    briefing, whims = replace(question.briefing, level=level), Chance(question.whims)
                    action = await self.worker.run(computer, question.view, briefing, whims)
                    return await self.write(play.answer, update.scene.id, question, action)
            return await self.write(play.answer, update.scene.id, question, None)
        finally:
            self._thinking.discard(asked)

    async def _tick(self) -> float | None:
        try:
            while self._timer.is_running:
                game_ids, tournament_id, next_due = await self.read(_whats_due)
                if not game_ids and tournament_id is None:
                    return next_due
                for game_id in game_ids:
                    await self._expire(game_id)
                if tournament_id is not None:
                    await self._attend(tournament_id)
        except StorageError as error:
            log.error("the clocks cannot run: %s", error)
            return self.now() + RETRY_SECONDS
        return None

    async def _expire(self, game_id: int) -> None:
        await self._meet_deadline("game", game_id, deadlines.expire, records.postpone, self._set_aside)

    async def _attend(self, tournament_id: int) -> None:
        async def set_aside(id: int) -> None:
            await self.write(progress.set_aside, id)

        await self._meet_deadline(
            "tournament", tournament_id, progress.attend, tournaments.set_due, set_aside
        )

    async def _meet_deadline(
        self,
        kind: str,
        id: int,
        work: Callable[[Desk, int], None],
        postpone: Callable[[Transaction, int, float], None],
        set_aside: Callable[[int], Awaitable[None]],
    ) -> None:
        """Games and tournaments share one run of ids, so they can share the count of failures."""
        try:
            await self.write(_a_little_later, work, id)
            self._failures.pop(id, None)
        except StorageError:
            raise
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("%s %d: its deadline could not be dealt with", kind, id)
            self._failures[id] += 1
            await self.write(lambda desk: postpone(desk.tx, id, desk.now + RETRY_SECONDS))
            if self._failures[id] >= _FAILURES_TO_SET_ASIDE:
                log.error("%s %d: set aside, as its deadline keeps failing (%s)", kind, id, error)
                del self._failures[id]
                await set_aside(id)


def _levels_to_try(game: str, question: Question) -> list[str]:
    """The computer's own level and then the simplest, so that a fault in one does not stop a game."""
    return list(dict.fromkeys([question.briefing.level, rules_for(game).levels[0]]))


@contextmanager
def _logging_failure(game_id: int, level: str) -> Iterator[None]:
    try:
        yield
    except StorageError:
        raise
    except Exception:
        log.exception("game %d: the %s computer failed, so a simpler move is made", game_id, level)


def _whats_due(desk: Desk) -> tuple[list[int], int | None, float]:
    """Some games and a tournament whose time has come, and the earliest deadline of all."""
    # The clocks of a game whose plug-in is missing stand still.
    names, now = game_names(), desk.now + _SLACK
    tournament_id, its_due = tournaments.soonest(desk.tx, names) or (None, math.inf)
    earliest = min(records.next_due(desk.tx, names) or math.inf, its_due)
    return records.due(desk.tx, now, 20, names), tournament_id if its_due <= now else None, earliest


def _a_little_later(desk: Desk, work: Callable[[Desk, int], None], id: int) -> None:
    desk.now += _SLACK
    work(desk, id)
