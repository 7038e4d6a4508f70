"""History, replays, and deals that anybody can check."""

import hashlib
import hmac
import json
import re
from collections import Counter

import pytest

from games.cards import FULL_PACK
from games.chance import Chance
from tests import CHECKOUT
from tests.games.craps.playing import faded_table
from tests.games.cricket.playing import challenge, finish_match, past_the_toss
from tests.games.kings.playing import begin
from tests.games.roquet.playing import gather
from tests.support import messages
from tests.support.cli import failure, parlour
from tests.support.club import panel, private


@pytest.fixture
async def record(club):
    await challenge(club, format="quick")
    await finish_match(club)
    verified = await club.slash(club.cat, "game verify")
    assert "✅" in private(verified)
    return json.loads(club.picture(panel(verified)))


def verify(tmp_path, saved):
    (tmp_path / "game.json").write_bytes(saved if isinstance(saved, bytes) else json.dumps(saved).encode())
    return parlour("verify", tmp_path / "game.json")


async def test_a_record_verifies_offline_to_the_figures_shown_in_discord(club, record, tmp_path):
    shown = private(await club.press(club.cat, "Verify"))
    assert str(club.ann.id) not in str(record)
    relaid = json.dumps(record, indent=4, sort_keys=True).replace("\n", "\r\n")
    for saved in (record, *map(relaid.encode, ("utf-8-sig", "utf-16", "utf-16-le"))):
        printed = verify(tmp_path, saved).stdout
        assert re.search(r"digest +(\w{64})", printed)[1] in shown
        assert hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest() in printed


async def test_a_changed_record_fails_with_the_cause(record, tmp_path):
    call, *rest = record["entries"]
    forgeries = [
        ({"seed": "00" * 32}, "the seed was changed"),
        ({"seed": "not hex"}, "the seed was changed"),
        (
            {"result": record["result"] | {"places": record["result"]["places"][::-1]}},
            "the result was changed",
        ),
        ({"entries": [call | {"seat": 0}, *rest]}, "action 1 was changed"),
        ({"entries": [call | {"seat": 9, "action": {"do": "switchauto"}}, *rest]}, "action 1 was changed"),
        ({"entries": [call, *rest[:-1]]}, "does not reach its end"),
        ({"entries": [call, *rest, {"entry": "wind_up"}]}, "already over"),
        (
            {"entries": [call | {"action": {"do": "switchauto"}}, call, *rest]},
            "an action, an option or a salt",
        ),
        ({"game": "chess"}, "not one that this release has"),
        ({"format": 2}, "not a record in format 1"),
        ({"entries": "none"}, "not a game record"),
    ]
    for changes, cause in forgeries:
        assert cause in failure(verify(tmp_path, record | changes)), changes


@pytest.mark.parametrize("saved", [b"", b"\x89PNG", b"[]", b'{"a": 1}', b"[" * 100_000], ids=range(5))
def test_a_file_that_is_no_record_says_so(tmp_path, saved):
    assert "not a game record" in failure(verify(tmp_path, saved))


@pytest.mark.english
async def test_a_record_changed_in_the_database_does_not_verify(club, record):
    club.sql("UPDATE entries SET entry = replace(entry, 'heads', 'tails')")
    assert "❌" in private(await club.slash(club.cat, "game verify"))


async def test_a_live_game_cannot_be_reached(club):
    await past_the_toss(club)
    for command in ("game verify", "game replay"):
        assert "stays secret" in private(await club.slash(club.ann, command))
        assert "stays secret" in private(await club.slash(club.ann, command, game=1))
    assert "stays secret" in private(await club.press_stale(club.ann, "history:next:1:1"))
    assert "no finished games" in private(await club.slash(club.ann, "game history"))


