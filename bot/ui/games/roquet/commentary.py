"""The lines of text that go with the board and the hand."""

from collections.abc import Sequence
from itertools import takewhile

from games.contract import Seat
from games.roquet.actions import Roquet, StakeRoquet, TakePosition
from games.roquet.commentary import PEG_LETTERS, result, tell
from games.roquet.state import Lawn, Stint
from games.words import count, listed

SIDE_NAMES = ("Round pegs", "Square pegs")

_ROUND_PEGS = "🔵🔴⚫🟡🟢🟠🟤⚪"
_SQUARE_PEGS = "🟦🟥⬛🟨🟩🟧🟫⬜"


def peg(lawn: Lawn, seat: Seat) -> str:
    return (_SQUARE_PEGS if lawn.options.partners and lawn.side(seat) else _ROUND_PEGS)[seat]


def sides(lawn: Lawn, names: Sequence[str]) -> list[str]:
    """Who is on each side. It is told only at the start, since the pegs' shapes show it afterwards."""
    if not lawn.options.partners or lawn.round > 1:
        return []
    teams = (listed([names[seat] for seat in lawn.team(side)]) for side in (0, 1))
    return ["-# " + " · ".join(f"{name}: {team}" for name, team in zip(SIDE_NAMES, teams, strict=True))]


def resignations(lawn: Lawn, names: Sequence[str]) -> list[str]:
    gone = [names[seat] for seat in lawn.seats if lawn.pegs[seat].resigned]
    stand_in = ", and the computer has taken over" if lawn.options.partners and not lawn.ending else ""
    return [f"-# {listed(gone)} resigned{stand_in}."] if gone else []


def recent(lawn: Lawn, names: Sequence[str]) -> list[str]:
    """Everybody's latest turn, since computers move too fast to watch. Only the newest is told in full."""
    earlier = [
        f"-# {peg(lawn, stint.seat)} {names[stint.seat]}: {_in_brief(lawn, stint)}"
        for stint in lawn.stints[:-1]
    ]
    return [*earlier, *(_in_full(lawn, stint, names) for stint in lawn.stints[-1:])]


def concerning(lawn: Lawn, seat: Seat, names: Sequence[str]) -> list[str]:
    """The newest turn, and any that has cost a player their position since their own."""
    since = list(takewhile(lambda stint: stint.seat != seat, reversed(lawn.stints)))
    knocks = [stint for stint in since[1:] if Roquet(seat) in stint.plays]
    return [_in_full(lawn, stint, names) for stint in (*knocks, *lawn.stints[-1:])]


def story(lawn: Lawn, names: Sequence[str]) -> str:
    if lawn.ending:
        return "\n".join((*recent(lawn, names), *resignations(lawn, names), f"**{result(lawn, names)}**"))
    last = tell(lawn, lawn.stints[-1], names) if lawn.stints else f"{names[lawn.dealer]} dealt."
    return "\n".join((*resignations(lawn, names), last))


def _in_full(lawn: Lawn, stint: Stint, names: Sequence[str]) -> str:
    return f"{peg(lawn, stint.seat)} {tell(lawn, stint, names)}"


def _in_brief(lawn: Lawn, stint: Stint) -> str:
    """A turn in brief, which usually fits one line on a phone."""
    steps, last = stint.end - stint.start, stint.plays[-1]
    roqueted = sorted({PEG_LETTERS[play.target] for play in stint.plays if isinstance(play, Roquet)})
    deeds = (
        count(steps, "step") if steps else "",
        f"roqueted {listed(roqueted, '&')}" if roqueted else "",
        "position" if isinstance(last, TakePosition) else "",
        f"put {PEG_LETTERS[last.target]} out" if isinstance(last, StakeRoquet) else "",
        "staked out" if stint.end == lawn.length else "",
    )
    return ", ".join(filter(None, deeds)) or "discarded"
