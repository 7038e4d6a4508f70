"""A weekly night, its reminders, and Run it again. The server's clock starts on Thursday 1 January 2026."""

import json
from datetime import datetime
from types import SimpleNamespace

import discord
import pytest

from bot.host.unit_of_work import DAY
from bot.store.chips.ledger import SUPPLY_CAP
from bot.store.databases.opening import snapshot
from tests.features.tournaments.night import Night
from tests.features.tournaments.test_mishaps import deletes_their_data, is_barred, leaves_the_server
from tests.host.fair_play.managing import confirmed
from tests.support import messages
from tests.support.cli import parlour
from tests.support.club import open_club, panel, private
from tests.support.databases import audit

pytestmark = pytest.mark.usefixtures("daily_cleanups")

FRIDAY, WEEK, HOUR = 1767380400, 7 * DAY, 3600
WEEKLY = {"starts": "Fri 7pm Europe/London", "repeat": "weekly"}


async def until(club, at):
    """The bot is off for all but the last minute, which is quicker than living through a week."""
    if (wait := at - club.env.now().timestamp()) > 120:
        await club.restart(outage=wait - 60)
    await club.wait(at - club.env.now().timestamp())
    await club.wait(8)


async def play(night, players=3):
    """From the start, with those who have joined, to the trophy."""
    await until(night.club, night.column("deadline"))
    for member in night.members[:players]:
        await night.press(member, "Check in")
    await night.settle()
    await night.finish()
    await night.settle()


async def go_unplayed(night):
    await until(night.club, night.column("deadline"))
    await night.settle()


def pinged(club, words):
    """Whom each plain message with those words has named. Each was allowed to notify just them."""
    sent = [each.json for each in club.env.http_requests if isinstance(each.json, dict)]
    found = [each for each in club.public() if words in each.content]
    for message in found:
        allowed = next(each for each in sent if each.get("content") == message.content)["allowed_mentions"]
        assert set(map(int, allowed["users"])) == set(message.raw_mentions)
    return [set(each.raw_mentions) for each in found]


def ids(*members):
    return {each.id for each in members}


def stored(club):
    return club.sql("SELECT status, repeat FROM tournaments ORDER BY id")


async def test_each_night_opens_the_next_and_reminds_its_players_once(club, night):
    await night.open(3, organiser=club.mod, entry="10", prize="50", **WEEKLY)
    assert "Every Friday at 19:00, London time" in night.text
    await club.slash(club.cat, "notify", pings="off")
    await until(club, FRIDAY - HOUR - 20)
    assert pinged(club, "⏰") == []
    await club.wait(20)
    await club.restart(outage=600)
    await club.wait(300)
    assert pinged(club, "⏰") == [ids(club.ann, club.bob)]
    await play(night)
    assert stored(club) == [("over", "opened"), ("open", "weekly")]
    assert f"<t:{FRIDAY + WEEK}:f>" in night.text and "**Ann** holds the title" in night.text
    assert "**10 chips** to enter, with 50 added" in night.text and club.public()[-1].id == night.message.id
    assert not any(at_stake for _, at_stake in night.chips())
    assert "weekly prize of 50 chips" in private(await club.slash(club.mod, "parlour log"))
    await club.press(club.dev, "Join", panel(await club.press(club.dev, "Next night", night.trophies[0])))
    await until(club, FRIDAY + WEEK - HOUR)
    assert pinged(club, "⏰")[1:] == [ids(club.ann, club.bob, club.dev)]
    board = night.message.id
    assert "You are in" in private(await club.press(club.bob, "Join for 10 chips", club.public()[-1]))
    await night.settle()
    assert night.message.id == board and "2 of up to" in night.text


async def test_it_keeps_its_local_time_and_stops_after_three_that_nobody_played(location, seeds):
    async with open_club(location, now=datetime.fromisoformat("2026-03-19T12:00Z")) as club:
        night, starts = Night(club), []
        await night.open(0, organiser=club.mod, prize="50", **WEEKLY)
        for _ in range(3):
            starts.append(night.column("deadline"))
            await go_unplayed(night)
        expected = ("2026-03-20T19:00Z", "2026-03-27T19:00Z", "2026-04-03T18:00Z")
        assert starts == [datetime.fromisoformat(each).timestamp() for each in expected]
        assert "nobody played the last 3" in night.text and len(stored(club)) == 3
        assert club.sql("SELECT 1 FROM accounts WHERE kind = 'stake' AND balance != 0") == []


async def test_a_night_that_is_played_starts_the_count_again_and_an_empty_one_loses_nobody(club, night):
    await night.open(0, organiser=club.mod, **WEEKLY)
    await go_unplayed(night)
    await go_unplayed(night)
    for member in club.members[:3]:
        await night.press(member, "Join")
    await play(night)
    await go_unplayed(night)
    await until(club, night.column("deadline") - HOUR)
    assert pinged(club, "⏰")[-1] == ids(*club.members[:3])
    assert stored(club)[-1] == ("open", "weekly") and night.column("unplayed") == 1


