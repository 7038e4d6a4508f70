"""Things that go wrong around the bot for a while. Each is a context manager, given the storm."""

import asyncio
from contextlib import asynccontextmanager, contextmanager, suppress

import psutil

from bot.ui.messages.sending import THREAD_LOCKED
from tests.loopback.launch import CLOCK_FILE
from tests.loopback.limits import Fault

_UPLOADS_LIMITED = 400001
# This is longer than the painter is given for one picture.
_HUNG_SECONDS = 11


@asynccontextmanager
async def locked_threads(storm):
    """One table's channel takes no messages, and its members can do nothing there."""
    channel = storm.locked = storm.random.choice(storm.tables).channel
    try:
        with _refusing(storm, 403, THREAD_LOCKED, lambda call: storm.server.channel_of(call) is channel):
            yield
    finally:
        storm.locked = None


@asynccontextmanager
async def refused_uploads(storm):
    with _refusing(storm, 400, _UPLOADS_LIMITED, lambda call: call.has_files):
        yield


@asynccontextmanager
async def full_disks(storm):
    """The system refuses every write that the bot makes to a file."""
    process = psutil.Process(storm.bot.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, limits)


@asynccontextmanager
async def stepped_clocks(storm):
    """The clock stays wrong, so the bot also starts with it wrong."""
    (storm.bot.folder / CLOCK_FILE).write_text(str(storm.random.choice((-30, -1, 1, 30))))
    yield


@asynccontextmanager
async def hung_painters(storm):
    painter = storm.bot.children()["painter"]
    painter.suspend()
    try:
        yield
        await asyncio.sleep(_HUNG_SECONDS)
    finally:
        with suppress(psutil.NoSuchProcess):
            painter.resume()


@contextmanager
def _refusing(storm, status, code, when):
    storm.server.faults.append(fault := Fault(status, when, float("inf"), code=code))
    try:
        yield
    finally:
        storm.server.faults.remove(fault)


def in_turn():
    """The mishap for each life of the bot. A hung painter takes long, so it comes round less often."""
    brief = [locked_threads, refused_uploads, stepped_clocks]
    # Only Linux lets one process limit another's files.
    brief += [full_disks] * hasattr(psutil.Process, "rlimit")
    return [hung_painters, *[*brief, None, None] * 4]
