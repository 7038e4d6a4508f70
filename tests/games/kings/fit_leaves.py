"""Fit `games.kings.leaves.WORTH`: what each trait of the tiles kept adds to the next turn's top score.

Positions from greedy games are each scored with several random racks. How far a rack beats the usual
score there is regressed on the traits of random parts of it.
"""

import random
from collections import defaultdict
from statistics import fmean

from games.chance import Chance
from games.kings import RULES
from games.kings.leaves import traits
from games.kings.search import families
from games.kings.state import Options
from games.kings.tiles import RACK_SIZE, without
from games.selfplay import self_play

GAMES = 110
RACKS = 12


def samples():
    draws = random.Random(0)
    for game in range(GAMES):
        for state in self_play(RULES, Options(), ("greedy", "greedy"), Chance(b"leaves", [str(game)])):
            if state.table.turn < 2 or len(state.bag) < 10:
                continue
            board, rows = state.table.board, []
            for _ in range(RACKS):
                rack = tuple(sorted(draws.sample(state.bag, RACK_SIZE)))
                rows.append((rack, max((family.points for family in families(board, rack)), default=0)))
            usual = fmean(top for _, top in rows)
            for rack, top in rows:
                for size in range(1, RACK_SIZE):
                    yield without(rack, draws.sample(rack, size)), top - usual


def fit(rows):
    """Least squares, one trait at a time until it settles."""
    products, targets = defaultdict(lambda: defaultdict(float)), defaultdict(float)
    for kept, gain in rows:
        found = traits(kept)
        for trait, times in found.items():
            targets[trait] += times * gain
            for other, other_times in found.items():
                products[trait][other] += times * other_times
    weights = dict.fromkeys(sorted(targets), 0.0)
    for _ in range(3000):
        for trait, row in products.items():
            error = targets[trait] - sum(weights[other] * total for other, total in row.items())
            weights[trait] += (error - weights[trait]) / (row[trait] + 1)
    return {trait: round(weight, 2) for trait, weight in weights.items()}


if __name__ == "__main__":
    print(fit(samples()))
