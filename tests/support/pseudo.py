"""A pseudo-language, a third longer and accented, in which `pytest --pseudo` runs every test of the bot.

Each request to Discord is held to Discord's limits and searched for English, as are the words of every
picture. It is then turned back into English, so that a test reads and presses what it always does.
"""

import gc
import re
import sys
from functools import _lru_cache_wrapper, cache
from gettext import NullTranslations

from babel.dates import get_day_names, get_month_names
from babel.messages.pofile import read_po
from simcord.http import router

from bot.host.host import Host
from bot.ui.commands.managing.language import language_name
from bot.ui.messages import fitting
from games import catalogues, language
from images.canvas import Canvas
from images.sketch import Sketch
from tests import CHECKOUT
from tests.support import messages

CODE = "en_AU"
"""Babel needs a real locale for lists and numbers."""

_PLAIN, _ACCENTED, _PADDING = "acdeghijklnorstuwyz", "āċđēġĥīĵķļņōŗśţūŵŷż", "ŀ"
_TO = str.maketrans(_PLAIN + _PLAIN.upper(), _ACCENTED + _ACCENTED.upper())
_BACK = str.maketrans(_ACCENTED + _ACCENTED.upper(), _PLAIN + _PLAIN.upper(), _PADDING + _PADDING.upper())
_VERBATIM = r"{[^{}]*}|```.*?```|`[^`]*`|</[^<>]*>|<[t@#][^<> ]*>|(?:https?|attachment)://[^\s)]*"
_ZONE = r"\bUTC\b|\b(?:Africa|America|Asia|Australia|Europe|Pacific)/\w+"
_SHOWN = ("content", "label", "placeholder", "description", "title", "name")
_FROM_BABEL = {
    name.casefold()
    for width in ("wide", "abbreviated")
    for names in (get_day_names, get_month_names)
    for name in names(width, locale=CODE).values()
} | {"and", "or", "london"}


def accented(message):
    def longer(found):
        word = found[1]
        return found[0] if word is None else word.translate(_TO) + _PADDING * round((len(word) + 1) / 3)

    return re.sub(f"{_VERBATIM}|([A-Za-z]+)", longer, message, flags=re.DOTALL)


def in_english(value):
    if isinstance(value, dict):
        return {key: in_english(each) for key, each in value.items()}
    if isinstance(value, list):
        return [in_english(each) for each in value]
    # A name in a picture is normalised, which splits the padding in two.
    return value.replace("l·", "").translate(_BACK) if isinstance(value, str) else value


def english_words(text):
    words = re.findall(
        r"\w+…?", re.sub(f"{_VERBATIM}|{_ZONE}", " ", messages.as_heard(text), flags=re.DOTALL)
    )
    # A Kings tile such as KD is written alike in every language.
    plain = (each for each in words if re.fullmatch("(?![AJQK][LD]$)[A-Za-z]{2,}…?", each))
    return {each.casefold() for each in plain if each != each.translate(_TO)} - _FROM_BABEL


def shown_in(value):
    if isinstance(value, dict):
        for key, each in value.items():
            yield from [each] if key in _SHOWN and isinstance(each, str) else shown_in(each)
    elif isinstance(value, list):
        for each in value:
            yield from shown_in(each)


@cache
def catalogued():
    """Every message that translators are given."""
    folders = (CHECKOUT / "bot" / "locales", CHECKOUT / "examples" / "pig" / "parlour_pig" / "locales")
    files = (path for folder in folders for path in folder.glob("de/LC_MESSAGES/*.po"))
    found = (each for path in files for each in read_po(path.read_text("utf-8").splitlines()))
    return {(each.context, each.id[0] if each.pluralizable else each.id) for each in found}


@cache
def cached_functions():
    """The code of each of Parlour's functions whose results are kept whatever the language."""
    wrappers = (each for each in gc.get_objects() if isinstance(each, _lru_cache_wrapper))
    own = (each for each in wrappers if each.__module__.startswith(("bot", "games", "images")))
    return {
        getattr(each.__wrapped__, "__code__", None) for each in own if each.__module__ != language.__name__
    }


