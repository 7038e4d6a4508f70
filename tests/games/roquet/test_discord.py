"""Lobbies, whole games and mishaps, through Discord."""

import re
from random import Random

import pytest

from bot.ui.commands.guide import rules_sections
from games.roquet.pack import COUNTS
from tests.conformance.roquet import redeal
from tests.games.roquet.playing import gather, labels, mover, open_hand, press, stacked_hand, take_turn
from tests.games.roquet.stacked import pegs, position
from tests.support import messages
from tests.support.club import private


async def test_the_lobby_advises_more_than_four_and_the_opener_can_follow_it(club):
    await gather(club, 4)
    assert "Try partners or more laps" not in club.text()
    await club.press(club.ann, "Add computer")
    assert "Try partners or more laps" in club.text()
    assert "who opened the lobby" in private(await club.press(club.bob, "2 laps"))
    await club.press(club.ann, "2 laps")
    assert "Singles · 2 laps" in club.text()
    assert "Try partners" not in club.text()
    await club.press(club.ann, "Play as partners")
    assert "4, 6 or 8 players" in private(await club.press(club.ann, "Start"))
    await club.press(club.ann, "Add computer")
    await club.press(club.ann, "Start")
    lawn = club.state().lawn
    assert (len(lawn.pegs), lawn.options.partners, lawn.options.laps) == (6, True, 2)


async def test_friends_pick_one_side_and_computers_fill_the_other(club):
    await club.slash(club.ann, "roquet start", partners=True, laps=3)
    await club.press(club.bob, "Play for Round pegs")
    for _ in range(2):
        await club.press(club.ann, "Add computer")
    await club.press(club.ann, "Start")
    assert "Round pegs: Ann and Bob · Square pegs: Computer and Computer 2" in club.text()


@pytest.mark.parametrize(("seats", "partners"), [(2, False), (8, False), (4, True)])
async def test_a_whole_game_for_stakes_across_a_restart(club, seats, partners):
    members = await gather(club, seats, partners=partners, stake="10")
    await club.press(club.ann, "Start")
    before = [sum(club.chips(member)) for member in members]
    await club.restart()
    while "My hand" in club.buttons():
        assert labels(club.board()) == ["My hand", "Rules"]
        await take_turn(club, mover(club, members))
    winners = re.search(r"\*\*(.*) wins?!\*\*", club.text())[1].lower().split(" and ")
    assert len(winners) == 1 + partners
    for member, chips in zip(members, before, strict=True):
        won = 10 * seats // len(winners) if member.name in winners else 0
        assert club.chips(member) == (chips - 10 + won, 0)
    assert len(club.public()) == 1


@pytest.mark.parametrize(("seats", "partners"), [(2, False), (8, False), (4, True)])
async def test_nothing_public_depends_on_the_hands(club, seats, partners):
    members = await gather(club, seats, partners=partners, laps=3)
    await club.press(club.ann, "Start")
    await take_turn(club, mover(club, members))

    def shown():
        return club.text(), club.buttons(), messages.alt_text(club.board()), club.picture()

    before, state = shown(), club.state()
    club.stack(redeal(state, None, Random(1)))
    await club.slash(club.mod, "game show")
    assert club.state().hands != state.hands
    assert shown() == before


async def test_a_game_against_computers_tells_each_of_their_turns(club):
    await club.slash(club.ann, "roquet start", laps=3)
    for _ in range(3):
        await club.press(club.ann, "Add computer")
    await club.press(club.ann, "Start")
    club.stack(position("7 0 0 0", "PPPPP", laps=3))
    await press(club, club.ann, "Discard position", await open_hand(club, club.ann))
    assert len(re.findall(r"[🔴⚫🟡] Computer", club.text())) == 3
    assert "**Ann to play" in club.text()
    await club.slash(club.ann, "game resign")
    assert re.search(r"Computer.* wins!", club.text())


async def test_the_others_play_on_when_one_resigns(club):
    await stacked_hand(club, "9 15 3", "PPPPP", "SPPPP")
    await club.slash(club.ann, "game resign")
    assert "Ann resigned." in club.text()
    assert "no more turns" in private(await club.press(club.ann, "My hand"))
    await take_turn(club, club.bob)
    assert "**Bob wins!**" in club.text()


async def test_a_computer_takes_the_seat_of_a_partner_who_resigns(club):
    hand = await stacked_hand(club, "2 0 0 0", "1PPPP", partners=True)
    await club.slash(club.ann, "game resign")
    assert pegs(club.state()) == "3* 0 0 0"
    assert "Ann resigned, and the computer has taken over." in club.text()
    assert "You have left" in private(await club.press(club.ann, "My hand"))
    assert "You have left" in private(await club.press(club.ann, labels(hand)[0], hand))


async def test_a_game_that_everybody_leaves_idle_ends_and_settles_its_stakes(club):
    members = await gather(club, 4, partners=True, laps=3, stake="10")
    await club.press(club.ann, "Start")
    await club.wait(91)
    assert ", out of time, " in club.text()
    for _ in range(12):
        await club.wait(91)
    assert "by resignation" in club.text()
    assert [club.chips(member)[1] for member in members] == [0] * 4


async def test_the_longest_names_fit_a_message_without_pictures(club):
    members = [club.member(f"{number}@everyone" + "*" * 22) for number in range(8)]
    await club.slash(members[0], "roquet start", partners=True, laps=3)
    for member in members[1:]:
        await club.press(member, "Join")
    await club.press(members[0], "Start")
    for _ in range(8):
        await club.wait(91)
    assert "@everyone" not in club.text()
    assert len(club.text() + messages.alt_text(club.board())) < 3600


async def test_the_rules_give_the_origin_and_mark_what_is_ours(club):
    assert "John P. Beavens in 1913" in private(await club.slash(club.ann, "rules", game="roquet"))
    sections = dict(rules_sections("roquet"))
    assert max(map(len, sections.values())) < 1800
    for card, number in COUNTS.items():
        assert f"- {number} {card.words.capitalize()}" in sections["The lawn and the pack"]
    assert "**House rule:** the pack has 105 cards" in sections["The lawn and the pack"]
