"""The peg travels, and a roquet is seen."""

import io
from itertools import groupby, pairwise

import pytest
from PIL import Image, ImageChops

from games.chance import Chance
from games.roquet import RULES
from games.roquet.actions import Discard, Run
from games.roquet.computer import choose
from games.roquet.state import Options
from images.roquet import draw, draw_motion, motion, track
from images.roquet.colours import BLUE, PEGS
from images.roquet.lawn import LAWN_HEIGHT
from tests.games.roquet.playing import labels, open_hand, panels, press, stacked_hand
from tests.games.roquet.stacked import POSITION, play, position
from tests.support import messages
from tests.support.club import private

NAMES = ("Annabel", "Bob", "Cleopatra", "Dev", "Evelyn", "Finn", "Augustus", "Hal")


def rgb(data):
    return Image.open(io.BytesIO(data)).convert("RGB")


def across(frame, colour):
    """How far from the left a peg's colour lies, on the lawn between the stakes."""
    lawn = frame.crop((60, frame.height - LAWN_HEIGHT, frame.width - 60, frame.height))
    difference = ImageChops.difference(lawn, Image.new("RGB", lawn.size, colour)).convert("L")
    left, _, right, _ = difference.point(lambda level: 255 * (level == 0)).getbbox()
    return 60 + (left + right) // 2


async def against_computers(club, state):
    await club.slash(club.ann, "roquet start")
    for _ in state.hands[1:]:
        await club.press(club.ann, "Add computer")
    await club.press(club.ann, "Start")
    club.stack(state)
    club.waits_for_rest = False
    return await open_hand(club, club.ann)


async def test_the_peg_travels_from_the_old_board_to_the_new(club):
    hand = await stacked_hand(club, "1 9", "111PP")
    await club.slash(club.cat, "game show")
    old = rgb(club.picture())
    club.waits_for_rest = False
    await press(club, club.ann, "Advance at least 3 steps", hand)
    frames = [frame for frame, _ in messages.gif_frames(club.picture())]
    way = [across(frame, BLUE) for frame in frames]
    assert len(set(way)) > 15
    assert way == sorted(way)
    assert (way[0], way[-1]) == pytest.approx((track.hole(1)[0], track.hole(4)[0]), abs=2)
    await club.rest()
    assert not club.is_moving()
    assert frames[0].tobytes() == old.tobytes()
    assert frames[-1].tobytes() == rgb(club.picture()).tobytes()


async def test_a_roquet_sends_its_victim_flying_and_is_told_only_afterwards(club):
    hand = await stacked_hand(club, "3 3*", "RPPPP")
    club.waits_for_rest = False
    await press(club, club.ann, "Roquet Bob (B)", hand)
    victim = [across(frame, PEGS[1][0]) for frame, _ in messages.gif_frames(club.picture())]
    assert max(victim) - victim[0] > 30
    assert victim[-1] == victim[0]
    assert "roqueted" not in club.text() + messages.alt_text(club.board())
    await club.rest()
    assert "Ann roqueted **Bob**!" in club.text()


@pytest.mark.english
async def test_computers_are_seen_in_order_and_nothing_gives_their_win_away(club):
    hand = await against_computers(club, position("7 2 12", "PPPPP", "11RRR", "12SRR"))
    assert await press(club, club.ann, "Discard position (spare)", hand) is None
    frames = [frame for frame, _ in messages.gif_frames(club.picture())]
    lower, upper = frames[0].height - LAWN_HEIGHT // 2, frames[0].height - LAWN_HEIGHT
    halves = {"out": (0, lower + 60, 720, lower + 220), "back": (0, upper, 720, lower - 60)}
    movers = [
        half
        for one, other in pairwise(frames)
        for half, box in halves.items()
        if one.crop(box) != other.crop(box)
    ]
    assert [half for half, _ in groupby(movers)][:2] == ["out", "back"]
    assert "win" not in club.text() + messages.alt_text(club.board())
    assert labels(club.board()) == ["My hand", "Rules"]
    await club.rest()
    assert "Computer 2 wins!" in club.text()
    assert "Computer 2 wins!" in private(await club.press_stale(club.ann, "roquet:hand:1"))


