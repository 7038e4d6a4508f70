"""The whole audit: the ledger, and then records, tallies and ratings worked out again from the games."""

import math

from bot.host.club import skill
from bot.store.chips import audit as books
from bot.store.engine.files import Transaction
from bot.store.fair_play import rated, totals
from games.registry import game_names, rules_for


def audit(tx: Transaction) -> books.Audit:
    found, installed = books.audit(tx), game_names()
    found.differences.extend(
        totals.differences(tx, installed, [each for each in installed if rules_for(each).drop_in])
    )
    for guild_id, game in totals.rated_boards(tx):
        found.differences.extend(_ratings(tx, guild_id, game))
    return found


def _ratings(tx: Transaction, guild_id: int, game: str) -> list[str]:
    stored, skills = (
        totals.stored_ratings(tx, guild_id, game),
        skill.replay(rated.in_order(tx, guild_id, game)),
    )
    worked_out = {each: (*its, skill.rating_of(its)) for each, its in skills.items() if each > 0}
    return [
        f"server {guild_id}: the rating of {member_id} at {game} is {_told(stored.get(member_id))}, "
        f"but their games come to {_told(worked_out.get(member_id))}"
        for member_id in sorted({*stored, *worked_out})
        if not _agree(stored.get(member_id), worked_out.get(member_id))
    ]


def _agree(one: tuple[float, ...] | None, other: tuple[float, ...] | None) -> bool:
    return bool(
        one and other and all(math.isclose(*pair, abs_tol=1e-6) for pair in zip(one, other, strict=True))
    )


def _told(rating: tuple[float, float, int] | None) -> str:
    return "none" if rating is None else f"{rating[2]} (mu {rating[0]:.4f}, sigma {rating[1]:.4f})"
