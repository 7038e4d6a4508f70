"""Gathering players: challenges, lobbies, rematches, and the start of a game."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.host import admission
from bot.host.desk import Caller, Desk, GameOver, Stale
from bot.host.economy.bank import Bank
from bot.host.scene import Scene, Update
from bot.host.tables import news, opening, results, turns
from bot.host.tables.session import Session
from bot.store import guilds, records
from bot.store.models import Game, Opening, Place, Player, Proposal
from games.chance import Chance
from games.contract import Refusal, Seat
from games.record import as_stored
from games.registry import game_names, rules_for
from games.words import count, listed


class ChannelBusy(Refusal):
    """`scene` is the game in the way, or only its place if its plug-in is missing."""

    def __init__(self, scene: Scene[Any] | Place, proposal: Proposal) -> None:
        super().__init__("There is already a game in this channel.")
        self.scene, self.proposal = scene, proposal


def open_game(desk: Desk, caller: Caller, proposal: Proposal) -> Update:
    settings = guilds.settings(desk.tx, caller.guild_id)
    admission.check_venue(settings, caller, proposal.game)
    rules = rules_for(proposal.game)
    options = msgspec.convert(proposal.options, rules.options_type)
    options = rules.within_limits(options, settings.table_minimum, settings.table_maximum)
    invited = proposal.invited
    if invited is not None and invited.id == caller.id:
        raise Refusal("You cannot challenge yourself. Name somebody else, or leave the opponent out.")
    opener = admission.admit(desk, caller, proposal.terms.stake)
    if (busy := records.open_in_channel(desk.tx, caller.guild_id, caller.channel_id)) is not None:
        place = records.place_of(desk.tx, busy)
        raise ChannelBusy(Session.load(desk, busy).scene() if place.game in game_names() else place, proposal)
    session = opening.create(
        desk,
        proposal.game,
        guild_id=caller.guild_id,
        channel_id=caller.channel_id,
        opener_id=caller.id,
        invited_id=invited.id if invited else None,
        follows=proposal.follows,
        terms=proposal.terms,
        options=options_of(options),
    )
    _seat(session, opener)
    if invited is not None:
        session.note_all_time(invited.id)
    for level in proposal.computers:
        _seat(session, admission.computer_player(session.game, caller, level))
    if invited is None and (last := _last_game(session)) is not None:
        members = (player.member_id or 0 for player in last.players)
        news.tell(session, "rematch", [each for each in members if each > 0 and each != caller.id])
    return begin(session, caller) if proposal.terms.gathering == "at once" else session.save(caller)


def keep_offer(desk: Desk, caller: Caller, proposal: Proposal, proposal_id: int | None = None) -> None:
    """Remember a game that could not open in a busy channel, by default under the caller's request's id."""
    proposal_id = proposal_id or caller.request_id
    records.keep_proposal(desk.tx, proposal_id, caller.guild_id, caller.id, desk.now, proposal)


def take_offer(desk: Desk, caller: Caller, proposal_id: int) -> Proposal:
    """Take back the proposal that `keep_offer` stored, after checking that the caller may still open it."""
    proposal = records.take_proposal(desk.tx, proposal_id, caller.guild_id, caller.id)
    if proposal is None:
        raise Stale("That offer has been used or has lapsed. Type the command again.")
    bank = Bank(desk, caller.guild_id)
    admission.check_venue(bank.settings, caller, proposal.game)
    admission.admit(desk, caller, proposal.terms.stake)
    bank.require_free(caller.id, proposal.terms.stake)
    return proposal


def rematch(desk: Desk, caller: Caller, game_id: int) -> Update:
    game = Session.load(desk, game_id, caller).game
    if game.seat_of(caller.id) is None:
        raise Refusal("Only its players can ask for a rematch. Use `/play` to start a game of your own.")
    if game.tournament_id:
        raise Refusal("A tournament's match has no rematch. Use `/play` to start a game of your own.")
    waiting = records.open_in_channel(desk.tx, caller.guild_id, caller.channel_id)
    if waiting is not None and (other := records.load(desk.tx, waiting)) and other.follows == game_id:
        return join(desk, caller, waiting)
    first = Session.load(desk, game.series_id)
    others = [player.member_id for player in game.players if player.member_id not in (None, caller.id)]
    challenged = others[0] if game.terms.gathering == "challenge" else None
    invited = guilds.person(desk.tx, caller.guild_id, challenged) if challenged else None
    # Computers come and go at a drop-in table, so its rematch seats only those that it opened with.
    seats = len(game.opening.computers) if first.rules.drop_in and game.opening else None
    levels = tuple(p.level for p in game.players[:seats] if p.member_id is None and p.level)
    return open_game(
        desk, caller, Proposal(game.name, first.game.options, game.terms, invited, levels, game_id)
    )


def join(desk: Desk, caller: Caller, game_id: int) -> Update:
    """Take a seat in a lobby, or accept a challenge."""
    session = _waiting(desk, caller, game_id)
    game = session.game
    challenge = game.terms.gathering == "challenge"
    if game.seat_of(caller.id) is not None:
        raise Refusal(
            "You cannot accept your own challenge." if challenge else "You are already in this game."
        )
    if game.invited_id not in (None, caller.id):
        raise Refusal(f"This challenge is for <@{game.invited_id}>.")
    _seat(session, admission.admit(desk, caller, session.game.terms.stake))
    return begin(session, caller) if challenge else _save_joined(session, caller)


def leave(desk: Desk, caller: Caller, game_id: int) -> Update:
    """Leave a lobby, decline or withdraw a challenge, or concede a series or a tournament's match."""
    session = _unstarted(desk, caller, game_id)
    game, seat = session.game, session.game.seat_of(caller.id)
    if game.invited_id == caller.id:
        return results.call_off(session, "declined", caller)
    if seat is None:
        if game.terms.gathering == "challenge" and game.tally.match == 1:
            raise Refusal("This challenge is not yours to decline.")
        raise Refusal("You are not in this game.")
    return concede(session, seat, caller) if game.is_under_way else unseat(session, seat, caller)


