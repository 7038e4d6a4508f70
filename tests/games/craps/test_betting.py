"""Placing bets through Discord."""

import pytest

from tests.games.craps.playing import alt, bet, faded_table, opened, press_in, stack, throw, type_amount
from tests.support import messages
from tests.support.club import panel, private


async def test_a_newcomer_bets_in_two_presses_and_is_told_what_it_means(club):
    await club.slash(club.ann, "craps open")
    await press_in(club, club.ann, "100", await opened(club, club.ann, "Bet with shooter"))
    assert "100 in the centre waiting" in alt(club)
    receipt = await press_in(club, club.bob, "50", await opened(club, club.bob, "Bet against"))
    assert "You **lose** if the next throw is 7 or 11" in messages.text(receipt)
    assert "You risk **50** to win **50**, with **50** held.\n✅ **Matched.**" in messages.text(receipt)
    assert "Ann: 50 in the centre matched, 50 in the centre waiting" in alt(club)
    await throw(club, club.ann, 6)
    assert club.chips(club.ann) == (950, 50)
    receipt = await press_in(club, club.cat, "24", await opened(club, club.cat, "Bet against"))
    assert "You risk **24** to win **20**, with **48** held.\n⏳ **24 waiting**" in messages.text(receipt)
    await press_in(
        club, club.dev, "Match 20", await opened(club, club.dev, "Take on Cat's 24 against point 6")
    )
    await throw(club, club.ann, "3H 3H")
    assert "**Double hardway!**" in club.text()
    assert "Ann **+50** · Dev **+48** · Cat **−48** · Bob **−50**" in club.text()
    assert [club.chips(member) for member in club.members] == [(1050, 0), (950, 0), (952, 0), (1048, 0)]
    assert len(club.public()) == 1


async def test_every_bet_under_more_bets_can_be_offered_and_taken_from_the_board(club):
    await faded_table(club)
    await throw(club, club.ann, 8)
    back, lay = messages.menus(await opened(club, club.bob, "More bets")).values()
    assert len(back) == len(lay) == 1 + 1 + 5 + 4 + 12
    for label in ("On come", "Against number 5", "On hard 4", "On craps next"):
        amounts = panel(await club.pick(club.bob, label, await opened(club, club.bob, "More bets")))
        await club.press(club.bob, next(iter(messages.buttons(amounts))), amounts)
    (offers,) = messages.menus(club.board()).values()
    assert len(offers) == 4
    amounts = panel(await club.pick(club.cat, "Bob's 10 on hard 4"))
    assert "Matched." in messages.text(await press_in(club, club.cat, "Match 80", amounts))
    assert "your own" in private(await club.pick(club.bob, "Bob's 10 on come"))


async def test_amounts_are_read_as_meant_and_bad_ones_move_nothing(club):
    await club.slash(club.ann, "craps open")
    refusals = {"0": "at least 1", "-1": "negative", "1.5": "whole number", "nan": "not a number"}
    for typed, cause in (refusals | {" ": "No amount", "1001": "1,000 free", "10001": "maximum"}).items():
        assert cause in await bet(club, club.bob, typed)
        assert cause in await type_amount(club, club.bob, await opened(club, club.bob, "Bet against"), typed)
    assert len(club.state().table.players) == 1
    assert club.chips(club.bob)[1] == 0
    for typed, chips in {
        "1,000": 1000,
        "1 000": 1000,
        "1k": 1000,
        " 50 ": 50,
        "ALL": 1000,
        "half": 500,
    }.items():
        await type_amount(club, club.bob, await opened(club, club.bob, "Bet against"), typed)
        assert club.chips(club.bob) == (1000 - chips, chips)
        seat = await opened(club, club.bob, "My seat")
        await club.press(club.bob, f"Withdraw {chips:,} against the shooter", seat)
    assert club.chips(club.bob) == (1000, 0)


