"""Exporting and deleting a member's data, and their choice of pings."""

from typing import Any

from bot.host.desk import Caller, Desk
from bot.host.economy.bank import Bank
from bot.host.tables import results
from bot.host.tables.session import Session
from bot.store import guilds, privacy, records
from bot.store.chips import ledger
from bot.store.chips.ledger import Account
from bot.store.rows import Notify
from games.contract import Refusal
from games.words import listed


def export(desk: Desk, caller: Caller) -> dict[str, Any]:
    return privacy.export_member(desk.tx, caller.guild_id, caller.id)


def check_deletable(desk: Desk, caller: Caller) -> None:
    if playing := records.open_for_member(desk.tx, caller.guild_id, caller.id):
        places = listed([f"<#{records.place_of(desk.tx, game_id).channel_id}>" for game_id in playing])
        raise Refusal(
            f"You are still playing in {places}. Finish there, or use `/game resign`, and ask again."
        )
    if ledger.at_stake(desk.tx, caller.guild_id, caller.id):
        raise Refusal("A game that you left still holds some of your chips. Ask again once they are settled.")


def delete(desk: Desk, caller: Caller) -> None:
    check_deletable(desk, caller)
    for game_id in privacy.open_invitations(desk.tx, caller.guild_id, caller.id):
        results.call_off(Session.load(desk, game_id), "declined")
    bank, purse = Bank(desk, caller.guild_id), Account(caller.guild_id, "free", caller.id)
    bank.move(purse, bank.mint, ledger.balance(desk.tx, purse), "deleted")
    privacy.erase_member(desk.tx, caller.guild_id, caller.id)


def chosen_pings(desk: Desk, caller: Caller) -> Notify:
    return guilds.notify(desk.tx, caller.guild_id, caller.id)


def choose_pings(desk: Desk, caller: Caller, choice: Notify) -> None:
    guilds.meet(desk.tx, caller.guild_id, caller.person)
    guilds.set_notify(desk.tx, caller.guild_id, caller.id, choice)
