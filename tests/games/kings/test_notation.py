from gettext import NullTranslations

import pytest

from games import language
from games.contract import Refusal
from games.kings.board import ACROSS
from games.kings.notation import read_play, read_square
from tests.games.kings.diagrams import board, line, rack


def typed(at, text, held="5 7 8 10 6D", lines=()):
    return read_play(board(*lines), rack(held), read_square(at), ACROSS, text)


@pytest.mark.parametrize("at", ["G7", "g7", "7G", " 7 g ", "g-7", "G07", "Ｇ７", "\u200eG\u200b7"])
def test_squares(at):
    assert read_square(at) == 84


@pytest.mark.parametrize(
    "text", ["7 8 5 10", "7,8,5,t", "785T", "78510", "7l-8L-5-10l", " 7, 8 light, 5, T,"]
)
def test_tiles(text):
    assert typed("G7", text) == line("G7 across 7 8 5 10")


def test_a_six_is_turned_by_typing_nine():
    assert typed("G7", "789") == line("G7 across 7 8 9D")


@pytest.mark.parametrize("text", ["7 6", "7 . 6", "7 8 6"])
def test_an_old_tile_may_be_left_out_dotted_or_named(text):
    assert typed("F7", text, "7 6", ["G7 down 8 7"]) == line("F7 across 7") + line("H7 across 6")


def test_a_colour_is_asked_for_only_when_it_is_in_doubt():
    assert typed("G7", "7 7D 8", "7L 7D 8") == line("G7 across 7L 7D 8")
    assert typed("G7", "7 7", "7D 7D 8") == line("G7 across 7D 7D")
    with pytest.raises(Refusal, match="7L for light or 7D for dark"):
        typed("G7", "7 8", "7L 7D 8")
    with pytest.raises(Refusal, match="7L for light or 7D for dark"):
        typed("F7", "8 7", "7L 7D 8", ["G7 down 7 8"])


@pytest.mark.parametrize(
    ("at", "text", "cause"),
    [
        ("N7", "7 8", "N7 is off the board"),
        ("G14", "7 8", "G14 is off the board"),
        ("middle", "7 8", "column and row"),
        ("M7", "7 8", "room for only 1"),
        ("G7", "7 x", "cannot read “X”"),
        ("G7", "7 @everyone", "cannot read a sign"),
        ("G7", "7 K", "no K on your rack"),
        ("G7", "7 7", "only one 7"),
        ("G7", "7D 8", "no dark 7"),
        ("G7", "7 . 8", "gap at H7"),
        ("A7", "5 7 8 T 6 6", "holds only five"),
        ("G7", " ", "at least one"),
    ],
)
def test_what_cannot_be_read_is_explained(at, text, cause):
    with pytest.raises(Refusal, match=cause):
        typed(at, text)


class Colours(NullTranslations):
    """A translator's words, with an initial that is a tile and one that is the other colour's in English."""

    def pgettext(self, context, message):
        return {"light": "weiß, hell, h, k, d,", "dark": "dunkel, düster"}.get(message, message)


@pytest.mark.english
@pytest.mark.parametrize(
    ("text", "laid"),
    [
        ("7 hell 8", "7L 8"),
        ("7H8", "7L 8"),
        ("7 WEISS, 8 weiß", "7L 8"),
        ("7 Dunkel 8", "7D 8"),
        ("7 duster 7 light", "7D 7L"),
        ("7 DÜSTER 7l", "7D 7L"),
        ("7d 8", "7D 8"),
        ("5k", "5 KD"),
    ],
)
def test_a_colour_is_read_in_the_servers_language_and_in_english(monkeypatch, text, laid):
    monkeypatch.setattr(
        language, "translations", lambda code: Colours() if code == "de_LU" else NullTranslations()
    )
    with language.in_language("de_LU"):
        assert typed("G7", text, "5 7L 7D 8 KD") == line(f"G7 across {laid}")
    with pytest.raises(Refusal, match="cannot read “H”"):
        typed("G7", "7 hell 8")
