"""Playing Craps through SimCord."""

from tests.games.craps.table import stacked
from tests.support import messages
from tests.support.club import answered, panel, private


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
    return private(answered(await member.submit_modal(shown, {"field0": text})))


async def faded_table(club, chips=100, **limits):
    """Ann shoots with a centre bet, all of which Bob has faded."""
    await club.slash(club.ann, "craps open", **limits)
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
            await club.wait(10.5)


def alt(club):
    return messages.alt_text(club.board())
