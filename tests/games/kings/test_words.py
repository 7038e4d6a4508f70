"""What a player is told of a typed play, a time-out and a last pass."""

import pytest

from tests.games.kings.diagrams import game
from tests.games.kings.playing import Rack, begin
from tests.support import messages
from tests.support.club import private


async def typed(club, at, tiles):
    return private(await club.slash(club.ann, "kings play", at=at, direction="across", tiles=tiles))


async def test_autocomplete_names_the_squares_that_the_tiles_would_land_on(club):
    await begin(club, state=game("7 8 6 2 2", "2 2", lines=["G7 across 7 8"]))
    given = {"at": "G7", "direction": "across"}
    first, *_ = await club.ann.autocomplete(club.channel, "kings play", "tiles", "7 8 9", **given)
    assert first["name"].startswith("7 8 9 · lays 7-8-9 at I7–K7 for ")
    assert "I7–K7" in await typed(club, "G7", "7 8 9") + club.text()


@pytest.mark.parametrize(("tiles", "told"), [("2 2", "only one 2 on"), ("5 5 5", "only two 5s on")])
async def test_a_count_of_tiles_is_in_words(club, tiles, told):
    await begin(club, state=game("2 5 5 K Q", "2 2"))
    assert told in await typed(club, "G7", tiles)


async def test_a_six_that_fits_only_as_a_nine_is_said_to(club):
    await begin(club, state=game("6 2", "2 2", lines=["G7 across 10 J"]))
    assert "A 6 turns over to be a 9, and it fits as 9" in await typed(club, "F7", "6")
    rack = await Rack.open(club, club.ann)
    await rack.tap(1)
    assert "nowhere" not in rack.text and rack.places


async def test_a_time_out_is_not_told_as_a_pass(club):
    await begin(club, state=game("7 8", "2 2"))
    await club.press(club.ann, "Pass my turn", (await _asked_to_pass(club, club.ann)).message)
    await club.wait(301)
    assert "Bob ran out of time." in club.text()
    assert "Bob passed" not in club.text() + messages.alt_text(club.board())


async def test_a_pass_that_would_end_the_game_says_what_it_costs(club):
    await begin(club, state=game("7 8", "7 8", lines=["G7 across 2 2"], bag=""))
    for member in (club.ann, club.bob) * 3:
        rack = await _asked_to_pass(club, member)
        warned = "ends the game, and you lose the 15 on your rack" in rack.text
        await rack.press("Pass my turn")
        assert warned == bool(club.state().table.ending)
        if warned:
            break
    assert warned


async def _asked_to_pass(club, member):
    rack = await Rack.open(club, member)
    await rack.press("Pass")
    return rack
