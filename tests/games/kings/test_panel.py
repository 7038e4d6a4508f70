"""My rack, and the typed commands."""

import pytest

from bot.ui.games.kings.panel import PLACES_A_PAGE
from games.kings.board import EMPTY_BOARD
from games.kings.search import places
from tests.games.kings.diagrams import game, line, rack, tiles
from tests.games.kings.playing import Rack, begin, mover
from tests.support import messages
from tests.support.club import panel, private


async def anns_rack(club, held, **details):
    await begin(club, state=game(held, "2 2 5 K K", **details))
    return await Rack.open(club, club.ann)


async def test_an_opening_is_previewed_in_the_centre_then_counted_out(club):
    ann = await anns_rack(club, "6 6D 7 8 Q")
    await ann.tap(0, 2, 3, 1)
    await ann.press("Turn 6 to 9")
    assert "**6-7-8-9** at E7–H7 scores **8**" in ann.text
    assert club.state().table.board == EMPTY_BOARD
    await ann.tap(4)
    assert "the Q adds nothing" in ann.text
    await ann.tap(4)
    await club.restart()
    await ann.press("Play for 8")
    assert "**6-7-8-9**: fifteen 2, fifteen 4 and a run of four is 8" in club.text()
    assert club.state().table.last_play.placing == line("E7 across 6 7 8 9D")
    assert "You now hold" in ann.text


async def test_an_opening_can_go_in_the_far_corner(club):
    ann = await anns_rack(club, "7 8")
    await ann.tap(1, 0)
    await ann.press("Elsewhere")
    (menu,) = messages.menus(ann.message).values()
    await club.pick(club.ann, list(menu)[-1], ann.message)
    await ann.press(list(ann.places)[-1])
    await ann.press("Play for 2")
    assert club.state().table.last_play.placing == line("L13 across 8 7")


async def test_every_place_is_offered_in_board_order_with_no_scores(club):
    lines = ["B2 across K K", "H2 across Q Q", "B6 across 10 J Q", "H9 down 5 5"]
    ann = await anns_rack(club, "5D", lines=lines)
    await ann.tap(0)
    expected = [place[0] for place in places(club.state().table.board, tiles("5D"))]
    offered = []
    for _ in range(2):
        offered += [int(custom_id.split(":")[-2]) for custom_id in ann.places.values()]
        assert "scores" not in ann.text
        await ann.press("More places")
    assert offered == sorted(expected)
    assert len(offered) > PLACES_A_PAGE


async def test_a_line_that_fits_only_in_another_order_can_be_reordered(club):
    ann = await anns_rack(club, "5 K", lines=["A1 across Q Q Q", "A2 down 2 3"])
    await ann.tap(0, 1)
    before = ann.text
    await ann.press("Reorder")
    assert (before[:7], ann.text[:7]) == ("**5-K**", "**K-5**")
    await ann.press("Clear")
    assert "Tap tiles" in ann.text


async def test_a_waiting_player_can_try_plays_but_not_make_them(club):
    ann = await anns_rack(club, "7 8 J")
    bob = await Rack.open(club, club.bob)
    await bob.tap(3, 4)
    assert "It is Ann's turn" in bob.text
    assert not {"Play for 2", "Swap", "Pass"} & set(bob.buttons)
    assert private(await club.slash(club.bob, "kings pass")) == "It is Ann's turn."
    await ann.press("Pass")
    await ann.press("Pass my turn")
    await bob.press("Refresh")
    await bob.press("Play for 2")
    assert "Bob laid **K-K**" in club.text()


async def test_an_old_panel_and_an_onlooker_change_nothing(club):
    ann = await anns_rack(club, "7 8 J")
    await ann.tap(0, 1)
    await club.slash(club.ann, "kings swap", tiles="j")
    await club.slash(club.bob, "kings pass")
    before = club.state()
    assert "earlier turn" in private(await ann.press("Play for 2"))
    assert "not playing" in private(await club.press(club.cat, "My rack"))
    assert club.state() == before
    await ann.tap(0)
    assert "Tap tiles" in ann.text


async def test_a_swap_is_confirmed_and_tells_the_table_only_how_many(club):
    ann = await anns_rack(club, "A 7 J Q K", bag="2 3")
    assert "Tap the tiles that you want to swap" in private(await ann.press("Swap"))
    await ann.tap(2, 3, 4)
    assert "holds only 2" in private(await ann.press("Swap"))
    await ann.tap(2)
    for label in ("Swap", "Back", "Swap", "Swap 2 tiles"):
        await ann.press(label)
    assert club.state().racks[0] == rack("A 2 3 7 J")
    assert "Ann swapped 2 tiles." in club.text()


async def test_a_typed_play_is_refused_privately_or_made(club):
    await begin(club, state=game("7L 7D 8 10 K", "2 2", opening_bonus=True), opening_bonus=True)
    before = club.state()
    for text, cause in (("7 8", "7L for light"), ("7d 8 k", "the K adds nothing"), ("7d . 8", "gap at G8")):
        assert cause in private(
            await club.slash(club.ann, "kings play", at="g7", direction="down", tiles=text)
        )
    assert club.state() == before
    await club.slash(club.ann, "kings play", at="7G", direction="down", tiles="7,7d,8")
    assert "Ann laid **7-7-8** at G7–G9 for **16**" in club.text()
    assert "**Opening play**: 10 more" in club.text()
    assert mover(club) is club.bob
    assert "light 2, light 2" in messages.alt_text(panel(await club.slash(club.bob, "kings rack")))


@pytest.mark.parametrize("command", ["kings rack", "kings pass"])
async def test_commands_need_a_game_under_way(club, command):
    assert "no game of Kings Cribbage" in private(await club.slash(club.ann, command))
    await club.slash(club.ann, "kings start")
    assert "not been started" in private(await club.slash(club.ann, command))


async def test_autocomplete_offers_only_the_typists_own_tiles(club):
    await begin(club, state=game("6 7L 7D", "2 2", lines=["G7 across 8 8"]))

    async def offered(member, option, text, **given):
        found = await member.autocomplete(club.channel, "kings play", option, text, **given)
        return {choice["value"]: choice["name"] for choice in found}

    assert list(await offered(club.ann, "tiles", "")) == ["6", "9", "7L", "7D"]
    scored = await offered(club.ann, "tiles", "7d", at="f7", direction="across")
    assert (scored["7d"], list(scored)[1:]) == ("7d · scores 6", ["7d 6", "7d 9", "7d 7L"])
    assert "cannot read" in (await offered(club.ann, "tiles", "x"))["x"]
    assert list(await offered(club.ann, "at", "f", direction="across")) == ["F6", "F7", "F8"]
    assert list(await offered(club.ann, "at", "7g")) == ["G7"]
    assert await offered(club.cat, "tiles", "") == {}
