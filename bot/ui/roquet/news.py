"""The lines of text that go with the board and the hand."""

from collections.abc import Sequence

from games.contract import Seat
from games.roquet.commentary import result, tell
from games.roquet.state import Lawn
from games.words import listed

SIDE_NAMES = ("Round pegs", "Square pegs")

_ROUND_PEGS = "🔵🔴⚫🟡🟢🟠🟤⚪"
_SQUARE_PEGS = "🟦🟥⬛🟨🟩🟧🟫⬜"
# Eight long names and many roquets could otherwise overfill a message.
_MOST_CHARACTERS = 1000


def peg(lawn: Lawn, seat: Seat) -> str:
    return (_SQUARE_PEGS if lawn.options.partners and lawn.side(seat) else _ROUND_PEGS)[seat]


def sides(lawn: Lawn, names: Sequence[str]) -> list[str]:
    if not lawn.options.partners:
        return []
    teams = (listed([names[seat] for seat in lawn.team(side)]) for side in (0, 1))
    return ["-# " + " · ".join(f"{name}: {team}" for name, team in zip(SIDE_NAMES, teams, strict=True))]


def resignations(lawn: Lawn, names: Sequence[str]) -> list[str]:
    gone = [names[seat] for seat in lawn.seats if lawn.pegs[seat].resigned]
    stand_in = ", and the computer has taken over" if lawn.options.partners and not lawn.ending else ""
    return [f"-# {listed(gone)} resigned{stand_in}."] if gone else []


def recent(lawn: Lawn, names: Sequence[str]) -> list[str]:
    """Everybody's latest turn, since computers move too fast to watch. Older ones are in small print."""
    lines: list[str] = []
    for stint in reversed(lawn.stints):
        line = f"{'-# ' if lines else ''}{peg(lawn, stint.seat)} {tell(lawn, stint, names)}"
        if lines and sum(map(len, lines)) + len(line) > _MOST_CHARACTERS:
            break
        lines.insert(0, line)
    return lines


def story(lawn: Lawn, names: Sequence[str]) -> str:
    if lawn.ending:
        return "\n".join((*resignations(lawn, names), *recent(lawn, names), f"**{result(lawn, names)}**"))
    last = tell(lawn, lawn.stints[-1], names) if lawn.stints else f"{names[lawn.dealer]} dealt."
    return "\n".join((*resignations(lawn, names), last))
