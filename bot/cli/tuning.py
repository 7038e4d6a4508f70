"""Speed settings that affect the whole interpreter. Only `parlour run` makes them, as it owns its process."""

import asyncio
import gc
import sys


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def tune_interpreter() -> None:
    # Without this, every full collection walks all that was imported, and holds up each press meanwhile.
    gc.collect()
    gc.freeze()
    # Even so, a full collection takes as long as several presses, so they are kept rare.
    gc.set_threshold(2000, 5, 25)
