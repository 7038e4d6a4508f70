"""Try everything, in `/parlour check`."""

import re

import discord
import pytest

from bot import __version__
from bot.ui.messages.sending import public_thread
from tests.loopback import launch
from tests.support import messages
from tests.support.browser import ONE_SCREEN, PHONE, demo_page
from tests.support.club import panel, private
from tests.support.rehearsal import STEPS, advice, outcomes


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    for limit in launch.allowances():
        monkeypatch.setattr(*limit)


async def begin(club, channel=None, member=None):
    offer = panel(await club.slash(member or club.mod, "parlour check", channel))
    await (member or club.mod).click(offer, label="Try everything")


def report(club, channel=None, member=None):
    seen = (channel or club.channel).history(viewer=member or club.mod)
    return next(each for each in reversed(seen) if "```" in messages.text(each))


async def rehearse(club, channel=None):
    await begin(club, channel)
    await club.wait(10)
    return messages.text(report(club, channel))


def not_passed(text):
    return {name: detail for name, (mark, detail) in outcomes(text).items() if mark != "✓"}


@pytest.mark.english
async def test_it_moves_rests_clears_up_and_reports_without_naming_anybody(club):
    await begin(club)
    assert club.is_moving(club.public()[-1])
    await club.wait(5)
    assert "At rest" in messages.alt_text(club.public()[-1])
    await club.wait(5)
    text = messages.text(shown := report(club))
    assert list(outcomes(text)) == STEPS and all(
        re.fullmatch(r"\d+ ms", each) for _, each in outcomes(text).values()
    )
    assert f"Parlour {__version__}" in text and not re.search(r"\d{7}|\b(Mod|games)\b|<[@#]", text)
    assert club.pings() == [club.mod.id]
    assert [each.id for each in club.channel.history(viewer=club.mod)] == [shown.id]
    assert club.sql("SELECT count(*) FROM games") == [(0,)]
    assert "Seen: moved and rested\n```" in private(await club.press(club.mod, "Yes", shown))


async def test_a_picture_that_did_not_move_leads_to_switching_motion_off_even_after_a_restart(club):
    await rehearse(club)
    await club.restart()
    asked = panel(await club.press(club.mod, "No", report(club)))
    assert "Moving pictures: on" in private(await club.slash(club.mod, "parlour settings"))
    text = private(await club.press(club.mod, "Switch motion off", asked))
    assert "Seen: did not move and then rest" in text and list(outcomes(text)) == STEPS
    assert "Moving pictures: off" in private(await club.slash(club.mod, "parlour settings"))
    assert "motion" in private(await club.slash(club.mod, "parlour log"))
    assert "motion off" in (await rehearse(club)).replace("\n", " ")
    assert "Switch motion off" not in messages.buttons(panel(await club.press(club.mod, "No", report(club))))


async def test_every_button_is_judged_when_it_is_pressed(club):
    offer = panel(await club.slash(club.mod, "parlour check"))
    role = discord.utils.get(club.env.bot.get_guild(club.guild.id).roles, name="Moderators")
    await club.backend("remove_member_role", club.guild.id, club.mod.id, role.id)
    for verb in ("try", "moved:no", "stills", "remove"):
        assert "Manage Server" in private(await club.press_stale(club.mod, f"manage:{verb}", offer))
    assert club.public() == [] and club.pings() == []


async def test_another_channel_is_not_offered_since_the_press_would_be_made_in_this_one(club):
    other = club.guild.create_text_channel("other")
    answer = panel(await club.mod.slash(club.channel, "parlour check", channel=other))
    assert messages.buttons(answer) == {} and "type `/parlour check` in it" in messages.text(answer)


@pytest.mark.english
async def test_a_stop_half_way_clears_up_and_says_so(club):
    await begin(club)
    await club.env.bot.close()
    await club.restart()
    assert not_passed(messages.text(report(club))) == {"The rest": "stopped"} and club.public() == []
    await club.mod.click(report(club), label="Try again")
    await club.wait(10)
    assert not_passed(messages.text(report(club))) == {}


@pytest.mark.english
async def test_where_no_thread_can_be_opened_the_rest_is_tried(club):
    forum = club.guild.create_forum_channel("forum")
    await club.env.settle()
    with club.env._bot_scope():
        await club.env.bot.get_channel(forum.id).create_thread(name="Games", content="Play here")
        await public_thread(club.env.bot.get_channel(club.channel.id), "Chat")
    await club.env.settle()
    places = {
        "thread": club.channel.threads[0],
        "forum post": forum.threads[0],
        "voice chat": club.guild.create_voice_channel("voice"),
    }
    for kind, place in places.items():
        text = await rehearse(club, place)
        assert (
            not_passed(text) == {"Thread": "not here"}
            and f"{__version__}, {kind}\n" in text
            and "Nothing failed" in text
        )


async def test_missing_permissions_are_named_and_no_fallback_hides_them(club):
    await club.deny(attach_files=True, send_messages=True)
    text = await rehearse(club)
    assert {"Ping": "403/50013", "Board": "denied", "Still": "no board"}.items() <= not_passed(text).items()
    assert "Parlour needs Send Messages" in advice(text) and "Attach Files" in advice(text)
    assert "Channel edit" not in not_passed(text) and not any(each.components for each in club.public())


async def test_with_manage_threads_the_thread_is_deleted(club):
    await club.backend(
        "edit_role", club.guild.id, club.guild.id, {"permissions": discord.Permissions.all().value}
    )
    assert not_passed(await rehearse(club)) == {}
    assert club.env.bot.get_channel(club.channel.id).threads == []


async def test_a_game_in_the_channel_is_left_alone_and_does_not_sweep_the_report_away(club):
    await club.slash(club.mod, "cricket challenge", opponent=club.bob)
    await club.press(club.bob, "Accept")
    board = club.text()
    await rehearse(club)
    assert club.text() == board
    await club.press(club.mod, "Yes", report(club))
    await club.press(club.mod, "Rules")
    assert "Seen: moved" in messages.text(report(club))


@pytest.mark.browser
def test_it_fits_a_phone(tmp_path):
    with demo_page(tmp_path / "demo.db", *PHONE) as demo:
        demo.slash("parlour check")
        demo.press("Try everything")
        demo.expect_text("Did the cards turn over", 60)
        assert demo.page.locator("#channel-message-list pre").last.evaluate(
            "block => block.scrollWidth <= block.clientWidth"
        )
        assert 300 < demo.height() <= ONE_SCREEN
        demo.press("No")
        assert demo.height(demo.message_with("Switch motion off")) <= ONE_SCREEN
