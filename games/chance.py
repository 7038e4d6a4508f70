"""Chance that anyone can check: every draw follows from a seed, some salts and a counter."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from typing import TypeVar

__all__ = ["Chance", "seed_hash"]

T = TypeVar("T")

_DRAW_RANGE = 1 << 64


def seed_hash(seed: bytes) -> str:
    """The hash that is shown before a game, so that its seed can be checked afterwards."""
    return hashlib.sha256(seed).hexdigest()


class Chance:
    """A stream of draws. docs/fairness.md specifies it, so any change breaks stored games."""

    def __init__(self, seed: bytes, salts: Iterable[str] = (), counter: int = 0) -> None:
        self._seed = seed
        self.salts = tuple(salts)
        self.counter = counter

    def stir(self, salt: str) -> None:
        """Mix in the id of an interaction that seated a player in mid-game."""
        self.salts += (salt,)

    def aside(self, purpose: str) -> "Chance":
        """A separate stream, which neither uses up this one nor tells anything about it."""
        return Chance(self._digest(f"aside {purpose}"))

    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound - 1`, each as likely as the next."""
        unbiased = _DRAW_RANGE - _DRAW_RANGE % bound
        while True:
            message = f"{','.join(self.salts)}:{self.counter}"
            self.counter += 1
            draw = int.from_bytes(self._digest(message)[:8], "big")
            if draw < unbiased:
                return draw % bound

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: Iterable[T]) -> tuple[T, ...]:
        """Fisher-Yates, from the last place down."""
        order = list(items)
        for place in range(len(order) - 1, 0, -1):
            other = self.below(place + 1)
            order[place], order[other] = order[other], order[place]
        return tuple(order)

    def cut(self, pack: Sequence[T]) -> tuple[T, ...]:
        """Move at least one card, and never all, from the top (the front) to the bottom."""
        depth = 1 + self.below(len(pack) - 1)
        return (*pack[depth:], *pack[:depth])

    def _digest(self, message: str) -> bytes:
        # `hmac.digest` gives up the interpreter, so a shuffle would wait for other threads at every card.
        return hmac.new(self._seed, message.encode(), "sha256").digest()
