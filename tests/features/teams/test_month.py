"""This month's lists, and the honours of earlier ones."""

import pytest

from bot.store.databases.opening import snapshot
from tests.features.teams.league import (
    beat,
    end_the_month,
    honours,
    leaders,
    post_in,
    seconds_to_next_month,
    table,
    top,
    two_teams,
    unled,
    win_at_craps,
)
from tests.host.fair_play.managing import confirmed
from tests.support import messages
from tests.support.club import panel, private
from tests.support.databases import audit

pytestmark = pytest.mark.usefixtures("daily_cleanups")


def posts(club, channel=None):
    return [each for each in club.public(channel) if "The honours for" in messages.text(each)]


async def test_top_opens_on_this_month_and_its_menu_leads_to_the_ratings_and_back(club):
    await beat(club, club.ann, club.bob)
    opening = await top(club)
    assert messages.text(opening).startswith("### This month") and messages.buttons(opening) == {}
    page = panel(await club.pick(club.cat, "The leaders of each game", opening))
    assert "provisional" in messages.text(page)
    assert "Most wins at Card Cricket\nAnn" in private(await club.pick(club.cat, "This month", page))


async def test_craps_counts_as_bets_are_won_and_a_wipe_leaves_the_others_bets(club):
    await club.slash(club.ann, "craps open")
    await win_at_craps(club, club.ann, club.bob, 40)
    await win_at_craps(club, club.ann, club.cat, 15)
    assert await leaders(club, "Best month at Card Craps") == "Ann **+55**"
    await confirmed(club, "wipe", member=club.bob)
    assert await leaders(club, "Best month at Card Craps") == "Ann **+15**"
    await club.slash(club.mod, "game end")
    await confirmed(club, "void", game=1)
    assert "Card Craps" in await unled(club)


async def test_a_months_end_resets_no_chip_or_rating_and_posts_nothing_unasked(club):
    await two_teams(club)
    await club.slash(club.ann, "cricket challenge", opponent=club.bob, stake="100")
    await club.press(club.bob, "Accept")
    await club.resign(club.bob)
    ratings, said = club.sql("SELECT * FROM careers ORDER BY member_id"), len(club.public())
    await end_the_month(club)
    assert len(club.public()) == said
    assert (
        club.chips(club.ann) == (1100, 0) and club.sql("SELECT * FROM careers ORDER BY member_id") == ratings
    )
    assert await table(club) == {"IND": 0, "NZ": 0}
    told = await honours(club)
    assert "India, champions, 1 point" in told and "Most wins at Card Cricket: Ann, 1." in told
    profile = messages.alt_text((await club.slash(club.ann, "profile")).response)
    assert "most wins at Card Cricket" in profile and "won with India" in profile
    assert "won with" not in messages.alt_text((await club.slash(club.bob, "profile")).response)


@pytest.mark.parametrize("is_down_at_midnight", [False, True])
async def test_honours_are_posted_once_without_teams_too(club, is_down_at_midnight):
    await post_in(club, club.channel)
    await beat(club, club.ann, club.bob)
    await beat(club, club.cat, club.bob)
    await (
        club.restart(outage=seconds_to_next_month(club) + 7200)
        if is_down_at_midnight
        else end_the_month(club)
    )
    await club.restart()
    (post,) = posts(club)
    assert "Ann and Cat, 1." in messages.alt_text(post) and club.picture(post).startswith(b"\x89PNG")
    assert "### This month" in private(await club.press(club.dev, "This month", post))
    await end_the_month(club)
    assert len(posts(club)) == 1


async def test_a_void_hands_a_past_honour_on_and_corrects_its_post(club):
    await two_teams(club)
    await post_in(club, club.channel)
    for winner, loser in ((club.ann, club.bob), (club.ann, club.dev), (club.dev, club.cat)):
        await beat(club, winner, loser)
    await end_the_month(club)
    assert "**India**" in messages.text(posts(club)[0])
    await confirmed(club, "wipe", member=club.ann)
    (post,) = posts(club)
    assert "**New Zealand**" in messages.text(post) and "Cricket: Dev, 1." in messages.alt_text(post)
    assert "most wins" not in messages.alt_text((await club.slash(club.ann, "profile")).response)


