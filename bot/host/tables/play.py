"""Everything that a member, a moderator or a computer can do to a live game."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from bot.host import admission, logbook
from bot.host.desk import Caller, Desk, Stale
from bot.host.scene import Question, Scene, Update
from bot.host.tables import lobby, results, turns
from bot.host.tables.session import Session
from bot.store import guilds, records
from bot.store.models import Ending, Game, Player
from bot.store.rows import HOUSE
from games.contract import Event, Hold, Pay, Refusal, Seat
from games.record import Act, Record, Resign, Sit, TimeOut, WindUp
from games.registry import game_names, rules_for, title_of

_OWN_GAME = "You played in this game, so it takes another moderator to end it."


def game_here(desk: Desk, caller: Caller, name: str | None = None) -> int:
    """The id of the open game in the caller's channel or, of two, the one that they are playing."""
    game_id, *others = games_meant(desk, caller, name)
    if others:
        raise Refusal("This channel has a tournament's match and another game. Use the buttons on yours.")
    return game_id


def games_meant(desk: Desk, caller: Caller, name: str | None = None) -> dict[int, str]:
    """The games in the caller's channel that they are playing or, if none, all of them."""
    here = games_here(desk, caller, name)
    own = records.open_for_member(desk.tx, caller.guild_id, caller.id) if len(here) > 1 else []
    return {game_id: kind for game_id, kind in here.items() if game_id in own} or here


def games_here(desk: Desk, caller: Caller, name: str | None = None) -> dict[int, str]:
    """The kind of each open game in the caller's channel, under its id. A tournament's match is last."""
    ids = records.all_in_channel(desk.tx, caller.guild_id, caller.channel_id)
    kinds = {game_id: records.place_of(desk.tx, game_id).game for game_id in ids}
    if not (here := {game_id: kind for game_id, kind in kinds.items() if name in (None, kind)}):
        what = "game" if name is None else f"game of {rules_for(name).title}"
        own = admission.links_to_own_games(desk, caller)
        advice = f"Elsewhere you are in {own}: see `/games`." if own else "Start one with `/play`."
        raise Refusal(f"There is no {what} in this channel. {advice}")
    return here


def has_games_of(desk: Desk, caller: Caller, name: str) -> bool:
    """Whether that game has ever been opened in the caller's server."""
    return records.any_of_kind(desk.tx, caller.guild_id, name)


def is_installed(desk: Desk, game_id: int) -> bool:
    return records.place_of(desk.tx, game_id).game in game_names()


def look(desk: Desk, caller: Caller, game_id: int) -> Scene[Any]:
    """The game as the caller may see it."""
    return Session.load(desk, game_id, caller).scene(caller.id)


def public_scene(desk: Desk, game_id: int, caller: Caller | None = None) -> Scene[Any]:
    return Session.load(desk, game_id, caller).scene()


def finished_record(desk: Desk, caller: Caller, game_id: int) -> Record:
    return Session.load(desk, game_id, caller).record()


def act(desk: Desk, caller: Caller, game_id: int, action: Struct, moment: str | None) -> Update:
    session = Session.load(desk, game_id, caller)
    session.require_live()
    if not session.rules.only_withdraws(action):
        admission.check_not_barred(session.bank.settings, caller)
    game, known = session.game, session.game.seat_of(caller.id)
    seated = known is not None and not game.players[known].gone
    if not seated and not session.rules.takes_seat(action):
        raise Refusal("You are not playing in this game." if known is None else "You have left this game.")
    seat = len(game.players) if known is None else known
    if moment is not None and moment != session.rules.moment(session.state, seat, action):
        raise Stale("The game moved on before that press arrived, so nothing was done. Have another look.")
    if not seated:
        _sit(session, seat, admission.admit(desk, caller))
    before = session.state
    events = session.apply(Act.of(seat, action), caller.request_id)
    if session.rules.moves_chips and session.bank.settings.minimum_days:
        check_newcomers_bets(session, caller, before, events)
    session.change_player(seat, misses=0)
    return turns.carry_on(session, caller)


def check_newcomers_bets(session: Session, caller: Caller, before: Any, events: Sequence[Event]) -> None:
    """Refuse an action that has set a new member's chips against another member's."""
    desk, game, own = session.desk, session.game, session.game.seat_of(caller.id)
    assert own is not None
    if not any(isinstance(event, Hold) and event.seat == own for event in events):
        return
    # A bet can be decided in the action that makes it.
    at_risk = Counter(session.rules.exposure(session.state, own))
    at_risk.subtract(session.rules.exposure(before, own))
    for event in events:
        if isinstance(event, Pay) and own in (event.loser, event.winner):
            at_risk[event.loser + event.winner - own] += event.chips
    rivals = [
        owner for seat, chips in at_risk.items() if chips > 0 and (owner := session.owner(seat)) != HOUSE
    ]
    if rivals or not any(each.member_id is None and not each.gone for each in game.players):
        admission.check_not_new(desk, caller, "bet against members, and not only the computer,")
    for rival in rivals:
        if admission.is_new(desk, session.bank.settings, guilds.joined_at(desk.tx, game.guild_id, rival)):
            raise Refusal(
                f"That would take the bet of <@{rival}>, who is too new here to bet against members. "
                "Try again once the computer has taken it."
            )


