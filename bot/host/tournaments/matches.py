"""A tournament's matches: opening a game for each, and reading its result back."""

from msgspec.structs import replace

from bot.host.desk import Desk
from bot.host.tables import lobby, news, opening, pauses, play, turns
from bot.host.tables.session import Session
from bot.host.tournaments import draws
from bot.store import records
from bot.store.models import Game, Player, Tally, Terms
from bot.store.tournaments import records as tournaments
from bot.store.tournaments.models import Decision, Match, Tournament
from games.record import Resign

MOST_GAMES = 3
"""A match that has had this many games without a winner is decided by lot."""

_OUT_OF_REACH = ("locked", "deleted", "no access")


class ChannelLost(Exception):
    """The tournament's own channel can no longer hold a match."""


def follow(desk: Desk, tournament: Tournament, number: int) -> None:
    """Bring a match up to date with its game, which a player who has gone forfeits."""
    match = tournament.matches[number]
    game = records.load(desk.tx, match.games[-1])
    assert game is not None
    session, gone = Session(desk, game), [tournament.entrants[each].gone for each in match.pair]
    if game.status != "over" and any(gone):
        _forfeit(session, gone.index(True))
    if game.channel_id == tournament.channel_id and (game.pause == "deleted" or game.ending == "abandoned"):
        raise ChannelLost
    match.channel_id, match.message_id = game.channel_id, game.message_id
    if session.state is not None:
        match.stage, match.has_begun = "live", True
        match.scores = tuple(session.rules.running_scores(session.rules.view(session.state, None)))
    if game.status == "over":
        _take_result(desk, tournament, number, game)


def settle(desk: Desk, tournament: Tournament) -> None:
    """Send winners on to their next match, and give a walkover against anybody who has gone."""
    matches = tournament.matches
    for number, match in enumerate(matches):
        if tournament.plan.format == "knockout" and (feeders := draws.feeders(matches, number)):
            match.players = (matches[feeders[0]].winner, matches[feeders[1]].winner)
        present = [each for each in match.pair if not tournament.entrants[each].gone]
        if match.stage != "decided" and len(match.pair) == 2 and len(present) < 2:
            _decide(desk, match, present[0] if present else match.pair[0], "forfeit")


def call_next(desk: Desk, tournament: Tournament) -> None:
    """Find a place for each match whose players are free. The channel takes one at a time."""
    busy = {
        each
        for match in tournament.matches
        if match.stage not in ("to come", "decided")
        for each in match.pair
    }
    for number, match in enumerate(tournament.matches):
        if match.stage == "to come" and len(match.pair) == 2 and busy.isdisjoint(match.pair):
            busy.update(match.pair)
            is_here = tournament.plan.venue == "here" or draws.is_final(tournament, number)
            match.stage = "needs channel" if is_here else "needs thread"
    if tournament.channel_id not in tournaments.open_games(desk.tx, tournament.id):
        _fill_channel(desk, tournament)


def open_game(desk: Desk, tournament: Tournament, number: int, channel_id: int) -> None:
    """Seat a match's players, however many other games they have open, and call them to its board."""
    match, plan = tournament.matches[number], tournament.plan
    entrants = [tournament.entrants[each] for each in match.pair]
    round = draws.round_name(tournament, match.round) + (", replay" if match.has_begun else "")
    session = opening.create(
        desk,
        tournament.game,
        opening.ARRIVAL_SECONDS,
        guild_id=tournament.guild_id,
        channel_id=channel_id,
        tournament_id=tournament.id,
        opener_id=entrants[0].member_id,
        terms=Terms("lobby", plan.clock, round=round),
        tally=Tally(tips=match.tips),
        options=plan.options,
    )
    sides = max(session.rules.sides(session.options), 1)
    session.game.players = tuple(
        Player(each.member_id, each.name, each.username, "", side=seat % sides)
        for seat, each in enumerate(entrants)
    )
    session.note_all_time(entrants[1].member_id)
    news.tell(session, "match", news.others(session.game, None), due=session.game.deadlines[0].due)
    session.save()
    match.stage, match.games, match.scores = "called", (*match.games, session.game.id), ()
    match.channel_id, match.message_id = channel_id, None


def show_tips(session: Session, tips: tuple[int, int]) -> None:
    session.game.tally = replace(session.game.tally, tips=tips)
    session.save(redraw=session.game.pause is None)


def _forfeit(session: Session, seat: int) -> None:
    if session.game.status == "waiting":
        lobby.concede(session, seat)
        return
    session.apply(Resign(seat))
    if session.outcome is None:
        # A plug-in may let a computer take the seat over, but the match has already been lost.
        play.wind_up(session, "ended")
    else:
        turns.carry_on(session)


def _take_result(desk: Desk, tournament: Tournament, number: int, game: Game) -> None:
    match, seats = (
        tournament.matches[number],
        list(zip(tournament.matches[number].pair, game.players, strict=True)),
    )
    winners = [entrant for entrant, player in seats if player.place == 1]
    staying = [entrant for entrant, player in seats if not player.gone]
    arrived = [entrant for entrant, player in seats if player.has_arrived]
    if len(staying) == 1 and len(winners) != 2:
        is_forfeit = game.opening is None or any(tournament.entrants[each].gone for each in match.pair)
        _decide(desk, match, staying[0], "forfeit" if is_forfeit else "resigned")
    elif len(winners) == 1:
        _decide(desk, match, winners[0], "played")
    elif winners and tournament.plan.format == "league":
        _decide(desk, match, None, "played")
    elif game.ending == "expired" and arrived:
        _decide(desk, match, arrived[0], "forfeit")
    elif game.ending in ("expired", "unplayed") or len(match.games) >= MOST_GAMES:
        _decide(desk, match, draws.lot(tournament, number), "lot")
    else:
        _replay(desk, tournament, number, game.channel_id)


def _replay(desk: Desk, tournament: Tournament, number: int, channel_id: int) -> None:
    match = tournament.matches[number]
    has_lost_a_player = any(tournament.entrants[each].gone for each in match.pair)
    if has_lost_a_player or channel_id in tournaments.open_games(desk.tx, tournament.id):
        match.stage = "needs channel"
    else:
        open_game(desk, tournament, number, channel_id)


def _fill_channel(desk: Desk, tournament: Tournament) -> None:
    """A game that has lost its thread comes first, since its players are waiting at it."""
    for match in tournament.matches:
        game = records.load(desk.tx, match.games[-1]) if match.has_game else None
        if game is not None and game.pause in _OUT_OF_REACH:
            pauses.move(Session(desk, game), tournament.channel_id)
            match.channel_id, match.message_id = tournament.channel_id, None
            return
    for number, match in enumerate(tournament.matches):
        if match.stage == "needs channel":
            open_game(desk, tournament, number, tournament.channel_id)
            return


def _decide(desk: Desk, match: Match, winner: int | None, decision: Decision) -> None:
    match.stage, match.winner, match.decision, match.decided_at = "decided", winner, decision, desk.now