async def test_honours_outlast_their_holders_leaving_and_their_teams_removal_and_can_be_paged(club):
    roles = await two_teams(club)
    await beat(club, club.ann, club.bob)
    voided = await beat(club, club.cat, club.mod)
    await end_the_month(club)
    await beat(club, club.bob, club.cat)
    await end_the_month(club)
    await club.backend("remove_member", club.guild.id, club.ann.id)
    await club.slash(club.mod, "top", game="cricket")
    await club.slash(club.mod, "parlour teams", remove=roles["India"])
    await confirmed(club, "void", game=voided)
    page = panel(await club.press(club.dev, "Honours", await top(club)))
    assert "Cricket: Bob, 1." in messages.alt_text(page) and "Later" not in messages.buttons(page)
    page = panel(await club.press(club.dev, "Earlier", page))
    assert "India, champions" in messages.alt_text(page) and "Cricket: Ann, 1." in messages.alt_text(page)
    assert list(messages.buttons(page)) == ["Later", "This month"]


async def test_somebody_who_has_left_is_not_crowned_and_somebody_who_deletes_their_data_is_unnamed(club):
    await post_in(club, club.channel)
    for winner in (club.ann, club.ann, club.cat):
        await beat(club, winner, club.bob)
    await club.backend("remove_member", club.guild.id, club.ann.id)
    await end_the_month(club)
    assert "Cricket: Cat, 1." in messages.alt_text(posts(club)[0])
    question = panel(await club.slash(club.cat, "privacy delete"))
    await club.press(club.cat, next(iter(messages.buttons(question))), question)
    await club.wait(30)
    assert "Cricket: Former member, 1." in messages.alt_text(posts(club)[0])


@pytest.mark.english
async def test_posting_stops_when_asked_or_when_its_channel_is_deleted(club):
    room = club.guild.create_text_channel("honours")
    shown = panel(await post_in(club, room))
    assert "are not posted" in private(await club.press(club.mod, "Stop posting", shown))
    await post_in(club, room)
    await club.backend("delete_channel", room.id)
    assert "honours are no longer posted" in private(await club.slash(club.mod, "parlour settings"))


@pytest.mark.parametrize(
    ("damage", "repair", "found"),
    [
        ("UPDATE month_totals SET figure = 2", "UPDATE month_totals SET figure = 1", "is out by 1"),
        ("UPDATE team_days SET wins = 3", "UPDATE team_days SET wins = 1", "is out by 2 wins"),
        (
            "UPDATE team_wins SET member_id = -member_id",
            "UPDATE team_wins SET member_id = -member_id",
            "no rated win",
        ),
        (
            "UPDATE month_totals SET is_honoured = TRUE",
            "UPDATE month_totals SET is_honoured = FALSE",
            "is not over",
        ),
    ],
)
async def test_the_audit_finds_a_figure_that_the_games_do_not_bear_out(club, damage, repair, found):
    await two_teams(club)
    await beat(club, club.ann, club.bob)
    club.sql(damage)
    with snapshot(club.database) as tx:
        (difference,) = audit(tx).differences
    assert found in difference
    club.sql(repair)


async def test_deleting_ones_data_does_not_clear_a_bad_month_at_craps(club):
    await club.slash(club.ann, "craps open")
    await win_at_craps(club, club.ann, club.bob, 500)
    await club.slash(club.mod, "game end")
    question = panel(await club.slash(club.bob, "privacy delete"))
    await club.press(club.bob, next(iter(messages.buttons(question))), question)
    await club.wait(30)
    for command in ("chips daily", "craps open"):
        await club.slash(club.bob, command)
    await win_at_craps(club, club.bob, club.ann, 50)
    assert await leaders(club, "Best month at Card Craps") == "Ann **+450**"