async def test_weeks_lost_to_an_outage_are_skipped_and_not_held_against_it(club, night):
    await night.open(3, organiser=club.mod, **WEEKLY)
    await club.restart(outage=3 * WEEK)
    for _ in range(3):
        await club.wait(200)
    assert stored(club) == [("over", "opened"), ("open", "weekly")] and pinged(club, "⏰") == []
    assert (night.column("deadline"), night.column("unplayed")) == (FRIDAY + 3 * WEEK, 0)


@pytest.mark.parametrize(
    ("who", "options", "cause"),
    [
        ("ann", WEEKLY, "Manage Server"),
        ("mod", {"repeat": "weekly"}, "needs `starts`"),
        ("mod", {"repeat": "weekly", "starts": f"<t:{FRIDAY}:F>"}, "needs a time zone"),
    ],
)
async def test_it_needs_a_manager_a_time_and_a_zone(club, who, options, cause):
    assert cause in private(await club.slash(getattr(club, who), "tournament create", **options))
    assert stored(club) == []


async def test_only_a_manager_can_bring_a_weekly_prize_forward(club, night):
    role = club.guild.create_role("Helpers", permissions=discord.Permissions(manage_messages=True))
    await night.open(3, organiser=club.mod, prize="50", **WEEKLY)
    assert "Manage Server" in private(await night.press(club.member("Helper", roles=[role]), "Start"))


async def test_cancelling_stops_it(club, night):
    await night.open(3, organiser=club.mod, entry="10", **WEEKLY)
    assert "Only its organiser" in private(await club.slash(club.bob, "tournament cancel"))
    assert "weekly night has stopped" in private(await club.slash(club.mod, "tournament cancel"))
    await until(club, FRIDAY - HOUR)
    assert stored(club) == [("over", "cancelled")] and pinged(club, "⏰") == []


async def loses_the_role(club, member):
    await club.backend("remove_member_role", club.guild.id, member.id, club.guild.roles["Moderators"].id)


async def is_barred_by_a_manager(club, member):
    await confirmed(club, "bar", member=member)


async def is_wiped(club, member):
    await confirmed(club, "wipe", member=member)


GOINGS = [is_barred, is_barred_by_a_manager, is_wiped, leaves_the_server, deletes_their_data]


@pytest.mark.parametrize("goes", [loses_the_role, *GOINGS])
async def test_no_night_or_prize_follows_once_its_manager_has_gone(club, night, goes):
    boss = club.member("Boss", roles=[club.guild.roles["Moderators"]])
    await night.open(3, organiser=boss, prize="50", **WEEKLY)
    await goes(club, boss)
    await play(night)
    await night.settle()
    assert len(stored(club)) == 1 and "weekly night has stopped" in night.text
    assert "Run it again" in messages.buttons(night.trophies[0])


async def is_deleted(club):
    await club.backend("delete_channel", club.channel.id)


async def is_hidden_from_the_bot(club):
    await club.deny(view_channel=True)


async def has_its_game_switched_off(club):
    await club.slash(club.mod, "parlour settings", game_off="cricket")


async def has_no_chips_left_for_the_prize(club):
    await club.slash(club.ann, "chips daily")
    ((issued,),) = club.sql("SELECT -balance FROM accounts WHERE kind = 'mint'")
    chips = SUPPLY_CAP - issued + 1
    club.sql("UPDATE accounts SET balance = balance - ? WHERE kind = 'mint'", chips)
    return lambda: club.sql("UPDATE accounts SET balance = balance + ? WHERE kind = 'mint'", chips)


@pytest.mark.parametrize(
    ("mishap", "why"),
    [
        (is_deleted, "no channel"),
        (is_hidden_from_the_bot, "no channel"),
        (has_its_game_switched_off, "refused"),
        (has_no_chips_left_for_the_prize, "refused"),
    ],
)
async def test_it_stops_where_it_could_not_be_opened_by_hand(club, night, mishap, why):
    await night.open(0, organiser=club.mod, prize="50", **WEEKLY)
    await until(club, FRIDAY - 10)
    await club.wait(3)
    assert stored(club) == [("over", "due")]
    undo = await mishap(club)
    await club.wait(70)
    assert stored(club) == [("over", why)] and night.column("due_at") is None
    if undo:
        undo()


@pytest.mark.parametrize("is_cancelled", [False, True])
async def test_while_discord_cannot_vouch_for_its_manager_it_keeps_its_place(club, night, is_cancelled):
    await night.open(0, organiser=club.mod, **WEEKLY)
    rooms = [club.guild.create_text_channel(f"room-{number}") for number in range(10)]
    for room in rooms[1:]:
        await club.slash(club.mod, "tournament create", room, starts="20d")
    club.env.inject_error("GET", "/guilds/*/members/*", status=503, times=1)
    await go_unplayed(night)
    assert "already has a tournament" in private(await club.slash(club.bob, "tournament create"))
    assert "already has 10" in private(await club.slash(club.bob, "tournament create", rooms[0]))
    assert "being opened" in private(await night.press(club.bob, "Next night"))
    if is_cancelled:
        assert "weekly night has stopped" in private(await club.slash(club.mod, "tournament cancel"))
    await club.restart()
    await club.wait(130)
    assert stored(club)[10:] == [("open", "weekly")] * (not is_cancelled)


