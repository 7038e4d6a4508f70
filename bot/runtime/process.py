"""The parent's side of a child process. Both the painter and the worker are used through it."""

import asyncio
import logging
import os
import pkgutil
import subprocess
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any, TypeVar

from bot.runtime import child, cores

log = logging.getLogger(__name__)

T = TypeVar("T")


class ChildFailed(RuntimeError):
    """A call could not be finished. It is not an `OSError`, which callers treat as a network fault."""


def call_once(job: str, name: str) -> Any:
    """Call `module:function` in a process that has the token, and ends with all that it has imported."""
    request = child.MAIN + child.job(partial(_call_named, name))
    environment = os.environ | child.environment()
    ran = subprocess.run(
        child.command(job), input=request, stdout=subprocess.PIPE, env=environment, check=True
    )
    return child.result(child.read(BytesIO(ran.stdout.removeprefix(child.MAIN))))


def _call_named(name: str) -> Any:
    return pkgutil.resolve_name(name)()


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

    async def call(self, function: Callable[[], T], *, background: bool = False) -> T:
        """Return or raise as `function` does. Ordinary calls never wait for `background` ones."""
        queue = child.BACKGROUND if background else child.MAIN
        request, failures = child.job(function), 0
        while failures < 2:
            reply, was_running = await (await self._pipes()).send(queue, request)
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
        """Kill the process, cancel its calls, and wait for it to end."""
        running = self._running
        self.kill()
        if running is not None:
            await running.ended

    async def _pipes(self) -> "_Pipes":
        if self._running is not None and not self._running.ended.done():
            return self._running
        async with self._starting:
            if self._running is not None and self._running.ended.done():
                log.warning("%s %s, so another is being started", self._title, self._running.why_it_ended)
                self._running = None
            if self._running is None:
                self._running = await self._spawn()
            return self._running

    async def _spawn(self) -> "_Pipes":
        try:
            transport, pipes = await asyncio.get_running_loop().subprocess_exec(
                lambda: _Pipes(self._seconds),
                *self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None,
                env=child.environment(),
            )
        except OSError as error:
            raise ChildFailed(f"{self._title} cannot be started: {error}") from error
        cores.free(transport.get_pid())
        if self._warm_up is not None:
            pipes.send(child.MAIN, child.job(self._warm_up), awaited=False)
        return pipes


_Reply = tuple[bytes | None, bool]
"""The reply, or None if the process ended first, and whether the call's turn had come."""


class _Queue:
    """The calls that await replies, which come in order. Only the first of them is timed."""

    def __init__(self, seconds: float, too_slow: Callable[[], None]) -> None:
        self._seconds, self._too_slow = seconds, too_slow
        self._calls: deque[asyncio.Future[_Reply] | None] = deque()
        self._deadline: asyncio.TimerHandle | None = None

    def add(self, call: "asyncio.Future[_Reply] | None") -> None:
        self._calls.append(call)
        if len(self._calls) == 1:
            self._restart_deadline()

    def answer_first(self, reply: bytes) -> None:
        call = self._calls.popleft() if self._calls else None
        if call is not None and not call.done():
            call.set_result((reply, True))
        self._restart_deadline()

    def take_all(self) -> "list[asyncio.Future[_Reply]]":
        waiting = [call for call in self._calls if call is not None and not call.done()]
        self._calls.clear()
        self._restart_deadline()
        return waiting

    def _restart_deadline(self) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
        if self._calls:
            self._deadline = asyncio.get_running_loop().call_later(self._seconds, self._too_slow)


class _Pipes(asyncio.SubprocessProtocol):
    """One running process."""

    def __init__(self, seconds: float) -> None:
        self._loop, self._seconds = asyncio.get_running_loop(), seconds
        self.ended: asyncio.Future[None] = self._loop.create_future()
        self.why_it_ended = "stopped"
        self._queues = {name: _Queue(seconds, self._give_up) for name in (child.MAIN, child.BACKGROUND)}
        self._received = bytearray()

    def send(self, queue: bytes, request: bytes, *, awaited: bool = True) -> "asyncio.Future[_Reply]":
        reply: asyncio.Future[_Reply] = self._loop.create_future()
        if self.ended.done():
            reply.set_result((None, True))
            return reply
        self._queues[queue].add(reply if awaited else None)
        pipe = self._transport.get_pipe_transport(0)
        if pipe is not None and not pipe.is_closing():
            pipe.write(queue + request)  # type: ignore[attr-defined]
        return reply

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._transport.kill()

    def cancel_calls(self) -> None:
        for queue in self._queues.values():
            for call in queue.take_all():
                call.cancel()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport: asyncio.SubprocessTransport = transport  # type: ignore[assignment]

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        received, header = self._received, 1 + child.LENGTH.size
        received += data
        while len(received) >= header:
            end = header + child.LENGTH.unpack_from(received, 1)[0]
            if len(received) < end:
                break
            self._queues[bytes(received[:1])].answer_first(bytes(received[header:end]))
            del received[:end]

    def process_exited(self) -> None:
        for queue in self._queues.values():
            # A failure while warming up is charged to the first real call, or it would be tried for ever.
            for place, call in enumerate(queue.take_all()):
                call.set_result((None, place == 0))
        self._transport.close()
        self.ended.set_result(None)

    def _give_up(self) -> None:
        self.why_it_ended = f"did not answer within {self._seconds:g} seconds"
        self.kill()
