"""The whole audit: the ledger, and then all that ranks a member, worked out again from the games."""

import math
from collections import Counter
from collections.abc import Sequence

from bot.host.club import skill
from bot.host.fair_play import voiding
from bot.host.feature import Feature, pot_finder
from bot.host.unit_of_work import UnitOfWork
from bot.store.chips import audit as books
from bot.store.chips import ledger
from bot.store.engine.files import Transaction
from bot.store.fair_play import rated, totals, voids
from bot.store.games import open_games, records
from games.contract import Hold, Pay, Release
from games.registry import game_names, rules_for


def audit_chips(tx: Transaction, features: Sequence[Feature]) -> books.Audit:
    """The ledger, and each feature's own rows."""
    found = books.audit(tx, pot_finder(tx, features))
    found.differences.extend(line for feature in features for line in feature.audit(tx))
    return found


def audit(tx: Transaction, features: Sequence[Feature]) -> books.Audit:
    found, installed = audit_chips(tx, features), game_names()
    found.differences.extend(
        totals.differences(tx, installed, [each for each in installed if rules_for(each).drop_in])
    )
    for guild_id, game in totals.rated_boards(tx):
        found.differences.extend(_ratings(tx, guild_id, game))
    for game in (each for each in installed if rules_for(each).ranked_by_chips):
        found.differences.extend(totals.net_chips_differences(tx, game))
    work = UnitOfWork(tx, 0, end_hooks=(), features=features)
    found.differences.extend([*_bests(work), *_chips_on_tables(work)])
    return found


def _bests(work: UnitOfWork) -> list[str]:
    ids = totals.finished_games(work.tx)
    unread, worked_out = set(ids), dict[tuple[int, int, str, str], int]()
    for session in voiding.readable(work, ids):
        unread.remove(session.game.id)
        for best in session.outcome.bests if session.outcome else ():
            key = session.career_key(best.seat)
            if key and voids.counts_for(voids.parts(work.tx, session.game.id), best.seat):
                which = (*key, best.title)
                worked_out[which] = max(best.value, worked_out.get(which, best.value))
    # A game that cannot be read may hold anybody's best.
    unknown = {(place.guild_id, place.game) for place in (records.place_of(work.tx, each) for each in unread)}
    stored = totals.stored_bests(work.tx)
    return [
        f"server {guild_id}: the best of {member_id} at {game} for “{title}” is not what their games come to"
        for guild_id, member_id, game, title in sorted(dict(stored.items() ^ worked_out.items()))
        if (guild_id, game) not in unknown
    ]


def _chips_on_tables(work: UnitOfWork) -> list[str]:
    """A table must hold just what it would pay out if it were wound up now. Nothing is saved."""
    found = []
    for session in voiding.readable(work, open_games.all_open(work.tx)):
        if not session.rules.moves_chips or session.game.status != "live" or session.game.terms.stake:
            continue
        owed: Counter[int] = Counter()
        for event in session.rules.wind_up(session.state, session.chance).events:
            match event:
                case Hold(seat, chips):
                    owed[session.owner(seat)] -= chips
                case Release(seat, chips) | Pay(seat, _, chips):
                    owed[session.owner(seat)] += chips
        # A void seat's bets are still played out, but with no chips behind them.
        for owner_id in voiding.void_owners(session):
            del owed[owner_id]
        if +owed != ledger.stakes(work.tx, session.game.series_id):
            found.append(f"game {session.game.id} does not hold the chips that its bets come to")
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
