"""Settings, and the ways in which `parlour run` fails before it contacts anybody."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.settings import Settings, load_settings
from tests import CHECKOUT
from tests.support.cli import failure, parlour

EXAMPLE = CHECKOUT / ".env.example"
TOKEN = "aaa.bbb.ccc"


@pytest.mark.parametrize(
    "saved",
    [
        f"DISCORD_TOKEN={TOKEN}\n".encode(),
        f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-8-sig"),
        f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16"),
        f"# café\nexport discord_token = '{TOKEN}'  # mine".encode("cp1252"),
        f'DISCORD_TOKEN="Bot {TOKEN} "\nPARLOUR_DATABASE=\n'.encode(),
        f"DISCORD_TOKEN=“{TOKEN}”".encode(),
    ],
)
def test_the_token_is_read_however_the_file_was_saved(saved):
    Path(".env").write_bytes(saved)
    assert load_settings().token.get_secret_value() == TOKEN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Martí", "Àlex", "Ñ", "ÉÉ", "ß", "½", "a\u2019b", "€"])
@pytest.mark.parametrize("comments", ["", EXAMPLE.read_text()], ids=["bare", "example"])
def test_a_path_with_accents_is_read_as_it_was_written(encoding, name, comments):
    Path(".env").write_text(f"{comments}PARLOUR_DATABASE=/home/{name}/parlour.db\n", encoding)
    assert load_settings().database == Path(f"/home/{name}/parlour.db")


def test_a_path_in_korean_is_read_as_it_was_written():
    Path(".env").write_text("PARLOUR_DATABASE=/home/한/parlour.db\n", "utf-8-sig")
    assert load_settings().database == Path("/home/한/parlour.db")


def test_a_token_of_bytes_that_are_not_text_is_refused():
    Path(".env").write_bytes(b"DISCORD_TOKEN=\x81\x8d")
    assert "DISCORD_TOKEN is not valid" in failure(parlour("run"))


def test_a_file_that_is_not_text_is_named_in_one_line():
    Path(".env").write_bytes("DISCORD_TOKEN=abc".encode("utf-16")[:-1])
    assert ".env cannot be read: save it as UTF-8" in failure(parlour("run"))


def test_the_environment_wins_over_the_file(monkeypatch):
    Path(".env").write_text("PARLOUR_SHARDS=2\nPARLOUR_LOG_LEVEL=debug\n")
    monkeypatch.setenv("PARLOUR_SHARDS", "3")
    assert (load_settings().shards, load_settings().log_level) == (3, "DEBUG")


def test_the_example_names_every_setting_and_leaves_only_the_token_to_fill_in():
    named = set(re.findall(r"^#?(?:PARLOUR|DISCORD)_(\w+)=", EXAMPLE.read_text(), re.MULTILINE))
    assert named == {name.upper() for name in Settings.model_fields}
    Path(".env").write_text(EXAMPLE.read_text())
    assert "DISCORD_TOKEN is not set" in failure(parlour("run"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PARLOUR_SHARDS", "many"),
        ("PARLOUR_SHARDS", "0"),
        ("PARLOUR_LOG_LEVEL", "loud"),
        ("DISCORD_TOKEN", "my secret"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_without_its_value(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    line = failure(parlour("run"))
    assert f"{name} is not valid" in line
    assert value not in line


def test_simulate_prints_the_same_figures_for_the_same_seed():
    first, again, other = (
        parlour("simulate", "cricket", "--games", 1, "--seed", seed, "--json").stdout for seed in (1, 1, 2)
    )
    assert first == again != other
    assert {"cards_per_turn", "turns_per_innings", "runs_per_innings"} <= json.loads(first).keys()


@pytest.mark.parametrize(
    "pasted", ["`{}`", "```{}```", "<{}>", "||{}||", '"{}",', "DISCORD_TOKEN={}", "{}\u200b"]
)
def test_what_was_pasted_with_the_token_is_dropped(monkeypatch, pasted):
    monkeypatch.setenv("DISCORD_TOKEN", pasted.format(TOKEN))
    assert load_settings().token.get_secret_value() == TOKEN


@pytest.mark.parametrize("typed", ["~/my.db", "$HOME/my.db", "${HOME}/my.db", "'~/my.db'", "`$HOME/my.db`"])
@pytest.mark.parametrize("place", ["file", "environment"])
def test_a_path_is_read_as_a_shell_would(monkeypatch, tmp_path, typed, place):
    monkeypatch.setenv("HOME", str(tmp_path))
    if place == "file":
        Path(".env").write_text(f"PARLOUR_DATABASE={typed}\n")
    else:
        monkeypatch.setenv("PARLOUR_DATABASE", typed)
    assert f"database {tmp_path}/my.db: there is no such file" in failure(parlour("audit"))


def test_a_database_that_was_made_under_a_literal_name_is_still_found(monkeypatch):
    Path("$HOME").mkdir()
    Path("$HOME/my.db").touch()
    monkeypatch.setenv("PARLOUR_DATABASE", "$HOME/my.db")
    assert load_settings().database == Path("$HOME/my.db")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("~parlour.db", "put a slash after the ~"),
        ("$NOT_SET/my.db", "$NOT_SET is not a variable that is set"),
        ("${NOT_SET}/my.db", "NOT_SET} is not a variable that is set"),
        ("sqlite:///my.db", "it is an address"),
        ("data/", "it names a folder"),
        (r'"C:\new\my.db"', "without double quotes"),
        ('"my.db', "close any quotes"),
        (r"\\server\share\my.db", "on a network share"),
        ("x" * 300, "too long"),
    ],
    ids=range(9),
)
def test_a_path_that_cannot_be_meant_is_refused_with_its_cause(typed, cause):
    Path(".env").write_text(f"PARLOUR_DATABASE={typed}\n")
    assert cause in parlour("doctor").output
    assert [path.name for path in Path().iterdir()] == [".env"]


@pytest.mark.parametrize(
    "typed", ["0-3", "0,1,2,3", "0 - 3", "0\u20133", "0..3", "[0, 1, 2, 3]", "3,0-2,", "`0-3`"]
)
def test_a_range_of_shards_is_read_as_people_write_it(typed):
    Path(".env").write_text(
        f"PARLOUR_DATABASE=postgres://me:secret@db/parlour\nPARLOUR_SHARDS=8\nPARLOUR_SHARD_IDS={typed}\n"
    )
    settings = load_settings()
    assert settings.own_shards == (0, 1, 2, 3)
    assert "secret" not in f"{settings!r} {settings.database}"


@pytest.mark.parametrize(
    ("database", "typed", "cause"),
    [
        ("my.db", "0-3", "an SQLite file can be used by only one process"),
        ("postgresql://me:secret@db/parlour", "4-8", "there is no shard 8"),
        ("postgresql://me:secret@db/parlour", "3-0", "write a range such as 0-3"),
        ("postgresql://me:secret@db/parlour", "all", "write a range such as 0-3"),
    ],
)
def test_a_range_that_cannot_be_run_is_refused_with_its_cause(database, typed, cause):
    Path(".env").write_text(f"PARLOUR_DATABASE={database}\nPARLOUR_SHARDS=8\nPARLOUR_SHARD_IDS={typed}\n")
    line = failure(parlour("run"))
    assert cause in line and "secret" not in line


def test_metrics_without_their_extra_name_it(monkeypatch):
    Path(".env").write_text(f"DISCORD_TOKEN={TOKEN}\nPARLOUR_METRICS_PORT=9464\n")
    monkeypatch.setitem(sys.modules, "prometheus_client", None)
    assert "pip install '.[metrics]'" in failure(parlour("run"))
    assert "needs the extra 'metrics'" in parlour("doctor").stdout


def test_a_setting_that_is_missing_or_wrong_exits_with_the_status_that_systemd_does_not_restart(monkeypatch):
    unit = (EXAMPLE.parent / "deploy" / "parlour.service").read_text()
    assert f"RestartPreventExitStatus={parlour('run').exit_code}\n" in unit
    monkeypatch.setenv("PARLOUR_SHARDS", "many")
    assert f"RestartPreventExitStatus={parlour('run').exit_code}\n" in unit


@pytest.mark.parametrize("form", ['"{}"', "'{}'", " {} ", "{}\r", "{} # mine", '"{}"  #mine'])
def test_what_docker_leaves_around_a_value_is_dropped(monkeypatch, form):
    typed = {
        "shards": 2,
        "shard_ids": "0-1",
        "metrics_port": 9464,
        "metrics_host": "::1",
        "log_level": "ERROR",
    }
    monkeypatch.setenv("DISCORD_TOKEN", form.format(TOKEN))
    monkeypatch.setenv("PARLOUR_PRIVACY_URL", form.format("https://example.org/terms#privacy"))
    for name, value in typed.items():
        monkeypatch.setenv(f"PARLOUR_{name.upper()}", form.format(value))
    found = load_settings()
    assert (found.token.get_secret_value(), found.privacy_url) == (TOKEN, "https://example.org/terms#privacy")
    assert (found.own_shards, found.metrics_port, found.metrics_host) == ((0, 1), 9464, "::1")
    assert found.log_level == "ERROR"


@pytest.mark.parametrize("blank", ['""', "''", " "])
def test_a_blank_value_is_the_default(monkeypatch, blank):
    usual = load_settings()
    for name in Settings.model_fields:
        monkeypatch.setenv("DISCORD_TOKEN" if name == "token" else f"PARLOUR_{name.upper()}", blank)
    assert load_settings() == usual


@pytest.mark.parametrize("name", ["PARLOUR_DATABASE", "PARLOUR_BACKUPS"])
def test_a_comment_never_becomes_part_of_a_path(monkeypatch, name):
    for typed in ("off # for now", "my.db #mine", "# later", "my.db # see docs/hosting.md"):
        monkeypatch.setenv(name, typed)
        assert "end in a comment" in failure(parlour("run"))
    monkeypatch.setenv(name, "disk #2/mine")
    assert getattr(load_settings(), name.removeprefix("PARLOUR_").lower()) == Path("disk #2/mine")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("example.org/privacy", "begins with https://"),
        ("docs/privacy.md", "begins with https://"),
        ("[Privacy](https://example.org)", "begins with https://"),
        ("https://", "not a whole web address"),
        ("https://example.org/our policy", "holds a space"),
        ("https://me:secret@example.org", "a password"),
        ("http://localhost:8000/privacy", "not a public name"),
        ("https://example.org/" + "x" * 500, "longer than 512"),
    ],
    ids=range(8),
)
def test_a_privacy_link_that_members_could_not_use_is_refused_with_its_cause(typed, cause):
    Path(".env").write_text(f"DISCORD_TOKEN={TOKEN}\nPARLOUR_PRIVACY_URL={typed}\n")
    line = failure(parlour("run"))
    assert "PARLOUR_PRIVACY_URL is not valid" in line and cause in line and "secret" not in line


def test_a_running_bot_holds_none_of_the_libraries_that_only_read_settings(tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nPARLOUR_SHARDS=3\n", "utf-16")
    script = """
import sys
from bot.cli import console, running
settings = console.plain_settings_or_fail()
print(settings.token, settings.own_shards, settings.token in repr(settings))
print(sorted({"pydantic", "dotenv", "ftfy", "rich"} & set(sys.modules)))"""
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True)
    assert said.splitlines() == [f"{TOKEN} (0, 1, 2) False", "[]"]
