"""Counting a play out loud, as a cribbage player would."""

from games.kings.hands import BONUS, count, is_flush, ranks_of
from games.kings.plays import Scored
from games.kings.tiles import Tiles, is_dark, spelled

_KINDS = {2: "a pair", 3: "three of a kind", 4: "four of a kind", 5: "five of a kind"}
_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}


def count_hand(hand: Tiles) -> str:
    """`fifteen 2, fifteen 4 and a run of four is 8`: each number is the total so far."""
    calls, total = [], 0
    for kind, ranks, points in count(ranks_of(hand)):
        total += points
        if kind == "fifteen":
            calls.append(f"fifteen {total}")
        else:
            name = _KINDS[len(ranks)] if kind == "kind" else f"a run of {_NUMBERS[len(ranks)]}"
            calls.append(f"{name} is {total}")
    if is_flush(hand):
        calls.append(f"all {'dark' if is_dark(hand[0]) else 'light'} is {total + BONUS}")
    *first, last = calls
    return f"{', '.join(first)} and {last}" if first else last


def count_out(play: Scored) -> list[tuple[str, str]]:
    """Each hand or bonus of a play, with its count."""
    lines = [(spelled(hand), count_hand(hand)) for hand in play.hands]
    bonuses = (("All five tiles", play.whole_rack), ("Opening play", play.opening_bonus))
    return lines + [(name, f"{BONUS} more") for name, earned in bonuses if earned]
