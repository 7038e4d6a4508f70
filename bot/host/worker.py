"""A child process for long thinking, which in a thread would hold up every other game's press."""

import asyncio
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from bot.runtime import child
from games.contract import Refusal

T = TypeVar("T")

# Presses and pictures come first.
_NICENESS = 10


class Worker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "parlour-worker")
        self._process: subprocess.Popen[bytes] | None = None
        self._errands = asyncio.Lock()
        self._waiting: set[int] = set()

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        """Call a module-level function in the other process, which starts when it is first needed."""
        result: T = await asyncio.get_running_loop().run_in_executor(self._thread, self._call, function, args)
        return result

    async def run_for(self, member_id: int, function: Callable[..., T], *args: Any) -> T:
        """A member's errand. They go in singly, so a computer's move never waits for more than one."""
        if member_id in self._waiting:
            raise Refusal("Parlour is still working on your last request. Try again in a moment.")
        self._waiting.add(member_id)
        try:
            async with self._errands:
                return await self.run(function, *args)
        finally:
            self._waiting.remove(member_id)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._stop()

    def _call(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        if self._process is None or self._process.poll() is not None:
            self._stop()
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(
                child.command("worker", _NICENESS), stdin=pipe, stdout=pipe, env=child.environment()
            )
        process = self._process
        assert process.stdin is not None and process.stdout is not None
        process.stdin.write(child.errand(partial(function, *args)))
        process.stdin.flush()
        return child.result(child.read(process.stdout))

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            with suppress(OSError), process:
                pass