async def test_all_leaves_room_for_the_double_and_odd_amounts_are_rounded_down(club):
    await faded_table(club)
    await throw(club, club.ann, 8)
    assert "Twice this bet is held" in await bet(club, club.cat, 600, side="against")
    assert "risk **498** to win **415**, with **996** held" in await bet(
        club, club.cat, "all", side="against"
    )
    assert "needs 12 chips, and you have 4 free" in await bet(club, club.cat, "all", side="against")
    assert "/chips daily" in private(await club.press(club.cat, "Bet against"))
    assert "rounded down from 22" in await bet(club, club.dev, 22, on="point")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"on": "hardway"}, "4, 6, 8, 10"),
        ({"on": "hardway", "number": 7, "amount": "all"}, "4, 6, 8, 10"),
        ({"on": "one-throw"}, "from 2 to 12"),
        ({"on": "come"}, "needs a point"),
        ({"number": 4}, "takes no number"),
        ({"on": "fade"}, "fade yourself"),
        ({"side": "against"}, "fade yourself"),
    ],
)
async def test_a_typed_bet_that_cannot_be_made_names_the_cause(club, options, cause):
    await faded_table(club)
    assert cause in await bet(club, club.ann, **{"amount": 10} | options)
    assert club.chips(club.ann) == (900, 100)


async def test_one_members_bet_spoils_no_other_and_a_doubled_press_bets_once(club):
    await club.slash(club.ann, "craps open")
    panels = [await opened(club, member, "Bet with shooter") for member in club.members]
    ids = [messages.buttons(each)["50"] for each in panels]
    for member, amounts in zip(club.members, panels, strict=True):
        await club.press(member, "50", amounts)
    for member, amounts, custom_id in zip(club.members, panels, ids, strict=True):
        assert "no second bet" in private(await club.press_stale(member, custom_id, amounts))
        assert club.chips(member) == (950, 50)


async def test_a_bet_on_a_throw_that_has_happened_is_refused(club):
    await faded_table(club)
    amounts = await opened(club, club.cat, "Bet with shooter")
    await throw(club, club.ann, 7)
    assert "thrown first, so **that press made no bet**" in private(await club.press(club.cat, "50", amounts))
    assert "thrown first" in await type_amount(club, club.cat, amounts, "50")
    assert len(club.state().table.players) == 2


async def test_an_offer_that_somebody_else_took_first_leaves_no_bet_behind(club):
    await club.slash(club.ann, "craps open")
    await bet(club, club.ann, 60)
    first, second = [await opened(club, m, "Take on Ann's 60 in the centre") for m in (club.bob, club.cat)]
    await club.press(club.bob, "Match 60", first)
    assert "it was taken" in private(await club.press(club.cat, "Match 60", second))
    assert club.chips(club.cat)[1] == 0


async def test_the_shooter_repeats_the_centre_bet_in_one_press(club):
    await faded_table(club, 70)
    await throw(club, club.ann, 11)
    repeat = club.buttons()["Repeat 70"]
    assert "shooter's own bet" in private(await club.press(club.bob, "Repeat 70"))
    await club.press(club.ann, "Repeat 70")
    assert "moved on" in private(await club.press_stale(club.ann, repeat))
    assert club.chips(club.ann) == (1000, 70)


async def test_chips_staked_in_one_channel_cannot_be_bet_in_another(club):
    await faded_table(club, "all")
    other = club.guild.create_text_channel("more-games")
    await club.slash(club.ann, "craps open", channel=other)
    assert "you have 0 free" in await bet(club, club.ann, 1, channel=other)


async def test_the_last_bet_sets_off_the_throw_and_its_receipt_says_how_it_went(club):
    await faded_table(club)
    await throw(club, club.ann, 7)
    await bet(club, club.ann, 30)
    stack(club, 3)
    await club.press(club.ann, "Throw")
    receipt = await bet(club, club.bob, 50, side="against")
    assert "**30 matched.** Nobody took the other 20" in receipt
    assert "Bob **+30**" in receipt
    assert club.chips(club.bob) == (930, 0)
