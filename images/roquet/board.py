"""The public board, and its alt text.

The lawn is at the bottom, where a phone still shows it when a player's hand is open underneath.
"""

from collections.abc import Sequence

from games.contract import Seat
from games.roquet.commentary import LEFT, PEG_LETTERS, result, roquets, standing_in_words, tell, whereabouts
from games.roquet.state import Lawn, View
from games.words import listed
from images.canvas import Canvas, Picture
from images.fonts import shorten
from images.palette import NIGHT
from images.roquet.band import BAND_HEIGHT, show_band
from images.roquet.colours import PALETTE
from images.roquet.lawn import paint_lawn, show_pegs
from images.roquet.roster import paint_roster, roster_height, show_roster
from images.roquet.track import LAWN_HEIGHT

_ALT_NAME_WIDTH = 180


def draw(view: View, names: Sequence[str]) -> Picture:
    return lay_out(view, names).picture(describe(view, names))


def lay_out(view: View, names: Sequence[str]) -> Canvas:
    top = roster_height(view.lawn)
    canvas = Canvas(PALETTE, top + BAND_HEIGHT + LAWN_HEIGHT, NIGHT)
    paint_roster(canvas)
    show_roster(canvas, view, names)
    show_band(canvas, view.lawn, names, top)
    paint_lawn(canvas, top + BAND_HEIGHT)
    show_pegs(canvas, view.lawn, top + BAND_HEIGHT)
    return canvas


def describe(view: View, names: Sequence[str]) -> str:
    """The commentary comes last, since it can best be spared if the text is cut short."""
    lawn, names = view.lawn, [shorten(name, _ALT_NAME_WIDTH, 30) for name in names]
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


def _commentary(lawn: Lawn, names: Sequence[str]) -> str:
    if lawn.ending and lawn.ending != "home":
        return result(lawn, names)
    if not lawn.stints:
        return f"{names[lawn.dealer]} dealt, and {names[lawn.turn]} starts."
    told = tell(lawn, lawn.stints[-1], names)
    return f"{result(lawn, names)} {told}" if lawn.ending else told


def _describe_peg(lawn: Lawn, seat: Seat, name: str) -> str:
    peg, striker = lawn.pegs[seat], roquets(lawn).get(seat)
    facts = (
        "" if peg.out else whereabouts(peg.progress),
        standing_in_words(lawn, seat),
        "" if striker is None or peg.out else f"roqueted by {PEG_LETTERS[striker]}",
        f"may not roquet {listed([PEG_LETTERS[other] for other in peg.barred])}" if peg.barred else "",
        LEFT if peg.resigned and peg.out != "resigned" else "",
    )
    return f"{PEG_LETTERS[seat]}, {name}: {peg.progress}, {', '.join(filter(None, facts))}."
