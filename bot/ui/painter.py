"""Drawing, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# About a second of drawing. Acknowledging costs a request, so doing it sooner only adds to the load.
_BUSY_BACKLOG = 100


class Painter:
    """One thread, because fonts are shared and a second would only wait for the interpreter."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "parlour-painter")
        self._backlog = 0

    @property
    def is_behind(self) -> bool:
        """Then a press is better acknowledged at once, with its picture to follow."""
        return self._backlog >= _BUSY_BACKLOG

    async def run(self, draw: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        self._backlog += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._thread, lambda: draw(*args, **kwargs)
            )
        finally:
            self._backlog -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
