"""Parlour's catalogues match its source, and a slip in one does no harm."""

import re

import pytest
from babel.lists import format_list
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent

from bot.locales.extracting import templates
from games import catalogues, words
from games.catalogues import COMMANDS, MESSAGES, has_same_placeholders, languages, nearest_language, path_of
from games.language import current_locale, in_language, tr, tr_n
from tests import CHECKOUT

LOCALES = CHECKOUT / "bot" / "locales"
FILES = [(language, domain) for language in languages()[1:] for domain in (MESSAGES, COMMANDS)]


def read(language, domain):
    return [
        each
        for each in read_po(path_of(LOCALES, language, domain).read_text("utf-8").splitlines())
        if each.id
    ]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_no_catalogue_is_stale():
    """`python -m bot.locales` mends that."""
    wanted = {
        domain: {(each.context, each.id) for each in template if each.id}
        for domain, template in templates().items()
    }
    assert len(wanted[MESSAGES]) > 2000 and len(FILES) >= 6
    for language, domain in FILES:
        assert {(each.context, each.id) for each in read(language, domain)} == wanted[domain], (
            language,
            domain,
        )


@pytest.mark.parametrize(("language", "domain"), FILES)
def test_each_translation_keeps_its_placeholders_and_commands(language, domain):
    def commands(text):
        return sorted(re.findall(r"`(/[a-z]+(?: [a-z_]+)?)", text))

    found = read(language, domain)
    assert [each.id for each in found if not has_same_placeholders(each)] == []
    pairs = [
        pair for each in found for pair in zip(forms(each.id), forms(each.string), strict=False) if pair[1]
    ]
    assert [english for english, own in pairs if commands(english) != commands(own)] == []
    assert [own for _, own in pairs if domain == COMMANDS and len(own) > 100] == []


@pytest.mark.parametrize("language", ["de", "es", "pt_BR"])
def test_parlours_own_languages_are_complete(language):
    found = (*read(language, MESSAGES), *read(language, COMMANDS))
    assert [each.id for each in found if each.fuzzy or not all(forms(each.string))] == []


def test_a_line_that_is_missing_or_has_a_wrong_placeholder_falls_back_to_english(tmp_path, monkeypatch):
    path = path_of(tmp_path, "fr", MESSAGES)
    path.parent.mkdir(parents=True)
    lines = {
        "Hello, {name}.": "Bonjour, {name}.",
        "Bye, {name}.": "Salut, {nom}.",
        "Later.": "",
        "Café": "Thé",
    }
    text = "".join(f'msgid "{english}"\nmsgstr "{own}"\n\n' for english, own in lines.items())
    # This is how Notepad saves it.
    path.write_text(text, "utf-8-sig", newline="\r\n")
    monkeypatch.setattr(catalogues, "_folders", [tmp_path])
    with in_language("fr"):
        assert [tr(each, name="Ann") for each in lines] == ["Bonjour, Ann.", "Bye, Ann.", "Later.", "Thé"]
        assert tr_n("{n} apple", "{n:,} apples", 2) == "2 apples"


@pytest.mark.parametrize(
    ("tag", "language"),
    [("pt-BR", "pt_BR"), ("PT", "pt_BR"), ("es-419", "es"), (" de ", "de"), ("en-US", "en"), ("fr", None)],
)
def test_a_tag_finds_the_nearest_language(tag, language):
    assert nearest_language(tag) == language


@pytest.mark.parametrize("language", languages())
def test_numbers_and_lists_are_written_as_babel_writes_them(language):
    """`python -m bot.locales` mends that."""
    with in_language(language):
        locale = current_locale()
        for value in (0, 999, 1000, -1234, 1_234_567):
            assert words.number(value) == format_decimal(value, locale=locale)
        assert words.decimal(12.34, 1) == format_decimal(12.3, locale=locale)
        assert words.percentage(45.2) == format_percent(0.452, locale=locale)
        for length in range(6):
            names = [f"{{{each}}}" for each in "ABCDE"[:length]]
            assert words.listed(names) == format_list(names, "standard", locale)
            assert words.listed(names, "or") == format_list(names, "or", locale)
