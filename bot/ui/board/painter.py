"""The queue for drawing. A caller picks what to draw only when its turn comes, which skips stale screens."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from bot.ui.board.easels import Easel
from bot.ui.messages.screen import Block, Drawing, Screen

log = logging.getLogger(__name__)

NO_PICTURE = "-# ⚠️ The picture could not be drawn just now."

# An early acknowledgement costs an extra request, so it is made only once this many pictures are waiting.
_BUSY_BACKLOG = 100


class Painter:
    def __init__(self, easel: Easel) -> None:
        self.easel = easel
        self._room = asyncio.Semaphore(easel.room)
        self._backlog = 0

    @property
    def is_behind(self) -> bool:
        """Whether the queue is so long that a press should be acknowledged before it is drawn."""
        return self._backlog >= _BUSY_BACKLOG

    @property
    def is_full(self) -> bool:
        """Whether a still would have to wait for its turn."""
        return self._backlog >= max(self.easel.room, 2)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        self._backlog += 1
        try:
            async with self._room:
                yield
        finally:
            self._backlog -= 1

    async def paint(self, screen: Screen) -> Screen:
        """The screen with its drawings made into pictures, or into `NO_PICTURE`. Call it during a `turn`."""
        blocks = [await self._draw(each) if isinstance(each, partial) else each for each in screen.blocks]
        return replace(screen, blocks=blocks)

    async def _draw(self, drawing: Drawing) -> Block:
        try:
            return await self.easel.draw(drawing)
        except Exception:
            log.exception("a picture could not be drawn")
            return NO_PICTURE
