"""A wipe undoes all that a cheat gained, and says only what is true."""

import re

import pytest

from tests.features.tournaments.night import Night
from tests.games.craps import playing as craps
from tests.host.admin.test_privacy import delete
from tests.host.fair_play.managing import confirmed, shown, throw_a_game
from tests.support import messages
from tests.support.cli import parlour
from tests.support.club import panel, private
from tests.support.postgres import typed


async def inspected(club, member):
    return private(await club.slash(club.mod, "parlour inspect", member=member))


def sum_of_sources(report):
    (line,) = (each for each in report.splitlines() if "This season" in each)
    return sum(int(each.replace("−", "-").replace(",", "")) for each in re.findall(r"[+−][\d,]*\d", line))


async def test_games_bets_gifts_and_a_pot_all_go_back_with_the_title(club):
    night = Night(club)
    await throw_a_game(club, club.bob, club.ann, stake="50")
    thrown = club.board().id
    await craps.faded_table(club, 100)
    await craps.throw(club, club.ann, 7)
    await club.slash(club.mod, "game end")
    for feeder, chips in ((club.bob, 100), (club.cat, 100), (club.dev, 80)):
        await club.slash(feeder, "chips give", member=club.ann, amount=str(chips))
    await night.begin(entry="100")
    await night.finish()
    later = Night(club, club.guild.create_text_channel("later"))
    await later.open(0, organiser=club.bob)
    assert "**Ann** holds the title" in later.text
    asked, _ = await confirmed(club, "wipe", member=club.ann)
    await night.settle()
    assert "100 from Bob, 100 from Cat and 80 from Dev" in asked
    assert "pot of 400 chips is undone" in asked and "The title goes" in asked
    assert night.chips() == [(1000, 0)] * 4
    assert "Nobody has won" in await shown(club, "chips top")
    assert "no champion" in night.text and "Ann" not in later.text
    assert "no champion" in private(await club.slash(club.bob, "tournament history"))
    assert "champion" not in messages.alt_text((await club.slash(club.ann, "profile")).response)
    board = messages.text(next(each for each in club.public() if each.id == thrown))
    assert "Void" in board and "wins" not in board
    assert "corrections" not in await inspected(club, club.ann)


async def test_a_gift_of_an_earlier_season_stays_and_one_passed_on_comes_back(club):
    await club.slash(club.ann, "chips give", member=club.bob, amount="300")
    await confirmed(club, "reset")
    await club.slash(club.cat, "chips give", member=club.ann, amount="200")
    await club.slash(club.ann, "chips give", member=club.dev, amount="150")
    assert "corrections" not in await inspected(club, club.ann)
    asked, _ = await confirmed(club, "wipe", member=club.ann)
    assert "200 from Cat and 150 to Dev" in asked and "Bob" not in asked
    assert [club.chips(each)[0] for each in (club.ann, club.cat, club.dev)] == [1000] * 3


async def test_an_inspection_adds_up_after_a_void(club):
    for _ in range(2):
        await throw_a_game(club, club.bob, club.ann, stake="288")
    await confirmed(club, "void", game=1)
    report = await inspected(club, club.ann)
    assert sum_of_sources(report) == club.chips(club.ann)[0] == 1288 and "corrections" not in report
    await club.slash(club.mod, "parlour take", member=club.ann, amount="1200")
    await confirmed(club, "void", game=2)
    report = await inspected(club, club.ann)
    assert sum_of_sources(report) == club.chips(club.ann)[0] == 0 and "movements +200" in report


async def test_somebody_who_has_deleted_their_data_cannot_be_wiped_and_it_says_what_to_do(club):
    await throw_a_game(club, club.bob, club.dev, stake="100")
    await delete(club, club.dev)
    for command in ("inspect", "wipe"):
        said = private(await club.slash(club.mod, f"parlour {command}", member=club.dev))
        assert "deleted their data" in said and "`/parlour void`" in said
    assert "Former member" in await inspected(club, club.bob) and "Game 1" in await inspected(club, club.bob)


async def test_the_others_play_on_at_a_table_and_its_board_never_celebrates_the_cheat(club):
    await craps.faded_table(club, 100)
    await craps.throw(club, club.ann, 4)
    await craps.bet(club, club.cat, 60)
    await craps.bet(club, club.dev, 60, side="against")
    await club.resign(club.cat)
    await confirmed(club, "wipe", member=club.cat)
    assert club.sql("SELECT status FROM games") == [("live",)]
    assert "voided your bets" in private(await club.slash(club.cat, "craps bet", amount="10"))
    await craps.throw(club, club.ann, 4)
    await club.slash(club.mod, "game end")
    assert [club.chips(each)[0] for each in club.members] == [1100, 900, 1000, 1000]
    assert "voided the bets of Cat" in club.text() and "best night" not in club.text()
    assert club.sql("SELECT * FROM careers WHERE member_id = ?", club.cat.id) == []


