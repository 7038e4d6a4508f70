"""What happens when a deadline passes."""

from msgspec.structs import replace

from bot.host.admission import WipeUnderWay
from bot.host.tables import lobby, news, pauses, play, results, turns
from bot.host.tables.session import Session
from bot.host.unit_of_work import UnitOfWork
from bot.store import lessons
from bot.store.games import due_games, open_games, records
from bot.store.models import Deadline
from games.contract import Refusal, Seat
from games.record import Resign, Ring, TimeOut

GRACE_SECONDS = 60
"""A long deadline that passed during an outage, or this soon after it, starts again."""
LONG_SECONDS = 2 * 3600
"""A shorter deadline starts again after any outage. A longer one does after an outage as long as this."""
_LESSON_SECONDS = 300
_WIPE_SECONDS = 60


def expire(work: UnitOfWork, game_id: int) -> None:
    """Deal with a game's earliest deadline, if it has passed."""
    session = Session.load(work, game_id)
    game = session.game
    before, reachable = game.deadlines, work.can_reach(game.guild_id)
    awake_since = max(work.awake_since, work.back_since(game.guild_id)) if reachable else work.now
    game.deadlines = tuple(_after_outage(deadline, awake_since) for deadline in before)
    passed = [deadline for deadline in game.deadlines if (deadline.remind_at or deadline.due) <= work.now]
    if not passed:
        session.save(redraw=reachable and game.deadlines != before)
        return
    deadline = min(passed, key=lambda each: each.remind_at or each.due)
    others = tuple(each for each in game.deadlines if each is not deadline)
    if _is_learning(session, deadline):
        # A lesson takes a minute, so it must not earn another day.
        longer = replace(deadline, due=max(deadline.due, work.now + _LESSON_SECONDS), remind_at=None)
        game.deadlines = (*others, longer if game.is_slow else _starting_at(deadline, work.now))
        session.save()
        return
    session.quiet = _awaited(session, deadline)
    if deadline.remind_at is not None:
        game.deadlines = (*others, replace(deadline, remind_at=None))
        _remind(session, deadline)
        # Either the ping or the board goes to the channel, which shows in time whether it has been locked.
        is_probe = not session.pings and not (game.is_fixture and deadline.kind == "gathering")
        session.save(redraw=is_probe or not set(others) <= set(before))
        return
    if game.pause == "shut out":
        pauses.stop_waiting(session)
        return
    game.deadlines = others
    if deadline.kind == "paused":
        play.wind_up(session, "abandoned")
    elif deadline.kind == "gathering":
        _stop_gathering(session, deadline)
    elif deadline.kind == "turn" and _was_never_played(session, int(deadline.name)):
        play.wind_up(session, "unplayed")
    else:
        _run_out(session, deadline)
        turns.continue_game(session)


def restart(work: UnitOfWork, game_id: int) -> None:
    session = Session.load(work, game_id)
    session.game.deadlines = tuple(_starting_at(each, work.now) for each in session.game.deadlines)
    session.save()


def postpone(work: UnitOfWork, game_id: int, until: float) -> None:
    due_games.postpone(work.tx, game_id, until)


def _awaited(session: Session, deadline: Deadline) -> tuple[int, ...]:
    """The members who stand to forfeit by that clock."""
    players = session.game.players
    if deadline.kind == "gathering" and session.game.is_fixture:
        late = [each for each in players if not each.has_arrived]
    else:
        late = [players[int(deadline.name)]] if deadline.kind == "turn" else []
    return tuple(each.member_id for each in late if each.member_id and each.member_id > 0)


def _remind(session: Session, deadline: Deadline) -> None:
    game = session.game
    if deadline.kind == "turn":
        news.tell(session, "reminder", session.quiet, due=deadline.due)
    elif not game.is_fixture:
        news.tell(session, "interval", news.absent(game, game.opener_id), due=deadline.due)


def _is_learning(session: Session, deadline: Deadline) -> bool:
    """Whether it is the clock of a member who is in their first lesson at this game."""
    game = session.game
    member_id = game.players[int(deadline.name)].member_id if deadline.kind == "turn" else None
    key = (game.guild_id, member_id or 0, game.name)
    return member_id is not None and lessons.is_excused(session.work.tx, key, session.work.now)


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


def _stop_gathering(session: Session, deadline: Deadline) -> None:
    game = session.game
    if game.tally.match > 1:
        lobby.begin(session, None)
        return
    if game.is_invitation and game.terms.clock == "live":
        lobby.slow_down(session, deadline.since)
        return
    if game.terms.clock == "day" and game.terms.gathering == "lobby" and not game.is_fixture:
        # Those who have waited a day for the opener get their game, if it can start as it is.
        try:
            lobby.begin(session, None)
        except WipeUnderWay:
            game.deadlines += (replace(deadline, due=session.work.now + _WIPE_SECONDS),)
            session.save()
        except Refusal:
            results.call_off(session, "expired")
        return
    results.call_off(session, "expired")


def _was_never_played(session: Session, late: Seat) -> bool:
    """Whether a game in which no member has moved has waited long enough to be called off."""
    game = session.game
    misses = [player.misses + (seat == late) for seat, player in enumerate(game.players) if player.member_id]
    # A big game could be played out by time-outs before anybody had missed three turns.
    has_waited = results.is_on_last_chance(game.players[late], game.terms) or (
        len(misses) > 2 and all(misses)
    )
    is_a_contest = not session.rules.drop_in and game.tally.match == 1
    with records.damage_to(game.id):
        return has_waited and is_a_contest and not open_games.anybody_has_moved(session.work.tx, game.id)


def _run_out(session: Session, deadline: Deadline) -> None:
    if deadline.kind == "timer":
        session.apply(Ring(deadline.name))
        return
    seat = int(deadline.name)
    if deadline.kind == "turn":
        player = session.game.players[seat]
        forfeits = results.is_on_last_chance(player, session.game.terms)
        # That many misses is how the rest of Parlour tells a forfeit from a resignation.
        misses = results.MISSES_TO_FORFEIT if forfeits else player.misses + 1
        session.change_player(seat, misses=misses, time_outs=player.time_outs + 1)
        tally = session.game.tally
        session.game.tally = replace(tally, away=tuple(each for each in tally.away if each != seat))
        session.apply(Resign(seat) if forfeits else TimeOut(seat))
        return
    turn = next(turn for turn in session.rules.turns(session.state) if turn.seat == seat)
    if not turns.searches(session, turn):
        turns.move_computer(session, turn)
    elif turn.pause:
        session.computer_turns.append(turns.computer_turn(session, turn))
        session.game.deadlines += (replace(deadline, due=session.work.now + turns.THINKING_SECONDS),)
