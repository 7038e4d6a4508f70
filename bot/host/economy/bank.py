"""One server's chips, as games and commands move them."""

from functools import cached_property

from bot.host import admission
from bot.host.unit_of_work import UnitOfWork
from bot.store import guilds
from bot.store.chips import ledger, quotas
from bot.store.chips.ledger import Account, Overdrawn
from bot.store.rows import HOUSE, GuildSettings, Reason
from games.contract import Refusal
from games.language import tr, tr_n


class ShortOfChips(Refusal):
    def __init__(self, needed: int, free: int) -> None:
        super().__init__(
            tr_n(
                "That needs {n:,} chip, and you have {free:,} free.",
                "That needs {n:,} chips, and you have {free:,} free.",
                needed,
                free=free,
            )
        )


class Bank:
    def __init__(self, work: UnitOfWork, guild_id: int) -> None:
        self._work, self._tx, self._guild_id = work, work.tx, guild_id
        self.mint = Account(guild_id, "mint")

    @cached_property
    def settings(self) -> GuildSettings:
        return guilds.settings(self._tx, self._guild_id)

    def free_chips(self, member_id: int) -> int:
        """What a member can spend, including starting chips that have yet to be issued."""
        unissued = 0 if self.has_started(member_id) else self._starting_chips()
        return ledger.balance(self._tx, Account(self._guild_id, "free", member_id)) + unissued

    def has_started(self, owner_id: int) -> bool:
        """Whether an owner has had this season's starting chips."""
        if owner_id <= HOUSE:
            return True
        return bool(
            quotas.used(self._tx, self._guild_id, owner_id, "start", ledger.season(self._tx, self._guild_id))
        )

    def require_free(self, member_id: int, chips: int) -> None:
        if chips > (free := self.free_chips(member_id)):
            raise ShortOfChips(chips, free)

    def free_account(self, owner_id: int) -> Account:
        """An owner's free account. A member's first use of it in a season brings their starting chips."""
        account = Account(self._guild_id, "free", owner_id)
        if not self.has_started(owner_id):
            ledger.renew(self._tx, account)
            quotas.use(
                self._tx, self._guild_id, owner_id, "start", ledger.season(self._tx, self._guild_id), 1
            )
            self.move(self.mint, account, self._starting_chips(), "start")
        return account

    def move(self, source: Account, target: Account, chips: int, reason: Reason) -> None:
        try:
            ledger.transfer(self._tx, source, target, chips, reason, self._work.now)
        except Overdrawn as error:
            if source.kind == "stake":
                raise RuntimeError(f"a game paid out {chips} of the {error.available} that it held") from None
            if source.kind == "mint":
                raise Refusal(
                    tr("This server has reached its limit of {limit:,} chips.", limit=ledger.SUPPLY_CAP)
                ) from None
            raise ShortOfChips(chips, error.available) from None

    def hold(self, series_id: int, owner_id: int, chips: int) -> None:
        account = self.free_account(owner_id)
        if owner_id == HOUSE:
            self.move(self.mint, account, max(0, chips - ledger.balance(self._tx, account)), "float")
        else:
            admission.check_may_spend(self._work, self._guild_id, owner_id)
        self.move(account, self._stake(series_id, owner_id), chips, "hold")

    def release(self, series_id: int, owner_id: int, chips: int) -> None:
        self.move(self._stake(series_id, owner_id), self.free_account(owner_id), chips, "release")
        self._take_back_if_deleted(owner_id, chips)

    def release_own(self, series_id: int, owner_id: int) -> None:
        if chips := ledger.balance(self._tx, self._stake(series_id, owner_id)):
            self.release(series_id, owner_id, chips)

    def release_all(self, series_id: int) -> None:
        for owner_id, chips in ledger.stakes(self._tx, series_id).items():
            self.release(series_id, owner_id, chips)

    def pay(self, series_id: int, loser_id: int, winner_id: int, chips: int) -> None:
        self.move(self._stake(series_id, loser_id), self.free_account(winner_id), chips, "won")
        self._take_back_if_deleted(winner_id, chips)
        if HOUSE in (loser_id, winner_id):
            member_id, change = (winner_id, chips) if loser_id == HOUSE else (loser_id, -chips)
            quotas.use(self._tx, self._guild_id, member_id, "computer", self._work.day, change)

    def put_up_prize(self, pot_id: int, chips: int) -> None:
        self.move(self.mint, self._stake(pot_id, HOUSE), chips, "prize")

    def pay_prize(self, pot_id: int, winner_id: int, chips: int) -> None:
        """Pay a winner from a pot's added prize. Like a grant, it does not count as chips won at play."""
        self.move(self._stake(pot_id, HOUSE), self.free_account(winner_id), chips, "prize")

    def withdraw(self, pot_id: int, owner_id: int, chips: int) -> None:
        """Return held chips to the mint: a prize that nobody won, or the entry of a deleted member."""
        reason: Reason = "prize" if owner_id == HOUSE else "deleted"
        self.move(self._stake(pot_id, owner_id), self.mint, chips, reason)

    def computer_allowance(self, member_id: int, game_id: int) -> int:
        """What the computer may stand to lose to a member in this game, given today and their other games."""
        won = quotas.used(self._tx, self._guild_id, member_id, "computer", self._work.day)
        elsewhere = quotas.exposure_elsewhere(self._tx, self._guild_id, member_id, game_id)
        return self.settings.computer_limit - won - elsewhere

    def _take_back_if_deleted(self, owner_id: int, chips: int) -> None:
        """The bets of somebody whom the host has deleted ride on, but what they bring is the server's."""
        if owner_id < HOUSE:
            self.move(self.free_account(owner_id), self.mint, chips, "deleted")

    def _stake(self, series_id: int, owner_id: int) -> Account:
        return Account(self._guild_id, "stake", owner_id, series_id)

    def _starting_chips(self) -> int:
        return min(self.settings.starting_chips, ledger.available(self._tx, self.mint))
