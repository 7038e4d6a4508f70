"""A player's five cards, under the stretch of the course that lies ahead of them."""

from functools import cache

from games.roquet import course
from games.roquet.actions import Discard
from games.roquet.choices import plays_of
from games.roquet.commentary import standing, whereabouts
from games.roquet.pack import Card
from games.roquet.state import View
from games.words import listed
from images.canvas import WIDTH, Canvas, Picture
from images.palette import CREAM, FELT, NIGHT
from images.roquet.cards import CARD_HEIGHT, CARD_WIDTH, card_face
from images.roquet.colours import GRASS, PALETTE
from images.roquet.figures import draw_arch, draw_stake, peg_sprite
from images.sketch import Sketch, Sprite

_HEIGHT = 330
_STRIP = 96
_STOP_WIDTH = 100
_STOPS = 6
_CARD_GAP = 12
_LIFT = 18
_STOP_NAMES = {Card.ONE_ARCH: "arch", Card.DOUBLE_ARCH: "double", Card.STAKE: "stake"}


def draw_hand(view: View) -> Picture:
    """On the player's turn, the cards that are good for more than a discard stand up."""
    assert view.seat is not None
    lawn, progress = view.lawn, view.lawn.pegs[view.seat].progress
    canvas = Canvas(PALETTE, _HEIGHT, FELT)
    canvas.fill((0, 0, WIDTH, _STRIP), GRASS)
    canvas.fill((0, _STRIP, WIDTH, 3), NIGHT)
    canvas.paste(peg_sprite(view.seat, lawn.options.partners, standing(lawn, view.seat), GRASS), 28, 8)
    canvas.text(54, 86, "you", 22, CREAM, align="centre")
    ahead = _ahead(progress, lawn.length)
    for place, stop in enumerate(ahead, start=1):
        canvas.paste(_stop(stop), 4 + place * _STOP_WIDTH, 6)
        canvas.text(54 + place * _STOP_WIDTH, 86, _STOP_NAMES[stop], 22, CREAM, align="centre")
    my_turn = view.seat == lawn.turn and not lawn.ending
    for place, card in enumerate(view.hand):
        useful = my_turn and any(not isinstance(play, Discard) for play in plays_of(lawn, view.hand, card))
        top = _HEIGHT - CARD_HEIGHT - 14 - _LIFT * useful
        canvas.paste(card_face(card, FELT, useful), 16 + place * (CARD_WIDTH + _CARD_GAP), top)
    return canvas.picture(
        f"Your hand: {listed([card.words for card in view.hand])}. You are {whereabouts(progress)}. "
        f"Ahead: {', '.join(_STOP_NAMES[stop] for stop in ahead)}."
    )


def _ahead(progress: int, length: int) -> list[Card]:
    """The cards that would take a peg along the next stretch."""
    stops: list[Card] = []
    while progress < length and len(stops) < _STOPS:
        stops.append(course.best_card(progress))
        progress += course.steps_made(stops[-1], progress)
    return stops


@cache
def _stop(card: Card) -> Sprite:
    sketch = Sketch(_STOP_WIDTH, 58)
    if card is Card.STAKE:
        draw_stake(sketch, (50, 54), 13, 50)
    else:
        for middle in (32, 68) if card is Card.DOUBLE_ARCH else (50,):
            draw_arch(sketch, (middle, 50), 26, 38, CREAM, 5)
    return sketch.finish(PALETTE, GRASS)
