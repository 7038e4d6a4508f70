"""/help, /rules and /play."""

import re

import pytest

from games.registry import GAME_NAMES, rules_for
from tests.support import messages
from tests.support.club import panel, private


async def test_help_names_every_command(club):
    told = private(await club.slash(club.ann, "help"))
    for command in club.mod.available_commands(club.channel):
        group, _, leaf = command.partition(" ")
        assert command == "help" or (f"`/{group}" in told and re.search(rf"[` /]{leaf or group}`", told)), (
            command
        )


@pytest.mark.parametrize("game", GAME_NAMES)
async def test_the_rules_can_be_read_to_the_end_and_mark_the_house_rules(club, game):
    page = panel(await club.slash(club.ann, "rules", game=game))
    read = [messages.text(page)]
    while onward := list(messages.buttons(page)):
        page = panel(await club.press(club.ann, onward[0], page))
        read.append(messages.text(page))
    assert len(set(read)) == len(read) > 2
    assert "House rule" in "".join(read)


@pytest.mark.parametrize("game", GAME_NAMES)
async def test_play_starts_any_game_in_one_press_and_its_board_has_the_rules(club, game):
    title = rules_for(game).title
    await club.press(club.ann, f"Play {title}", panel(await club.slash(club.ann, "play")))
    assert title in club.text()
    assert f"{title}: " in private(await club.press(club.bob, "Rules"))