async def cannot_see_it(club, member):
    await club.deny(member, view_channel=True)


@pytest.mark.parametrize("goes", [cannot_see_it, *GOINGS])
async def test_a_player_who_has_gone_is_neither_told_nor_reminded(club, night, goes):
    await night.open(3, starts="2m")
    await play(night)
    await goes(club, club.cat)
    await club.press(club.ann, "Run it again", night.trophies[0])
    await until(club, night.column("deadline") - HOUR)
    assert pinged(club, "is on again") == [ids(club.bob)]
    assert pinged(club, "⏰") == [ids(club.ann, club.bob)]


async def test_a_reminder_draws_nobody_back_into_a_private_thread(club):
    await club.backend("create_thread", club.channel.id, "table", club.ann.id, type=12)
    night = Night(club, thread := club.channel.threads[0])
    for member in (club.env.bot.user, *club.members):
        await club.backend("add_thread_member", thread.id, member.id)
    await night.open(3, starts="2h")
    await club.backend("remove_thread_member", thread.id, club.cat.id)
    await club.wait(HOUR + 5)
    await night.settle()
    assert club.pings() == [club.ann.id, club.bob.id]


async def test_run_it_again_keeps_the_time_and_cannot_be_used_to_pester(club, night):
    await night.open(3, starts="Fri 7pm London")
    await play(night)
    for again in (night.trophies[0], None, night.trophies[0], None):
        await club.press(club.dev, "Run it again", again or night.message)
        assert night.column("deadline") == FRIDAY + WEEK and night.column("repeat") is None
        await club.wait(70)
        await club.slash(club.dev, "tournament cancel")
        await night.settle()
    assert pinged(club, "is on again") == [ids(*club.members[:3])]


async def test_run_it_again_in_another_channel_tells_nobody(club, night):
    await night.begin(3)
    await night.finish()
    before, room = club.pings(), club.guild.create_text_channel("elsewhere")
    await club.press(club.dev, "Run it again", panel(await club.slash(club.dev, "tournament show", room)))
    await club.wait(70)
    assert len(stored(club)) == 2 and club.pings() == before


async def test_a_reminder_that_discord_fails_to_take_is_sent_later(club, night):
    await night.open(3, starts="Fri 7pm London")
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=4)
    await until(club, FRIDAY - HOUR)
    assert pinged(club, "⏰") == []
    for _ in range(7):
        await club.wait(61)
    assert pinged(club, "⏰") == [ids(*club.members[:3])]


@pytest.mark.parametrize(("was_being_sent", "reminders"), [(False, 1), (True, 0)])
async def test_after_an_outage_a_reminder_is_late_unless_it_may_have_gone(
    club, night, was_being_sent, reminders
):
    await night.open(3, starts="Fri 7pm London")
    if was_being_sent:
        club.sql("UPDATE tournaments SET ping_tried_at = ?", FRIDAY - HOUR)
    await until(club, FRIDAY - HOUR / 2)
    await club.wait(130)
    assert len(pinged(club, "⏰")) == reminders and night.column("ping") is None


@pytest.mark.sqlite
@pytest.mark.parametrize("is_played", [False, True])
async def test_a_restore_gives_no_second_reminder_and_one_next_night(
    club, night, tmp_path, monkeypatch, is_played
):
    await night.open(3, organiser=club.mod, **WEEKLY)
    backup = tmp_path / "nightly.bak"
    assert parlour("backup", backup, "--database", club.database).exit_code == 0
    await until(club, FRIDAY - HOUR)
    if is_played:
        await play(night)
    await club.env.bot.close()
    # The command line must go by the server's clock.
    monkeypatch.setattr("bot.cli.operate.datetime", SimpleNamespace(now=lambda zone: club.env.now()))
    assert parlour("restore", backup, "--database", club.database).exit_code == 0
    await club.restart()
    await club.wait(130)
    assert len(pinged(club, "⏰")) == 1
    assert stored(club) == [("over", "opened")] * is_played + [("open", "weekly")]
    assert night.column("deadline") == FRIDAY + WEEK * is_played


async def test_it_is_exported_and_audited(club, night):
    await night.open(0, organiser=club.mod, **WEEKLY)
    await go_unplayed(night)
    saved = json.loads(club.picture(panel(await club.slash(club.mod, "privacy export"))))
    assert [each["weekly_night"] for each in saved["tournaments"]] == ["opened", "weekly"]
    for wrong, fault in (("cancelled", "has opened 1"), ("weekly", "is over"), ("due", "no deadline")):
        club.sql("UPDATE tournaments SET repeat = ? WHERE status = 'over'", wrong)
        with snapshot(club.database) as tx:
            assert fault in " ".join(audit(tx).differences)
    club.sql("UPDATE tournaments SET repeat = 'opened' WHERE status = 'over'")
