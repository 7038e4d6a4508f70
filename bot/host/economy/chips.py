"""What members and managers do with chips outside a game."""

from collections.abc import Collection
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.host import admission, logbook
from bot.host.desk import DAY, Caller, Desk, Stale
from bot.host.economy import obstacles
from bot.host.economy.amounts import parse_amount
from bot.host.economy.bank import Bank
from bot.store import guilds, records
from bot.store.chips import ledger, quotas
from bot.store.fair_play import voids
from bot.store.models import Person
from bot.store.rows import GuildSettings, Movement, Standing
from games.contract import Refusal
from games.registry import game_names, rules_for
from games.words import count, listed

LARGEST_TABLE_LIMIT = 10**9

_ACCOUNTS_A_STEP = 16


class Wallet(NamedTuple):
    free: int
    at_stake: int
    won: int


def wallet(desk: Desk, guild_id: int, member_id: int) -> Wallet:
    guilds.require_whole(desk.tx, guild_id)
    return Wallet(
        Bank(desk, guild_id).free_chips(member_id),
        ledger.at_stake(desk.tx, guild_id, member_id),
        ledger.winnings(desk.tx, guild_id, member_id) or 0,
    )


def has_started(desk: Desk, guild_id: int, member_id: int) -> bool:
    return Bank(desk, guild_id).has_started(member_id)


def start(desk: Desk, guild_id: int, member_id: int) -> Wallet:
    """Issue a member's starting chips, unless they have had this season's."""
    guilds.add(desk.tx, guild_id)
    Bank(desk, guild_id).purse(member_id)
    return wallet(desk, guild_id, member_id)


def free_chips(desk: Desk, caller: Caller) -> int:
    return Bank(desk, caller.guild_id).free_chips(caller.id)


def history(desk: Desk, caller: Caller, offset: int, most: int) -> list[Movement]:
    return ledger.history(desk.tx, caller.guild_id, caller.id, offset, most)


def top(desk: Desk, guild_id: int, offset: int, most: int) -> tuple[int, list[Standing]]:
    """The season's number, and part of its leaderboard."""
    guilds.require_whole(desk.tx, guild_id)
    return ledger.season(desk.tx, guild_id), ledger.top(desk.tx, guild_id, offset, most)


def claim_daily(desk: Desk, caller: Caller) -> tuple[int, int]:
    """Pay the day's chips. Return how many they were, and the member's free chips afterwards."""
    bank = _bank_for(desk, caller)
    chips = bank.settings.daily_chips
    if not chips:
        raise Refusal("This server does not hand out daily chips.")
    if quotas.used(desk.tx, caller.guild_id, caller.id, "daily", desk.day):
        raise Refusal(f"You have already had today's chips. The next come <t:{(desk.day + 1) * DAY}:R>.")
    quotas.use(desk.tx, caller.guild_id, caller.id, "daily", desk.day, 1)
    bank.move(bank.mint, bank.purse(caller.id), chips, "daily")
    return chips, bank.free_chips(caller.id)


def give(desk: Desk, caller: Caller, friend: Person, typed: str, their_roles: Collection[int] = ()) -> int:
    if friend.id == caller.id:
        raise Refusal("You cannot give chips to yourself.")
    bank = _bank_for(desk, caller)
    admission.check_not_new(desk, caller, "give chips")
    admission.check_may_receive(desk, caller.guild_id, friend.id, their_roles)
    chips, limit = parse_amount(typed, bank.free_chips(caller.id)), bank.settings.gift_limit
    guilds.meet(desk.tx, caller.guild_id, friend)
    bank.move(bank.purse(caller.id), bank.purse(friend.id), chips, "gift")
    left = max(0, limit - quotas.used(desk.tx, caller.guild_id, caller.id, "gifts", desk.day))
    if chips > left:
        raise Refusal(
            f"The daily limit on gifts here is {count(limit, 'chip')}, and you have {left:,} of it left."
        )
    quotas.use(desk.tx, caller.guild_id, caller.id, "gifts", desk.day, chips)
    return chips


def grant(desk: Desk, caller: Caller, member: Person, typed: str, their_roles: Collection[int] = ()) -> int:
    require_manager(caller)
    admission.check_may_receive(desk, caller.guild_id, member.id, their_roles)
    bank, chips = Bank(desk, caller.guild_id), parse_amount(typed)
    guilds.meet(desk.tx, caller.guild_id, member)
    bank.move(bank.mint, bank.purse(member.id), chips, "grant")
    logbook.note(desk, caller, f"granted {count(chips, 'chip')} to {{member}}", member.id)
    return chips


def take(desk: Desk, caller: Caller, member: Person, typed: str) -> int:
    require_manager(caller)
    bank = Bank(desk, caller.guild_id)
    free = bank.free_chips(member.id)
    if (chips := parse_amount(typed, free)) > free:
        raise Refusal(f"They have only {count(free, 'chip')} free. Chips at stake in a game cannot be taken.")
    guilds.meet(desk.tx, caller.guild_id, member)
    bank.move(bank.purse(member.id), bank.mint, chips, "take")
    logbook.note(desk, caller, f"took {count(chips, 'chip')} from {{member}}", member.id)
    return chips


