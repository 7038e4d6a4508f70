"""A game in words: the news for a picture's alt text, and the whole position."""

from collections.abc import Sequence

from games.kings.plays import Scored
from games.kings.state import Move, Table, View
from games.kings.tiles import Tiles, described, face, spelled
from games.words import count, listed
from images.kings.grid import board_in_words
from images.kings.tally import count_in_words

_DEEDS = {"pass": "passed", "time out": "ran out of time", "resign": "left the game"}


def describe(table: Table, names: Sequence[str]) -> str:
    drawn = (f"{name} drew {face(tile)}" for name, tile in zip(names, table.first_draw, strict=False))
    news = _told(table.recent[-1], names) if table.recent else f"{listed(list(drawn))}."
    return f"{news} {_next(table, names)}"


def read(view: View, names: Sequence[str]) -> list[str]:
    table = view.table
    scores = (
        f"{name} {player.score}{' (left)' * player.resigned}"
        for name, player in zip(names, table.players, strict=True)
    )
    return [
        describe(table, names),
        *(f"Before that, {_told(move, names)}" for move in reversed(table.recent[:-1])),
        f"Scores: {', '.join(scores)}. {bag_in_words(view)}.{' Hints on, unrated.' * table.options.hints}",
        rack_in_words(view.rack) if view.seat is not None else "",
        *(f"{name} holds {_tiles(rack)}." for name, rack in zip(names, view.open_racks, strict=False)),
        *board_in_words(table.board).splitlines(),
    ]


def bag_in_words(view: View) -> str:
    return f"{view.bag} in the bag" if view.bag else "Bag empty"


def rack_in_words(rack: Tiles) -> str:
    return f"Your rack: {_tiles(rack)}."


def play_in_words(play: Scored) -> str:
    return f"{_tiles(play.tiles)} at {play.where} for {play.points}. {count_in_words(play)}"


def _tiles(tiles: Tiles) -> str:
    return ", ".join(map(described, tiles)) or "nothing"


def _told(move: Move, names: Sequence[str]) -> str:
    if play := move.play:
        return f"{names[move.seat]} laid {spelled(play.tiles)} at {play.where} for {play.points}."
    return f"{names[move.seat]} {_DEEDS.get(move.kind) or 'swapped ' + count(move.swapped, 'tile')}."


def _next(table: Table, names: Sequence[str]) -> str:
    if not table.ending:
        return f"{names[table.to_play]} to play."
    if not (winners := [seat for seat, place in enumerate(table.places) if place == 1]):
        return "The game was stopped with no winner."
    wins = "wins" if len(winners) == 1 else "share the win"
    return f"{listed([names[seat] for seat in winners])} {wins} with {table.players[winners[0]].score}."
