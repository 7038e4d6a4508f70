"""The top of the picture: the throw, the point and its chances, and the cards gone from the pack."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from games.cards import RANK_NAMES
from games.craps.pack import CARDS, PACK, ways_without
from games.craps.table import Table
from games.craps.wagers import CRAPS, NATURALS
from games.craps.words import VERDICTS
from images.canvas import WIDTH, Canvas
from images.cards import card_face
from images.craps.pieces import PALETTE, TOKEN, pack_back, puck, token, total_disc
from images.fonts import shorten
from images.palette import CREAM, DEEP_FELT, FELT, GOLD, INK, NIGHT, SAGE

MARGIN = 16
INNER = WIDTH - 2 * MARGIN

_HEADER = 52
_CARD_WIDTH, _CARD_HEIGHT, _CARD_TOP = 122, 170, 66
_STORY_LEFT = 290
_TOKENS = 8
_MOST_FACES = 14
"""Beyond this many, the cards gone are counted by rank."""
_POINT_TOP, _PACK_TOP = 248, 378
_BAR_LEFT, _BAR_WIDTH = 340, 256
_FULL_BAR = 0.3
"""The chance that fills a bar."""


def felt_height(closed: bool) -> int:
    """A closed table has no next throw, so it shows neither the chances nor the pack."""
    return _POINT_TOP + 4 if closed else _PACK_TOP + 116


@cache
def backdrop(closed: bool, height_below: int) -> Canvas:
    height = felt_height(closed)
    canvas = Canvas(PALETTE, height + height_below, NIGHT)
    canvas.fill((0, _HEADER, WIDTH, height - _HEADER), FELT)
    for rail in (_HEADER - 2, height - 2):
        canvas.fill((0, rail, WIDTH, 2), GOLD)
    canvas.text(MARGIN, 36, "CARD CRAPS", 28, GOLD, "Black")
    if closed:
        return canvas
    canvas.panel((MARGIN, _POINT_TOP, INNER, 120), DEEP_FELT, 14)
    canvas.text(152, _POINT_TOP + 30, "True chance on the next throw", 22, SAGE)
    canvas.panel((MARGIN, _PACK_TOP, INNER, 104), DEEP_FELT, 14)
    canvas.text(MARGIN + 14, _PACK_TOP + 28, "Gone from the pack", 22, SAGE)
    return canvas


def draw_felt(canvas: Canvas, table: Table, names: Sequence[str]) -> None:
    status = "Table closed" if table.closed else f"Shooter: {names[table.shooter]}"
    canvas.text(WIDTH - MARGIN, 35, status, 26, CREAM, align="right", fit=480)
    if table.recent:
        _draw_throw(canvas, table, names)
    else:
        _draw_welcome(canvas, table)
    if not table.closed:
        _draw_chances(canvas, table)
        _draw_pack(canvas, table)


def _draw_welcome(canvas: Canvas, table: Table) -> None:
    for left in (MARGIN, MARGIN + _CARD_WIDTH + 10):
        canvas.paste(pack_back(table.second_pack, _CARD_WIDTH, _CARD_HEIGHT, FELT), left, _CARD_TOP)
    canvas.text(_STORY_LEFT, 108, "No cards thrown" if table.closed else "Place your bets", 42, GOLD, "Bold")
    lines = (
        "Two cards are thrown and added up.",
        "Will the shooter win, or lose?",
        "You bet against each other.",
    )
    for row, line in enumerate(lines):
        canvas.text(_STORY_LEFT, 152 + 34 * row, line, 25, CREAM)


def _draw_throw(canvas: Canvas, table: Table, names: Sequence[str]) -> None:
    last = table.recent[-1]
    for place, letter in enumerate(last.cards):
        face = card_face(
            PALETTE, CARDS[letter], _CARD_WIDTH, _CARD_HEIGHT, FELT, last.verdict == "double hardway"
        )
        canvas.paste(face, MARGIN + place * (_CARD_WIDTH + 10), _CARD_TOP)
    canvas.paste(total_disc(last.total), _STORY_LEFT - 4, _CARD_TOP)
    headline, meaning = VERDICTS[last.verdict]
    ink = CREAM if last.shooter_wins is None else GOLD
    canvas.text(_STORY_LEFT + 98, 106, headline, 40, ink, "Bold")
    canvas.text(_STORY_LEFT + 98, 140, meaning.format(shorten(names[last.shooter], 240, 25)), 25, CREAM)
    canvas.text(_STORY_LEFT, 183, "Recent throws, newest first", 22, SAGE)
    for place, thrown in enumerate(table.recent[::-1][:_TOKENS]):
        sprite = token(thrown.total, thrown.shooter_wins, thrown.verdict == "point set")
        canvas.paste(sprite, _STORY_LEFT + place * (TOKEN + 9) - 1, 192)


def _draw_chances(canvas: Canvas, table: Table) -> None:
    canvas.paste(puck(table.point), MARGIN + 14, _POINT_TOP + 8)
    ways = ways_without(table.gone)
    rows = (
        ((f"{table.point} wins", (table.point,)), ("7 loses", (7,)))
        if table.point
        else (("7 or 11 wins", NATURALS), ("2, 3 or 12 loses", CRAPS))
    )
    for row, (label, totals) in enumerate(rows):
        baseline, chance = _POINT_TOP + 66 + 37 * row, sum(map(ways.chance_of, totals))
        left = _BAR_LEFT - (66 if table.point else 0)
        width = _BAR_WIDTH + _BAR_LEFT - left
        canvas.text(152, baseline, label, 27, CREAM, "Bold")
        canvas.fill((left, baseline - 18, width, 18), NIGHT)
        canvas.fill(
            (left, baseline - 18, round(width * min(chance / _FULL_BAR, 1)), 18), SAGE if row else GOLD
        )
        canvas.text(WIDTH - MARGIN - 14, baseline, f"{chance:.1%}", 28, CREAM, "Bold", "right")


def _draw_pack(canvas: Canvas, table: Table) -> None:
    right = WIDTH - MARGIN - 14
    canvas.paste(pack_back(table.second_pack, 19, 26, DEEP_FELT), right - 19, _PACK_TOP + 7)
    canvas.text(
        right - 28, _PACK_TOP + 28, f"{len(PACK) - len(table.gone)} cards left", 22, CREAM, align="right"
    )
    left, top = MARGIN + 14, _PACK_TOP + 39
    if not table.gone:
        canvas.text(
            left, top + 36, "None yet. Cards thrown for a point stay out of the pack.", 25, CREAM, "Regular"
        )
    elif len(table.gone) <= _MOST_FACES:
        for place, letter in enumerate(sorted(table.gone)):
            canvas.paste(card_face(PALETTE, CARDS[letter], 42, 57, DEEP_FELT), left + 47 * place, top)
    else:
        for place, (rank, count) in enumerate(
            Counter(CARDS[letter].rank for letter in sorted(table.gone)).items()
        ):
            canvas.panel((left + 112 * place, top, 42, 57), CREAM, 5)
            canvas.text(left + 112 * place + 21, top + 40, RANK_NAMES[rank], 34, INK, "Bold", "centre")
            canvas.text(left + 112 * place + 48, top + 39, f"×{count}", 28, CREAM, "Bold")
