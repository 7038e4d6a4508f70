"""Keeping threads that take turns at the interpreter on one core. Only Linux allows it.

They cannot run at once anyway, and each turn that passes to another core must first wake that core.
"""

import asyncio
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# Between holds the system may move them, so they never stay long on a core that another program wants.
_HELD_SECONDS, _FREE_SECONDS = 1, 0.03
# An event loop that is further behind than this needs a whole core, or presses would go unacknowledged.
_LONGEST_LAG_SECONDS, _SECONDS_ALONE = 0.1, 5
_THREADS = Path("/proc/self/task")
_CORE_FIELD = 36

_holder: threading.Thread | None = None
"""The thread that does the holding. It is never held itself, so its cores are those that the host allows."""


@contextmanager
def shared_with(thread_id: int) -> Iterator[None]:
    """Keep that thread with the running event loop's, on whichever core the system gives the loop."""
    global _holder
    done = threading.Event()
    arguments = (asyncio.get_running_loop(), threading.get_native_id(), thread_id, done)
    _holder = threading.Thread(target=_hold, args=arguments, daemon=True)
    _holder.start()
    try:
        yield
    finally:
        done.set()
        _holder.join()
        _holder = None


def free(task_id: int) -> None:
    """Give a process or a thread all the allowed cores. A new one has only those of its maker."""
    if sys.platform == "linux" and _holder is not None:
        with suppress(OSError):
            os.sched_setaffinity(task_id, os.sched_getaffinity(_holder.native_id or 0))


def _hold(loop: asyncio.AbstractEventLoop, first: int, second: int, done: threading.Event) -> None:
    if sys.platform != "linux":
        return
    # Where the system refuses, the threads just run where it puts them.
    with suppress(OSError):
        if os.sched_getscheduler(second) == os.SCHED_OTHER:
            # Now waking the second does not interrupt the first, which would still have the interpreter.
            os.sched_setscheduler(second, os.SCHED_BATCH, os.sched_param(0))
        while not done.wait(_FREE_SECONDS):
            if not _keeps_up(loop):
                done.wait(_SECONDS_ALONE)
                continue
            core = _core_of(first)
            try:
                for each in (first, second):
                    os.sched_setaffinity(each, [core])
                done.wait(_HELD_SECONDS)
            finally:
                for each in {int(folder.name) for folder in _THREADS.iterdir()} - {threading.get_native_id()}:
                    free(each)


def _keeps_up(loop: asyncio.AbstractEventLoop) -> bool:
    answered = threading.Event()
    loop.call_soon_threadsafe(answered.set)
    return answered.wait(_LONGEST_LAG_SECONDS)


def _core_of(thread_id: int) -> int:
    after_name = (_THREADS / str(thread_id) / "stat").read_bytes().rpartition(b")")[2]
    return int(after_name.split()[_CORE_FIELD])
