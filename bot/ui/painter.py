"""Drawing, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Painter:
    """One thread, because fonts are shared and a second would only wait for the interpreter."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "parlour-painter")
        self.backlog = 0

    async def run(self, draw: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        self.backlog += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._thread, lambda: draw(*args, **kwargs)
            )
        finally:
            self.backlog -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
