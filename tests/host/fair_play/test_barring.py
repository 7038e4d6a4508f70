"""Bars, the wait for new members, and the log."""

import json

import pytest

from bot.host.unit_of_work import DAY
from tests.features.tournaments.night import Night
from tests.games.craps import playing as craps
from tests.games.cricket.playing import challenge, mover
from tests.games.roquet.playing import gather
from tests.host.admin.test_privacy import delete
from tests.host.fair_play.managing import confirmed, throw_a_game
from tests.support import messages
from tests.support.club import panel, private


async def give_role(club, member, role):
    await club.backend("edit_member", club.guild.id, member.id, {"role_ids": [role.id]})


async def test_a_barred_member_can_neither_play_nor_receive_even_after_deleting_their_data(club):
    await confirmed(club, "bar", member=club.bob)
    assert json.loads(club.picture(panel(await club.slash(club.bob, "privacy export"))))["bars"]
    await delete(club, club.bob)
    await club.restart()
    for command in ("cricket solo", "craps open", "chips daily", "kings puzzle", "tournament create"):
        assert "barred you" in private(await club.slash(club.bob, command))
    for giver, command in ((club.ann, "chips give"), (club.mod, "parlour grant")):
        assert "cannot receive" in private(await club.slash(giver, command, member=club.bob, amount="5"))
    await confirmed(club, "unbar", member=club.bob)
    assert "You claimed" in private(await club.slash(club.bob, "chips daily"))
    assert "no bar to lift" in private(await club.slash(club.mod, "parlour unbar", member=club.bob))


@pytest.mark.parametrize("typed", ["2d", " 48 Hours ", "for 2 days"])
async def test_a_bar_for_a_time_ends_by_itself(club, typed):
    assert "for 2 days" in (await confirmed(club, "bar", member=club.bob, **{"for": typed}))[1]
    await club.wait(2 * DAY - 5)
    assert "The bar ends" in private(await club.slash(club.bob, "chips daily"))
    await club.wait(10)
    assert "You claimed" in private(await club.slash(club.bob, "chips daily"))


async def test_an_unclear_length_and_barring_oneself_are_refused(club):
    assert "minutes, hours or days" in private(
        await club.slash(club.mod, "parlour bar", member=club.bob, **{"for": "7"})
    )
    assert "bar yourself" in private(await club.slash(club.mod, "parlour bar", member=club.mod))


async def test_a_bar_settles_every_open_game_without_winning_anybody_a_chip(club):
    await challenge(club, stake="100")
    for name in ("table", "lawn", "lobby", "night"):
        club.channel = club.guild.create_text_channel(name)
        if name == "table":
            await craps.private_table(club)
            await craps.bet(club, club.bob, 50, side="against")
        elif name == "lawn":
            await gather(club, 3)
            await club.press(club.ann, "Start")
        elif name == "lobby":
            await club.slash(club.ann, "kings start")
            await club.press(club.bob, "Join")
        else:
            await Night(club).open(entry="10")
    asked, _ = await confirmed(club, "bar", member=club.bob)
    for told in (
        "ends with no winner",
        "leave the table",
        "others play on",
        "leave its lobby",
        "their entry of 10 chips comes back",
    ):
        assert told in asked
    assert [club.chips(club.ann), club.chips(club.bob)] == [(990, 10), (1000, 0)]
    assert [status for (status,) in club.sql("SELECT status FROM games ORDER BY id")] == [
        "over",
        "live",
        "live",
        "waiting",
    ]
    assert "no open games" in private(await club.slash(club.bob, "games"))


