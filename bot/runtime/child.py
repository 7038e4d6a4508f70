"""What runs inside a child process: it calls each function that its parent sends, and sends back the result.

It is not a `multiprocessing` pool, because a pool would import the main script again, and would be left
running if the bot were killed. `bot.runtime.process` is the parent's side.
"""

import os
import pickle
import signal
import struct
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from typing import IO, Any

from bot.runtime import heap

LENGTH = struct.Struct(">I")
"""The size that goes before each message, so that a reader can tell when it has a whole one."""
MAIN, BACKGROUND = b"\0", b"\1"
"""The byte before each message, which names its queue. The background queue has a thread of its own."""

_SWITCH_SECONDS = 0.0005
# Small, lasting sprites settle in the room that large pictures leave, so the heap slowly fills with gaps.
_JOBS_BETWEEN_TIDYING = 200


def command(job: str, niceness: int = 0) -> list[str]:
    """The command that starts a child. `job` is only a label, for whoever lists the machine's processes."""
    return [sys.executable, "-P", "-m", __name__, job, str(niceness)]


def environment() -> dict[str, str]:
    """The parent's environment and import path, without the token."""
    inherited = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    return inherited | {"PYTHONPATH": os.pathsep.join(sys.path)}


def job(call: Callable[[], Any]) -> bytes:
    """The message that asks for a call. The child must be able to import the function and its arguments."""
    return _packed(call)


def read(pipe: IO[bytes]) -> bytes:
    """Wait for one whole message."""
    header = pipe.read(LENGTH.size)
    if len(header) < LENGTH.size:
        raise EOFError("the other process has gone")
    return pipe.read(*LENGTH.unpack(header))


def result(reply: bytes) -> Any:
    """Return what the call returned, or raise what it raised."""
    value, error = pickle.loads(reply)
    if error is not None:
        raise error
    return value


def _packed(value: object) -> bytes:
    data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data


def _reply_to(request: bytes) -> bytes:
    try:
        return _packed((pickle.loads(request)(), None))
    except Exception as error:
        # A traceback does not survive pickling, and the parent's log needs it.
        error.add_note("In the child process:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return _packed((None, error))


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the parent's pipes off standard input and output, where a job's `print` would corrupt a reply."""
    stdin, stdout = 0, 1
    requests, replies = os.fdopen(os.dup(stdin), "rb"), os.fdopen(os.dup(stdout), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), stdin)
    os.dup2(sys.stderr.fileno(), stdout)
    return requests, replies


def _serve(niceness: int) -> None:
    # Ctrl+C and systemd signal the whole group, but the bot needs its children to finish current presses.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    heap.share_between_threads()
    requests, replies = _take_pipes()
    writing, background = threading.Lock(), ThreadPoolExecutor(1)
    # This is how long a main job can wait for the GIL while a background one has it.
    sys.setswitchinterval(_SWITCH_SECONDS)

    def answer(queue: bytes, request: bytes) -> None:
        reply = _reply_to(request)
        with writing:
            replies.write(queue + reply)
            replies.flush()

    with suppress(EOFError, ConnectionError):
        for number in count(1):
            queue, request = requests.read(1), read(requests)
            if queue == BACKGROUND:
                background.submit(answer, queue, request)
            else:
                answer(queue, request)
            if number % _JOBS_BETWEEN_TIDYING == 0:
                heap.return_gaps()
    # The parent has gone, so a background job that is still running is of no use to anybody.
    os._exit(0)


if __name__ == "__main__":
    _serve(int(sys.argv[2]))
