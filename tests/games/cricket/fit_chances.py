"""`python -m tests.games.cricket.fit_chances` writes the table that `games.cricket.chances` rests on."""

import json
import random
from collections import defaultdict
from pathlib import Path

import games.cricket
from games.chance import Chance
from games.cricket.state import Innings, Match, Options
from games.cricket.tactics import play_out

TURNS, INNINGS, SHARES = 25_000, 100_000, 100
MOVERS = ("batter", "bowler")


def turns(rules, mover):
    """Turns played out by the real rules. Each is its runs as each wicket fell, and its total."""
    options = Options(rules=rules, appeals="umpire")
    start = Match(options, (True, True), (False, False), "play", mover, innings=(Innings(0),))
    played = (play_out(start, Chance(b"fit", [rules, str(mover), str(n)])).innings[0] for n in range(TURNS))
    return [([wicket.runs for wicket in each.wickets], each.runs) for each in played]


def runs_to_come(rules):
    """Innings are put together from those turns, which do not depend on one another."""
    pools, dice, found = [turns(rules, mover) for mover in range(2)], random.Random(1), defaultdict(list)
    for number in range(2 * INNINGS):
        falls, total, mover = [], 0, number % 2
        while len(falls) < 10:
            fell_at, runs = dice.choice(pools[mover])
            falls, total, mover = falls + [total + each for each in fell_at], total + runs, 1 - mover
        for wickets, runs in enumerate(falls[:10], start=1):
            found[f"{rules} {MOVERS[number % 2]} {wickets}"].append(runs)
    step = INNINGS // SHARES
    return {position: sorted(runs)[step // 2 :: step] for position, runs in found.items()}


if __name__ == "__main__":
    table = runs_to_come("standard") | runs_to_come("hill")
    lines = (f'"{position}":{json.dumps(runs, separators=(",", ":"))}' for position, runs in table.items())
    Path(games.cricket.__file__).with_name("runs_to_come.json").write_text(
        "{\n" + ",\n".join(lines) + "\n}\n"
    )
