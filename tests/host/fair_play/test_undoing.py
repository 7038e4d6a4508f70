"""/parlour inspect, void and wipe, and the audit of results."""

import pytest

from bot.host.fair_play import wiping
from tests.features.tournaments.night import Night
from tests.games.craps import playing as craps
from tests.games.cricket.playing import challenge
from tests.host.admin.test_long_jobs import caller, step
from tests.host.admin.test_privacy import delete
from tests.host.fair_play.managing import confirmed, shown, throw_a_game
from tests.support import messages
from tests.support.cli import parlour
from tests.support.club import panel, private
from tests.support.postgres import typed


def figures(club):
    return [club.sql(f"SELECT * FROM {table}") for table in ("careers", "tallies", "bests", "transfers")]


async def test_five_thrown_games_are_seen_and_undone_in_two_commands(club):
    mules = [club.member(f"Mule{number}") for number in range(5)]
    for mule in mules:
        await throw_a_game(club, mule, club.ann, stake="1000")
    assert club.chips(club.ann) == (6000, 0)
    report = private(await club.slash(club.mod, "parlour inspect", member=club.ann))
    assert "resigned to them early, within 10 actions: **5**" in report
    assert "New accounts" in report and "Card Cricket **1399** from 5 games" in report
    assert "**Mule0**: won 1, lost 0 · stakes +1,000 · rating +105\n-# Game 1" in report
    ledger = club.sql("SELECT * FROM transfers")
    asked, done = await confirmed(club, "wipe", member=club.ann)
    for told in ("5 of Card Cricket", "Ann hands back 5,000", "Mule4 gets back 1,000", "Ann 1399 → unrated"):
        assert told in asked
    assert "off the lists" in done
    assert {club.chips(each) for each in (club.ann, *mules)} == {(1000, 0)}
    assert club.sql("SELECT * FROM transfers")[: len(ledger)] == ledger
    assert figures(club)[:3] == [[], [], []]
    assert "Ann" not in await shown(club, "top") + await shown(club, "chips top")
    assert "Nothing stands out" in private(await club.slash(club.mod, "parlour inspect", member=club.ann))
    assert "+1,000** corrected by a manager" in private(await club.slash(mules[0], "chips history"))


async def test_inspect_names_one_way_gifts_and_craps_losses(club):
    await club.slash(club.cat, "chips give", member=club.ann, amount="300")
    for giver, taker in ((club.dev, club.ann), (club.ann, club.dev)):
        await club.slash(giver, "chips give", member=taker, amount="200")
    await craps.faded_table(club, 400)
    await craps.throw(club, club.ann, 7)
    report = private(await club.slash(club.mod, "parlour inspect", member=club.ann))
    assert "One-way gifts to them: **300** (Cat 300)" in report
    assert "One-way Craps losses to them: **400** (Bob 400)" in report
    assert "losses by them: **400**" in private(
        await club.slash(club.mod, "parlour inspect", member=club.bob)
    )


@pytest.mark.parametrize("command", ["inspect", "wipe", "bar", "unbar", "void", "log"])
async def test_each_needs_manage_server_even_if_the_server_shows_it_to_all(club, command):
    await throw_a_game(club, club.bob, club.ann)
    for registered in club.env.backend.commands[None].values():
        registered["default_member_permissions"] = None
    options = {"void": {"game": 1}, "log": {}}.get(command, {"member": club.ann})
    assert "Manage Server" in private(await club.slash(club.bob, f"parlour {command}", **options))


async def test_a_void_asks_once_works_once_and_leaves_the_game_marked_and_verifiable(club):
    await throw_a_game(club, club.bob, club.ann, stake="100")
    before = figures(club)
    cancelled = panel(await club.slash(club.mod, "parlour void", game=1))
    stale = messages.buttons(cancelled)["Void it"]
    await club.press(club.mod, "Cancel", cancelled)
    assert "already been answered" in private(await club.press_stale(club.mod, stale, cancelled))
    second = panel(await club.slash(club.mod, "parlour void", game=1))
    assert figures(club) == before
    await confirmed(club, "void", game=1)
    after = figures(club)
    assert "already void" in private(await club.press(club.mod, "Void it", second))
    assert "already void" in private(await club.slash(club.mod, "parlour void", game=1))
    assert figures(club) == after and club.chips(club.ann) == club.chips(club.bob) == (1000, 0)
    assert "**Void.**" in club.text() and "takes the pot" not in club.text()
    assert "**Void:** Card Cricket" in private(await club.slash(club.ann, "game history"))
    verified = private(await club.slash(club.ann, "game verify"))
    assert "✅" in verified and "voided" in verified


async def test_spent_chips_are_shown_as_a_shortfall_which_the_mint_makes_up(club):
    await throw_a_game(club, club.bob, club.ann, stake="800")
    question = panel(await club.slash(club.mod, "parlour void", game=1, reason="thrown"))
    assert "Shortfall" not in messages.text(question)
    await club.slash(club.mod, "parlour take", member=club.ann, amount="1500")
    again = private(await club.press(club.mod, "Void it", question))
    assert "look again" in again and "Shortfall: 500 chips" in again
    await club.press(club.mod, "Void it", question)
    assert [club.chips(club.ann), club.chips(club.bob)] == [(0, 0), (1000, 0)]
    assert "Reason: thrown" in private(await club.slash(club.mod, "parlour log"))


