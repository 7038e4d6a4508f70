"""The places where a picture can be drawn without holding up the event loop."""

import asyncio
import logging
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol

from bot.runtime import child
from bot.ui.messages.screen import Drawing
from images import warming
from images.canvas import Picture

log = logging.getLogger(__name__)


class Easel(Protocol):
    room: int
    """How many drawings it should be handed at once. Any more are better left where they can be skipped."""

    async def open(self) -> None: ...

    async def draw(self, drawing: Drawing) -> Picture: ...

    async def close(self) -> None: ...


class ThreadEasel:
    """It costs nothing to start, but shares the interpreter, and so one core, with the rest of the bot."""

    room = 1

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "parlour-painter")

    async def open(self) -> None:
        """The thread starts with the first drawing."""

    async def draw(self, drawing: Drawing) -> Picture:
        return await asyncio.get_running_loop().run_in_executor(self._thread, drawing)

    async def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


class ProcessEasel:
    """It has a core to itself. A process that dies is replaced, and its drawings are tried once more."""

    # Enough to keep the process busy while the event loop is seeing to something else.
    room = 8

    def __init__(self) -> None:
        self._studio: _Studio | None = None
        self._starting = asyncio.Lock()

    async def open(self) -> None:
        await self._running()

    async def draw(self, drawing: Drawing) -> Picture:
        errand = child.errand(drawing)
        for _ in range(2):
            studio = await self._running()
            if (reply := await studio.send(errand)) is not None:
                picture: Picture = child.result(reply)
                return picture
        raise RuntimeError("the drawing process stopped twice over one picture")

    async def close(self) -> None:
        if self._studio is not None:
            await self._studio.close()

    async def _running(self) -> "_Studio":
        async with self._starting:
            if self._studio is not None and self._studio.is_gone:
                log.warning("the drawing process stopped, so another is being started")
                await self._studio.close()
                self._studio = None
            if self._studio is None:
                self._studio = await _Studio.start()
            return self._studio


class _Studio:
    """One drawing process, whose replies come in the order of its errands."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self._awaited: deque[asyncio.Future[bytes | None]] = deque()
        self._listening = asyncio.create_task(self._listen())

    @classmethod
    async def start(cls) -> "_Studio":
        pipe = asyncio.subprocess.PIPE
        try:
            process = await asyncio.create_subprocess_exec(
                *child.command("painter"), stdin=pipe, stdout=pipe, env=child.environment(), limit=2**20
            )
        except OSError as error:
            # Further up, an OSError would be taken for a failure of Discord's.
            raise RuntimeError(f"the drawing process cannot be started: {error}") from error
        studio = cls(process)
        studio.send(child.errand(warming.warm_up))
        return studio

    @property
    def is_gone(self) -> bool:
        return self._listening.done()

    def send(self, errand: bytes) -> asyncio.Future[bytes | None]:
        """The reply is None if the process stops first."""
        reply: asyncio.Future[bytes | None] = asyncio.get_running_loop().create_future()
        pipe = self._process.stdin
        assert pipe is not None
        if self.is_gone:
            reply.set_result(None)
            return reply
        self._awaited.append(reply)
        if not pipe.is_closing():
            pipe.write(errand)
        return reply

    async def close(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._listening
        await self._process.wait()

    async def _listen(self) -> None:
        pipe = self._process.stdout
        assert pipe is not None
        with suppress(EOFError, OSError):
            while True:
                (length,) = child.LENGTH.unpack(await pipe.readexactly(child.LENGTH.size))
                self._hand_over(await pipe.readexactly(length))
        while self._awaited:
            self._hand_over(None)

    def _hand_over(self, reply: bytes | None) -> None:
        awaited = self._awaited.popleft()
        if not awaited.cancelled():
            awaited.set_result(reply)
