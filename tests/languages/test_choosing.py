"""Each server has one language, which its managers choose, and commands are described in every one."""

import pytest

from games.catalogues import translations
from games.language import in_language, tr, tr_as
from games.verify import verify_file
from tests.games.cricket.playing import challenge, finish_match, past_the_toss
from tests.mishaps.tables import TABLES
from tests.support import messages
from tests.support.club import panel, private

pytestmark = pytest.mark.english


def said(language, message, **values):
    with in_language(language):
        text = tr(message, **values)
    assert text != message.format(**values), "it has no translation"
    return text


async def choose(club, language):
    answer = await club.slash(club.mod, "parlour settings", language=language)
    await club.wait(3)
    return answer


async def new_server(club, locale):
    guild = club.env.create_guild(preferred_locale=locale)
    channel = guild.create_text_channel("games")
    await club.env.settle()
    await club.gateway_event("guild_join", club.env.bot.get_guild(guild.id))
    return guild, channel


@pytest.mark.parametrize("game", TABLES)
async def test_a_game_goes_on_through_a_change_of_language(club, game):
    table = TABLES[game](club)
    await table.begin()
    move, english = await table.next_move(), (messages.alt_text(club.board()), club.picture())
    await choose(club, "de")
    assert said("de", "Rules") in club.buttons() and "Rules" not in club.buttons()
    assert messages.alt_text(club.board()) != english[0]
    await choose(club, "en")
    assert (messages.alt_text(club.board()), club.picture()) == english
    await choose(club, "es")
    entries = table.entries()
    await table.press(move)
    assert table.entries() > entries and said("es", "Rules") in club.buttons()


async def test_pings_keep_their_servers_language_through_a_restart_and_beside_another_server(club):
    await past_the_toss(club)
    await choose(club, "pt_BR")
    await club.restart()
    guild, channel = await new_server(club, "de")
    await guild.add_member(club.env.create_user("kai")).slash(channel, "cricket solo")
    await club.wait(70)
    pings = [[each for each in club.public(where) if each.content] for where in (club.channel, channel)]
    labels = [list(messages.buttons(each[-1])) for each in pings]
    assert labels == [[said(language, "Take my turn")] for language in ("pt_BR", "de")]


@pytest.mark.parametrize(("locale", "language"), [("de", "de"), ("es-419", "es"), ("pt-BR", "pt_BR")])
async def test_a_new_server_starts_in_its_discord_language(club, locale, language):
    _, channel = await new_server(club, locale)
    assert said(language, "Language") in str(messages.components(club.public(channel)[0]))


async def test_a_server_that_is_known_or_whose_language_parlour_lacks_is_in_english(club):
    _, channel = await new_server(club, "fr")
    assert "Hello from Parlour" in messages.text(club.public(channel)[0])
    await club.slash(club.ann, "chips balance")
    await club.backend("edit_guild", club.guild.id, {"preferred_locale": "de"})
    await club.restart()
    await club.gateway_event("guild_join", club.env.bot.get_guild(club.guild.id))
    assert "no open games" in private(await club.slash(club.ann, "games"))


async def test_only_a_manager_can_use_the_menu_on_the_hello_and_it_is_logged(club):
    await club.gateway_event("guild_join", club.env.bot.get_guild(club.guild.id))
    (hello,) = club.public()
    assert "Manage Server" in private(await club.pick(club.ann, "Deutsch", hello))
    await club.pick(club.mod, "Deutsch", hello)
    assert "Hello from" not in messages.text(club.public()[0])
    assert "`language`" in private(await club.slash(club.mod, "parlour log"))
    assert said("de", "That needs the Manage Server permission.") in private(
        await club.press_stale(club.ann, "language:pick", hello, ["en"])
    )


async def test_a_record_is_the_same_in_every_language_and_verifies(club, tmp_path):
    await challenge(club, format="quick")
    await finish_match(club)
    exports = []
    for language in ("en", "de", "es", "pt_BR"):
        await choose(club, language)
        verdict = panel(await club.slash(club.ann, "game verify"))
        assert "✅" in messages.text(verdict)
        exports.append(club.picture(verdict))
    assert len(set(exports)) == 1 and verify_file(exports[0])


def longest_text(command):
    """Discord counts the longest form of each name, description and choice."""
    forms = (
        [command.get(key, ""), *command.get(f"{key}_localizations", {}).values()]
        for key in ("name", "description")
    )
    inside = (*command.get("options", ()), *command.get("choices", ()))
    return (
        sum(max(map(len, each)) for each in forms)
        + len(str(command.get("value", "")))
        + sum(map(longest_text, inside))
    )


def syncs(club):
    return [
        each.json
        for each in club.env.http_requests
        if each.method == "PUT" and each.path.endswith("/commands")
    ]


@pytest.mark.in_full
async def test_commands_keep_their_names_and_are_described_in_each_language(club):
    (commands,) = syncs(club)
    assert [each["name"] for each in commands if each.get("name_localizations")] == []
    assert max(map(longest_text, commands)) <= 8000
    notify = next(each for each in commands if each["name"] == "notify")
    assert set(notify["description_localizations"]) == {"de", "es-ES", "es-419", "pt-BR"}
    (choice,) = (each for each in notify["options"][0]["choices"] if each["value"] == "every turn")
    with in_language("de"):
        assert choice["name_localizations"]["de"] == tr_as("choice", "every turn") != "every turn"


@pytest.mark.in_full
async def test_commands_are_sent_again_only_when_a_translation_has_changed(club, monkeypatch):
    await club.restart()
    assert len(syncs(club)) == 1
    german = translations("de", ("commands",))._fallback._catalog
    monkeypatch.setitem(german, "Choose when Parlour pings you in this server", "Wann Parlour dich ruft")
    await club.restart()
    assert len(syncs(club)) == 2 and "Wann Parlour dich ruft" in str(syncs(club)[-1])
