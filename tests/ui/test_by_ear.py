"""Playing from words and button labels alone. No test here looks at a picture or at a stored game."""

import re

import pytest

from games.cards import RANK_NAMES
from games.cricket.grid import LINES
from games.kings.board import EMPTY_BOARD, with_tiles
from games.kings.computer import choices
from games.kings.notation import read_square
from games.kings.state import Options, Table, View
from games.kings.tiles import tile_of
from tests.games.cricket import playing as cricket
from tests.games.kings import playing as kings
from tests.games.roquet import playing as roquet
from tests.mishaps.tables import TABLES
from tests.support import messages
from tests.support.club import panel, private

RANKS = {name: rank for rank, name in RANK_NAMES.items()}


@pytest.fixture
def hear(club):
    """What is heard of a board. Every alt text on the way is held to two short sentences."""

    async def hear(member=None):
        alt = messages.alt_text(club.board())
        assert len(alt) < 140 and 1 <= len(re.findall(r"[.!](?: |$)", alt)) <= 2, alt
        return alt if member is None else await club.read(member)

    return hear


def whose_turn(club, words):
    found = re.search(r"(Ann|Bob) to (call|choose|bat|bowl|appeal|throw|play)", words)
    return found and getattr(club, found[1].lower())


def tiles_in(words):
    return [tile_of(RANKS[rank], shade == "dark") for shade, rank in re.findall(r"(light|dark) (\w+)", words)]


def has_a_line(grid):
    ranks = re.findall(r"\w+", grid)
    return any(line[-1] < len(ranks) and len({ranks[at] for at in line}) == 1 for line in LINES)


async def test_cricket_is_played_by_ear_and_a_line_heard_in_the_grids_is_out(club, hear):
    run_outs = 0
    while not run_outs:
        await cricket.challenge(club, format="short")
        while mover := whose_turn(club, await hear()):
            grids = re.findall(r"Grid \d+: (.*?)\.", words := await hear(mover))
            if any(map(has_a_line, grids)) and "claimed" not in words:
                await club.press(mover, "Howzat!")
                assert "not out" not in await hear()
                run_outs += 1
            else:
                await club.press(mover, next(each for each in cricket.PLAIN_MOVES if each in club.buttons()))
        assert re.match(r"(Ann|Bob) wins by|Match tied", await hear())


async def test_craps_is_played_by_ear(club, hear):
    await club.slash(club.ann, "craps open")
    await club.press(club.ann, "25", panel(await club.press(club.ann, "Bet with shooter")))
    assert await hear() == "Ann has bet in the centre. Ann to throw a come-out."
    while not (decided := re.search(r"Ann: (won|lost) (\d+)", words := await hear(club.ann))):
        point = re.search(r"The point is (\d+)", words)
        await club.press(whose_turn(club, words), "Throw")
        await club.wait(10)
    total = re.search(r"Ann threw (\d+)", words)[1]
    assert (decided[1] == "won") == (total in ([point[1]] if point else ["7", "11"]))
    await club.slash(club.ann, "craps leave")
    assert (await hear()).startswith("The table has closed.")


async def test_kings_is_played_by_ear_from_the_board_and_rack_as_read(club, hear):
    await kings.begin(club)
    plays = 0
    while mover := whose_turn(club, await hear()):
        words, board = await hear(mover), EMPTY_BOARD
        for first, tiles in re.findall(r"from (\w+), ((?:(?:light|dark) \w+(?:, )?)+)", words):
            board = with_tiles(board, tuple(enumerate(tiles_in(tiles), read_square(first))))
        rack = tuple(tiles_in(re.search(r"Your rack: (.*)", words)[1]))
        found = choices(View(Table(Options(), board, (), 0, ()), 0, (), 0, rack))
        own = await kings.Rack.open(club, mover)
        if found:
            await own.lay(rack, max(found, key=lambda family: len(family.tiles)).placing())
            plays += 1
        else:
            await own.press("Pass")
            await own.press("Pass my turn")
    assert plays > 15
    assert re.search(r"(wins|share the win) with \d+", await hear())


async def test_roquet_is_played_by_ear(club, hear):
    await roquet.gather(club, 2)
    await club.press(club.ann, "Start")
    while mover := whose_turn(club, await hear()):
        held = re.search(r"Your hand: (.*?)\. You are", await hear(mover))[1]
        for label in roquet.labels(await roquet.open_hand(club, mover)):
            if card := re.fullmatch(r"(?:Discard|Spend) ([a-z ]+?)(?: \(spare\))?", label):
                assert card[1] in held
        await roquet.take_turn(club, mover)
    assert re.search(r"hit the home stake\. (Ann|Bob) wins!", await hear())


@pytest.mark.parametrize("game", TABLES)
async def test_a_board_that_cannot_attach_files_has_the_whole_position_and_no_hand(club, game):
    table = TABLES[game](club)
    await table.begin()
    await club.deny(attach_files=True)
    await table.move()
    heard = await club.read()
    assert len(heard.splitlines()) > 2
    assert heard in messages.as_heard(club.text())
    assert "Your" not in heard
    assert ("Your" in await club.read(club.ann)) == (game in ("kings", "roquet"))


async def test_a_reading_too_long_for_one_message_goes_on_in_another(club):
    await club.slash(club.ann, "craps open")
    for number in range(12):
        member = club.member(f"Friend{number}", nick=f"{'_' * 28}{number}") if number else club.ann
        for total in range(2, 13):
            await club.slash(member, "craps bet", amount="5", on="one-throw", number=total)
            await club.slash(member, "craps bet", amount="40", on="one-throw", number=total, side="against")
    result = await club.slash(club.bob, "game read")
    assert len(result.followups) >= 1
    assert (await club.read()).count("12 next") >= 12
    await club.deny(attach_files=True)
    await club.slash(club.bob, "game show")
    assert "`/game read` has the rest" in club.text()


async def test_there_is_nothing_to_read_before_a_game_starts(club):
    assert "no game in this channel" in private(await club.slash(club.ann, "game read"))
    await club.slash(club.ann, "kings start")
    assert "has not started. So far it has Ann." in private(await club.slash(club.bob, "game read"))
