"""The Card Craps table."""

from collections.abc import Sequence

from games.craps.table import View
from images.canvas import Picture
from images.craps.alt import describe
from images.craps.felt import FELT_HEIGHT, backdrop, draw_felt
from images.craps.players import draw_players, players_height, shown_seats


def draw(view: View, names: Sequence[str]) -> Picture:
    table = view.table
    seats = shown_seats(table)
    canvas = backdrop(FELT_HEIGHT + players_height(len(seats))).copy()
    draw_felt(canvas, table, names)
    draw_players(canvas, table, seats, names, FELT_HEIGHT)
    return canvas.picture(describe(table, names))
