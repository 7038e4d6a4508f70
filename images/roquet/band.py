"""The band between the players and the lawn: the cards of the latest turn, or a headline."""

from collections.abc import Sequence

from games.roquet.actions import Discard, Roquet, StakeRoquet, card_of
from games.roquet.commentary import SIDE_NAMES
from games.roquet.state import Lawn, Stint
from images.canvas import WIDTH, Area, Canvas
from images.fonts import shorten
from images.palette import CREAM, GOLD, INK, NIGHT, SAGE, WINE, Colour
from images.roquet.cards import SMALL_HEIGHT, SMALL_WIDTH, small_face

BAND_HEIGHT = 74

_CARDS_LEFT = 184
_PITCH = SMALL_WIDTH + 2
_ROOM = (WIDTH - _CARDS_LEFT) // _PITCH


def show_band(canvas: Canvas, lawn: Lawn, names: Sequence[str], top: int) -> Area:
    area = (0, top, WIDTH, BAND_HEIGHT)
    canvas.fill(area, NIGHT)
    if lawn.ending:
        _headline(canvas, top, _verdict(lawn, names), GOLD, INK)
    elif lawn.stints:
        stint = lawn.stints[-1]
        canvas.text(12, top + 31, names[stint.seat], 30, CREAM, "Bold", fit=_CARDS_LEFT - 18)
        canvas.text(12, top + 62, "timed out" if stint.timed_out else "played", 30, SAGE)
        for number in range(len(stint.plays))[-_ROOM:]:
            _show_card(canvas, stint, number, top)
    else:
        aim = "Round pegs race square pegs" if lawn.options.partners else "First back to the flag wins"
        canvas.text(WIDTH // 2, top + 48, aim, 36, CREAM, align="centre")
    return area


def add_card(canvas: Canvas, lawn: Lawn, names: Sequence[str], top: int) -> Area:
    """Bring a band that shows the rest of the latest turn up to date, and give the area that has changed."""
    stint = lawn.stints[-1]
    if 1 < len(stint.plays) <= _ROOM:
        return _show_card(canvas, stint, len(stint.plays) - 1, top)
    return show_band(canvas, lawn, names, top)


def show_hit(canvas: Canvas, play: Roquet | StakeRoquet, names: Sequence[str], top: int) -> Area:
    area = (0, top, WIDTH, BAND_HEIGHT)
    canvas.fill(area, NIGHT)
    victim = shorten(names[play.target], 300, 46, "Black")
    _headline(canvas, top, f"{victim} is {'roqueted' if isinstance(play, Roquet) else 'put out'}!", WINE, GOLD)
    return area


def _show_card(canvas: Canvas, stint: Stint, number: int, top: int) -> Area:
    """A long turn shows only its latest cards."""
    play, place = stint.plays[number], number - max(0, len(stint.plays) - _ROOM)
    area = (_CARDS_LEFT + place * _PITCH, top + 3, SMALL_WIDTH, SMALL_HEIGHT)
    canvas.paste(small_face(card_of(play), NIGHT, isinstance(play, Discard)), *area[:2])
    return area


def _headline(canvas: Canvas, top: int, words: str, ground: Colour, ink: Colour) -> None:
    canvas.panel((4, top, WIDTH - 8, BAND_HEIGHT - 2), ground)
    canvas.text(WIDTH // 2, top + 51, words, 46, ink, "Black", "centre")


def _verdict(lawn: Lawn, names: Sequence[str]) -> str:
    if not lawn.winners:
        return "Stopped, with no winner"
    if len(set(map(lawn.side, lawn.winners))) > 1:
        return "A tie"
    if lawn.options.partners:
        return f"{SIDE_NAMES[lawn.side(lawn.winners[0])]} win!"
    return f"{shorten(names[lawn.winners[0]], 500, 46, 'Black')} wins!"