async def test_a_replay_steps_privately_with_the_hands_open(club):
    await gather(club, 2)
    await club.press(club.ann, "Start")
    public = club.picture()
    await club.wait(91)
    await club.resign(club.ann)
    history = panel(await club.slash(club.cat, "game history", member=club.bob))
    assert "**Won** Parlor Roquet against Ann" in messages.text(history)
    replay = panel(await club.pick(club.cat, "Game 1: Parlor Roquet", history))
    assert "step 0 of 2" in messages.text(replay)
    assert "dealt" in messages.alt_text(replay)
    assert club.picture(replay) != public
    assert "step 1 of 2" in private(await club.press(club.cat, "Next", replay))
    assert "Bob wins" in private(await club.press(club.cat, "End", replay))


async def test_a_long_history_pages(club):
    for _ in range(11):
        await club.slash(club.ann, "cricket solo")
        await club.resign(club.ann)
    first = panel(await club.slash(club.ann, "game history"))
    assert "Game 11 " in messages.text(first)
    assert re.findall(r"Game (\d+)", private(await club.press(club.ann, "Next", first))) == ["1"]


def test_the_worked_example_in_the_docs_follows_from_their_description():
    seed, pack = bytes(range(32)), [str(card) for card in FULL_PACK]
    digests = [hmac.new(seed, f"1001,1002:{counter}".encode(), "sha256").hexdigest() for counter in range(51)]
    for place, digest in zip(range(51, 0, -1), digests, strict=True):
        other = int(digest[:16], 16) % (place + 1)
        pack[place], pack[other] = pack[other], pack[place]
    assert [str(card) for card in Chance(seed, ["1001", "1002"]).shuffle(FULL_PACK)] == pack
    page = (CHECKOUT / "docs" / "fairness.md").read_text()
    for figure in (
        hashlib.sha256(seed).hexdigest(),
        *(each[:16] for each in digests[:3]),
        " ".join(pack[:9]),
    ):
        assert figure in page


def test_every_order_of_a_shuffle_is_as_likely_as_the_next():
    chance = Chance(b"even")
    orders = Counter(chance.shuffle("abcd") for _ in range(12_000))
    assert len(orders) == 24
    assert (
        sum((seen - 500) ** 2 / 500 for seen in orders.values()) < 49.7
    )  # chi-squared, 23 degrees, p = 0.001


async def history(club, member):
    """The newest game's two lines."""
    return "\n".join(private(await club.slash(member, "game history")).splitlines()[1:3])


async def test_history_tells_partners_from_opponents(club):
    await gather(club, 4, partners=True)
    await club.press(club.ann, "Start")
    for member in (club.ann, club.cat):
        await club.resign(member)
    told = await history(club, club.bob)
    assert "**Won** Parlor Roquet with Dev, against Ann and Cat" in told
    assert told.endswith("Ann and Cat resigned")


async def test_history_says_how_a_game_ended(club):
    await challenge(club, format="quick")
    await finish_match(club)
    own, other = (score for (score,) in club.sql("SELECT score FROM seats ORDER BY seat"))
    assert (await history(club, club.ann)).endswith(f"played out, {own}–{other}")
    await past_the_toss(club)
    await club.wait(3600)
    assert (await history(club, club.ann)).endswith("ran out of time")
    await faded_table(club)
    await club.slash(club.mod, "game end")
    assert re.search(r"Played\*\* .* with Bob\n.*net", await history(club, club.ann))


@pytest.mark.parametrize("how", ["ended early", "called off, as nobody moved"])
async def test_a_kings_game_with_no_winner_is_not_listed_as_played(club, how):
    await begin(club)
    await (club.slash(club.mod, "game end") if how == "ended early" else club.wait(3600))
    told = await history(club, club.ann)
    assert "**No result:** Kings Cribbage against Bob" in told
    assert told.endswith(how)


async def test_a_pick_from_history_rewrites_the_menu_so_that_it_can_be_picked_again(club):
    await challenge(club)
    await club.resign(club.ann)
    listed = panel(await club.slash(club.ann, "game history"))
    for _ in range(2):
        picked = await club.pick(club.ann, "Game 1: Card Cricket", listed)
        assert (picked.response.id, "Ann's games" in messages.text(picked.response)) == (listed.id, True)
        assert "Replay of game 1" in private(picked)
