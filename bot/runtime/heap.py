"""Keeping glibc from holding on to memory that nothing uses. With another C library, these do nothing."""

import ctypes
import platform
from functools import cache

_M_ARENA_MAX = -8


def share_between_threads() -> None:
    """Each thread would have a heap, with its own spare room. Call it before any thread starts."""
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)


def return_gaps() -> None:
    """Give back the free pages inside the heap. By itself, glibc gives back only those at its end."""
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
