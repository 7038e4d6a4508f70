"""A player's five cards, under the way ahead. Each stop on it says whether the hand can make it."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from games.roquet.advice import STOPS_AHEAD, Stop, has_a_use, spare_card, way_ahead
from games.roquet.choices import must_advance, plain_advance
from games.roquet.commentary import PEG_COLOURS, PEG_LETTERS, whereabouts
from games.roquet.pack import Card
from games.roquet.state import View
from games.words import listed
from images.canvas import WIDTH, Canvas, Picture
from images.palette import CREAM, DEEP_FELT, FELT, GOLD, INK, SAGE, WINE
from images.roquet.cards import CARD_HEIGHT, CARD_WIDTH, card_face
from images.roquet.colours import CHALK, GRASS, PALETTE
from images.roquet.figures import draw_arch, draw_arrowhead, draw_stake, peg_looks, peg_sprite
from images.sketch import Sketch, Sprite

_STRIP = 96
_TAG = 40
_HEIGHT = _STRIP + 10 + CARD_HEIGHT + _TAG + 8
_FIRST_STOP = 100
_STOP_WIDTH = (WIDTH - _FIRST_STOP - 4) // STOPS_AHEAD
_CARD_GAP = 12
_STOP_NAMES = {Card.ONE_ARCH: "arch", Card.DOUBLE_ARCH: "double", Card.STAKE: "stake"}
_TAG_COLOURS = {"play": (GOLD, INK), "spare": (WINE, CREAM), "keep": (FELT, SAGE)}


def draw_hand(view: View) -> Picture:
    assert view.seat is not None
    lawn, seat = view.lawn, view.seat
    ahead = way_ahead(lawn, seat, view.hand)
    tags = _tags(view, ahead)
    canvas = Canvas(PALETTE, _HEIGHT, FELT)
    canvas.fill((0, 0, WIDTH, _STRIP), GRASS)
    canvas.paste(peg_sprite(seat, lawn.options.partners, peg_looks(lawn)[seat], GRASS), 8, 16)
    canvas.paste(_arrow(), 74, 32)
    for place, stop in enumerate(ahead):
        canvas.paste(_stop(stop.card, stop.made_with is not None), _FIRST_STOP + place * _STOP_WIDTH, 4)
    for place, (card, tag) in enumerate(zip(view.hand, tags, strict=True)):
        left, top = 16 + place * (CARD_WIDTH + _CARD_GAP), _STRIP + 10
        canvas.paste(card_face(card, FELT, tag == "play"), left, top)
        if tag:
            ground, ink = _TAG_COLOURS[tag]
            canvas.panel((left + 8, top + CARD_HEIGHT + 4, CARD_WIDTH - 16, _TAG - 2), ground)
            canvas.text(left + CARD_WIDTH // 2, top + CARD_HEIGHT + 32, tag, 32, ink, "Bold", "centre")
    return canvas.picture(_in_words(view, ahead, tags))


def hand_in_words(view: View) -> str:
    assert view.seat is not None
    ahead = way_ahead(view.lawn, view.seat, view.hand)
    return _in_words(view, ahead, _tags(view, ahead))


def _in_words(view: View, ahead: Sequence[Stop], tags: Sequence[str]) -> str:
    assert view.seat is not None
    lawn, seat = view.lawn, view.seat
    tagged = zip(view.hand, tags, strict=True)
    cards = [f"{card.words} ({tag})" if tag else card.words for card, tag in tagged]
    stops = (f"{_STOP_NAMES[stop.card]} ({'have' if stop.made_with else 'need'})" for stop in ahead)
    return (
        f"Your hand: {listed(cards)}. You are {PEG_LETTERS[seat]}, the {PEG_COLOURS[seat]} peg, "
        f"{whereabouts(lawn.pegs[seat].progress)}. Ahead: {', '.join(stops)}."
    )


def _tags(view: View, ahead: Sequence[Stop]) -> list[str]:
    """A word for each card: those to play now, those wanted on the way, and the one to let go."""
    lawn, hand = view.lawn, view.hand
    tags = [""] * len(hand)

    def put(tag: str, card: Card | None, order: int = 1) -> None:
        for place in range(len(hand))[::order]:
            if hand[place] is card and not tags[place]:
                tags[place] = tag
                return

    wanted = [stop.card for stop in ahead if stop.made_with is stop.card]
    if view.seat == lawn.turn and not lawn.ending:
        spare = spare_card(lawn, hand)
        put("spare", spare, order=-1)
        if spare is None and (must_advance(lawn, hand) or plain_advance(lawn, hand)):
            for _ in takewhile(lambda stop: stop.made_with, ahead):
                put("play", wanted.pop(0))
        for card in dict.fromkeys(hand):
            if has_a_use(lawn, hand, card):
                put("play", card)
    for card in wanted:
        put("keep", card)
    return tags


@cache
def _arrow() -> Sprite:
    sketch = Sketch(22, 32)
    draw_arrowhead(sketch, (16, 16), 0, 16, CREAM, 5)
    return sketch.finish(PALETTE, GRASS)


@cache
def _stop(card: Card, held: bool) -> Sprite:
    sketch, middle = Sketch(_STOP_WIDTH, _STRIP - 8), _STOP_WIDTH / 2
    if not held:
        sketch.rounded((3, 0, _STOP_WIDTH - 6, _STRIP - 8), 12, DEEP_FELT, GOLD, 2)
    if card is Card.STAKE:
        draw_stake(sketch, (middle, 51), 14, 44)
    else:
        for across in (-20, 20) if card is Card.DOUBLE_ARCH else (0,):
            draw_arch(sketch, (middle + across, 48), 28, 37, CREAM if held else CHALK, 6)
    sketch.text((middle, 80), "have" if held else "need", 32, CREAM if held else GOLD, "Bold")
    return sketch.finish(PALETTE, GRASS)
