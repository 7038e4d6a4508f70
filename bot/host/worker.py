"""A second process for long thinking, which in a thread would hold up every other game's press.

It is a plain child on a pipe, not a `multiprocessing` pool: that would import the main script again,
and would be left behind if the bot were killed.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from games.contract import Refusal

T = TypeVar("T")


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
            environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
            environment["PYTHONPATH"] = os.pathsep.join(sys.path)
            command = [sys.executable, "-P", "-m", __name__]
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
            )
        process = self._process
        assert process.stdin is not None and process.stdout is not None
        process.stdin.write(pickle.dumps((function, args)))
        process.stdin.flush()
        result, error = pickle.load(process.stdout)
        if error is not None:
            raise error
        return result

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            with suppress(OSError), process:
                pass


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, args = pickle.load(sys.stdin.buffer)
            try:
                reply: tuple[Any, Exception | None] = (function(*args), None)
            except Exception as error:
                reply = (None, error)
            sys.stdout.buffer.write(pickle.dumps(reply))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
