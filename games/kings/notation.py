"""Reading squares, tiles and plays as people type them."""

import re
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from games.cards import RANK_NAMES
from games.contract import Refusal
from games.kings.board import ACROSS, COLUMNS, SIZE, Board, Placing, Square, onward, square_name
from games.kings.plays import check_held, judge, too_few
from games.kings.tiles import RACK_SIZE, Tile, Tiles, code, face, rank_of, spelled, tile_of, turned, upright
from games.language import Phrase, cache_by_language, tr, tr_as, tr_n
from games.typed import folded

_RANKS = {name: rank for rank, name in RANK_NAMES.items()} | {"T": 10, "1": 1}
_BETWEEN = r"[\s,;+/\-–—]*"
_COLOURS = {"LIGHT": False, "L": False, "DARK": True, "D": True}
"""Whether each English word means dark."""
_SQUARE = re.compile(rf"([A-Z]){_BETWEEN}([0-9]{{1,3}})|([0-9]{{1,3}}){_BETWEEN}([A-Z])")

_TOO_LONG_ACROSS = Phrase(
    "That runs off the board: going across from {square} there is room for only {room}."
)
_TOO_LONG_DOWN = Phrase("That runs off the board: going down from {square} there is room for only {room}.")


class Ambiguous(Refusal):
    """The rack has the tile in both colours."""


class Typed(NamedTuple):
    """A tile as it was named, perhaps without its colour."""

    rank: int
    dark: bool | None

    @property
    def could_be(self) -> Tiles:
        return tuple(tile_of(self.rank, dark) for dark in (False, True) if self.dark in (None, dark))


def read_square(text: str) -> Square:
    match = _SQUARE.fullmatch(_plain(text))
    if not match:
        raise Refusal(tr("Name the square by its column and row, such as G7."))
    column, row = match[1] or match[4], int(match[2] or match[3])
    if column not in COLUMNS or not 1 <= row <= SIZE:
        raise Refusal(
            tr(
                "{square} is off the board. Columns run from A to M, and rows from 1 to 13.",
                square=f"{column}{row}",
            )
        )
    return (row - 1) * SIZE + COLUMNS.index(column)


def read_tiles(text: str) -> list[Typed | None]:
    """`7 8 K`, `7,8,k` or `78K`. A dot, which stands for a tile already down, is None."""
    text = re.sub(f"^{_BETWEEN}", "", _plain(text))
    typed: list[Typed | None] = []
    pattern, colours = _tile_notation()
    while text:
        match = pattern.match(text)
        if not match:
            raise _unreadable(text[0])
        dark = colours[match["colour"]] if match["colour"] else None
        typed.append(None if match["skip"] else Typed(_RANKS[match["rank"]], dark))
        text = text[match.end() :]
    return typed


def read_play(board: Board, rack: Tiles, first: Square, direction: int, text: str) -> Placing:
    """The legal play that some typed tiles stand for.

    They are the new tiles, which hop over those already down. If that is no play, they may
    be the whole line, old tiles included.
    """
    typed = read_tiles(text)
    if None in typed:
        return _legal(board, rack, _whole_line(board, first, direction, typed))
    empty = [square for square in onward(first, direction) if not board[square]]
    try:
        _check_room(len(typed), len(empty), first, direction)
        return _legal(board, rack, {at: tile for at, tile in zip(empty, typed, strict=False) if tile})
    except Ambiguous:
        raise
    except Refusal as refusal:
        try:
            wanted = _whole_line(board, first, direction, typed)
        except Refusal:
            raise refusal from None
        return _legal(board, rack, wanted)


def read_handful(rack: Tiles, text: str) -> Tiles:
    """Some of the rack, in no particular order."""
    return from_rack(rack, [named for named in read_tiles(text) if named], in_order=False)


def from_rack(rack: Tiles, typed: list[Typed], in_order: bool = True) -> Tiles:
    """The rack's tiles that were meant. A colour is needed only where the rack leaves a choice."""
    if len(typed) > RACK_SIZE:
        raise Refusal(
            tr_n(
                "That is {n} tile, and a rack holds only five.",
                "That is {n} tiles, and a rack holds only five.",
                len(typed),
            )
        )
    readings: list[Tiles] = [()]
    for named in typed:
        longer = [(*so_far, tile) for so_far in readings for tile in named.could_be]
        readings = [tiles for tiles in longer if _held(rack, tiles)]
        if not readings:
            if named.dark is not None:
                check_held(rack, longer[0])
            held = sum(tile in map(upright, named.could_be) for tile in rack)
            raise too_few(held, RANK_NAMES[named.rank])
    if not in_order:
        readings = [tuple(sorted(map(upright, tiles))) for tiles in readings]
    for options in map(sorted, map(set, zip(*readings, strict=True))):
        if len(options) > 1:
            light, dark = options[:2]
            raise Ambiguous(
                tr(
                    "You have a light and a dark {rank}. Which do you mean? "
                    "Type {light} for light or {dark} for dark.",
                    rank=face(light),
                    light=code(light),
                    dark=code(dark),
                )
            )
    return readings[0]


