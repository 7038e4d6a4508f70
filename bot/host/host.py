"""Runs the host's work in transactions, and keeps the one timer that serves every deadline."""

import asyncio
import logging
import math
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.host.desk import Desk
from bot.host.hooks import END_HOOKS
from bot.host.scene import Question, Update
from bot.host.tables import deadlines, play, results
from bot.host.worker import Worker
from bot.runtime.tasks import Tasks
from bot.store import records
from bot.store.engine.database import Database
from bot.store.engine.errors import StorageError, UnreadableGame
from bot.store.engine.files import Transaction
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
        self, database: Database, now: Callable[[], float], can_reach: Callable[[int], bool]
    ) -> None:
        self.database, self.now, self._can_reach = database, now, can_reach
        self.tasks, self.worker = Tasks(), Worker()
        self.end_hooks: tuple[Callable[[results.GameEnd], None], ...] = END_HOOKS
        self.announce: Callable[[Sequence[Update]], None] = lambda updates: None
        """Called with every committed change that no caller is waiting to show, such as a time-out."""
        self._awake_since = math.inf
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = math.inf
        self._ticking = False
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
        self, work: Callable[Concatenate[Desk, P], Update], *args: P.args, **kwargs: P.kwargs
    ) -> list[Update]:
        """Commit some work on a game, and return the updates for the caller to show, that game's first."""
        return (await self._transact(self.database.run, lambda desk: work(desk, *args, **kwargs)))[1]

    def wake(self) -> None:
        """Start the clocks: players can reach the bot again."""
        self._awake_since = self.now()
        self._arm(self._awake_since)

    def sleep(self) -> None:
        """Stop the clocks, so that nobody runs out of time while the bot cannot hear them."""
        self._awake_since = self._timer_due = math.inf
        if self._timer is not None:
            self._timer.cancel()

    async def close(self, seconds: float) -> None:
        self.sleep()
        await self.tasks.finish(seconds)
        await self.worker.process.close()
        await self.database.close()

    async def _transact(self, run: _Runner, work: Callable[[Desk], T]) -> tuple[T, list[Update]]:
        now, awake_since = self.now(), min(self._awake_since, self.now())

        def in_transaction(tx: Transaction) -> tuple[T, list[Update]]:
            desk = Desk(tx, now, awake_since, self._can_reach, end_hooks=self.end_hooks)
            return work(desk), desk.updates

        try:
            result, updates = await run(in_transaction)
        except UnreadableGame as error:
            log.error(
                "game %d: its stored state cannot be read (%s)", error.game_id, type(error.__cause__).__name__
            )
            await self._set_aside(error.game_id)
            raise Refusal(
                "That game's saved state is damaged, so it has been set aside and any stakes returned."
            ) from None
        for update in updates:
            for deadline in update.scene.deadlines:
                self._arm(deadline.remind_at or deadline.due)
            for question in update.questions:
                self.tasks.start(
                    self._think(update, question), f"game {update.scene.id}: the computer's move"
                )
        return result, updates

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
            return
        self._thinking.add(asked)
        try:
            computer = rules_for(update.scene.game).computer
            action = await self.worker.run(computer, question.view, question.briefing, Chance(question.whims))
            await self.write(play.answer, update.scene.id, question, action)
        finally:
            self._thinking.discard(asked)

    def _arm(self, due: float) -> None:
        if due >= self._timer_due or self._awake_since == math.inf:
            return
        if self._timer is not None:
            self._timer.cancel()
        self._timer_due = due
        self._timer = asyncio.get_running_loop().call_later(max(0.0, due - self.now()), self._ring)

    def _ring(self) -> None:
        self._timer_due = math.inf
        if not self._ticking:
            self._ticking = True
            self.tasks.start(self._tick(), "the clocks")

    async def _tick(self) -> None:
        next_due: float | None = None
        try:
            while self._awake_since != math.inf:
                due, next_due = await self.read(_whats_due)
                if not due:
                    break
                for game_id in due:
                    await self._expire(game_id)
        except StorageError as error:
            log.error("the clocks cannot run: %s", error)
            next_due = self.now() + RETRY_SECONDS
            # Nobody could move meanwhile, so this counts as an outage.
            self._awake_since = max(self._awake_since, next_due)
        finally:
            self._ticking = False
        if next_due is not None:
            self._arm(next_due)

    async def _expire(self, game_id: int) -> None:
        try:
            await self.write(_expire_now, game_id)
            self._failures.pop(game_id, None)
        except StorageError:
            raise
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("game %d: its deadline could not be dealt with", game_id)
            self._failures[game_id] += 1
            if self._failures[game_id] < _FAILURES_TO_SET_ASIDE:
                await self.write(lambda desk: records.postpone(desk.tx, game_id, desk.now + RETRY_SECONDS))
            else:
                log.error("game %d: set aside, as its deadline keeps failing (%s)", game_id, error)
                del self._failures[game_id]
                await self._set_aside(game_id)


def _whats_due(desk: Desk) -> tuple[list[int], float | None]:
    # The clocks of a game whose plug-in is missing stand still.
    names = game_names()
    return records.due(desk.tx, desk.now + _SLACK, 20, names), records.next_due(desk.tx, names)


def _expire_now(desk: Desk, game_id: int) -> None:
    desk.now += _SLACK
    deadlines.expire(desk, game_id)
