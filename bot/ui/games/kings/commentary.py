"""What has happened, in words."""

from collections.abc import Sequence

from bot.host.scene import Scene
from bot.ui.messages.text import names
from games.kings.counting import count_out
from games.kings.plays import Scored
from games.kings.state import Move, Table, View
from games.kings.tiles import Tile, Tiles, can_turn, face, is_dark, rank_of, spelled
from games.words import count, listed

_MOST_COUNTING = 1500
"""The most characters for counting plays out. Four huge plays could otherwise overflow a message."""


def live(scene: Scene[View]) -> str:
    """Tell the last round. Computers move at once, so every play since a person's is counted out."""
    view, who = scene.view, names(scene)
    table = view.table
    lines: list[str] = []
    counting = True
    for move in reversed(table.recent):
        lines.insert(0, told(move, who[move.seat], counting))
        counting = counting and bool(scene.players[move.seat].level) and len("".join(lines)) < _MOST_COUNTING
    prompt = f"**{who[table.to_play]} to play.** Press **My rack** to see and lay your tiles."
    return "\n".join(filter(None, [*(lines or [_first_draw(table, who)]), last_chance(view), prompt]))


def story(view: View, who: Sequence[str]) -> str:
    table = view.table
    lines = [told(move, who[move.seat]) for move in table.recent[-1:]] or [_first_draw(table, who)]
    return "\n".join([*lines, *_result(table, who)])


def told(move: Move, name: str, counting: bool = True) -> str:
    if play := move.play:
        headline = f"{name} laid **{spelled(play.tiles)}** at {play.where} for **{play.points}**."
        return f"{headline}\n{counted(play)}" if counting else headline
    if move.kind == "swap":
        return f"{name} swapped {count(move.swapped, 'tile')}."
    deeds = {"pass": "passed", "time out": "ran out of time and passed", "resign": "left the game"}
    return f"{name} {deeds[move.kind]}."


def counted(play: Scored) -> str:
    return "\n".join(f"-# **{name}**: {calls}" for name, calls in count_out(play))


def last_chance(view: View) -> str:
    if view.table.idle_turns_left(view.bag) == 1:
        return "Unless a tile is laid on this turn, the game ends."
    return "" if view.bag else "The bag is empty: the game ends when somebody lays their last tile."


def swatch(tile: Tile) -> str:
    return "🟫" if is_dark(tile) else "⬜"


def rack_face(tile: Tile) -> str:
    return "6/9" if can_turn(tile) else face(tile)


def tiles_in_text(tiles: Tiles) -> str:
    return "  ".join(f"{swatch(tile)}\u00a0**{rack_face(tile)}**" for tile in tiles)


def _first_draw(table: Table, who: Sequence[str]) -> str:
    drawn = listed([f"{name} drew {face(tile)}" for name, tile in zip(who, table.first_draw, strict=True)])
    ranks = [rank_of(tile) for tile in table.first_draw]
    tie = ", after a tie was drawn again" if ranks.count(min(ranks)) > 1 else ""
    return f"{drawn}. The lowest starts{tie}."


def _result(table: Table, who: Sequence[str]) -> list[str]:
    if not table.places:
        return []
    winners = [seat for seat, place in enumerate(table.places) if place == 1]
    champions = listed([who[seat] for seat in winners])
    if table.ending == "resigned":
        return [f"**{champions} wins**, as the only player left."]
    out = table.ending == "out"
    why = f"That was {who[table.to_play]}'s last tile." if out else "Play has come to a stop."
    losses = [f"{name} {player.lost}" for name, player in zip(who, table.players, strict=True) if player.lost]
    verb = "wins" if len(winners) == 1 else "share the win"
    return [
        f"{why} Tiles left on the rack cost {listed(losses)}.",
        f"**{champions} {verb} with {table.players[winners[0]].score}.**",
    ]
