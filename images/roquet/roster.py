"""The column beside the lawn: the round, each player's standing, and the last card played."""

from collections.abc import Sequence
from functools import cache

from games.contract import Seat
from games.roquet.actions import card_of
from games.roquet.commentary import PEG_LETTERS, standing
from games.roquet.course import LAP, outward
from games.roquet.pack import Card
from games.roquet.state import Hand, Lawn, View
from images.canvas import WIDTH, Canvas
from images.palette import CREAM, DEEP_FELT, GOLD, INK, NIGHT, SAGE, WINE, Colour, blend
from images.roquet.cards import CARD_HEIGHT, CARD_WIDTH, card_face
from images.roquet.colours import PALETTE
from images.roquet.figures import peg_sprite
from images.roquet.lawn import LAWN_HEIGHT, LAWN_WIDTH
from images.sketch import Sketch, Sprite

_LEFT = LAWN_WIDTH + 6
_WIDTH = WIDTH - _LEFT - 6
_TOP = 76
_ROW = 92
_ROOM_FOR_LETTERS = 3
_SHORT_NAMES = dict(zip(Card, ("1", "2", "P", "R", "S", "SR"), strict=True))


def paint_roster(canvas: Canvas) -> None:
    canvas.text(_LEFT + 4, 34, "Parlor Roquet", 32, GOLD, "Bold")


def show_roster(canvas: Canvas, view: View, names: Sequence[str]) -> None:
    lawn = view.lawn
    canvas.text(_LEFT + 4, 64, f"Round {lawn.round} · pack {view.pack_size}", 22, SAGE)
    for seat in lawn.seats:
        _show_player(canvas, view, seat, names[seat], _TOP + seat * _ROW)
    top = _TOP + len(lawn.pegs) * _ROW
    if lawn.stints and LAWN_HEIGHT - top >= CARD_HEIGHT:
        card = card_face(card_of(lawn.stints[-1].plays[-1]), NIGHT)
        canvas.paste(card, _LEFT + _WIDTH - CARD_WIDTH, top)
        canvas.text(_LEFT + 8, top + 84, "Last", 22, SAGE)
        canvas.text(_LEFT + 8, top + 110, "played", 22, SAGE)
        top += CARD_HEIGHT
    if LAWN_HEIGHT - top >= 150:
        _show_key(canvas, lawn.options.partners)


def _show_player(canvas: Canvas, view: View, seat: Seat, name: str, top: int) -> None:
    lawn, peg = view.lawn, view.lawn.pegs[seat]
    lit = (seat in lawn.winners and not peg.resigned) if lawn.ending else seat == lawn.turn
    ground, ink, note_ink = (CREAM, INK, WINE) if lit else (DEEP_FELT, SAGE if peg.out else CREAM, GOLD)
    canvas.panel((_LEFT, top, _WIDTH, _ROW - 6), ground)
    canvas.paste(peg_sprite(seat, lawn.options.partners, standing(lawn, seat), ground), _LEFT + 4, top + 4)
    canvas.text(_LEFT + 60, top + 27, name, 24, ink, "Bold", fit=_WIDTH - 66)
    if note := _note(lawn, seat, lit):
        canvas.text(_LEFT + 60, top + 52, note, 22, note_ink)
    elif lawn.options.laps > 1:
        canvas.text(_LEFT + 60, top + 52, f"lap {peg.progress // LAP + 1} of {lawn.options.laps}", 22, SAGE)
    else:
        canvas.text(_LEFT + 60, top + 52, "outward" if outward(peg.progress) else "homeward", 22, SAGE)
    if view.open_hands and view.open_hands[seat]:
        _show_open_hand(canvas, view.open_hands[seat], top + 58)
    else:
        _show_progress(canvas, lawn, seat, top + 66, ink, ground)


def _note(lawn: Lawn, seat: Seat, lit: bool) -> str:
    peg = lawn.pegs[seat]
    if lawn.ending and lit:
        return "winner"
    if peg.barred:
        letters = "".join(PEG_LETTERS[other] for other in peg.barred)
        return f"no roquet on {letters}" if len(letters) <= _ROOM_FOR_LETTERS else f"not on {letters}"
    return standing(lawn, seat) or ("resigned" if peg.resigned else "to play" if lit else "")


def _show_progress(canvas: Canvas, lawn: Lawn, seat: Seat, top: int, made: Colour, ground: Colour) -> None:
    progress = lawn.pegs[seat].progress
    steps = LAP if progress == lawn.length else progress % LAP
    canvas.paste(_notches(steps, made, ground), _LEFT + 12, top)
    canvas.text(_LEFT + _WIDTH - 10, top + 12, f"{progress}/{lawn.length}", 22, made, align="right")


@cache
def _notches(steps: int, made: Colour, ground: Colour) -> Sprite:
    """One for each step of a lap."""
    sketch = Sketch(9 * LAP, 10, scale=1)
    sketch.rounded((0, 0, 9 * LAP, 10), 0, ground)
    for step in range(LAP):
        sketch.rounded((9 * step, 0, 7, 10), 0, made if step < steps else blend(ground, made, 1 / 6))
    return sketch.finish(PALETTE, ground)


def _show_open_hand(canvas: Canvas, hand: Hand, top: int) -> None:
    for place, card in enumerate(hand):
        left = _LEFT + 12 + place * 42
        canvas.panel((left, top, 38, 25), GOLD, 4)
        canvas.text(left + 19, top + 20, _SHORT_NAMES[card], 22, INK, "Bold", "centre")


def _show_key(canvas: Canvas, partners: bool) -> None:
    marks = ("rover", "in position") if partners else ("in position",)
    top = LAWN_HEIGHT - 40
    canvas.panel((_LEFT + 10, top + 14, 40, 8), GOLD, 4)
    canvas.text(_LEFT + 60, top + 25, "last move", 22, SAGE)
    for mark in marks:
        top -= 52
        canvas.paste(peg_sprite(None, False, mark, NIGHT), _LEFT + 4, top)
        canvas.text(_LEFT + 60, top + 33, mark, 22, SAGE)
