"""What happens when a deadline passes."""

from msgspec.structs import replace

from bot.host.desk import Desk
from bot.host.scene import Ping
from bot.host.tables import lobby, results, turns
from bot.host.tables.session import Session
from bot.store import guilds
from bot.store.models import Deadline
from games.record import Resign, Ring, TimeOut

GRACE_SECONDS = 60
"""A deadline that passed during an outage, or this soon after it, starts again."""


def expire(desk: Desk, game_id: int) -> None:
    """Deal with a game's earliest deadline, if it has passed."""
    session = Session.load(desk, game_id)
    game = session.game
    before, reachable = game.deadlines, desk.can_reach(game.guild_id)
    awake_since = desk.awake_since if reachable else desk.now
    game.deadlines = tuple(_after_outage(deadline, awake_since) for deadline in before)
    passed = [deadline for deadline in game.deadlines if (deadline.remind_at or deadline.due) <= desk.now]
    if not passed:
        session.save(redraw=reachable and game.deadlines != before)
        return
    deadline = min(passed, key=lambda each: each.remind_at or each.due)
    others = tuple(each for each in game.deadlines if each is not deadline)
    if deadline.remind_at is not None:
        game.deadlines = (*others, replace(deadline, remind_at=None))
        _remind(session, deadline)
        session.save(redraw=False)
        return
    game.deadlines = others
    if deadline.kind != "gathering":
        _run_out(session, deadline)
        turns.carry_on(session)
    elif game.tally.match > 1 and game.message_id is not None:
        lobby.begin(session, None)
    else:
        results.call_off(session, "expired")


def _after_outage(deadline: Deadline, awake_since: float) -> Deadline:
    lost = awake_since - deadline.since
    if lost <= 0 or deadline.kind == "computer" or deadline.due > awake_since + GRACE_SECONDS:
        return deadline
    remind_at = None if deadline.remind_at is None else deadline.remind_at + lost
    return replace(deadline, since=awake_since, due=deadline.due + lost, remind_at=remind_at)


def _remind(session: Session, deadline: Deadline) -> None:
    member_id = session.game.players[int(deadline.name)].member_id
    if member_id is not None and guilds.notify(session.desk.tx, session.game.guild_id, member_id) != "off":
        session.pings.append(Ping(member_id, "reminder", deadline.due))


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
