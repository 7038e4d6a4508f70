"""Quick pickling, for the views that go to the painter at every press."""

from collections.abc import Callable
from typing import Any

import msgspec


class Packed(msgspec.Struct, frozen=True):
    """It is pickled in one piece, since pickle would look up a class for each card and peg in it."""

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return _unpacked, (type(self), msgspec.msgpack.encode(self))


def _unpacked(kind: type[Packed], data: bytes) -> Packed:
    return msgspec.msgpack.decode(data, type=kind)
