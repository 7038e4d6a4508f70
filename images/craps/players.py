"""The bottom of the picture: each player, what they just won, and their bets."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Literal

from games.contract import Seat
from games.craps.shooting import winnings
from games.craps.stakes import Stake, matched_stakes, waiting_stakes
from games.craps.table import MOST_PLAYERS, Table
from games.craps.words import signed, wager_name
from images.canvas import WIDTH, Area, Canvas
from images.craps.felt import INNER, MARGIN
from images.craps.pieces import PALETTE, Tile, shooter_mark
from images.fonts import text_width
from images.palette import CREAM, DEEP_FELT, GOLD, INK, NIGHT, SAGE, WINE, Colour
from images.sketch import Sprite

Look = Literal["won", "lost", "matched", "waiting"]
Tag = tuple[str, Look]

_GAP = 5
_NAME_LINE, _TAG_LINE, _TAG_HEIGHT, _TAG_SIZE, _PADDING = 34, 32, 28, 22, 8
_LARGE_TAG_SIZE = 31
_LEGEND = 40
_LOOKS = {"won": (GOLD, INK), "lost": (WINE, CREAM), "matched": (CREAM, INK), "waiting": (DEEP_FELT, CREAM)}


def shown_seats(table: Table) -> list[Seat]:
    """Those seated, then any who have left but still have chips in play. A closed table ranks them all."""
    if table.closed:
        everyone = sorted(range(len(table.net)), key=lambda seat: -abs(table.net[seat]))
        return sorted(everyone[:MOST_PLAYERS], key=lambda seat: -table.net[seat])
    seats = [player.seat for player in table.players]
    seats += (seat for match in table.matches for seat in (match.right, match.wrong))
    seats += (result.seat for result in table.results)
    return list(dict.fromkeys(seats))[:MOST_PLAYERS]


def players_height(count: int) -> int:
    columns, height = _grid(count)
    return 10 + max(-(-count // columns), 2) * (height + _GAP) + _LEGEND


def draw_players(canvas: Canvas, table: Table, seats: list[Seat], names: Sequence[str], top: int) -> None:
    columns, height = _grid(len(seats))
    width = (INNER - _GAP * (columns - 1)) // columns
    for place, seat in enumerate(seats):
        row, column = divmod(place, columns)
        area = MARGIN + column * (width + _GAP), top + 10 + row * (height + _GAP), width, height
        _draw_player(canvas, table, seat, names[seat], area)
    if len(seats) == 1 and not table.closed:
        invitation = "Place a bet to take a seat, or add the computer."
        canvas.text(WIDTH // 2, top + height + 72, invitation, 25, SAGE, align="centre")
    _draw_legend(canvas, table, top + players_height(len(seats)) - _LEGEND + 3)


def _grid(count: int) -> tuple[int, int]:
    """The number of columns, and the height of one player."""
    tag_lines = 2 if count <= 3 else 1
    return 1 if count <= 5 else 2, _NAME_LINE + tag_lines * _TAG_LINE + 1


def _draw_legend(canvas: Canvas, table: Table, top: int) -> None:
    if table.closed:
        summary = f"Chips won and lost in {table.throws:,} throw{'s' * (table.throws != 1)}"
        canvas.text(WIDTH // 2, top + 22, summary, 24, SAGE, align="centre")
        return
    left = MARGIN + _draw_tag(canvas, ("matched", "matched"), MARGIN, top, NIGHT) + _GAP
    _draw_tag(canvas, ("waiting", "waiting"), left, top, NIGHT)
    limits = f"Bets from {table.options.minimum:,} to {table.options.maximum:,}"
    canvas.text(WIDTH - MARGIN, top + 21, limits, 22, SAGE, align="right")


def _draw_player(canvas: Canvas, table: Table, seat: Seat, name: str, area: Area) -> None:
    left, top, width, height = area
    canvas.paste(_plate(width, height), left, top)
    player, net = table.player(seat), table.net[seat]
    start, end = left + 10, left + width - 10
    if table.closed:
        baseline = top + height // 2 + 11
        end -= canvas.text(end, baseline, signed(net), 34, GOLD if net > 0 else CREAM, "Black", "right")
        canvas.text(start + 4, baseline - 1, name, 28, CREAM, "Bold", fit=end - start - 16)
        return
    shooting = seat == table.shooter
    if shooting:
        canvas.paste(shooter_mark(), start, top + 4)
        start += 38
    if net:
        total = f"{'up' if net > 0 else 'down'} {_short(abs(net))}"
        end -= canvas.text(end, top + 26, total, 22, SAGE, align="right") + 10
    note = "(left)" if player is None else "✓" if player.ready and not shooting else ""
    room = end - start - (text_width(note, 22) + 8 if note else 0)
    start += canvas.text(start, top + 27, name, 25, GOLD if shooting else CREAM, "Bold", fit=room)
    if note:
        canvas.text(start + 8, top + 26, note, 22, SAGE)
    tags = list(_tags(table, seat, brief=width < INNER))
    _draw_tags(canvas, tags, (left + 8, top + _NAME_LINE + 1, width - 16, height - _NAME_LINE))


def _tags(table: Table, seat: Seat, brief: bool) -> Iterator[Tag]:
    results = [(wager_name(result.wager), result.chips) for result in table.results if result.seat == seat]
    if results and (brief or len(results) > 2):
        results = [("", winnings(table)[seat])]
    for name, chips in results:
        look: Look = "won" if chips >= 0 else "lost"
        yield f"{look} {_short(abs(chips))}{' · ' if name else ''}{name}" if chips else "even", look
    yield from ((_label(stake), "matched") for stake in matched_stakes(table, seat))
    yield from ((_label(stake), "waiting") for stake in waiting_stakes(table, seat))


def _label(stake: Stake) -> str:
    return f"{_short(stake.risked)} {'on' if stake.right else 'vs'} {wager_name(stake.wager)}"


def _short(chips: int) -> str:
    if chips < 100_000:
        return f"{chips:,}"
    return f"{chips // 1000}k" if chips < 10_000_000 else f"{chips // 1_000_000:,}M"


def _draw_tags(canvas: Canvas, tags: list[Tag], area: Area) -> None:
    """As many as fit, and a count of the rest."""
    left, top, width, height = area
    if not tags:
        canvas.text(left + 2, top + 20, "no bets", _TAG_SIZE, SAGE, "Regular")
    used, lines = 0, height // _TAG_LINE
    large_width = sum(text_width(text, _LARGE_TAG_SIZE) + 2 * _PADDING + _GAP for text, _ in tags)
    if lines > 1 and large_width <= width:
        for tag in tags:
            used += _draw_tag(canvas, tag, left + used, top + 10, size=_LARGE_TAG_SIZE) + _GAP
        return
    for number, tag in enumerate(tags):
        needed = text_width(tag[0], _TAG_SIZE) + 2 * _PADDING
        if used + needed > width and lines > 1:
            used, top, lines = 0, top + _TAG_LINE, lines - 1
        count_room = 44 if lines == 1 and number < len(tags) - 1 else 0
        if used + needed + count_room > width:
            rest = f"+{len(tags) - number}"
            rest += " more" if used + 100 < width else ""
            canvas.text(left + used + 2, top + 21, rest, _TAG_SIZE, SAGE)
            return
        used += _draw_tag(canvas, tag, left + used, top) + _GAP


def _draw_tag(
    canvas: Canvas, tag: Tag, left: int, top: int, ground: Colour = DEEP_FELT, size: int = _TAG_SIZE
) -> int:
    sprite = _tag_sprite(*tag, ground, size)
    canvas.paste(sprite, left, top)
    return sprite.indexes.width


@lru_cache(maxsize=192)
def _tag_sprite(text: str, look: Look, ground: Colour, size: int) -> Sprite:
    width, height = text_width(text, size) + 2 * _PADDING, size * _TAG_HEIGHT // _TAG_SIZE
    tile = Tile(PALETTE, height, ground, width)
    face, ink = _LOOKS[look]
    tile.panel((0, 0, width, height), SAGE if look == "waiting" else face, 8)
    if look == "waiting":
        tile.panel((2, 2, width - 4, height - 4), face, 6)
    tile.text(_PADDING, height * 3 // 4, text, size, ink)
    return tile.sprite()


@cache
def _plate(width: int, height: int) -> Sprite:
    tile = Tile(PALETTE, height, NIGHT, width)
    tile.panel((0, 0, width, height), DEEP_FELT, 10)
    return tile.sprite()
