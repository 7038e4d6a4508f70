"""Howzat! through Discord."""

from tests.games.cricket.playing import challenge
from tests.games.cricket.stacked import BATTER, Play
from tests.support import messages
from tests.support.club import private


async def in_mid_turn(club, pack):
    await challenge(club)
    club.stack(Play(BATTER, pack).deal().match)
    await club.slash(club.ann, "game show")


async def test_the_batters_presses_do_not_make_howzat_stale_nor_it_theirs(club):
    await in_mid_turn(club, "7S 7H 7D 2C 9S")
    howzat = club.buttons()["Howzat!"]
    await club.press(club.ann, "Decline")
    decline = club.buttons()["Decline"]
    await club.press_stale(club.bob, howzat)
    assert "**Run out!**" in club.text()
    await club.press_stale(club.ann, decline)
    assert club.state().layouts[BATTER].played > 5


async def test_a_doubled_howzat_costs_no_claim(club):
    await in_mid_turn(club, "7S 7H 7D")
    howzat = club.buttons()["Howzat!"]
    await club.press(club.bob, "Howzat!")
    assert "moved on" in private(await club.press_stale(club.bob, howzat))
    assert club.state().innings[0].wrong_claims == 0


async def test_a_line_looks_like_any_other_combination(club):
    await in_mid_turn(club, "7S 7H 7D")
    with_line = club.text(), list(club.buttons())[1:]
    assert "7♠ 7♥ 7♦" in messages.alt_text(club.board())
    club.stack(Play(BATTER, "7S 2H 4D").deal().match)
    await club.slash(club.ann, "game show")
    assert (club.text(), list(club.buttons())[1:]) == with_line


async def test_a_wrong_call_is_counted_on_the_board(club):
    await in_mid_turn(club, "5S 6H")
    await club.press(club.bob, "Howzat!")
    assert "Not out." in club.text()
    assert "2 wrong calls left" in club.text()


async def test_a_crowd_of_combinations_goes_into_menus(club):
    await challenge(club)
    play = Play(BATTER, "JS JH QS QH KS KH AS AH AD").deal(3)
    club.stack(play.alter(given_up=()).deal().alter(given_up=()).deal().alter(given_up=()).match)
    await club.slash(club.ann, "game show")
    offered = [label for options in messages.menus(club.board()).values() for label in options]
    assert len(offered) == len(club.state().layout.choices) > 25
    await club.pick(club.ann, offered[-1])
    assert club.state().layout.covering


async def test_with_nothing_to_cover_the_board_asks_for_a_deal(club):
    await challenge(club)
    club.stack(Play(BATTER, "5S 6H 2S 4H").deal().cover(0, 1).match)
    await club.slash(club.ann, "game show")
    assert "Press **Deal**" in club.text()
    assert "Deal" in club.buttons()
    assert "Decline" not in club.buttons()
