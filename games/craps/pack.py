"""The 48 cards. A run of them is a string, one letter a card, which keeps a saved table small."""

from collections import Counter
from functools import lru_cache
from string import ascii_lowercase

from games.cards import SUITS, Card
from games.chance import Chance

RANKS = range(1, 7)
CARDS = dict(zip(ascii_lowercase, (Card(rank, suit) for rank in RANKS for suit in SUITS), strict=False))
LETTERS = {card: letter for letter, card in CARDS.items()}
COPIES = 2
PACK = "".join(CARDS) * COPIES


def shuffled_and_cut(chance: Chance) -> str:
    return "".join(chance.cut(chance.shuffle(PACK)))


def total_of(cards: str) -> int:
    return sum(CARDS[letter].rank for letter in cards)


def is_pair(cards: str) -> bool:
    return CARDS[cards[0]].rank == CARDS[cards[1]].rank


class Ways:
    """How many of the throws still in a pack make each total."""

    def __init__(self, gone: str) -> None:
        taken = Counter(CARDS[letter].rank for letter in gone)
        self.left = {rank: COPIES * len(SUITS) - taken[rank] for rank in RANKS}
        self.pairs = Counter({2 * rank: count * (count - 1) // 2 for rank, count in self.left.items()})
        self.identical = Counter(2 * card.rank for letter, card in CARDS.items() if letter not in gone)
        self.totals = self.pairs.copy()
        for high in RANKS:
            for low in range(1, high):
                self.totals[low + high] += self.left[low] * self.left[high]
        self.throws = self.totals.total()

    def chance_of(self, total: int) -> float:
        return self.totals[total] / self.throws


@lru_cache(maxsize=64)
def ways_without(gone: str) -> Ways:
    return Ways(gone)
