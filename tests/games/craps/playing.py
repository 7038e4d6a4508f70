"""Playing Craps through SimCord."""

import msgspec

from bot.store.models import Deadline
from tests.games.craps.table import stacked
from tests.support import messages
from tests.support.club import answered, is_offer, panel, private


async def bet(club, member, amount, **options):
    """Type a bet, and give the private reply."""
    return private(await club.slash(member, "craps bet", amount=str(amount), **options))


async def opened(club, member, label):
    """The private panel behind a button of the board."""
    return panel(await club.press(member, label))


async def press_in(club, member, label, message):
    """Press a button of a private panel, and give what the panel or a new reply then shows."""
    return panel(await club.press(member, label, message))


async def type_amount(club, member, amounts, text):
    shown = await club.press(member, "Other amount…", amounts)
    return answered(await member.submit_modal(shown, {"field0": text}))


async def private_table(club, member=None, **limits):
    await club.slash(member or club.ann, "craps open", computer=False, **limits)


async def bet_by_buttons(club, member, amount, side="Bet with shooter"):
    return await club.press(member, str(amount), await opened(club, member, side))


def panels(club, member):
    """The panels of Craps that a member can still see."""
    seen = (each for each in club.channel.history(viewer=member) if each.flags.ephemeral)
    return [each for each in seen if not is_offer(each)]


async def faded_table(club, chips=100, **limits):
    """Ann shoots with a centre bet, all of which Bob has faded. There is no computer."""
    await private_table(club, **limits)
    await bet(club, club.ann, chips)
    await bet(club, club.bob, chips, on="fade")


def stack(club, wanted):
    club.stack(stacked(club.state(), wanted))


async def throw(club, shooter, *throws):
    for wanted in throws:
        stack(club, wanted)
        before = club.state().table.throws
        await club.press(shooter, "Throw")
        if club.state().table.throws == before:
            await until_thrown(club)


async def until_thrown(club):
    """Wait out the time for betting, and give how long that was once the board had come to rest."""
    before = club.state().table.throws
    ((stored,),) = club.sql("SELECT deadlines FROM games ORDER BY id DESC LIMIT 1")
    timer = next(each for each in msgspec.json.decode(stored, type=list[Deadline]) if each.name == "bets")
    await club.wait(timer.due - club.env.now().timestamp() + 0.1)
    assert club.state().table.throws == before + 1
    await club.rest()
    return round(timer.due - timer.since)


def alt(club):
    return messages.alt_text(club.board())
