"""Careers and ratings, written in the transaction that ends a game."""

from statistics import fmean

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.host.tables.results import GameEnd
from bot.host.tables.session import Session
from bot.store import careers
from bot.store.careers import Career, Key
from bot.store.chips import quotas
from games.contract import Outcome, Seat

FIRST_RATING = 1000
_POINTS_A_MU = 40

_MODEL = PlackettLuce()


def record(end: GameEnd) -> None:
    if end.outcome is not None:
        record_result(end.session, end.outcome)


def record_result(session: Session, outcome: Outcome) -> None:
    """Add the game to each member's career, and rate it if its rules and its players allow."""
    game, tx = session.game, session.desk.tx
    keys = {seat: key for seat in range(len(game.players)) if (key := session.career_key(seat)) is not None}
    if session.rules.drop_in:
        for key in keys.values():
            career = careers.career(tx, key)
            careers.save(tx, key, career._replace(played=career.played + 1))
    if session.rules.ranked_by_chips:
        for key in keys.values():
            if (net_chips := careers.career(tx, key).standing) is not None:
                careers.note_change(tx, key, session.desk.now, game.id, net_chips)
    if not outcome.places:
        return
    drawn = len(outcome.winners) == len(outcome.places)
    for seat, key in keys.items():
        career, won = careers.career(tx, key), seat in outcome.winners
        tally = career._replace(
            played=career.played + 1, won=career.won + (won and not drawn), lost=career.lost + (not won)
        )
        careers.save(tx, key, tally)
    if session.rules.is_rated(session.options) and all(each.member_id is not None for each in game.players):
        _rate(session, outcome, keys)


def _rate(session: Session, outcome: Outcome, keys: dict[Seat, Key]) -> None:
    tx, seats = session.desk.tx, range(len(outcome.places))
    side_of = outcome.sides or tuple(seats)
    sides = [[seat for seat in seats if side_of[seat] == side] for side in sorted(set(side_of))]
    ranks = [min(outcome.places[seat] for seat in side) for side in sides]
    before = [careers.career(tx, keys[seat]) if seat in keys else Career() for seat in seats]

    def rated(seat: Seat, own_side: int) -> PlackettLuceRating:
        # A player who resigned is rated on their own last place, even if their side went on to win.
        own_ranks = [outcome.places[seat] if side == own_side else rank for side, rank in enumerate(ranks)]
        teams = [[_MODEL.rating(before[each].mu, before[each].sigma) for each in side] for side in sides]
        return _MODEL.rate(teams, ranks=list(map(float, own_ranks)))[own_side][sides[own_side].index(seat)]

    for seat, key in keys.items():
        own_side = next(number for number, side in enumerate(sides) if seat in side)
        old, new = _MODEL.rating(before[seat].mu, before[seat].sigma), rated(seat, own_side)
        rivals = [session.owner(other) for other in seats if other not in sides[own_side]]
        # A second meeting in a day counts a half, a third a third, and so on.
        weight = 1 / fmean(quotas.count_meeting(tx, *key, rival, session.desk.day) for rival in rivals)
        mu, sigma = old.mu + weight * (new.mu - old.mu), old.sigma + weight * (new.sigma - old.sigma)
        standing = FIRST_RATING + round(_POINTS_A_MU * (mu - _MODEL.mu))
        career, won = before[seat]._replace(mu=mu, sigma=sigma, standing=standing), seat in outcome.winners
        if len(outcome.winners) < len(seats):
            career = career._replace(
                rated_won=career.rated_won + won, rated_lost=career.rated_lost + (not won)
            )
        careers.save(tx, key, career)
        careers.note_change(tx, key, session.desk.now, session.game.id, standing)