def concede(session: Session, seat: Seat, caller: Caller | None = None) -> Update:
    """Give up the next match of a series or a tournament before it starts."""
    if session.game.tournament_id:
        session.change_player(seat, gone=True)
    return results.call_off(session, "withdrawn", caller, conceded_by=seat)


def arrive(desk: Desk, caller: Caller, game_id: int) -> Update:
    """A player is ready for a tournament's match, which begins when both are."""
    session = _unstarted(desk, caller, game_id)
    game, seat = session.game, session.game.seat_of(caller.id)
    if seat is None:
        raise Refusal("You are not playing in this match, but you can pick its winner.")
    if game.players[seat].has_arrived:
        raise Stale("You are ready. The match begins when your opponent is too.")
    admission.check_not_barred(session.bank.settings, caller)
    session.change_player(seat, salt=str(caller.request_id))
    return begin(session, caller) if all(each.has_arrived for each in game.players) else session.save(caller)


def remove(desk: Desk, caller: Caller, game_id: int, player_key: str) -> Update:
    session = _openers(desk, caller, game_id, "remove a player")
    seat = _seat_by_key(session, player_key)
    if (member_id := session.game.players[seat].member_id) is not None:
        session.game.removed += (member_id,)
    return unseat(session, seat, caller)


def add_computer(desk: Desk, caller: Caller, game_id: int, seats_seen: int) -> Update:
    session = _openers(desk, caller, game_id, "add a computer")
    if seats_seen != len(session.game.players):
        raise Stale("The lobby changed just before you pressed. Have another look.")
    _seat(session, admission.computer_player(session.game, caller, session.rules.levels[0]))
    return session.save(caller)


def set_level(desk: Desk, caller: Caller, game_id: int, player_key: str, level: str) -> Update:
    session = _openers(desk, caller, game_id, "choose a computer's level")
    seat = _seat_by_key(session, player_key)
    if level not in session.rules.levels or session.game.players[seat].level is None:
        raise Refusal("There is no computer of that level.")
    session.change_player(seat, level=level)
    return session.save(caller)


def pick_side(desk: Desk, caller: Caller, game_id: int, side: int) -> Update:
    """Move to a side, joining the lobby first if need be."""
    session = _waiting(desk, caller, game_id)
    if not 0 <= side < session.rules.sides(session.options):
        raise Stale("This game is no longer played in sides.")
    seat = session.game.seat_of(caller.id)
    if seat is None:
        seat = _seat(session, admission.admit(desk, caller, session.game.terms.stake))
    session.change_player(seat, side=side)
    return session.save(caller)


def set_options(desk: Desk, caller: Caller, game_id: int, changes: dict[str, Any]) -> Update:
    session = _openers(desk, caller, game_id, "change the options")
    sides_before = session.rules.sides(session.options)
    session.game.options = session.game.options | changes
    session.options = msgspec.convert(session.game.options, session.rules.options_type)
    if (sides := session.rules.sides(session.options)) != sides_before:
        for seat in range(len(session.game.players)):
            session.change_player(seat, side=seat % max(sides, 1))
    return session.save(caller)


def start(desk: Desk, caller: Caller, game_id: int) -> Update:
    session = _waiting(desk, caller, game_id)
    game = session.game
    if game.tally.match == 1 and not (_is_full(session) and game.seat_of(caller.id) is not None):
        _require_opener(session, caller, "start the game before it is full")
    elif game.seat_of(caller.id) is None:
        raise Refusal("Only the players can start the next match.")
    return begin(session, caller)


