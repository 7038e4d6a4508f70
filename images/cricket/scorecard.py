"""The scorecard: a column an innings, with each batsman, the extras and the fall of wickets."""

from collections.abc import Sequence

from games.cricket import words
from games.cricket.state import Innings, Match
from images.canvas import WIDTH, Canvas, Picture
from images.cricket.scoreboard import MARGIN, SCOREBOARD_HEIGHT, describe_scores, with_scoreboard
from images.palette import CREAM, INK, WINE, blend

_TOP, _ROW, _LABELS_WIDTH = SCOREBOARD_HEIGHT + 16, 36, 92
_FIRST_ROW = _TOP + 82
_STRIPE, _FAINT = blend(CREAM, INK, 1 / 6), blend(CREAM, INK, 4 / 6)
_SHORT = {"bowled": "b", "run out": "ro", "sequence": "sq", "not out": "no"}


def draw_scorecard(match: Match, names: Sequence[str]) -> Picture:
    wickets = match.options.wickets
    foot = _FIRST_ROW + wickets * _ROW
    crowded = len(match.innings) > 2
    height = foot + 3 * _ROW + 24 + 36 * crowded
    canvas = with_scoreboard(match, names, max(height + MARGIN, 520))
    canvas.panel((MARGIN, _TOP, WIDTH - 2 * MARGIN, height - _TOP), CREAM)
    for row, label in enumerate(
        [*(f"No. {number + 1}" for number in range(wickets)), "Wides", "Byes", "Total"]
    ):
        canvas.text(MARGIN + 12, _FIRST_ROW + row * _ROW + 26 + 6 * (label == "Total"), label, 24, _FAINT)
    for y in (_FIRST_ROW, foot, foot + 2 * _ROW):
        canvas.fill((MARGIN + 10, y, WIDTH - 2 * MARGIN - 20, 2), INK if y != foot else _STRIPE)
    width = (WIDTH - 2 * MARGIN - _LABELS_WIDTH) // max(len(match.innings), 2)
    for index, innings in enumerate(match.innings):
        _column(canvas, match, innings, names[innings.batter], MARGIN + _LABELS_WIDTH + index * width, width)
    if crowded:
        legend = "b bowled · ro run out · no not out" + " · sq sequence" * (match.options.rules == "hill")
        canvas.text(WIDTH // 2, height - 16, legend, 22, _FAINT, align="centre")
    cards = " ".join(_describe(match, innings, names[innings.batter]) for innings in match.innings)
    return canvas.picture(f"Scorecard. {describe_scores(match, names)} {cards}")


def _column(canvas: Canvas, match: Match, innings: Innings, name: str, left: int, width: int) -> None:
    wickets = match.options.wickets
    runs_edge, right = left + 54, left + width - 12
    canvas.fill((left, _TOP + 12, 2, 82 + (wickets + 3) * _ROW - 4), _STRIPE)
    canvas.text(left + 10, _TOP + 38, name, 26, WINE, "Bold", fit=width - 18)
    canvas.text(runs_edge, _TOP + 70, "runs", 22, _FAINT, align="right")
    canvas.text(right, _TOP + 70, "fell at", 22, _FAINT, align="right")
    for number, runs in enumerate(innings.batsmen(wickets)):
        baseline = _FIRST_ROW + number * _ROW + 27
        wicket = innings.wickets[number] if number < len(innings.wickets) else None
        how = wicket.how if wicket else "not out"
        canvas.text(runs_edge, baseline, str(runs), 26, INK, "Bold", "right")
        canvas.text(runs_edge + 8, baseline, how if width > 200 else _SHORT[how], 22, _FAINT)
        if wicket:
            canvas.text(right, baseline, str(wicket.runs), 24, WINE, align="right")
    foot = _FIRST_ROW + wickets * _ROW + 27
    for row, extras in enumerate((innings.wides, innings.byes)):
        canvas.text(runs_edge, foot + row * _ROW, str(extras), 26, INK, align="right")
    canvas.text(left + 10, foot + 2 * _ROW + 8, words.score(innings, match.options), 34, INK, "Bold")


def _describe(match: Match, innings: Innings, name: str) -> str:
    batsmen = " ".join(map(str, innings.batsmen(match.options.wickets)))
    fall = " ".join(str(wicket.runs) for wicket in innings.wickets) or "none"
    return f"{name}: batsmen {batsmen}; extras {innings.extras}; wickets fell at {fall}."
