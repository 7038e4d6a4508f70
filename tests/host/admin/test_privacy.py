"""A member's data, and the walls between servers."""

import json

from tests.games.cricket.playing import challenge, finish_match, past_the_toss
from tests.games.kings.playing import begin
from tests.support import messages
from tests.support.club import panel, private

DAY = 86_400


def dump(club):
    tables = [name for (name,) in club.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {table: rows for table in tables if (rows := club.sql(f"SELECT * FROM {table}"))}


async def delete(club, member):
    await club.press(member, "Delete my data", panel(await club.slash(member, "privacy delete")))


async def test_an_export_holds_the_members_data_and_nothing_secret(club):
    await past_the_toss(club, stake="40")
    await club.slash(club.ann, "chips daily")
    saved = club.picture(panel(await club.slash(club.ann, "privacy export"))).decode()
    export = json.loads(saved)
    assert [(game["game"], game["status"]) for game in export["games"]] == [("cricket", "live")]
    assert [row["reason"] for row in export["transfers"]] == ["start", "hold", "daily"]
    ((seed,),) = club.sql("SELECT seed FROM games")
    assert not any(secret in saved for secret in (seed, "pack", "state", str(club.bob.id)))


async def test_deletion_leaves_no_trace_but_keeps_the_others_results(club):
    await challenge(club, format="quick", stake="40")
    assert "still playing" in private(await club.slash(club.ann, "privacy delete"))
    await finish_match(club)
    await club.slash(club.ann, "chips give", member=club.bob, amount="5")
    await club.slash(club.cat, "cricket challenge", opponent=club.ann)
    await club.slash(club.dev, "cricket challenge", opponent=club.ann)
    bobs = club.chips(club.bob), club.sql("SELECT * FROM careers WHERE member_id = ?", club.bob.id)
    await delete(club, club.ann)
    kept = str(dump(club))
    assert not any(trace in kept for trace in (str(club.ann.id), "'Ann'", "'ann'"))
    assert (club.chips(club.bob), club.sql("SELECT * FROM careers WHERE member_id = ?", club.bob.id)) == bobs
    assert "with Former member" in private(await club.slash(club.bob, "game history"))
    assert "✅" in private(await club.slash(club.bob, "game verify", game=1))
    assert "v **a former member**" in messages.text((await club.slash(club.bob, "cricket series")).response)


async def test_deletion_is_no_way_to_fresh_chips(club):
    await club.slash(club.ann, "chips daily")
    await delete(club, club.ann)
    assert "**0 chips** free" in private(await club.slash(club.ann, "chips balance"))
    assert "already had today's" in private(await club.slash(club.ann, "chips daily"))
    await club.wait(DAY)
    await club.slash(club.ann, "chips daily")
    assert club.chips(club.ann) == (100, 0)


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(club):
    await challenge(club, format="quick", stake="40")
    await finish_match(club)
    await club.press(club.ann, "Rematch")
    await club.backend("remove_guild", club.guild.id)
    await club.restart(outage=29 * DAY)
    await club.wait(DAY - 3600)
    assert "transfers" in dump(club)
    await club.wait(2 * 3600)
    assert dump(club).keys() == {"meta", "sqlite_sequence"}


async def test_a_removal_while_the_bot_was_offline_is_noticed(club):
    await challenge(club, stake="40", clock="day")
    await club.env.bot.close()
    del club.env.backend.guilds[club.guild.id]
    await club.restart()
    await club.wait(3601)
    assert club.chips(club.ann) == (1000, 0)
    assert club.sql("SELECT left_at IS NOT NULL FROM guilds") == [(1,)]


async def test_nothing_in_one_server_can_be_read_or_changed_from_another(club):
    await challenge(club, stake="40")
    await club.slash(club.bob, "game resign")
    rematch = club.buttons()["Rematch"]
    await challenge(club)
    heads = club.buttons()["Heads"]
    guild = club.env.create_guild("Elsewhere")
    channel, bob = guild.create_text_channel("games"), guild.add_member(club.bob.user)
    bob_as_ann = guild.add_member(club.ann.user)
    elsewhere = (await club.slash(bob, "top", channel)).response
    assert "Ann" not in messages.text(elsewhere)
    before = dump(club)
    for forged in (heads, rematch, "history:first:1:0", "history:verify:1", "game:leave:2"):
        assert "no such game in this server" in private(await club.press_stale(bob, forged, elsewhere))
    assert "no such game" in private(await club.slash(bob, "game replay", channel, game=1))
    assert "no finished games" in private(await club.slash(bob, "game history", channel))
    assert "**1,000 chips**" in private(await club.slash(bob_as_ann, "chips balance", channel))
    await club.press(bob, "Delete my data", panel(await club.slash(bob, "privacy delete", channel)))
    assert dump(club) | {"meta": None} == before | {"meta": None}


async def test_deletion_waits_for_chips_left_behind_in_a_game(club):
    await begin(club, people=3, stake="100")
    await club.slash(club.cat, "game resign")
    assert "still holds some of your chips" in private(await club.slash(club.cat, "privacy delete"))
