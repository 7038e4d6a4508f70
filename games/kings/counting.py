"""Counting a play: out loud as a cribbage player would, or tile by tile for somebody who is learning."""

from itertools import combinations
from typing import Literal, NamedTuple

from games.kings.hands import BONUS, count, is_flush, ranks_of
from games.kings.plays import Scored
from games.kings.tiles import Tiles, face, is_dark, spelled

_KINDS = {2: "a pair", 3: "three of a kind", 4: "four of a kind", 5: "five of a kind"}
_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 10: "ten"}


class Part(NamedTuple):
    """Some tiles of a hand that score together."""

    kind: Literal["fifteen", "kind", "run", "colour"]
    tiles: Tiles
    points: int
    ways: int = 1
    """How many sets with these ranks it stands for. `points` is for all of them."""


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
    return lines + [(name, f"{BONUS} more") for name in bonuses(play)]


def bonuses(play: Scored) -> list[str]:
    """The name of each bonus that a play earns outside its hands."""
    earned = {"All five tiles": play.whole_rack, "Opening play": play.opening_bonus}
    return [name for name in earned if earned[name]]


def parts_of(hand: Tiles, grouped: bool = False) -> list[Part]:
    """All that scores in a hand. With `grouped`, sets of the same ranks are one part."""
    parts = []
    for kind, ranks, points in dict.fromkeys(count(ranks_of(hand))):
        sets = [tiles for tiles in combinations(sorted(hand), len(ranks)) if ranks_of(tiles) == ranks]
        if grouped:
            parts.append(Part(kind, sets[0], points * len(sets), len(sets)))
        else:
            parts += [Part(kind, tiles, points) for tiles in sets]
    return [*parts, Part("colour", hand, BONUS)] if is_flush(hand) else parts


def explain_hand(hand: Tiles) -> str:
    """`7+8 = 15 twice for 4, pair 8-8 for 2`: each part names its tiles, and has its own points."""
    return ", ".join(
        f"{_named(part)}{_ways(part.ways)} for {part.points}" for part in parts_of(hand, grouped=True)
    )


def _named(part: Part) -> str:
    match part.kind:
        case "fifteen":
            return f"{'+'.join(map(face, part.tiles))} = 15"
        case "kind" if len(part.tiles) == 2:
            return f"pair {spelled(part.tiles)}"
        case "kind":
            return f"{_NUMBERS[len(part.tiles)]} {face(part.tiles[0])}s"
        case "run":
            return f"run {spelled(part.tiles)}"
        case "colour":
            return "all dark" if is_dark(part.tiles[0]) else "all light"


def _ways(ways: int) -> str:
    return "" if ways == 1 else " twice" if ways == 2 else f" {_NUMBERS[ways]} ways"