@pytest.mark.parametrize("noticed", ["on setting it", "at a press", "when they go quiet"])
async def test_the_role_settles_a_contest_too_and_stops_gifts(club, noticed):
    role = club.guild.create_role("Benched")
    await challenge(club, stake="100")
    barred = mover(club)
    if noticed == "on setting it":
        await give_role(club, barred, role)
    await club.slash(club.mod, "parlour settings", barred_role=role)
    await give_role(club, barred, role)
    if noticed == "at a press":
        assert "may not play" in private(await club.press(barred, "Heads"))
    elif noticed == "when they go quiet":
        await club.wait(61)
    assert club.chips(club.ann) == club.chips(club.bob) == (1000, 0)
    assert "cannot receive" in private(await club.slash(club.cat, "chips give", member=barred, amount="5"))


@pytest.mark.usefixtures("daily_cleanups")
async def test_a_new_member_plays_but_their_chips_reach_no_other_member(club):
    await club.wait(4 * DAY)
    asked, done = await confirmed(club, "settings", minimum_days=3)
    assert "`minimum_days` from 0 to 3" in asked and "giving: **3**" in done
    eve, wait = club.member("Eve"), "for 3 days"
    assert wait in private(await club.slash(eve, "chips give", member=club.ann, amount="5"))
    assert wait in private(await club.slash(eve, "kings start", stake="5"))
    await club.slash(club.ann, "cricket challenge", stake="5")
    assert wait in private(await club.press(eve, "Accept"))
    await club.resign(club.ann)
    await throw_a_game(club, eve, club.ann)
    night = Night(club)
    await night.open(entry="5")
    assert wait in private(await night.press(eve, "Join"))
    await club.slash(club.ann, "craps open")
    await craps.bet(club, club.ann, 20)
    assert wait in await craps.bet(club, eve, 20, side="against")
    await club.wait(9)
    await craps.bet(club, eve, 20, side="against")
    assert "too new" in await craps.bet(club, club.bob, 20)
    await club.wait(9)
    assert "Eve: 20 against the shooter matched" in await club.read()
    await club.wait(3 * DAY)
    assert "gave" in messages.text(
        (await club.slash(eve, "chips give", member=club.ann, amount="5")).response
    )


async def test_every_action_is_logged_and_posted_once_with_its_reason_and_no_ping(club):
    room = club.guild.create_text_channel("log")
    await club.slash(club.mod, "parlour grant", member=club.ann, amount="5", reason="before it was set")
    await confirmed(club, "settings", log_channel=room)
    await throw_a_game(club, club.bob, club.ann)
    await challenge(club)
    await Night(club).open()
    await club.slash(club.mod, "game end", reason="@everyone **now**")
    await club.slash(club.mod, "tournament cancel")
    await club.slash(club.mod, "parlour take", member=club.ann, amount="5")
    await club.slash(club.mod, "parlour settings", daily_chips="7")
    await club.slash(club.mod, "parlour settings")
    await confirmed(club, "void", game=1)
    for command in ("bar", "unbar", "wipe"):
        await confirmed(club, command, member=club.cat, reason=f"to {command}")
    await club.deny(channel=room, send_messages=True)
    await confirmed(club, "reset", reason="spring")
    await club.deny(channel=room)
    await club.restart()
    await club.wait(1)
    posted = [messages.text(each) for each in club.public(room)]
    deeds = [
        "`log_channel`",
        "ended game 2",
        "cancelled",
        "took 5",
        "100 to 7",
        "voided",
        "to bar",
        "lifted",
        "wiped",
        "spring",
    ]
    assert [
        deed in line and line.startswith("**Mod**") for deed, line in zip(deeds, posted, strict=True)
    ] == [True] * 10
    assert "@everyone **now**" not in posted[1] and "@everyone **now**" in messages.as_heard(posted[1])
    sent = [each.json for each in club.env.http_requests if each.path.endswith(f"/{room.id}/messages")]
    assert [each for each in sent if any(each["allowed_mentions"].values())] == [] != sent
    page = panel(await club.slash(club.mod, "parlour log"))
    for _ in range(2):
        page = panel(await club.press(club.mod, "Next", page))
    assert "granted 5 chips to **Ann**" in messages.text(page)
    await delete(club, club.ann)
    assert "to a former member" in private(await club.press_stale(club.mod, "manage:log:2", page))
