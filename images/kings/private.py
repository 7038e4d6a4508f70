"""A player's own picture: the board, their rack, and the play that they are trying out."""

from collections.abc import Mapping, Sequence

from games.kings.board import ACROSS, DOWN, Square, square_name, with_tiles
from games.kings.plays import Scored
from games.kings.state import View
from games.kings.tiles import Tiles, code, described, without
from images.canvas import WIDTH, Canvas, Picture
from images.kings.grid import CELL, GRID_HEIGHT, Grid, board_in_words
from images.kings.pieces import OAK, place_sprite, tile_sprite
from images.kings.public import bag_in_words, recent_marks
from images.palette import CREAM, GOLD, NIGHT, SAGE

Places = Mapping[Square, Sequence[int | None]]
"""The squares on which a line could start, in the order of their numbers, and the ways it could run."""

_TOP, _SHELF, _TILE = 6, 128, 76


def draw_rack(
    view: View, picked: Tiles = (), places: Places | None = None, play: Scored | None = None, label: str = ""
) -> Picture:
    """Picked tiles stand first on the rack, raised. A play is drawn in, with `label` over its score."""
    table = view.table
    grid = Grid(_TOP, _TOP + GRID_HEIGHT + _SHELF)
    if play:
        grid.lay(with_tiles(table.board, play.placing), {square: "new" for square, _ in play.placing})
    else:
        grid.lay(table.board, {} if picked else recent_marks(table))
    numbered = list(enumerate((places or {}).items(), start=1))
    for number, (square, ways) in numbered:
        if not (play and square in dict(play.placing)):
            grid.put(place_sprite(number, CELL, ACROSS in ways, DOWN in ways), square)
    key = ", ".join(f"{number} is {square_name(square)}" for number, (square, _) in numbered)
    top = _TOP + GRID_HEIGHT
    _shelf(grid.canvas, top, picked, without(view.rack, picked))
    if play:
        small, big = label, f"+{play.points}"
    else:
        small, big = bag_in_words(view), f"{table.players[view.seat or 0].score} points"
    grid.canvas.text(WIDTH - 16, top + 48, small, 26, SAGE, align="right")
    grid.canvas.text(
        WIDTH - 16, top + 100, big, 58 if play else 40, GOLD if play else CREAM, "Black", "right"
    )
    alt = [
        f"Your rack: {', '.join(map(described, view.rack)) or 'empty'}.",
        f"{label}: {' '.join(map(code, play.tiles))} at {play.where} for {play.points}." if play else "",
        key and f"Places: {key}.",
        board_in_words(table.board),
    ]
    return grid.canvas.picture(" ".join(filter(None, alt)))


def _shelf(canvas: Canvas, top: int, picked: Tiles, rest: Tiles) -> None:
    canvas.panel((38, top + 102, 5 * (_TILE + 4) + 40, 14), OAK, 6)
    for number, tile in enumerate(picked):
        canvas.paste(tile_sprite(tile, _TILE, NIGHT, "new"), 52 + number * (_TILE + 4), top + 10)
    for number, tile in enumerate(rest, start=len(picked)):
        canvas.paste(tile_sprite(tile, _TILE, NIGHT), 60 + 8 * bool(picked) + number * (_TILE + 4), top + 26)
