"""Careers and ratings, written in the transaction that ends a game."""

from collections.abc import Sequence
from statistics import fmean

from openskill.models import PlackettLuce

from bot.host.desk import DAY
from bot.host.session import Session
from bot.store import careers
from bot.store.careers import Career, Key
from games.contract import Outcome, Seat

FIRST_RATING = 1000
_POINTS_A_MU = 40

_MODEL = PlackettLuce()


def record_result(session: Session, outcome: Outcome) -> None:
    game, tx = session.game, session.desk.tx
    keys = {seat: key for seat in range(len(game.players)) if (key := session.career_key(seat)) is not None}
    if session.rules.bets:
        for key in keys.values():
            career = careers.career(tx, key)
            careers.save(tx, key, career._replace(played=career.played + 1))
            if career.standing is not None:
                careers.note_change(tx, key, session.desk.now, game.id, career.standing)
    if not outcome.places:
        return
    drawn = len(outcome.winners) == len(outcome.places)
    for seat, key in keys.items():
        career, won = careers.career(tx, key), seat in outcome.winners
        tally = career._replace(
            played=career.played + 1, won=career.won + (won and not drawn), lost=career.lost + (not won)
        )
        careers.save(tx, key, tally)
    if all(player.member_id is not None for player in game.players):
        _rate(session, outcome, keys)


def _rate(session: Session, outcome: Outcome, keys: dict[Seat, Key]) -> None:
    seats = range(len(outcome.places))
    side_of = outcome.sides or tuple(seats)
    sides = [[seat for seat in seats if side_of[seat] == side] for side in sorted(set(side_of))]
    replaced = [seat for seat in keys if session.game.players[seat].level is not None]
    if replaced:
        # A computer finished the game, so it counts only against those who walked out of it.
        results = [([seat], [int(seat in side) for side in sides]) for seat in replaced]
    else:
        results = [(list(keys), [min(outcome.places[seat] for seat in side) for side in sides])]
    tx, now = session.desk.tx, session.desk.now
    before = {seat: careers.career(tx, key) for seat, key in keys.items()}
    today = {seat: careers.rated_games_since(tx, key, now - DAY) for seat, key in keys.items()}
    old = [
        _MODEL.rating(career.mu, career.sigma) for career in (before.get(seat, Career()) for seat in seats)
    ]
    for counted, ranks in results:
        teams = [[_MODEL.rating(old[seat].mu, old[seat].sigma) for seat in side] for side in sides]
        rated = _MODEL.rate(teams, ranks=[float(rank) for rank in ranks])
        for side, team in zip(sides, rated, strict=True):
            for seat, new in zip(side, team, strict=True):
                if seat in counted:
                    weight = _weight(
                        today[seat], [today.get(other, set()) for other in seats if other not in side]
                    )
                    mu = old[seat].mu + weight * (new.mu - old[seat].mu)
                    sigma = old[seat].sigma + weight * (new.sigma - old[seat].sigma)
                    standing = FIRST_RATING + round(_POINTS_A_MU * (mu - _MODEL.mu))
                    careers.save(tx, keys[seat], before[seat]._replace(mu=mu, sigma=sigma, standing=standing))
                    careers.note_change(tx, keys[seat], now, session.game.id, standing)


def _weight(own_games: set[int], opponents_games: Sequence[set[int]]) -> float:
    """A second meeting within a day counts a half, a third a third, and so on."""
    return 1 / (1 + fmean(len(own_games & theirs) for theirs in opponents_games))
