"""A play counted in tiles: each fifteen, pair and run is laid out by itself, with its points."""

from typing import NamedTuple

from games.kings.counting import Part, bonuses, explain_hand, parts_of
from games.kings.hands import BONUS, hand_points
from games.kings.plays import Scored
from games.kings.tiles import Tiles, is_dark, spelled
from images.canvas import WIDTH, Canvas
from images.fonts import text_width
from images.kings.pieces import tile_sprite
from images.palette import CREAM, DEEP_FELT, GOLD, SAGE

_LEFT, _FULL, _GAP, _PAD = 8, WIDTH - 16, 6, 8
_HALF = (_FULL - _GAP) // 2
_TILE, _PLUS, _TEXT = 44, 20, 30
_ROW, _HEADING = 56, 38
_ALIKE = {2: "pair", 3: "three alike", 4: "four alike", 5: "five alike"}


class _Cell(NamedTuple):
    tiles: Tiles
    label: str
    points: int
    added: bool = False
    """Whether plus signs stand between the tiles."""

    @property
    def step(self) -> int:
        return _TILE + _PLUS * self.added

    @property
    def indent(self) -> int:
        """Where the label starts."""
        return _PAD + len(self.tiles) * self.step - _PLUS * self.added + 6

    @property
    def is_wide(self) -> bool:
        words = text_width(self.label, _TEXT) + text_width(f"+{self.points}", _TEXT, "Black")
        return self.indent + words + 3 * _PAD > _HALF


_Line = str | list[_Cell]
"""A heading, or a row of one or two cells."""


class Tally:
    """Every set is shown by itself if that fits `ample`.

    Otherwise like sets are merged, and the last hands are only totalled until the count fits `most`.
    """

    def __init__(self, play: Scored, ample: int, most: int) -> None:
        hands = len(play.hands)
        for grouped, in_full in [(False, hands), *((True, some) for some in range(hands, -1, -1))]:
            self._lines = _lay_out(play, grouped, in_full)
            self.height = sum(_HEADING if isinstance(line, str) else _ROW for line in self._lines)
            if self.height <= (most if grouped else ample):
                break

    def draw(self, canvas: Canvas, top: int) -> None:
        for line in self._lines:
            if isinstance(line, str):
                canvas.text(_LEFT + _PAD, top + 28, line, _TEXT, SAGE)
                top += _HEADING
                continue
            for column, cell in enumerate(line):
                _draw_cell(canvas, cell, _LEFT + column * (_HALF + _GAP), top)
            top += _ROW


def count_in_words(play: Scored) -> str:
    hands = [f"{spelled(hand)}: {explain_hand(hand)}." for hand in play.hands]
    return " ".join([*hands, *(f"{name}: {BONUS} more." for name in bonuses(play))])


def _lay_out(play: Scored, grouped: bool, in_full: int) -> list[_Line]:
    lines: list[_Line] = []
    for hand in play.hands[:in_full]:
        if len(play.hands) > 1:
            lines.append(f"{spelled(hand)} scores {hand_points(hand)}")
        lines += _rows([_cell(part) for part in parts_of(hand, grouped)])
    rest = [_Cell((), spelled(hand), hand_points(hand)) for hand in play.hands[in_full:]]
    rest += [_Cell((), name, BONUS) for name in bonuses(play)]
    return [*lines, *_rows(rest)]


def _rows(cells: list[_Cell]) -> list[list[_Cell]]:
    rows: list[list[_Cell]] = []
    for cell in cells:
        if rows and len(rows[-1]) == 1 and not (cell.is_wide or rows[-1][0].is_wide):
            rows[-1].append(cell)
        else:
            rows.append([cell])
    return rows


def _cell(part: Part) -> _Cell:
    kind, tiles, points, ways = part
    if kind == "fifteen":
        return _Cell(tiles, "= 15" if ways == 1 else f"= 15, {ways} ways", points, added=True)
    labels = {
        "kind": _ALIKE[len(tiles)],
        "run": "run" if ways == 1 else f"run, {ways} ways",
        "colour": "all dark" if is_dark(tiles[0]) else "all light",
    }
    return _Cell(tiles, labels[kind], points)


def _draw_cell(canvas: Canvas, cell: _Cell, left: int, top: int) -> None:
    width, baseline = _FULL if cell.is_wide else _HALF, top + 36
    canvas.panel((left, top, width, _ROW - 4), DEEP_FELT, 10)
    for number, tile in enumerate(cell.tiles):
        at = left + _PAD + number * cell.step
        canvas.paste(tile_sprite(tile, _TILE, DEEP_FELT), at, top + 4)
        if number and cell.added:
            canvas.text(at - _PLUS // 2, baseline, "+", _TEXT, CREAM, align="centre")
    canvas.text(left + cell.indent, baseline, cell.label, _TEXT, CREAM)
    canvas.text(left + width - _PAD - 2, baseline, f"+{cell.points}", _TEXT, GOLD, "Black", "right")
