"""Members' names as labels that the font can draw."""

import unicodedata
from collections.abc import Iterable

from images.fonts import final_number, has_glyph

_ALWAYS_SHOWN = 8


def picture_names(people: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    """A readable, distinct label for each (display name, username)."""
    labels: list[str] = []
    for number, (display_name, username) in enumerate(people, start=1):
        label = base = _drawable(display_name) or _drawable(username) or f"Player {number}"
        copies = 1
        while _at_a_glance(label) in map(_at_a_glance, labels):
            copies += 1
            label = f"{base} {copies}"
        labels.append(label)
    return tuple(labels)


def _at_a_glance(label: str) -> tuple[str, str]:
    """What is left of a label in the tightest spot."""
    return label[:_ALWAYS_SHOWN].casefold(), final_number(label)


def _drawable(name: str) -> str:
    """The name without ornaments that the font lacks; nothing if it lacks a letter or none is left."""
    plain = unicodedata.normalize("NFKC", name)
    if any(character.isalnum() and not has_glyph(character) for character in plain):
        return ""
    kept = "".join(c for c in plain if has_glyph(c) and unicodedata.category(c)[0] != "M")
    return " ".join(kept.split()) if any(character.isalnum() for character in kept) else ""