async def test_the_audit_notices_a_best_net_chips_or_a_tables_chips_that_play_does_not_give(club):
    await craps.faded_table(club, 100)
    await craps.throw(club, club.ann, 7)
    await craps.bet(club, club.cat, 30)
    best = f"INSERT INTO bests VALUES ({club.guild.id}, {club.ann.id}, 'cricket', 'Highest innings', 9, 0)"
    held = f"UPDATE accounts SET balance = balance + {{}} WHERE kind = 'stake' AND owner_id = {club.cat.id}"
    for change, undo, told in (
        (best, "DELETE FROM bests", "the best of"),
        (
            "UPDATE careers SET standing = -standing",
            "UPDATE careers SET standing = -standing",
            "net chips of",
        ),
        (held.format(1), held.format(-1), "does not hold the chips"),
        ("UPDATE members SET absent_at = 1", "UPDATE members SET absent_at = NULL", "has left"),
    ):
        club.sql(change)
        assert told in parlour("audit", "--database", typed(club.database)).stdout
        club.sql(undo)


async def test_a_wipe_is_asked_again_if_other_chips_would_move(club):
    await throw_a_game(club, club.bob, club.ann, stake="50")
    asked = panel(await club.slash(club.mod, "parlour wipe", member=club.ann))
    await throw_a_game(club, club.ann, club.cat, stake="500")
    again = panel(await club.press(club.mod, "Wipe them", asked))
    assert "Chips have moved since" in messages.text(again) and club.chips(club.cat) == (1500, 0)
    await club.press(club.mod, "Wipe them", again)
    assert [club.chips(each)[0] for each in (club.ann, club.bob, club.cat)] == [1000] * 3


async def test_chips_passed_on_by_somebody_who_then_deletes_their_data_are_still_recovered(club):
    await throw_a_game(club, club.bob, club.dev, stake="300")
    await club.slash(club.dev, "chips give", member=club.ann, amount="300")
    await delete(club, club.dev)
    await confirmed(club, "wipe", member=club.ann)
    await confirmed(club, "void", game=1)
    assert [club.chips(each)[0] for each in (club.ann, club.bob)] == [1000, 1000]


@pytest.mark.parametrize("throw", [4, 7])
async def test_winnings_that_are_riding_on_a_bet_go_back_too(club, throw):
    await throw_a_game(club, club.dev, club.bob, stake="1000")
    await club.slash(club.mod, "parlour grant", member=club.ann, amount="500")
    await craps.faded_table(club, 1500, maximum="2000")
    await craps.throw(club, club.ann, 4)
    assert club.chips(club.bob) == (500, 1500)
    asked, _ = await confirmed(club, "wipe", member=club.bob)
    assert "Bob hands back 1,000" in asked and "Shortfall" not in asked
    assert club.chips(club.bob) == club.chips(club.dev) == (1000, 0)
    assert parlour("audit", "--database", typed(club.database)).exit_code == 0
    held = "UPDATE accounts SET balance = ? WHERE kind = 'stake' AND owner_id = ?"
    club.sql(held, 1500, club.bob.id)
    assert "does not hold the chips" in parlour("audit", "--database", typed(club.database)).stdout
    club.sql(held, 0, club.bob.id)
    await craps.throw(club, club.ann, throw)
    assert [club.chips(each) for each in (club.ann, club.bob)] == [(1500, 0), (1000, 0)]


async def test_a_stake_that_the_wipe_hands_back_is_not_called_a_shortfall(club):
    await throw_a_game(club, club.bob, club.ann, stake="1000")
    await club.slash(club.mod, "parlour grant", member=club.cat, amount="500")
    await club.slash(club.ann, "cricket challenge", opponent=club.cat, stake="1500")
    await club.press(club.cat, "Accept")
    asked, _ = await confirmed(club, "wipe", member=club.ann)
    assert "Ann hands back 1,000" in asked and "Shortfall" not in asked
    assert [club.chips(each) for each in (club.ann, club.bob, club.cat)] == [(1000, 0), (1000, 0), (1500, 0)]