def move_on(desk: Desk, caller: Caller, game_id: int, turn_key: str | None = None) -> Update:
    """Bring a moving board to rest. If a computer is pausing before the turn with that key, it moves now."""
    session = Session.load(desk, game_id, caller)
    if session.game.seat_of(caller.id) is None:
        raise Refusal("You are not playing in this game.")
    if _clear_misses(session, caller) or (session.game.pause and session.game.status == "live"):
        return turns.carry_on(session, caller)
    for turn in session.rules.turns(session.state) if session.game.status == "live" else ():
        if turn.key == turn_key and turns.is_automatic(session, turn) and not turns.searches(session, turn):
            # The same seat may have another move under this key, and that one gets a pause of its own.
            session.game.deadlines = tuple(each for each in session.game.deadlines if each.kind != "computer")
            turns.move_computer(session, turn)
            return turns.carry_on(session, caller)
    desk.updates.append(Update(session.scene(), session.scene(caller.id)))
    return desk.updates[-1]


def note_presence(desk: Desk, caller: Caller, game_id: int) -> None:
    """A player who has missed turns has pressed something, so they are no longer heading for a forfeit."""
    session = Session.load(desk, game_id, caller)
    if _clear_misses(session, caller):
        session.save()


def add_computer(desk: Desk, caller: Caller, game_id: int) -> Update:
    """Seat the computer at a table that is already running."""
    session = Session.load(desk, game_id, caller)
    session.require_live()
    own_seat(session, caller)
    players = session.game.players
    seat = next((seat for seat, player in enumerate(players) if player.member_id is None), len(players))
    if seat < len(players) and not players[seat].gone:
        raise Refusal("The computer is already at this table.")
    _sit(session, seat, Player(None, "Computer", "Computer", str(caller.request_id), session.rules.levels[0]))
    return turns.carry_on(session, caller)


def resign(desk: Desk, caller: Caller, game_id: int) -> Update:
    session = Session.load(desk, game_id, caller)
    if session.game.status == "waiting":
        return lobby.leave(desk, caller, game_id)
    session.require_live()
    session.apply(Resign(own_seat(session, caller)), caller.request_id)
    return turns.carry_on(session, caller)


def end(desk: Desk, caller: Caller, game_id: int) -> Update:
    """End a game for a moderator. One who is playing resigns instead, so nobody can void their own loss."""
    _require_moderator(caller)
    session = Session.load(desk, game_id, caller)
    game, seat = session.game, session.game.seat_of(caller.id)
    if seat is not None and game.is_under_way:
        if not game.players[seat].gone:
            return resign(desk, caller, game_id)
        if not session.rules.drop_in:
            raise Refusal(_OWN_GAME)
    logbook.note(desk, caller, _ending(game))
    return close(desk, game_id)


def end_missing(desk: Desk, caller: Caller, game_id: int) -> None:
    """A moderator gives up on a game whose plug-in is missing, which frees its channel and its stakes."""
    _require_moderator(caller)
    game = records.load(desk.tx, game_id, caller.guild_id)
    if game is None or game.status == "over" or game.name in game_names():
        raise Stale("That game is no longer waiting for its plug-in, so nothing was done.")
    if game.seat_of(caller.id) is not None:
        raise Refusal(_OWN_GAME)
    logbook.note(desk, caller, _ending(game))
    results.set_aside(desk, game_id)


def close(desk: Desk, game_id: int) -> Update:
    return wind_up(Session.load(desk, game_id), "ended")


def wind_up(session: Session, ending: Ending) -> Update:
    """End a game with no winner and its chips settled."""
    if session.game.status == "waiting":
        return results.call_off(session, ending)
    session.require_live()
    session.game.ending = ending
    session.apply(WindUp())
    return turns.carry_on(session)


def answer(desk: Desk, game_id: int, question: Question, action: Struct | None) -> None:
    """Play a searching computer's move, unless the game has moved on. With no move, its turn times out."""
    session = Session.load(desk, game_id)
    is_running = session.game.status == "live" and not session.game.pause
    awaited = session.rules.turns(session.state) if is_running else ()
    if any((turn.seat, turn.key) == (question.seat, question.key) for turn in awaited):
        session.apply(TimeOut(question.seat) if action is None else Act.of(question.seat, action))
        turns.carry_on(session)


def _ending(game: Game) -> str:
    return f"ended game {game.id}, of {title_of(game.name)}, in <#{game.channel_id}>"


def _require_moderator(caller: Caller) -> None:
    if not caller.manages_messages:
        raise Refusal("Ending a game needs the Manage Messages permission. A player can use `/game resign`.")


def own_seat(session: Session, caller: Caller) -> Seat:
    seat = session.game.seat_of(caller.id)
    if seat is None or session.game.players[seat].gone:
        raise Refusal("You are not playing in this game.")
    return seat


def _clear_misses(session: Session, caller: Caller) -> bool:
    game, seat = session.game, session.game.seat_of(caller.id)
    if game.status != "live" or seat is None or game.players[seat].gone or not game.players[seat].misses:
        return False
    session.change_player(seat, misses=0)
    return True


def _sit(session: Session, seat: Seat, player: Player) -> None:
    players = session.game.players
    session.game.players = (*players[:seat], player, *players[seat + 1 :])
    # Every draw hashes all the salts, so a seat gives only one, however often it is taken again.
    session.apply(Sit(seat, player.member_id is None, "" if seat < len(players) else player.salt))
