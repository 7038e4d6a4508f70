"""The parent's side of a child process. Both the painter and the worker are used through it."""

import asyncio
import logging
import subprocess
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from bot.runtime import child

log = logging.getLogger(__name__)

T = TypeVar("T")


class ChildFailed(RuntimeError):
    """A call could not be finished. It is no `OSError`, which further up would be taken for Discord's."""


class ChildProcess:
    """Calls functions in another process, one at a time and in order.

    The process starts when it is first needed. If it dies, or a call outlasts its deadline, it is replaced.
    The call that it was working on is then tried once more, and those behind it are sent again.
    """

    def __init__(
        self,
        job: str,
        title: str,
        seconds: float,
        niceness: int = 0,
        warm_up: Callable[[], None] | None = None,
    ) -> None:
        """`job` labels it in a list of processes, `title` in the log, and each call may take `seconds`."""
        self._command, self._title = child.command(job, niceness), title
        self._seconds, self._warm_up = seconds, warm_up
        self._running: _Pipes | None = None
        self._starting = asyncio.Lock()

    async def start(self) -> None:
        await self._pipes()

    async def call(self, function: Callable[[], T]) -> T:
        """Return what `function` returns, or raise what it raises."""
        request, failures = child.job(function), 0
        while failures < 2:
            reply, was_running = await (await self._pipes()).send(request)
            if reply is not None:
                value: T = child.result(reply)
                return value
            failures += was_running
        raise ChildFailed(f"{self._title} stopped twice over one job")

    def kill(self) -> None:
        """Stop the process now, and cancel the calls that are waiting for it."""
        running, self._running = self._running, None
        if running is not None:
            running.cancel_calls()
            running.kill()

    async def close(self) -> None:
        """Like `kill`, but it waits for the process to end."""
        running = self._running
        self.kill()
        if running is not None:
            await running.ended

    async def _pipes(self) -> "_Pipes":
        async with self._starting:
            if self._running is not None and self._running.ended.done():
                log.warning("%s %s, so another is being started", self._title, self._running.why_it_ended)
                self._running = None
            if self._running is None:
                self._running = await self._spawn()
            return self._running

    async def _spawn(self) -> "_Pipes":
        try:
            _, pipes = await asyncio.get_running_loop().subprocess_exec(
                lambda: _Pipes(self._seconds),
                *self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None,
                env=child.environment(),
            )
        except OSError as error:
            raise ChildFailed(f"{self._title} cannot be started: {error}") from error
        if self._warm_up is not None:
            pipes.send(child.job(self._warm_up), awaited=False)
        return pipes


_Reply = tuple[bytes | None, bool]
"""The reply, or None if the process ended first, and whether the call's turn had come."""


class _Pipes(asyncio.SubprocessProtocol):
    """One running process. Its replies come in the order of the requests."""

    def __init__(self, seconds: float) -> None:
        self._loop, self._seconds = asyncio.get_running_loop(), seconds
        self.ended: asyncio.Future[None] = self._loop.create_future()
        self.why_it_ended = "stopped"
        self._calls: deque[asyncio.Future[_Reply] | None] = deque()
        self._received = bytearray()
        self._deadline: asyncio.TimerHandle | None = None

    def send(self, request: bytes, *, awaited: bool = True) -> "asyncio.Future[_Reply]":
        reply: asyncio.Future[_Reply] = self._loop.create_future()
        if self.ended.done():
            reply.set_result((None, True))
            return reply
        self._calls.append(reply if awaited else None)
        if len(self._calls) == 1:
            self._restart_deadline()
        pipe = self._transport.get_pipe_transport(0)
        if pipe is not None and not pipe.is_closing():
            pipe.write(request)  # type: ignore[attr-defined]
        return reply

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._transport.kill()

    def cancel_calls(self) -> None:
        for call in filter(None, self._calls):
            call.cancel()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport: asyncio.SubprocessTransport = transport  # type: ignore[assignment]

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        received, header = self._received, child.LENGTH.size
        received += data
        while self._calls and len(received) >= header:
            end = header + child.LENGTH.unpack_from(received)[0]
            if len(received) < end:
                break
            _answer(self._calls.popleft(), (bytes(received[header:end]), True))
            del received[:end]
            self._restart_deadline()

    def process_exited(self) -> None:
        # A failure while warming up is charged to the first real call, or it would be tried for ever.
        for place, call in enumerate(filter(None, self._calls)):
            _answer(call, (None, place == 0))
        self._calls.clear()
        self._restart_deadline()
        self._transport.close()
        self.ended.set_result(None)

    def _restart_deadline(self) -> None:
        """Only the call at the front is timed, so a long queue never counts against a call."""
        if self._deadline is not None:
            self._deadline.cancel()
        self._deadline = self._loop.call_later(self._seconds, self._give_up) if self._calls else None

    def _give_up(self) -> None:
        self.why_it_ended = f"did not answer within {self._seconds:g} seconds"
        self.kill()


def _answer(call: "asyncio.Future[_Reply] | None", reply: _Reply) -> None:
    if call is not None and not call.done():
        call.set_result(reply)
