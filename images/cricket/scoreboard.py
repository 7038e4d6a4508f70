"""The scoreboard at the top of every Cricket picture."""

from collections.abc import Sequence
from functools import cache

from games.cricket import words
from games.cricket.state import Match
from images.canvas import WIDTH, Canvas
from images.fonts import shorten
from images.palette import CREAM, DEEP_FELT, FELT, GOLD, HOUSE_INKS, INK, NIGHT, RED, SAGE, Palette
from images.sketch import Sketch, Sprite

WILLOW = (226, 196, 140)
PALETTE = Palette(HOUSE_INKS, {NIGHT: (RED, WILLOW), FELT: (DEEP_FELT, RED, WILLOW), WILLOW: (INK,)})
MARGIN = 16
SCOREBOARD_HEIGHT = 196

_ORDINALS = ("1ST", "2ND", "3RD", "4TH")


def with_scoreboard(match: Match, names: Sequence[str], height: int) -> Canvas:
    canvas = Canvas(PALETTE, height, FELT)
    canvas.fill((0, 0, WIDTH, SCOREBOARD_HEIGHT), NIGHT)
    canvas.fill((0, SCOREBOARD_HEIGHT - 4, WIDTH, 4), GOLD)
    left, right = MARGIN + 4, WIDTH - MARGIN - 4
    canvas.text(left, 34, words.match_name(match.options).upper(), 22, SAGE)
    playing = bool(match.innings) and match.result is None
    if playing:
        stage = f"{_ORDINALS[len(match.innings) - 1]} INNINGS OF {match.options.innings}"
        canvas.text(right, 34, stage, 22, SAGE, align="right")
    for seat, name in enumerate(names):
        baseline = 82 + 48 * seat
        batting = playing and seat == match.batter
        ink = GOLD if batting or (match.result is not None and match.result.winner == seat) else CREAM
        if playing:
            canvas.paste(_bat() if batting else _ball(), left, baseline - 31)
        canvas.text(left + 50 * playing, baseline, name, 36, ink, "Bold", fit=330)
        if scores := words.scores(match, seat):
            canvas.text(right, baseline, scores, 42, ink, "Bold", "right")
        elif playing:
            canvas.text(right, baseline, "yet to bat", 26, SAGE, align="right")
    situation = words.situation(match, [shorten(name, 250, 28) for name in names])
    canvas.text(left, 174, situation, 28, CREAM)
    return canvas


def describe_scores(match: Match, names: Sequence[str]) -> str:
    totals = "; ".join(
        f"{name} {words.scores(match, seat) or 'yet to bat'}" for seat, name in enumerate(names)
    )
    return f"{words.match_name(match.options)}. {totals}. {words.situation(match, names)}."


@cache
def _bat() -> Sprite:
    sketch = Sketch(38, 38)
    sketch.line([(33, 4), (22, 15)], CREAM, 4.5)
    sketch.polygon([(19, 10), (28, 19), (11, 36), (5, 36), (2, 33), (2, 27)], WILLOW)
    return sketch.finish(PALETTE, NIGHT)


@cache
def _ball() -> Sprite:
    sketch = Sketch(38, 38)
    sketch.circle((19, 19), 14, RED)
    for shift in (-2.2, 2.2):
        sketch.line([(10.5 + shift, 27.5 + shift), (27.5 + shift, 10.5 + shift)], CREAM, 1.6)
    return sketch.finish(PALETTE, NIGHT)
