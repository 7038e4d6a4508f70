"""The private panel."""

import pytest

from tests.games.roquet.playing import labels, open_hand, press, stacked_hand, take_turn
from tests.games.roquet.stacked import pegs
from tests.support import messages
from tests.support.club import panel, private


@pytest.mark.parametrize(
    ("lawn", "cards", "expected"),
    [
        ("3 0", "1PPRS", ["Play the run: 1 step for sure", "One arch: through the centre"]),
        (
            "13 0",
            "12SPP",
            [
                "Play the run: all the way home",
                "One arch: into the home double",
                "Double arch: through the home double",
            ],
        ),
        ("3 3*", "RRSSS", ["Roquet: knock the red peg out of position", "Discard roquet", "Discard stake"]),
        ("3 0", "PPPPP", ["Position: line up at the centre", "Discard position"]),
        ("6* 0", "1SSSS", ["One arch: out of the far double", "Spend stake: out of the far double"]),
        ("15 0", "SPPPP", ["Play the run: all the way home", "Stake: hit the home stake and win"]),
        (
            "15 15 0 0",
            "SXXXX",
            [
                "Stake roquet: put the red peg out",
                "Stake: leave the lawn for good",
                "Discard stake",
                "Discard stake roquet",
            ],
        ),
    ],
)
async def test_each_button_says_what_its_card_would_do(club, lawn, cards, expected):
    assert labels(await stacked_hand(club, lawn, cards, partners="X" in cards)) == expected


async def test_one_press_plays_a_run_and_the_board_follows(club):
    hand = await stacked_hand(club, "0 0", "211PP", draws="1")
    assert messages.alt_text(hand).startswith("Your hand: one arch, one arch, double arch, position and")
    hand = await press(club, club.ann, "Play the run: 4 steps for sure", hand)
    assert "Ann made 5 steps." in club.text()
    hand = await press(club, club.ann, "Position: line up at the far double", hand)
    assert labels(hand) == ["Refresh"]
    assert "A, Ann: 5, before the far double, outward, in position." in messages.alt_text(club.board())


async def test_a_target_is_asked_for_only_when_there_is_a_choice(club):
    hand = await stacked_hand(club, "3 3* 3*", "RRPPP")
    hand = await press(club, club.ann, "Roquet: knock a peg out of position…", hand)
    assert labels(hand) == ["B: Bob, on 3", "C: Cat, on 3", "Back"]
    hand = await press(club, club.ann, "C: Cat, on 3", hand)
    assert "may not roquet C" in messages.alt_text(club.board())
    await press(club, club.ann, "Roquet: knock the red peg out of position", hand)
    assert pegs(club.state()) == "3* 3 3"


async def test_a_player_learns_who_roqueted_them_though_others_have_played_since(club):
    await stacked_hand(club, "3 7 3*", "RPPPP", "PPPPP")
    await take_turn(club, club.ann)
    await take_turn(club, club.bob)
    assert "Ann: 1 step, roqueted C, position" in club.text()
    assert "Ann roqueted Cat, made 1 step" in messages.text(await open_hand(club, club.cat))


async def test_a_rover_who_is_put_out_is_told_so(club):
    hand = await stacked_hand(club, "3 15 0 15", "XPPPP", partners=True)
    hand = await press(club, club.ann, "Stake roquet: put a peg out…", hand)
    await press(club, club.ann, "D: Dev, on 15", hand)
    assert "Ann put Dev out with a stake roquet." in club.text()
    assert "You have been put out" in private(await club.press(club.dev, "My hand"))


async def test_a_waiting_player_sees_their_own_cards_and_refreshes_into_their_turn(club):
    hand = await stacked_hand(club, "7 0", "PPPPP", "22222")
    waiting = panel(await club.slash(club.bob, "roquet hand"))
    assert messages.alt_text(waiting).count("double arch") == 5
    await press(club, club.ann, "Discard position", hand)
    assert "Double arch: through the home double" in labels(await press(club, club.bob, "Refresh", waiting))


async def test_an_old_panel_changes_nothing_and_is_brought_up_to_date(club):
    old = await stacked_hand(club, "2 0", "11PPP")
    await press(club, club.ann, "One arch: through the near right", await open_hand(club, club.ann))
    await club.restart()
    old = await press(club, club.ann, "One arch: through the near right", old)
    assert pegs(club.state()) == "3 0"
    assert "that press did nothing" in messages.text(old)
    assert "One arch: through the centre" in labels(old)


async def test_onlookers_and_latecomers_get_a_private_reason(club):
    hand = await stacked_hand(club, "2 0", "11PPP")
    assert "not playing" in private(await club.press(club.cat, "My hand"))
    await club.slash(club.bob, "game resign")
    assert "That game is over." in private(await club.press(club.ann, labels(hand)[0], hand))