def resettable_season(desk: Desk, caller: Caller) -> int:
    require_manager(caller)
    guilds.require_whole(desk.tx, caller.guild_id)
    if voids.next_correction(desk.tx, caller.guild_id) is not None:
        raise Refusal("A void or a wipe is still being carried out. Try again in a minute.")
    if ledger.some_stakes(desk.tx, caller.guild_id, None, 1):
        raise Refusal(_in_the_way(desk, caller))
    return ledger.season(desk.tx, caller.guild_id)


def reset(desk: Desk, caller: Caller, season: int) -> int:
    """End that season, and return the number of the new one."""
    if resettable_season(desk, caller) != season:
        raise Stale("A new season has already begun since you were asked.")
    logbook.note(desk, caller, f"began season {season + 1}")
    ledger.begin_season(desk.tx, caller.guild_id, desk.now)
    return season + 1


def hand_in_some(desk: Desk) -> bool:
    """Return a few accounts' chips from an earlier season, and say whether there may be more to do."""
    if (guild_id := ledger.handing_in(desk.tx)) is not None:
        ledger.hand_in_some(desk.tx, guild_id, _ACCOUNTS_A_STEP)
    return guild_id is not None


def change_settings(
    desk: Desk, caller: Caller, values: dict[str, Any], switches: list[tuple[str, Any, bool]]
) -> GuildSettings:
    """Set `values`. Each of `switches` is a list setting's name, an item, and whether it is to be listed."""
    before, chosen = settings_with(desk, caller, values, switches)
    guilds.save_settings(desk.tx, caller.guild_id, chosen)
    if changed := logbook.changes(before, chosen):
        logbook.note(desk, caller, f"changed {listed(changed)}")
    return chosen


def settings_with(
    desk: Desk, caller: Caller, values: dict[str, Any], switches: list[tuple[str, Any, bool]]
) -> tuple[GuildSettings, GuildSettings]:
    """The settings as they are, and as those changes would leave them."""
    require_manager(caller)
    before = guilds.settings(desk.tx, caller.guild_id)
    chosen = replace(before, **values)
    for name, item, present in switches:
        others = tuple(each for each in getattr(chosen, name) if each != item)
        chosen = replace(chosen, **{name: (*others, item) if present else others})
    if not 1 <= chosen.table_minimum <= chosen.table_maximum:
        limits = f"{chosen.table_minimum:,} and {chosen.table_maximum:,}"
        raise Refusal(
            f"The table minimum must be at least 1 and no more than the maximum. That would be {limits}."
        )
    if chosen.table_maximum > LARGEST_TABLE_LIMIT:
        raise Refusal(f"The table maximum can be at most {LARGEST_TABLE_LIMIT:,}.")
    if len(chosen.channels) > 50:
        raise Refusal("At most 50 channels can be listed. Remove them all to allow games anywhere.")
    # A note of something deleted has done its work once a manager has set that thing again.
    settled = {"role"} if "barred_role" in values else set()
    settled |= {name.replace("_", " ") for name in values}
    if any(name == "channels" for name, _, _ in switches):
        settled |= {"channel", "last channel"}
    return before, replace(chosen, dropped=tuple(note for note in chosen.dropped if note.what not in settled))


def require_manager(caller: Caller) -> None:
    if not caller.manages_server:
        raise Refusal("That needs the Manage Server permission.")


def _in_the_way(desk: Desk, caller: Caller) -> str:
    games = obstacles.holding_chips(desk, caller.guild_id)
    pots, shown = obstacles.pots(desk, caller.guild_id), list(games)[: obstacles.MOST_LISTED]
    total = sum(games.values()) + sum(pots.values())
    held = f"{'at least ' * (len(games) > len(shown))}{count(total, 'chip')}"
    lines = [
        f"- {obstacles.linked(desk, game_id)}: {_how_to_end(desk, caller, game_id)}" for game_id in shown
    ]
    lines += [f"- The tournament in <#{channel_id}>: use `/tournament cancel` there." for channel_id in pots]
    more = ["There are more. Ask again when these are over."] * (len(games) > len(shown))
    return "\n".join([f"Games here still hold {held} at stake. Let them finish, or:", *lines, *more])


def _how_to_end(desk: Desk, caller: Caller, game_id: int) -> str:
    """Advice that follows `play.end`, which never lets a moderator void a game of their own."""
    game, own = records.load(desk.tx, game_id), (desk.tx, caller.guild_id, caller.id)
    assert game is not None
    if game.pause in ("deleted", "locked"):
        players = listed(
            [f"<@{each.member_id}>" for each in game.players if each.member_id and not each.gone][:3], "or"
        )
        closes = f"<t:{round(game.deadlines[0].due)}:R>"
        return f"it is paused, and closes {closes}. {players} can bring it to another channel with `/games`."
    drop_in = game.name in game_names() and rules_for(game.name).drop_in
    if game_id in records.open_with_member(*own) and not drop_in:
        return "you are one of its players, so ask another moderator to use `/game end` there."
    if not caller.manages_messages:
        return "ask somebody with Manage Messages to use `/game end` there."
    if game_id in records.open_for_member(*own):
        return "leave with `/game resign`, and if it is still open, use `/game end` there."
    return "use `/game end` there."


def _bank_for(desk: Desk, caller: Caller) -> Bank:
    bank = Bank(desk, caller.guild_id)
    admission.check_may_play(desk, caller)
    guilds.meet(desk.tx, caller.guild_id, caller.person)
    return bank