def check_ready(session: Session) -> None:
    """Refuse a game that cannot start as it is."""
    game, counts = session.game, session.rules.seat_counts(session.options)
    if len(game.players) not in counts:
        wanted = (
            listed([str(number) for number in counts], "or")
            if len(counts) < 4
            else f"{counts[0]} to {counts[-1]}"
        )
        cure = "Wait for more." if game.terms.stake else "Wait, or add a computer."
        raise Refusal(f"This game needs {wanted} players, and has {len(game.players)}. {cure}")
    if len({len(side) for side in _sides(session)}) > 1:
        sizes = " against ".join(str(len(side)) for side in _sides(session))
        raise Refusal(f"The sides are uneven: {sizes}. Somebody can change sides.")
    for seat in range(len(game.players) if game.terms.stake and game.tally.match == 1 else 0):
        if session.bank.free_chips(session.owner(seat)) < game.terms.stake:
            stake = count(game.terms.stake, "chip")
            raise Refusal(f"<@{session.owner(seat)}> no longer has {stake} free for the stake.")


def begin(session: Session, caller: Caller | None) -> Update:
    game = session.game
    check_ready(session)
    if sides := _sides(session):
        game.players = tuple(player for rank in zip(*sides, strict=True) for player in rank)
    for seat in range(len(game.players) if game.terms.stake and game.tally.match == 1 else 0):
        session.bank.hold(game.series_id, session.owner(seat), game.terms.stake)
    salts = [player.salt for player in game.players]
    if game.tally.match > 1 and caller is not None:
        salts.append(str(caller.request_id))
    game.opening = Opening(tuple(salts), tuple(player.member_id is None for player in game.players))
    game.status, game.deadlines, game.removed = "live", (), ()
    session.chance = Chance(bytes.fromhex(game.seed), salts)
    session.state = session.rules.start(session.options, game.opening.computers, session.chance)
    # Players who are between the matches of a series are expecting the next.
    return turns.carry_on(session, caller, "started" if game.tally.match == 1 else None)


def player_key(player: Player) -> str:
    """What a lobby's controls call a player. Unlike a seat's number, it holds when somebody else leaves."""
    return str(player.member_id or player.name)


def options_of(options: Struct) -> dict[str, Any]:
    """A game's options as a `Proposal` holds them."""
    return as_stored(options)


def _waiting(desk: Desk, caller: Caller, game_id: int) -> Session:
    session = _unstarted(desk, caller, game_id)
    if session.game.tournament_id:
        raise Refusal("A tournament chooses the players and the options of its matches.")
    return session


def _unstarted(desk: Desk, caller: Caller, game_id: int) -> Session:
    session = Session.load(desk, game_id, caller)
    if session.game.status == "over":
        raise GameOver
    if session.game.status == "live":
        raise Stale("That game has already started.")
    return session


def _openers(desk: Desk, caller: Caller, game_id: int, deed: str) -> Session:
    session = _waiting(desk, caller, game_id)
    _require_opener(session, caller, deed)
    return session


def _require_opener(session: Session, caller: Caller, deed: str) -> None:
    if caller.id != session.game.opener_id:
        raise Refusal(f"Only <@{session.game.opener_id}>, who opened this game, can {deed}.")


def _seat(session: Session, player: Player) -> Seat:
    game = session.game
    most = session.rules.seat_counts(session.options)[-1]
    if player.member_id in game.removed:
        raise Refusal("Whoever opened this lobby has removed you from it.")
    if len(game.players) >= most:
        raise Refusal(f"This game is full: it seats {most}.")
    if player.member_id:
        session.bank.require_free(player.member_id, game.terms.stake)
    sides = range(max(session.rules.sides(session.options), 1))
    smallest = min(sides, key=lambda side: sum(other.side == side for other in game.players))
    # A rematch puts everybody back on their old side.
    last = _last_game(session) if len(sides) > 1 else None
    old = {player_key(each): each.side for each in last.players if each.side in sides} if last else {}
    game.players += (replace(player, side=old.get(player_key(player), smallest)),)
    return len(game.players) - 1


def _last_game(session: Session) -> Game | None:
    follows = session.game.follows
    return None if follows is None else records.load(session.desk.tx, follows)


def _seat_by_key(session: Session, key: str) -> Seat:
    for seat, player in enumerate(session.game.players):
        if player_key(player) == key:
            return seat
    raise Stale("That player has already left the lobby.")


def unseat(session: Session, seat: Seat, caller: Caller | None) -> Update:
    game = session.game
    staying = game.players[:seat] + game.players[seat + 1 :]
    members = [player.member_id for player in staying if player.member_id is not None]
    if not members:
        return results.call_off(session, "withdrawn", caller)
    game.players = staying
    if game.opener_id not in members:
        game.opener_id = members[0]
    return session.save(caller)


def _is_full(session: Session) -> bool:
    return len(session.game.players) >= session.rules.seat_counts(session.options)[-1]


def _sides(session: Session) -> list[list[Player]]:
    sides = range(session.rules.sides(session.options))
    return [[player for player in session.game.players if player.side == side] for side in sides]


def _save_joined(session: Session, caller: Caller) -> Update:
    game = session.game
    if _is_full(session) and caller.id != game.opener_id:
        news.tell(session, "full", [game.opener_id], due=game.deadlines[0].due)
    return session.save(caller)