async def test_a_hand_shrinks_while_its_own_peg_runs_and_then_comes_back(club):
    hand = await stacked_hand(club, "0 0", "21122", hints=True)
    club.waits_for_rest = False
    run = next(label for label in labels(hand) if label.startswith("Advance"))
    assert labels(await press(club, club.ann, run, hand)) == ["Play on"]
    await club.rest()
    (hand,) = panels(club, club.ann)
    assert "Your turn." in messages.text(hand) and hand.attachments


async def test_a_shrunken_hand_that_has_been_put_away_is_not_drawn_again(club):
    hand = await stacked_hand(club, "0 0", "21122", hints=True)
    club.waits_for_rest = False
    run = next(label for label in labels(hand) if label.startswith("Advance"))
    shrunken = await press(club, club.ann, run, hand)
    await open_hand(club, club.ann)
    await club.rest()
    await club.wait(2)
    assert [each.method for each in club.env.http_requests if each.path.endswith(f"/{shrunken.id}")] == [
        "DELETE"
    ]


async def test_without_motion_the_hand_comes_straight_back(club):
    await club.slash(club.mod, "parlour settings", motion=False)
    hand = await against_computers(club, position("7 2", "PPPPP", "11RRR"))
    hand = await press(club, club.ann, "Discard position (spare)", hand)
    assert not club.is_moving()
    assert "Your turn" in messages.text(hand)


def test_only_a_peg_that_moves_or_is_hit_takes_time():
    state = position("7 0", "PPPPP", "21PPP")
    discarded = play(state, Discard(POSITION))
    assert RULES.motion_seconds(state, discarded) == 0
    assert 1 < RULES.motion_seconds(discarded, play(discarded, Run())) < 3


def test_a_picture_that_grows_too_large_cuts_to_the_true_last_frame(monkeypatch):
    before = position("0 9 9", "21112", draws="S")
    after = play(before, Run())
    views = RULES.view(before, None), RULES.view(after, None)
    whole = draw_motion(*views, NAMES[:3])
    monkeypatch.setattr(motion, "_LARGEST", len(whole.gif))
    monkeypatch.setattr(motion, "_PATCH_BUDGETS", (len(whole.gif), 5000))
    cut = draw_motion(*views, NAMES[:3])
    assert len(cut.gif) < len(whole.gif)
    assert cut.seconds == whole.seconds
    assert messages.gif_frames(cut.gif)[-1][0].tobytes() == rgb(draw(views[1], NAMES[:3]).png).tobytes()


def rounds_against_computers(options, seats, seed):
    """Each change as the host commits it, with one member at the table."""
    chance = Chance(seed)
    state = RULES.start(options, (False,) * seats, chance)
    while not state.lawn.ending:
        before = state
        while not state.lawn.ending and (state is before or state.lawn.turn):
            seat = state.lawn.turn
            state = RULES.act(state, seat, choose(state.lawn, state.hands[seat]), chance).state
        yield before, state


@pytest.mark.parametrize(("options", "seats"), [(Options(), 2), (Options(laps=3), 8), (Options(True), 8)])
def test_real_games_keep_to_their_time_and_size_and_end_on_the_still(options, seats):
    shown = 0
    for before, after in rounds_against_computers(options, seats, b"motion"):
        if seconds := RULES.motion_seconds(before, after):
            views = RULES.view(before, None), RULES.view(after, None)
            picture = draw_motion(*views, NAMES[:seats])
            assert picture.seconds == pytest.approx(seconds, abs=0.1)
            assert picture.seconds <= 8
            assert len(picture.gif) < 300_000
            # A win ends in a flash and a roquet on its headline, which the still does not have.
            if not after.lawn.ending and not hasattr(after.lawn.stints[-1].plays[-1], "target"):
                last = Image.open(io.BytesIO(picture.gif))
                last.seek(last.n_frames - 1)
                assert last.convert("RGB").tobytes() == rgb(draw(views[1], NAMES[:seats]).png).tobytes()
            shown += 1
    assert shown >= 3