async def test_what_cannot_be_voided_is_refused_with_the_reason(club):
    async def refusal(game):
        return private(await club.slash(club.mod, "parlour void", game=game))

    assert "no such game" in await refusal(7)
    await club.slash(club.ann, "kings start")
    assert "still open" in await refusal(1)
    await club.resign(club.ann)
    assert "never played" in await refusal(1)
    await throw_a_game(club, club.bob, club.ann, series=3)
    assert "series is still being played" in await refusal(2)


async def test_a_series_and_its_stake_stand_only_if_the_other_matches_decide_it(club):
    await throw_a_game(club, club.ann, club.bob, series=3, stake="100")
    for _ in range(2):
        await club.press(club.ann, "Next match")
        await club.resign(club.bob)
    assert "still decide" in (await confirmed(club, "void", game=1))[0]
    assert club.chips(club.ann) == (1100, 0)
    assert "won 2, lost 0 · series won 1" in messages.text(
        (await club.slash(club.ann, "cricket series")).response
    )
    assert "no result" in (await confirmed(club, "void", game=2))[0]
    assert club.chips(club.ann) == club.chips(club.bob) == (1000, 0)
    assert club.sql("SELECT unit, sum(won) FROM tallies GROUP BY unit") == [("match", 1)]


async def test_a_game_of_an_earlier_season_moves_no_chips(club):
    await throw_a_game(club, club.bob, club.ann, stake="100")
    await confirmed(club, "reset")
    await throw_a_game(club, club.cat, club.ann, stake="5")
    assert "new season has begun" in (await confirmed(club, "void", game=1))[0]
    assert club.chips(club.ann) == (1005, 0) and "**+5**" in await shown(club, "chips top")


async def test_voiding_one_match_leaves_its_tournament_standing(club):
    night = Night(club)
    await night.begin(entry="100", venue="here")
    await night.finish()
    before = club.sql("SELECT * FROM entrants"), night.bracket, night.chips()
    assert "bracket and pot stay" in (await confirmed(club, "void", game=2))[0]
    assert (club.sql("SELECT * FROM entrants"), night.bracket, night.chips()) == before


async def test_a_wipe_undoes_only_their_own_bets_at_a_table_though_they_have_left(club):
    await craps.faded_table(club, 100)
    await craps.bet(club, club.cat, 30)
    await craps.bet(club, club.dev, 30, side="against")
    await craps.throw(club, club.ann, 7)
    await club.backend("remove_member", club.guild.id, club.ann.id)
    asked, _ = await confirmed(club, "wipe", member=club.ann.user)
    assert "others play on" in asked and "Bob gets back 100" in asked and "Cat" not in asked
    assert [club.chips(each)[0] for each in club.members] == [1000, 1000, 1030, 970]
    await club.slash(club.mod, "game end")
    await confirmed(club, "void", game=1)
    assert {club.chips(each) for each in club.members} == {(1000, 0)}
    assert club.sql("SELECT * FROM careers") == []


async def test_a_wipe_nets_wins_against_losses_and_goes_on_after_a_kill(club):
    for loser, winner in ((club.bob, club.ann), (club.ann, club.cat), (club.dev, club.ann)):
        await throw_a_game(club, loser, winner, stake="900")
    await club.slash(club.mod, "parlour take", member=club.ann, amount="all")
    await club.stop()
    step(club, wiping.begin, caller(club, club.mod), caller(club, club.ann).person)
    await club.restart()
    assert [club.chips(each)[0] for each in club.members] == [0, 1000, 1000, 1000]
    assert club.sql("SELECT * FROM corrections") == []


async def test_a_game_against_somebody_who_has_deleted_their_data_can_be_voided(club):
    await throw_a_game(club, club.ann, club.bob, stake="100")
    await challenge(club)
    await club.resign(club.bob)
    await delete(club, club.bob)
    assert "Shortfall: 100 chips" in (await confirmed(club, "void", game=1))[0]
    assert club.chips(club.ann) == (1000, 0)
    assert "**1105** (1–0)" in await shown(club, "top", game="cricket")


@pytest.mark.parametrize(
    ("column", "told"),
    [
        ("careers.mu", "the rating of"),
        ("careers.won", "the record of"),
        ("tallies.lost", "the match tally of"),
    ],
)
async def test_the_audit_notices_a_figure_that_the_games_do_not_give(club, column, told):
    await throw_a_game(club, club.bob, club.ann)
    table, column = column.split(".")
    assert parlour("audit", "--database", typed(club.database)).exit_code == 0
    club.sql(f"UPDATE {table} SET {column} = {column} + 1")
    found = parlour("audit", "--database", typed(club.database))
    assert found.exit_code == 1 and told in found.stdout
    club.has_made_up_results = True
