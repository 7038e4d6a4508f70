"""Figures from many Tests."""

from collections.abc import Iterable
from statistics import fmean
from typing import Annotated, Any

from games.chance import Chance
from games.cricket import RULES
from games.cricket.actions import PlayOut
from games.cricket.rules import moves
from games.cricket.state import Innings, Match, Options, Variant


def simulate(
    chances: Iterable[Chance],
    *,
    rules: Annotated[Variant, "The standard rules, or Derek Hill's."] = "standard",
) -> dict[str, Any]:
    """Play Tests, always covering the first combination found, with every run-out given."""
    options = Options(rules=rules, appeals="umpire")
    played: list[Innings] = [innings for chance in chances for innings in _test(options, chance).innings]
    all_out = [innings for innings in played if len(innings.wickets) == options.wickets]
    return {
        "rules": rules,
        "cards_per_turn": round(sum(each.cards for each in played) / sum(each.turns for each in played), 2),
        "turns_per_innings": round(fmean(innings.turns for innings in all_out), 2),
        "runs_per_innings": round(fmean(innings.runs for innings in all_out), 2),
    }


def _test(options: Options, chance: Chance) -> Match:
    match = RULES.start(options, (True, True), chance)
    while match.result is None:
        first = next(move for move in moves(match) if not isinstance(move, PlayOut))
        match = RULES.act(match, match.mover, first, chance).state
    return match
