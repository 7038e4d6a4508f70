"""A late-game board of each game, from view to PNG bytes, beside the Battleship board of discord-games."""

import io
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import count, islice, product
from statistics import mean
from typing import Annotated, Any

import typer
from PIL import Image

from benchmarks.moves import next_entry
from games.chance import Chance
from games.record import Sit, advance
from games.registry import GAME_NAMES, rules_for

_NAMES = ("Annabel", "Bob", "Cleopatra", "Dev", "Evelyn", "Finn", "Augustus", "Hal")
_SEATS = {"cricket": 2, "craps": 6, "kings": 4, "roquet": 6}
_CRAPS_ACTIONS = 400
"""A table has no end, so this many make a long sitting."""
_LATE_SHARE = 0.25
_MOST_FROM_ONE_GAME = 25
_WARM_UP = 30
_SHOTS = 40
_RIVAL = "battleship"


def run(
    frames: Annotated[int, typer.Option(min=1, help="Frames timed for each game.")] = 300,
) -> dict[str, Any]:
    """Milliseconds of CPU, as a mean, so that the frames which miss a cache count too."""
    sources = {name: _late_boards(name) for name in GAME_NAMES} | {_RIVAL: _battleship_boards()}
    drawings = {name: list(islice(source, _WARM_UP + frames)) for name, source in sources.items()}
    seconds: dict[str, list[float]] = defaultdict(list)
    pictures: dict[str, list[bytes]] = defaultdict(list)
    for number, name in product(range(_WARM_UP + frames), drawings):
        began = time.process_time()
        png = drawings[name][number]()
        seconds[name].append(time.process_time() - began)
        pictures[name].append(png)
    ms = {name: mean(times[_WARM_UP:]) * 1000 for name, times in seconds.items()}
    return {
        "speedup": {name: round(ms[_RIVAL] / ms[name], 2) for name in GAME_NAMES},
        "ms": {name: round(value, 2) for name, value in ms.items()},
        "first_frame_ms": {name: round(times[0] * 1000) for name, times in seconds.items()},
        "fewest_pixels": {name: min(map(_pixels, pngs)) for name, pngs in pictures.items()},
        "largest_kb": {name: round(max(map(len, pngs)) / 1000, 1) for name, pngs in pictures.items()},
        "different_pictures": {name: len(set(pngs[_WARM_UP:])) for name, pngs in pictures.items()},
        "frames": frames,
    }


def _late_boards(name: str) -> Iterator[Callable[[], bytes]]:
    rules, draw = rules_for(name), import_module(f"images.{name}").draw

    def png(view: Any) -> bytes:
        return bytes(draw(view, _NAMES[: _SEATS[name]]).png)

    for number in count():
        states = list(_states(name, number))
        late = states[int(len(states) * (1 - _LATE_SHARE)) : -1]
        for state in late[:: -(-len(late) // _MOST_FROM_ONE_GAME) or 1]:
            yield partial(png, rules.view(state, None))


def _states(name: str, number: int) -> Iterator[Any]:
    rules, chance, whims = rules_for(name), Chance(f"frames {number}".encode()), random.Random(number)
    seats = _SEATS[name]
    state = rules.start(rules.options_type(), (False,) * (1 if rules.drop_in else seats), chance)
    for seat in range(1, seats) if rules.drop_in else ():
        state = advance(rules, state, Sit(seat, False, str(seat)), chance).state
    for _ in range(_CRAPS_ACTIONS) if rules.drop_in else count():
        if rules.outcome(state) is not None:
            return
        state = advance(rules, state, next_entry(rules, state, range(seats), whims), chance).state
        yield state


def _battleship_boards() -> Iterator[Callable[[], bytes]]:
    board_type = import_module("discord_games.battleship").Board

    def png(board: Any) -> bytes:
        return bytes(board_type.to_image.__wrapped__(board).getvalue())

    # It places its ships with the shared generator.
    random.seed(1)
    while True:
        board = board_type(None)
        for shot in random.sample(list(product(range(1, 11), repeat=2)), _SHOTS):
            (board.op_hits if board.get_ship(shot) else board.op_misses).append(shot)
        yield partial(png, board)


def _pixels(png: bytes) -> int:
    width, height = Image.open(io.BytesIO(png)).size
    return width * height