def shortest_name(rack: Tiles, tile: Tile) -> str:
    """A rack's tile as it must be typed: with its colour only if the rack has both."""
    both = all(upright(tile_of(rank_of(tile), dark)) in rack for dark in (False, True))
    return code(tile) if both else face(tile)


@cache_by_language(maxsize=8)
def _tile_notation() -> tuple[re.Pattern[str], dict[str, bool]]:
    """The pattern of one tile, and whether each word for a colour means dark."""
    # Translators: What is typed after a rank for a light tile, as in "7 light" or "7L". Give every form of
    # the word, and its initial unless that is A, D, J, K, L, Q or T. Case and accents are ignored.
    light = tr_as("typed words, split by commas", "light")
    # Translators: What is typed after a rank for a dark tile, as in "7 dark" or "7D". Give every form of
    # the word, and its initial unless that is A, D, J, K, L, Q or T. Case and accents are ignored.
    dark = tr_as("typed words, split by commas", "dark")
    colours = dict.fromkeys(_own_words(light), False) | dict.fromkeys(_own_words(dark), True) | _COLOURS
    words = "|".join(map(re.escape, sorted(colours, key=len, reverse=True)))
    tile = rf"(?:(?P<skip>[._])|(?P<rank>10|[1-9ATJQK])\s*(?P<colour>{words})?){_BETWEEN}"
    return re.compile(tile), colours


def _own_words(words: str) -> list[str]:
    """A word that could be read as tiles is left out, since the English notation holds in every language."""
    return [word for word in map(_plain, words.split(",")) if not re.fullmatch("[0-9ATJQKLD]*", word)]


def _unreadable(sign: str) -> Refusal:
    if sign.isalnum():
        fault = tr("I cannot read “{letter}” as a tile.", letter=sign)
    else:
        fault = tr("I cannot read a sign in there as a tile.")
    # Translators: Keep the letters, which are the same in every language.
    advice = tr("Tiles are A, 2 to 10, J, Q and K, such as 7 8 K. Add L or D for light or dark.")
    return Refusal(f"{fault} {advice}")


def _plain(text: str) -> str:
    return folded(text).upper()


def _held(rack: Tiles, tiles: Tiles) -> bool:
    wanted = [upright(tile) for tile in tiles]
    return all(wanted.count(tile) <= rack.count(tile) for tile in wanted)


def _check_room(tiles: int, room: int, first: Square, direction: int) -> None:
    if tiles <= room:
        return
    too_long = _TOO_LONG_ACROSS if direction == ACROSS else _TOO_LONG_DOWN
    raise Refusal(too_long(square=square_name(first), room=room))


def _whole_line(
    board: Board, first: Square, direction: int, typed: list[Typed | None]
) -> dict[Square, Typed]:
    squares = onward(first, direction)
    _check_room(len(typed), len(squares), first, direction)
    wanted = {}
    for square, named in zip(squares, typed, strict=False):
        if named is None and not board[square]:
            raise Refusal(
                tr(
                    "That leaves a gap at {square}: a dot stands for a tile already down.",
                    square=square_name(square),
                )
            )
        if named and not board[square]:
            wanted[square] = named
        elif named and board[square] not in named.could_be:
            raise Refusal(tr("There is already a tile on {square}.", square=square_name(square)))
    return wanted


def _legal(board: Board, rack: Tiles, wanted: dict[Square, Typed]) -> Placing:
    tiles = from_rack(rack, list(wanted.values()))
    try:
        return judge(board, rack, tuple(zip(wanted, tiles, strict=True))).placing
    except Refusal as refusal:
        for line in product(*(dict.fromkeys((tile, turned(tile))) for tile in tiles)):
            with suppress(Refusal):
                judge(board, rack, tuple(zip(wanted, line, strict=True)))
                break
        else:
            raise
        advice = tr("A 6 turns over to be a 9, and it fits as {tiles}.", tiles=spelled(line))
        raise Refusal(f"{refusal} {advice}") from None
