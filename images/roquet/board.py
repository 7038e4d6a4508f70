"""The public board, and its alt text."""

from collections.abc import Sequence
from functools import cache

from games.contract import Seat
from games.roquet.commentary import PEG_LETTERS, result, standing, tell, whereabouts
from games.roquet.state import Lawn, View
from games.words import listed
from images.canvas import WIDTH, Canvas, Picture
from images.fonts import shorten, text_width
from images.palette import CREAM, GOLD, NIGHT
from images.roquet.colours import PALETTE
from images.roquet.lawn import LAWN_HEIGHT, paint_lawn, show_pegs
from images.roquet.roster import paint_roster, show_roster

_HEIGHT = 884
_MARGIN = 12
_TEXT_SIZE = 25
_NAME_WIDTH = 150


def draw(view: View, names: Sequence[str]) -> Picture:
    canvas = _backdrop().copy()
    show_pegs(canvas, view.lawn)
    show_roster(canvas, view, names)
    short_names = [shorten(name, _NAME_WIDTH, _TEXT_SIZE) for name in names]
    lines, ink = _wrapped(_commentary(view.lawn, short_names)), GOLD if view.lawn.ending else CREAM
    for number, line in enumerate(lines):
        baseline = LAWN_HEIGHT + 57 - 15 * len(lines) + 30 * number
        canvas.text(WIDTH // 2, baseline, line, _TEXT_SIZE, ink, align="centre", fit=WIDTH - 2 * _MARGIN)
    return canvas.picture(_describe(view, short_names))


@cache
def _backdrop() -> Canvas:
    canvas = Canvas(PALETTE, _HEIGHT, NIGHT)
    paint_lawn(canvas)
    paint_roster(canvas)
    return canvas


def _commentary(lawn: Lawn, names: Sequence[str]) -> str:
    if lawn.ending and lawn.ending != "home":
        return result(lawn, names)
    if not lawn.stints:
        return f"{names[lawn.dealer]} dealt, and {names[lawn.turn]} starts."
    told = tell(lawn, lawn.stints[-1], names)
    return f"{result(lawn, names)} {told}" if lawn.ending else told


def _wrapped(text: str) -> list[str]:
    """One line, or two if need be."""
    words, width = text.split(" "), 0
    for count, word in enumerate(words):
        width += text_width(word + " ", _TEXT_SIZE)
        if width > WIDTH - 2 * _MARGIN - 8:
            return [" ".join(words[:count]), " ".join(words[count:])]
    return [text]


def _describe(view: View, names: Sequence[str]) -> str:
    """The commentary comes last, since it can best be spared if the text is cut short."""
    lawn = view.lawn
    to_play = "" if lawn.ending else f", {names[lawn.turn]} to play"
    heading = f"Parlor Roquet, round {lawn.round}{to_play}. Steps made of {lawn.length}:"
    pegs = [_describe_peg(lawn, seat, names[seat]) for seat in lawn.seats]
    if lawn.options.partners:
        sides = (listed([PEG_LETTERS[seat] for seat in lawn.team(side)]) for side in (0, 1))
        pegs.append(f"{' play '.join(sides)}.")
    for seat, hand in enumerate(view.open_hands or ()):
        if hand:
            pegs.append(f"{PEG_LETTERS[seat]} holds {', '.join(card.words for card in hand)}.")
    return " ".join((heading, *pegs, _commentary(lawn, names)))


def _describe_peg(lawn: Lawn, seat: Seat, name: str) -> str:
    peg = lawn.pegs[seat]
    facts = (
        "" if peg.out else whereabouts(peg.progress),
        standing(lawn, seat),
        f"may not roquet {listed([PEG_LETTERS[other] for other in peg.barred])}" if peg.barred else "",
    )
    return f"{PEG_LETTERS[seat]}, {name}: {peg.progress}, {', '.join(filter(None, facts))}."
