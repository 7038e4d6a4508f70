"""What is pressed between the steps of a wipe. They are committed one by one, behind the bot's back."""

import pytest

from bot.host.admin import forgetting, privacy
from bot.host.fair_play import corrections, wiping
from bot.host.unit_of_work import DAY
from bot.store.privacy import forgettings
from tests.features.tournaments.night import Night
from tests.games.craps import playing as craps
from tests.host.admin.test_long_jobs import caller, step
from tests.host.fair_play.managing import shown, throw_a_game
from tests.support.club import panel, private

WAIT = "still being carried out"
PARTS = pytest.mark.parametrize("part", ["games", "tournament", "chips"])


async def cheat(club):
    """Ann has 500 of Bob's chips, and has passed 200 of them on to Cat."""
    await throw_a_game(club, club.bob, club.ann, stake="500")
    await club.slash(club.ann, "chips give", member=club.cat, amount="200")


def wipe_as_far_as(club, part):
    step(club, wiping.begin, caller(club, club.mod), caller(club, club.ann).person)
    while part != "games" and (left := club.sql("SELECT game FROM corrections WHERE kind = 'wipe'")):
        if left == [(part,)]:
            return
        step(club, corrections.correct_some)
    assert part in ("games", "chips")


def wealth(club):
    return [sum(club.chips(each)) for each in (club.ann, club.bob, club.cat)]


@PARTS
async def test_neither_the_cheat_nor_a_friend_can_put_chips_out_of_reach(club, part):
    await cheat(club)
    night = Night(club, club.guild.create_text_channel("night"))
    await night.open(0, organiser=club.dev, entry="1100")
    wipe_as_far_as(club, part)
    said = []
    for member in (club.ann, club.cat):
        said.append(await club.slash(member, "chips give", member=club.dev, amount="250"))
        said.append(await night.press(member, "Join"))
    await club.restart()
    assert wealth(club) == [1000] * 3
    assert all(WAIT in private(each) for each in said)
    await club.slash(club.cat, "chips give", member=club.dev, amount="10")
    assert club.chips(club.cat) == (990, 0)


async def test_a_friends_earlier_challenge_waits_for_the_wipe(club):
    await cheat(club)
    await club.slash(club.mod, "parlour grant", member=club.dev, amount="200")
    await club.slash(club.cat, "cricket challenge", opponent=club.dev, stake="1200")
    wipe_as_far_as(club, "games")
    answer = await club.press(club.dev, "Accept")
    await club.restart()
    assert wealth(club) == [1000] * 3 and WAIT in private(answer)


async def test_only_those_who_had_chips_from_the_cheat_wait_to_bet(club):
    await throw_a_game(club, club.ann, club.cat, stake="200")
    await craps.faded_table(club, 10)
    wipe_as_far_as(club, "games")
    assert WAIT in await craps.bet(club, club.cat, 50)
    assert "You risk **50**" in await craps.bet(club, club.dev, 50)


async def test_the_cheat_wins_and_is_given_nothing_that_the_wipe_has_gone_past(club):
    await cheat(club)
    await club.slash(club.dev, "cricket challenge")
    wipe_as_far_as(club, "tournament")
    assert WAIT in private(await club.press(club.ann, "Accept"))
    assert WAIT in private(await club.slash(club.dev, "chips give", member=club.ann, amount="50"))
    await club.restart()
    await club.press(club.ann, "Accept")
    assert club.sql("SELECT status FROM games WHERE id = 2") == [("live",)]


@pytest.mark.parametrize("part", ["games", "chips"])
async def test_a_second_manager_is_not_shown_figures_that_are_half_corrected(club, part):
    await cheat(club)
    await throw_a_game(club, club.bob, club.cat, stake="10")
    asked = panel(await club.slash(club.mod, "parlour void", game=2))
    wipe_as_far_as(club, part)
    assert WAIT in await shown(club, "parlour wipe", member=club.cat)
    assert WAIT in await shown(club, "parlour void", game=2)
    assert WAIT in await shown(club, "parlour reset")
    assert WAIT in private(await club.press(club.mod, "Void it", asked))
    await club.restart()
    await club.press(club.mod, "Void it", asked)
    assert wealth(club) == [1000] * 3


async def test_no_deletion_stops_a_wipe_that_the_manager_is_about_to_be_told_is_done(club):
    await cheat(club)
    asked = panel(await club.slash(club.bob, "privacy delete"))
    wipe_as_far_as(club, "games")
    assert WAIT in private(await club.press(club.bob, "Delete my data", asked))
    await club.restart()
    assert "has been deleted" in private(await club.press(club.bob, "Delete my data", asked))


@PARTS
async def test_a_wipe_ends_though_the_host_forgets_the_cheat_half_way(club, part):
    await cheat(club)
    wipe_as_far_as(club, part)
    step(club, privacy.remove, club.guild.id, club.ann.id)
    await club.restart()
    assert wealth(club) == [0, 1000, 1000] and club.sql("SELECT * FROM corrections") == []


async def test_the_hosts_forgetting_of_anybody_finishes_a_wipe_first(club):
    await cheat(club)
    wipe_as_far_as(club, "games")
    step(club, lambda work: forgettings.ask(work.tx, club.guild.id, club.cat.id, work.now))
    while club.sql("SELECT * FROM erasures") == []:
        assert step(club, forgetting.forget_some)
    assert wealth(club)[:2] == [1000, 1000]


async def test_a_staked_lobby_whose_day_ends_during_a_wipe_starts_after_it(club):
    await cheat(club)
    await club.slash(club.cat, "kings start", stake="50", clock="day")
    await club.press(club.dev, "Join")
    await club.wait(DAY - 1)
    wipe_as_far_as(club, "games")
    await club.wait(2)
    assert club.sql("SELECT status FROM games WHERE id = 2") == [("waiting",)]
    while step(club, corrections.correct_some):
        pass
    await club.wait(61)
    assert club.sql("SELECT status FROM games WHERE id = 2") == [("live",)]
    assert club.chips(club.cat) == (950, 50)
