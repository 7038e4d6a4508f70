"""What `parlour verify` and `parlour solve` will read, and how much of it."""

import gzip
import hashlib
import json
from pathlib import Path

import pytest

from bot.ui.messages import screen
from tests import CHECKOUT
from tests.games.cricket.playing import challenge
from tests.support.cli import failure, parlour
from tests.support.club import panel

DOCS = CHECKOUT / "docs"
EMPTY_TABLE = {
    "seed_hash": hashlib.sha256(bytes(32)).hexdigest(),
    "digest": "",
    "format": 1,
    "game": "craps",
    "rules_version": 1,
    "options": {},
    "seed": "00" * 32,
    "salts": [],
    "computers": [False],
    "entries": [],
    "result": {"places": []},
}


def record(**changes):
    return json.dumps(EMPTY_TABLE | changes).encode()


def sit(seat):
    return {"entry": "sit", "seat": seat, "computer": False, "salt": "1"}


def verify(saved):
    Path("game").write_bytes(saved)
    return parlour("verify", "game")


async def test_the_gzip_that_is_sent_for_a_long_game_verifies(club, monkeypatch):
    monkeypatch.setattr(screen, "_LARGEST_FILE", 100)
    await challenge(club)
    await club.resign(club.bob)
    reply = panel(await club.slash(club.cat, "game verify"))
    assert reply.attachments[0].filename.endswith(".json.gz")
    packed = club.picture(reply)
    assert "to the recorded result" in verify(packed).stdout
    assert "cut short" in failure(verify(packed[:-20]))
    assert "damaged gzip" in failure(verify(packed[:30] + bytes(20) + packed[50:]))


TOO_BIG = {
    "64,000,000 bytes": lambda: gzip.compress(bytes(65_000_000), 1),
    "5,000,000 values": lambda: b"[" + b"0," * 5_000_000 + b"0]",
    "500,000 actions": lambda: record(entries=[{"entry": "wind_up"}] * 500_001),
    "100 players at its start": lambda: record(computers=[False] * 101),
    "10,000 seats": lambda: record(entries=[sit(seat) for seat in range(1, 10_002)]),
    "500,000 characters of seed and salts": lambda: record(salts=["1" * 500_000]),
}


@pytest.mark.parametrize("limit", TOO_BIG)
def test_each_limit_of_a_record_is_kept_and_stated(limit):
    assert f"the limit is {limit}" in failure(verify(TOO_BIG[limit]()))
    assert limit in (DOCS / "fairness.md").read_text()


@pytest.mark.parametrize(
    ("command", "limit", "page"),
    [("verify", "64,000,000 bytes", "fairness.md"), ("solve", "100,000 bytes", "kings.md")],
)
def test_a_file_without_an_end_is_refused(command, limit, page):
    assert f"the limit is {limit}" in failure(parlour(command, "/dev/zero"))
    assert limit in (DOCS / page).read_text()


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (record(entries=[sit(50_000_000)]), "no such seat"),
        (record(entries=[{"entry": "resign", "seat": -1}]), "no such seat"),
        (record(entries=[{"entry": "\ud800"}]), "not a game record"),
        (record(entries=[{"entry": "\x1b[2J\n" + "x" * 10_000}]), "not a game record"),
        (record(game="roquet", computers=[False] * 2, options={"laps": 10**9}), "options were changed"),
    ],
    ids=range(5),
)
def test_a_small_file_with_wild_values_gets_one_short_line(saved, cause):
    line = failure(verify(saved))
    assert cause in line
    assert line.isprintable() and len(line) < 300
