"""One game, loaded in a transaction: its stored row, its rules and its state."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.host.caller import Caller, GameOver
from bot.host.economy.bank import Bank
from bot.host.scene import (
    LOADING_SECONDS,
    ComputerTurn,
    Motion,
    Ping,
    Scene,
    Series,
    SeriesMatch,
    Update,
    game_link,
)
from bot.host.unit_of_work import UnitOfWork
from bot.store import careers, guilds, head_to_head
from bot.store.chips import quotas
from bot.store.engine.errors import UnreadableGame
from bot.store.fair_play import voids
from bot.store.games import game_entries, records
from bot.store.models import Game, Notice
from bot.store.outbox import boards, notices
from bot.store.rows import HOUSE
from games.chance import Chance, seed_hash
from games.contract import Briefing, Event, Hold, Left, Outcome, Pay, Refusal, Release, Seat, StandIn
from games.language import tr
from games.record import RECORD_FORMAT, Entry, Record, Resign, advance
from games.registry import rules_for


class Session:
    def __init__(self, work: UnitOfWork, game: Game) -> None:
        self.work, self.game = work, game
        self.pings: list[Ping] = []
        self.computer_turns: list[ComputerTurn] = []
        self.quiet: tuple[int, ...] = ()
        self.after_saving: list[Callable[[], None]] = []
        """What the hooks at the end of a game want done once its result is stored."""
        self._stored = (game.status, game.players if game.version else ())
        readable = game.opening is not None
        # A game whose plug-in is missing is refused here, and is not taken for a damaged one.
        self.rules = rules_for(game.name)
        try:
            self.options = msgspec.convert(game.options, self.rules.options_type)
            self.state: Any = (
                msgspec.json.decode(game.state, type=self.rules.state_type) if readable else None
            )
            self.chance = Chance(bytes.fromhex(game.seed), game.salts, game.draws)
        except (ValueError, LookupError, msgspec.DecodeError) as error:
            raise UnreadableGame(game.id) from error
        self._loaded_state = self.state
        self.visitor_id: int | None = None
        """By visits: the member who is at the board, and so needs no news of this change."""
        self.motion: Motion[Any] | None = None

    @classmethod
    def load(cls, work: UnitOfWork, game_id: int, caller: Caller | None = None) -> "Session":
        """Load a game. If a caller is given, it must be in their server and in their sight."""
        game = _stored(work, game_id, caller.guild_id if caller else None)
        if caller and not caller.can_see(game.channel_id, (each.member_id for each in game.players)):
            if game.status == "over":
                raise Refusal(tr("That game was played in a channel that you cannot see."))
            raise Refusal(tr("That game is in a channel that you cannot see."))
        if caller and caller.on_board and caller.channel_id != game.channel_id and game.status != "over":
            link = game_link(records.place_of(work.tx, game_id))
            raise Refusal(
                tr("That board is an old one. The game is now in another channel: {game}.", game=link)
            )
        return cls(work, game)

    @classmethod
    def in_server(cls, work: UnitOfWork, game_id: int, guild_id: int) -> "Session":
        """Load a game whoever can see it, for a manager or for redrawing its own board."""
        return cls(work, _stored(work, game_id, guild_id))

    @cached_property
    def bank(self) -> Bank:
        return Bank(self.work, self.game.guild_id)

    @property
    def outcome(self) -> Outcome | None:
        return None if self.state is None else self.rules.outcome(self.state)

    @property
    def by_visits(self) -> bool:
        game = self.game
        if game.opening is not None or game.tally.match > 1:
            return game.terms.by_visits
        is_of_members = all(player.member_id is not None for player in game.players)
        return self.rules.has_visits and game.terms.clock == "day" and is_of_members

    def require_live(self) -> None:
        if self.game.status == "over":
            raise GameOver
        if self.game.status == "waiting":
            raise Refusal(tr("The game has not started yet."))

    def change_player(self, seat: Seat, **changes: Any) -> None:
        players = list(self.game.players)
        players[seat] = replace(players[seat], **changes)
        self.game.players = tuple(players)

    def apply(self, entry: Entry, request_id: int | None = None) -> tuple[Event, ...]:
        """Run an entry through the rules, add it to the record, and carry out and return their events."""
        step = advance(self.rules, self.state, entry, self.chance)
        self.state = step.state
        game_entries.append_entry(self.work.tx, self.game, entry, request_id)
        if isinstance(entry, Resign):
            self.change_player(entry.seat, gone=True)
        for event in step.events:
            self._carry_out(event)
        return step.events

    def plan_motion(self) -> None:
        """Decide whether all that has changed since loading is to be shown as a moving picture."""
        before = self._loaded_state
        can_move = before is not None and self.bank.settings.motion
        if can_move and (seconds := self.rules.motion_seconds(before, self.state)):
            self.motion = Motion(self.rules.view(before, None), seconds, self.work.now - self.work.waited)

    @property
    def rests_at(self) -> float:
        """When the board will stop moving, which is when new clocks start."""
        return self.work.now + (self.motion.seconds + LOADING_SECONDS if self.motion else 0)

    def briefing(self, seat: Seat) -> Briefing:
        level = self.game.players[seat].level or self.rules.levels[0]
        if not self.rules.moves_chips:
            return Briefing(level)
        at_risk = self._computers_exposure()
        allowances = {
            other: self.computer_allowance(player.member_id, at_risk)
            for other, player in enumerate(self.game.players)
            if player.member_id is not None
        }
        return Briefing(level, allowances)

    def computer_allowance(self, member_id: int, at_risk: Counter[int] | None = None) -> int:
        """How many more chips the computer may stand to lose to a member, who need not have a seat yet."""
        at_risk = self._computers_exposure() if at_risk is None else at_risk
        return max(0, self.bank.computer_allowance(member_id, self.game.id) - at_risk[member_id])

    def record(self, *, with_entries: bool = True) -> Record:
        opening, outcome = self.game.opening, self.outcome
        if self.game.status != "over":
            raise Refusal(tr("That game is still being played. Its record stays secret until it ends."))
        if opening is None or outcome is None:
            raise Refusal(tr("That game was never played out, so it has no record."))
        return Record(
            format=RECORD_FORMAT,
            game=self.game.name,
            rules_version=self.game.rules_version,
            options=self.game.options,
            seed=self.game.seed,
            salts=opening.salts,
            computers=opening.computers,
            entries=game_entries.entries(self.work.tx, self.game.id, 0, self.game.entries)
            if with_entries
            else (),
            result=outcome,
        )

    def scene(self, member_id: int | None = None) -> Scene[Any]:
        game = self.game
        seat = None if member_id is None else game.seat_of(member_id)
        # A seat that a computer has taken over is no longer the member's to see.
        if seat is not None and game.players[seat].level is not None and game.status != "over":
            seat = None
        void_parts = voids.parts(self.work.tx, game.id) if game.status == "over" else set()
        seats = range(len(game.players) if void_parts else 0)
        return Scene(
            id=game.id,
            game=game.name,
            guild_id=game.guild_id,
            channel_id=game.channel_id,
            message_id=game.message_id,
            version=game.version,
            status=game.status,
            ending=game.ending,
            options=self.options,
            terms=game.terms,
            tally=game.tally,
            players=game.players,
            opener_id=game.opener_id,
            invited_id=game.invited_id,
            follows=game.follows,
            deadlines=game.deadlines,
            seed_hash=seed_hash(bytes.fromhex(game.seed)),
            seed=game.seed if game.digest else None,
            digest=game.digest,
            outcome=self.outcome,
            seat=seat,
            maybe_view=None if self.state is None else self.rules.view(self.state, seat),
            motion=self.motion,
            by_visits=self.by_visits,
            tournament_id=game.tournament_id,
            computer_limit=self.bank.settings.computer_limit
            if self.rules.moves_chips and game.status == "live"
            else 0,
            is_void=voids.GAME in void_parts,
            void_seats=tuple(each for each in seats if voids.seat_part(each) in void_parts),
            series=self._series(void_parts) if game.tally.over and game.terms.matches > 1 else None,
            awaits_next_match=self._awaits_next_match(),
            is_after_result=self._is_after_result(),
        )

    def save(self, caller: Caller | None = None, *, redraw: bool = True) -> Update:
        """Write the game, and queue its board to be shown after the commit."""
        game, tx = self.game, self.work.tx
        game.version += 1
        game.updated_at = self.work.now
        if self.state is not None:
            game.state = msgspec.json.encode(self.state).decode()
            game.salts, game.draws = self.chance.salts, self.chance.counter
        records.update(tx, game)
        if game.status != self._stored[0]:
            records.update_status(tx, game)
        if game.players != self._stored[1]:
            records.update_seats(tx, game)
        if self.rules.moves_chips and any(player.member_id is None for player in game.players):
            quotas.set_exposures(tx, game.guild_id, game.id, self._computers_exposure())
        if redraw:
            boards.add(tx, game.id)
        for feature in self.work.features if game.is_fixture else ():
            feature.fixture_saved(self.work, game, self.rests_at)
        for ping in self.pings:
            where = ping.channel_id or game.channel_id
            notice = Notice(game.id, game.version, ping.kind, (ping.member_id,), where, ping.due)
            notices.add(tx, game.guild_id, notice)
        own = self.scene(caller.id) if caller else None
        update = Update(
            self.scene(), own, tuple(self.pings), tuple(self.computer_turns), redraw, quiet=self.quiet
        )
        self.work.updates.append(update)
        return update

    def takes_pings(self, member_id: int) -> bool:
        return guilds.notify(self.work.tx, self.game.guild_id, member_id) != "off"

    def owner(self, seat: Seat) -> int:
        """The id of the member whose chips a seat plays with, or `HOUSE` for a computer."""
        return self.game.players[seat].member_id or HOUSE

    def is_void(self, seat: Seat) -> bool:
        """Whether a seat's player was wiped while their table was open, so that their bets move nothing."""
        return self.game.players[seat].gone and not voids.counts_for(
            voids.parts(self.work.tx, self.game.id), seat
        )

    def release_seat(self, seat: Seat) -> None:
        """Hand back all that a void seat has on the table, without waiting for its bets to be decided."""
        self.bank.release_own(self.game.series_id, self.owner(seat))

    def note_all_time(self, opponent_id: int) -> None:
        """Keep the first seat's tally with the game, so that its message says the same when it is redrawn."""
        game = self.game
        if (member_id := self.owner(0)) > HOUSE:
            won, lost, tied = head_to_head.between(
                self.work.tx, game.guild_id, game.name, member_id, opponent_id
            )
            game.tally = replace(game.tally, all_time=(won, lost, tied))

    def career_key(self, seat: Seat) -> careers.Key | None:
        """Where a seat's results are recorded, or None for a computer or a member whose data was deleted."""
        member_id = self.owner(seat)
        return careers.Key(self.game.guild_id, member_id, self.game.name) if member_id > HOUSE else None

    def _awaits_next_match(self) -> bool:
        game = self.game
        if game.status != "over" or game.terms.matches == 1 or game.tally.over or self.outcome is None:
            return False
        # A result is saved just before the next match is made.
        following = records.next_match(self.work.tx, game.id)
        return following is None or following.status == "waiting"

    def _is_after_result(self) -> bool:
        game, tx = self.game, self.work.tx
        is_between = game.status == "waiting" and game.tally.match > 1
        return is_between and records.place_of(tx, records.last_match(tx, game)).channel_id == game.channel_id

    def _series(self, void_parts: set[str]) -> Series[Any]:
        matches, wins = [], list(self.game.tally.wins)
        for game_id in voids.matches_of(self.work.tx, self.game.series_id):
            view, is_void = None, voids.GAME in voids.parts(self.work.tx, game_id)
            # Damage to an earlier match must not keep the last one from ending.
            with suppress(UnreadableGame):
                played = self if game_id == self.game.id else Session.load(self.work, game_id)
                if (outcome := played.outcome) is not None:
                    view = self.rules.view(played.state, None)
                    if is_void and len(outcome.winners) == 1:
                        wins[outcome.winners[0]] -= 1
            matches.append(SeriesMatch(game_id, view, is_void))
        return Series(tuple(matches), (wins[0], wins[1]), voids.SERIES in void_parts)

    def _carry_out(self, event: Event) -> None:
        series_id = self.game.series_id
        match event:
            case Hold(seat) | Release(seat) | Pay(seat) if self.is_void(seat):
                self.release_seat(seat)
            case Hold(seat, chips):
                self.bank.hold(series_id, self.owner(seat), chips)
            case Release(seat, chips):
                self.bank.release(series_id, self.owner(seat), chips)
            case Pay(loser, winner, chips) if self.is_void(winner):
                self.bank.release(series_id, self.owner(loser), chips)
            case Pay(loser, winner, chips):
                self.bank.pay(series_id, self.owner(loser), self.owner(winner), chips)
                for seat, change in ((loser, -chips), (winner, chips)):
                    if self.rules.ranked_by_chips and (key := self.career_key(seat)) is not None:
                        careers.add_winnings(self.work.tx, key, change)
                for feature in self.work.features if self.rules.ranked_by_chips else ():
                    feature.bet_paid(self.work, self.game, self.owner(winner), self.owner(loser), chips)
            case Left(seat):
                self.change_player(seat, gone=True)
            case StandIn(seat):
                self.change_player(seat, level=self.rules.levels[0])

    def _computers_exposure(self) -> Counter[int]:
        at_risk: Counter[int] = Counter()
        for seat, player in enumerate(self.game.players):
            if player.member_id is None and self.state is not None:
                for other, chips in self.rules.exposure(self.state, seat).items():
                    at_risk[self.owner(other)] += chips
        return at_risk


def _stored(work: UnitOfWork, game_id: int, guild_id: int | None) -> Game:
    with records.damage_to(game_id):
        game = records.load(work.tx, game_id, guild_id)
    if game is None:
        raise Refusal(tr("There is no such game in this server."))
    return game