class Pseudo(NullTranslations):
    """The catalogue, which also collects faults. `install` puts every server in its language."""

    def __init__(self):
        super().__init__()
        self.faults, self._texts, self._backends = set(), set(), set()

    def gettext(self, message):
        return self._translated((None, message), message)

    def pgettext(self, context, message):
        return self._translated((context, message), message)

    def ngettext(self, singular, plural, n):
        return self._translated((None, singular), singular if n == 1 else plural)

    def install(self, monkeypatch):
        dispatch, write, sketch = router.dispatch, Canvas.text, Sketch.text

        def checking(backend, method, path, *, json=None, **details):
            if "/commands" not in path and isinstance(json, dict):
                self._backends.add(backend)
                self._texts.update(shown_in(json))
                broken = messages.limits_broken(json.get("data") or json)
                self.faults.update(f"{limit}: {str(in_english(json))[:300]}" for limit in broken)
            return dispatch(backend, method, path, json=in_english(json), **details)

        def writing(canvas, x, baseline, text, *args, **options):
            self._note_drawn(text)
            return write(canvas, x, baseline, text, *args, **options)

        def sketching(sheet, at, text, *args, **options):
            self._note_drawn(text)
            return sketch(sheet, at, text, *args, **options)

        monkeypatch.setattr(router, "dispatch", checking)
        monkeypatch.setattr(Canvas, "text", writing)
        monkeypatch.setattr(Sketch, "text", sketching)
        # A board would leave out lines for want of room, and then they would go unchecked.
        height, width = fitting._line_height, fitting.text_width
        monkeypatch.setattr(fitting, "_line_height", lambda line: height(in_english(line)))
        monkeypatch.setattr(fitting, "text_width", lambda label, size: width(in_english(label), size))
        monkeypatch.setattr(Host, "language_of", lambda host, guild_id: CODE)
        real = catalogues.translations
        monkeypatch.setattr(language, "translations", lambda code: self if code == CODE else real(code))

    def all_faults(self):
        theirs = {word for text in self._members_texts() for word in english_words(text)}
        faults = set(self.faults)
        for text in self._texts:
            words = english_words(text) - theirs
            # A name may have been cut short, or be a team's tag.
            if left := {
                word
                for word in words
                if not any(
                    each.startswith(word.rstrip("…")) and (word.endswith("…") or word.upper() in text)
                    for each in theirs
                )
            }:
                faults.add(f"English {sorted(left)} in {text[:300]!r}")
        return sorted(faults)

    def _members_texts(self):
        yield from map(language_name, catalogues.languages())
        for backend in self._backends:
            yield from (f"{each.name} {each.global_name}" for each in backend.users.values())
            yield from (each.name or "" for each in backend.channels.values() if not each.is_thread)
            for guild in backend.guilds.values():
                yield from (each.name for each in guild.roles.values())
                # A team's tag may be its role's initials.
                yield from ("".join(re.findall(r"\b\w", each.name)) for each in guild.roles.values())
                yield from (each.nick or "" for each in guild.members.values())
            for kind, event, payload in backend.transcript:
                if kind != "HTTP" and isinstance(payload, dict):
                    yield from _typed_in(payload.get("data"))
                if event == "CHANNEL_DELETE":
                    yield payload["name"]
                if event == "GUILD_ROLE_CREATE":
                    yield payload["role"]["name"]

    def _note_drawn(self, text):
        if language.current_language() == CODE:
            self._texts.add(text)

    def _translated(self, key, message):
        if key not in catalogued() and sum(map(str.isalpha, message)) > 1:
            self.faults.add(f"not in the catalogue: {key!r}")
        frame = sys._getframe()
        while frame := frame.f_back:
            if frame.f_code in cached_functions():
                self.faults.add(f"{frame.f_code.co_qualname} keeps words, so it needs cache_by_language")
        return accented(message)


def _typed_in(data):
    """What a member wrote in a command's options or a form. A choice's value is not theirs."""
    if isinstance(data, dict):
        if isinstance(data.get("value"), str) and data.get("name") not in _CHOSEN:
            yield data["value"]
        for each in data.values():
            yield from _typed_in(each)
    elif isinstance(data, list):
        for each in data:
            yield from _typed_in(each)


_CHOSEN = ("game", "format", "clock", "venue", "repeat", "pings", "rules", "level", "computer")
