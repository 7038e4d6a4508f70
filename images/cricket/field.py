"""A match in play: both players' latest grids, and every cover of the last turn."""

from collections.abc import Sequence
from functools import cache

from games.cards import RANK_NAMES, Card
from games.cricket.grid import GRID_SIZE
from games.cricket.state import CARDS_A_WICKET, Layout, Snapshot
from games.cricket.view import View
from games.words import count
from images.canvas import WIDTH, Canvas, Picture
from images.cards import card_face
from images.cricket.scoreboard import MARGIN, PALETTE, SCOREBOARD_HEIGHT, describe_scores, with_scoreboard
from images.fonts import shorten
from images.palette import CREAM, DEEP_FELT, FELT, GOLD, INK, NIGHT, SAGE
from images.sketch import Sketch, Sprite

_SIDE_WIDTH, _SIDE_HEIGHT, _SIDE_TOP = 338, 462, SCOREBOARD_HEIGHT + 14
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 98, 104, 8
_COVERS_TOP = _SIDE_TOP + _SIDE_HEIGHT + 46
_CELL, _COVERS_A_ROW, _COVER_PITCH = 29, 7, 100


def draw_field(view: View, names: Sequence[str]) -> Picture:
    match = view.match
    last = match.layouts[match.last_dealer] if match.last_dealer is not None else None
    snapshots = last.snapshots if last else ()
    rows = max(1, -(-len(snapshots) // _COVERS_A_ROW))
    canvas = with_scoreboard(match, names, _COVERS_TOP + rows * _COVER_PITCH + 2)
    for seat, left in enumerate((MARGIN, WIDTH - MARGIN - _SIDE_WIDTH)):
        _side(canvas, view, seat, names[seat], left)
    if match.last_dealer is None:
        caption = "Cover two cards that make 11, J-Q-K, or a line of one rank"
    else:
        whose = shorten(names[match.last_dealer], 220, 24)
        caption = f"{whose}'s grid before each cover" if snapshots else f"No covers in {whose}'s turn"
    canvas.text(MARGIN + 4, _COVERS_TOP - 13, caption, 24, CREAM)
    for index, snapshot in enumerate(snapshots):
        row, column = divmod(index, _COVERS_A_ROW)
        _snapshot(canvas, snapshot, MARGIN + column * _COVER_PITCH, _COVERS_TOP + row * _COVER_PITCH)
    return canvas.picture(_describe(view, names, snapshots))


def _side(canvas: Canvas, view: View, seat: int, name: str, left: int) -> None:
    match, layout = view.match, view.match.layouts[seat]
    moving = seat == match.mover
    batting = layout.batting if layout else seat == match.batter
    inside, right = left + 14, left + _SIDE_WIDTH - 14
    canvas.panel((left, _SIDE_TOP, _SIDE_WIDTH, _SIDE_HEIGHT), DEEP_FELT)
    if moving:
        canvas.panel((left + 6, _SIDE_TOP + 6, _SIDE_WIDTH - 12, 40), GOLD, 8)
    role = "TO BAT" if seat == match.batter else "TO BOWL"
    status = role if moving else "WAITING" if layout is None else "BATTED" if batting else "BOWLED"
    canvas.text(inside, _SIDE_TOP + 35, name, 28, INK if moving else CREAM, "Bold", fit=205)
    canvas.text(right, _SIDE_TOP + 34, status, 22, INK if moving else SAGE, "Bold", "right")
    grid = layout.grid if layout else ()
    marked = _marked(view, seat)
    for place in range(GRID_SIZE):
        row, column = divmod(place, 3)
        x, y = inside + column * (_CARD_WIDTH + _GAP), _SIDE_TOP + 54 + row * (_CARD_HEIGHT + _GAP)
        if place < len(grid):
            canvas.paste(
                card_face(PALETTE, grid[place], _CARD_WIDTH, _CARD_HEIGHT, DEEP_FELT, place in marked), x, y
            )
            if layout and place in layout.fresh:
                canvas.paste(_new_card_dot(), x + 10, y + _CARD_HEIGHT - 24)
        else:
            canvas.panel((x, y, _CARD_WIDTH, _CARD_HEIGHT), FELT, 10)
    showing = view.showing if moving else None
    _tally(canvas, layout, batting, showing, inside, _SIDE_TOP + 388)


def _marked(view: View, seat: int) -> set[int]:
    """The cards that the mover is asked about. Every kind of combination is marked alike."""
    match = view.match
    if seat != match.mover or not match.in_turn:
        return set()
    return set(match.layout.covering or (place for places in match.layout.choices for place in places))


def _tally(
    canvas: Canvas, layout: Layout | None, batting: bool, showing: Card | None, left: int, top: int
) -> None:
    played = layout.played if layout else 0
    width = 310
    if showing is not None:
        canvas.paste(card_face(PALETTE, showing, 62, 70, DEEP_FELT, True), left + width - 62, top)
        width -= 74
    if batting:
        used = canvas.text(left, top + 34, f"+{layout.runs if layout else 0}", 38, GOLD, "Bold")
        canvas.text(left + used + 8, top + 34, "runs", 24, CREAM)
        canvas.text(left, top + 62, f"from {count(played, 'card')}", 24, SAGE)
        return
    toward = played % CARDS_A_WICKET
    pitch = width // CARDS_A_WICKET
    for pip in range(CARDS_A_WICKET):
        lit = pip < toward
        area = (left + pip * pitch, top + (44 if lit else 52), pitch - 3, 18 if lit else 10)
        canvas.fill(area, GOLD if lit else NIGHT)
    used = canvas.text(left, top + 32, f"{toward}/{CARDS_A_WICKET}", 32, GOLD, "Bold")
    taken = layout.wickets if layout else 0
    note = f"and {count(taken, 'wicket')}" if taken else "to a wicket" if showing else "cards to a wicket"
    canvas.text(left + used + 8, top + 32, note, 24, CREAM)


def _snapshot(canvas: Canvas, snapshot: Snapshot, left: int, top: int) -> None:
    canvas.fill((left - 1, top - 1, 3 * _CELL + 2, 3 * _CELL + 2), DEEP_FELT)
    for place, card in enumerate(snapshot.grid):
        row, column = divmod(place, 3)
        canvas.paste(_cell(card.rank, place in snapshot.covered), left + column * _CELL, top + row * _CELL)


@cache
def _cell(rank: int, covered: bool) -> Sprite:
    sketch = Sketch(_CELL, _CELL)
    sketch.rounded((0, 0, _CELL, _CELL), 0, DEEP_FELT)
    sketch.rounded((1, 1, _CELL - 2, _CELL - 2), 3, CREAM if covered else NIGHT)
    sketch.text((_CELL / 2, 22), RANK_NAMES[rank], 23, INK if covered else CREAM, "Bold")
    return sketch.finish(PALETTE, DEEP_FELT)


@cache
def _new_card_dot() -> Sprite:
    sketch = Sketch(14, 14)
    sketch.circle((7, 7), 7, GOLD, INK, 2)
    return sketch.finish(PALETTE, CREAM)


def _describe(view: View, names: Sequence[str], snapshots: Sequence[Snapshot]) -> str:
    match = view.match
    parts = [describe_scores(match, names), f"{names[match.mover]} to play."]
    for name, layout in zip(names, match.layouts, strict=True):
        if layout is not None:
            grid = _rows([str(card) for card in layout.grid])
            parts.append(f"{name}'s grid after {count(layout.played, 'card')}: {grid}.")
    if view.showing is not None:
        parts.append(f"To place: {view.showing}.")
    if snapshots:
        grids = (_rows([RANK_NAMES[card.rank] for card in snapshot.grid]) for snapshot in snapshots)
        parts.append(f"Before each cover: {'; '.join(grids)}.")
    return " ".join(parts)


def _rows(cards: Sequence[str]) -> str:
    return "/".join(" ".join(cards[start : start + 3]) for start in range(0, len(cards), 3))
