"""What happens when a deadline passes."""

from contextlib import suppress

from msgspec.structs import replace

from bot.host.desk import Desk
from bot.host.tables import lobby, news, play, results, turns
from bot.host.tables.session import Session
from bot.store import open_games, records
from bot.store.learning import lessons
from bot.store.models import Deadline
from games.contract import Refusal, Seat
from games.record import Resign, Ring, TimeOut

GRACE_SECONDS = 60
"""A long deadline that passed during an outage, or this soon after it, starts again."""
LONG_SECONDS = 2 * 3600
"""A shorter deadline starts again after any outage. A longer one does after an outage as long as this."""


def expire(desk: Desk, game_id: int) -> None:
    """Deal with a game's earliest deadline, if it has passed."""
    session = Session.load(desk, game_id)
    game = session.game
    before, reachable = game.deadlines, desk.can_reach(game.guild_id)
    awake_since = max(desk.awake_since, desk.back_since(game.guild_id)) if reachable else desk.now
    game.deadlines = tuple(_after_outage(deadline, awake_since) for deadline in before)
    passed = [deadline for deadline in game.deadlines if (deadline.remind_at or deadline.due) <= desk.now]
    if not passed:
        session.save(redraw=reachable and game.deadlines != before)
        return
    deadline = min(passed, key=lambda each: each.remind_at or each.due)
    others = tuple(each for each in game.deadlines if each is not deadline)
    if _is_learning(session, deadline):
        game.deadlines = (*others, _starting_at(deadline, desk.now))
        session.save()
        return
    if deadline.remind_at is not None:
        game.deadlines = (*others, replace(deadline, remind_at=None))
        member_id = game.players[int(deadline.name)].member_id
        news.tell(session, "reminder", [member_id] if member_id else [], due=deadline.due)
        # Either the ping or the board goes to the channel, which shows in time whether it has been locked.
        session.save(redraw=not session.pings or not set(others) <= set(before))
        return
    game.deadlines = others
    if deadline.kind == "paused":
        play.wind_up(session, "abandoned")
    elif deadline.kind == "gathering":
        _stop_gathering(session)
    elif deadline.kind == "turn" and _was_never_played(session, int(deadline.name)):
        play.wind_up(session, "unplayed")
    else:
        _run_out(session, deadline)
        turns.carry_on(session)


def restart(desk: Desk, game_id: int) -> None:
    session = Session.load(desk, game_id)
    session.game.deadlines = tuple(_starting_at(each, desk.now) for each in session.game.deadlines)
    session.save()


def _is_learning(session: Session, deadline: Deadline) -> bool:
    """Whether it is the clock of a member who is in their first lesson at this game."""
    game = session.game
    member_id = game.players[int(deadline.name)].member_id if deadline.kind == "turn" else None
    key = (game.guild_id, member_id or 0, game.name)
    return member_id is not None and lessons.is_excused(session.desk.tx, key, session.desk.now)


def _after_outage(deadline: Deadline, awake_since: float) -> Deadline:
    if awake_since <= deadline.since or deadline.kind == "computer":
        return deadline
    # Connections drop several times a day, which would keep a day's clock from ever running out.
    if deadline.due - deadline.since > LONG_SECONDS and deadline.due > awake_since + GRACE_SECONDS:
        return deadline
    return _starting_at(deadline, awake_since)


def _starting_at(deadline: Deadline, since: float) -> Deadline:
    later = since - deadline.since
    remind_at = None if deadline.remind_at is None else deadline.remind_at + later
    return replace(deadline, since=since, due=deadline.due + later, remind_at=remind_at)


def _stop_gathering(session: Session) -> None:
    game = session.game
    if game.tally.match > 1:
        lobby.begin(session, None)
        return
    if game.terms.clock == "day" and game.terms.gathering == "lobby" and not game.tournament_id:
        # Those who have waited a day for the opener get their game, if it can start as it is.
        with suppress(Refusal):
            lobby.check_ready(session)
            lobby.begin(session, None)
            return
    results.call_off(session, "expired")


def _was_never_played(session: Session, late: Seat) -> bool:
    """Whether a game in which no member has moved has waited long enough to be called off."""
    game = session.game
    misses = [player.misses + (seat == late) for seat, player in enumerate(game.players) if player.member_id]
    # A big game could be played out by time-outs before anybody had missed three turns.
    has_waited = max(misses) >= results.MISSES_TO_FORFEIT or (len(misses) > 2 and all(misses))
    is_a_contest = not session.rules.drop_in and game.tally.match == 1
    with records.damage_to(game.id):
        return has_waited and is_a_contest and not open_games.anybody_has_moved(session.desk.tx, game.id)


def _run_out(session: Session, deadline: Deadline) -> None:
    if deadline.kind == "timer":
        session.apply(Ring(deadline.name))
        return
    seat = int(deadline.name)
    if deadline.kind == "turn":
        misses = session.game.players[seat].misses + 1
        session.change_player(seat, misses=misses)
        session.apply(Resign(seat) if misses >= results.MISSES_TO_FORFEIT else TimeOut(seat))
        return
    turn = next(turn for turn in session.rules.turns(session.state) if turn.seat == seat)
    if not turns.searches(session, turn):
        turns.move_computer(session, turn)
    elif turn.pause:
        session.questions.append(turns.question(session, turn))
        session.game.deadlines += (replace(deadline, due=session.desk.now + turns.THINKING_SECONDS),)
