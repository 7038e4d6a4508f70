"""A child process that calls the functions sent down its pipe, and what a parent needs to talk to it.

It is not a `multiprocessing` pool: that would import the main script again, and would be left behind if the
bot were killed.
"""

import os
import pickle
import signal
import struct
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

LENGTH = struct.Struct(">I")
"""It goes before each message, so that a parent can wait for a whole one without blocking."""


def command(job: str, niceness: int = 0) -> list[str]:
    """The job is only a label, for whoever lists the machine's processes."""
    return [sys.executable, "-P", "-m", __name__, job, str(niceness)]


def environment() -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    return inherited | {"PYTHONPATH": os.pathsep.join(sys.path)}


def errand(call: Callable[[], Any]) -> bytes:
    """The call and its arguments must be things that the child can import."""
    return _packed(call)


def read(pipe: IO[bytes]) -> bytes:
    header = pipe.read(LENGTH.size)
    if len(header) < LENGTH.size:
        raise EOFError("the other process has gone")
    return pipe.read(*LENGTH.unpack(header))


def result(reply: bytes) -> Any:
    """What the call returned. What it raised is raised again."""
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


def _serve(niceness: int) -> None:
    # Ctrl+C and systemd signal the whole group, and the bot needs its children to finish the presses in hand.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(EOFError, ConnectionError), open(sys.stdout.fileno(), "wb", closefd=False) as replies:
        while True:
            replies.write(_reply_to(read(sys.stdin.buffer)))
            replies.flush()


if __name__ == "__main__":
    _serve(int(sys.argv[2]))
