"""The fast surface on which a frame is put together from cached sprites and text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, cast

from PIL import Image, ImageDraw

from images import png
from images.fonts import Weight, set_word, shorten, size_to_fit, text_width
from images.palette import BLEND_STEPS, Colour, Palette, blend
from images.sketch import Sketch, Sprite

__all__ = ["ALT_TEXT_LIMIT", "WIDTH", "Align", "Area", "Canvas", "Picture"]

WIDTH = 720
"""A phone shows a picture 265 px wide, so text that matters is at least 30 px high."""
ALT_TEXT_LIMIT = 1024

Align = Literal["left", "centre", "right"]
Area = tuple[int, int, int, int]
"""Left, top, width, height."""

_INKED = bytes([0] * 16 + [255] * 240)
_HALF_WIDTHS_LEFT_OF_X = {"left": 0, "centre": 1, "right": 2}


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str


class Canvas:
    """Text and panels blend their edges into whatever colour is already under them."""

    def __init__(self, palette: Palette, height: int, ground: Colour, width: int = WIDTH) -> None:
        self.palette, self._image = palette, Image.new("L", (width, height), palette.index(ground))

    def copy(self) -> "Canvas":
        """A fresh frame from a cached backdrop."""
        twin = object.__new__(Canvas)
        twin.palette, twin._image = self.palette, self._image.copy()
        return twin

    def paste(self, sprite: Sprite, left: int, top: int) -> None:
        indexes, mask, width, height = sprite.pixels
        self._image.paste(indexes, (left, top, left + width, top + height), mask)

    def fill(self, area: Area, colour: Colour) -> None:
        left, top, width, height = area
        self._image.paste(self.palette.index(colour), (left, top, left + width, top + height))

    def panel(self, area: Area, colour: Colour, radius: int = 12) -> None:
        """A rectangle with round corners."""
        left, top, width, height = area
        right, bottom = left + width - radius, top + height - radius
        corners = _corners(self.palette, radius, colour, self._colour_at(left, top))
        for corner, at in zip(
            corners, ((left, top), (right, top), (left, bottom), (right, bottom)), strict=True
        ):
            self.paste(corner, *at)
        self.fill((left + radius, top, width - 2 * radius, height), colour)
        self.fill((left, top + radius, width, height - 2 * radius), colour)

    def text(
        self,
        x: int,
        baseline: int,
        text: str,
        size: int,
        ink: Colour,
        weight: Weight = "Semibold",
        align: Align = "left",
        fit: int | None = None,
    ) -> int:
        """Write one line, shortened to `fit` pixels if need be, and return its width."""
        if fit is not None:
            text = shorten(text, fit, size, weight)
        width = text_width(text, size, weight)
        left = x - width * _HALF_WIDTHS_LEFT_OF_X[align] // 2
        ground = self._colour_at(left, baseline - size // 3)
        # Words repeat more often than lines, so it is words that are cached.
        for word in text.split(" "):
            if word:
                sprite, across, down = _word(self.palette, word, size, weight, ink, ground)
                self.paste(sprite, left + across, baseline + down)
            left += text_width(word + " ", size, weight)
        return width

    def label(
        self,
        x: int,
        baseline: int,
        text: str,
        size: int,
        ink: Colour,
        weight: Weight = "Semibold",
        align: Align = "left",
        *,
        room: int,
    ) -> int:
        """Write translated words, which get smaller to fit `room` pixels before they are shortened."""
        return self.text(x, baseline, text, size_to_fit(text, room, size, weight), ink, weight, align, room)

    def line(self, points: Sequence[tuple[float, float]], colour: Colour, width: int) -> None:
        """A line with hard edges, which costs far less than a sketch and looks the same on a phone."""
        ImageDraw.Draw(self._image).line(points, self.palette.index(colour), width)

    def polygon(self, points: Sequence[tuple[float, float]], colour: Colour) -> None:
        """A filled polygon with hard edges."""
        ImageDraw.Draw(self._image).polygon(points, self.palette.index(colour))

    def figures(self, x: int, baseline: int, text: str, size: int, ink: Colour, align: Align = "left") -> int:
        """Write a number in bold and return its width. Digits are cached singly, as numbers seldom repeat."""
        width = sum(text_width(character, size, "Bold") for character in text)
        x -= width * _HALF_WIDTHS_LEFT_OF_X[align] // 2
        for character in text:
            x += self.text(x, baseline, character, size, ink, "Bold")
        return width

    def indexes(self, area: Area | None = None) -> Image.Image:
        """A copy of the canvas, or of part of it, as a one-band image of palette entries."""
        left, top, width, height = area or (0, 0, *self._image.size)
        return self._image.crop((left, top, left + width, top + height))

    def picture(self, alt: str) -> Picture:
        alt = alt if len(alt) <= ALT_TEXT_LIMIT else alt[: ALT_TEXT_LIMIT - 1] + "…"
        return Picture(png.encode(self._image, self.palette.data), alt)

    def _colour_at(self, x: int, y: int) -> Colour:
        width, height = self._image.size
        if not (0 <= x < width and 0 <= y < height):
            x, y = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
        return self.palette.colours[cast(int, self._image.getpixel((x, y)))]


@lru_cache(maxsize=256)
def _corners(palette: Palette, radius: int, colour: Colour, ground: Colour) -> tuple[Sprite, ...]:
    corners = []
    for centre in ((radius, radius), (0, radius), (radius, 0), (0, 0)):
        sketch = Sketch(radius, radius)
        sketch.circle(centre, radius, colour)
        corners.append(sketch.finish(palette, ground))
    return tuple(corners)


@lru_cache(maxsize=600)
def _word(
    palette: Palette, word: str, size: int, weight: Weight, ink: Colour, ground: Colour
) -> tuple[Sprite, int, int]:
    """A word's sprite, and where its corner lies from the start of the baseline."""
    coverage, left, top = set_word(word, size, weight)
    # Translating bytes is several times as quick as `Image.point`.
    covered = coverage.tobytes()
    indexes = Image.frombytes("L", coverage.size, covered.translate(_shades(palette, ink, ground)))
    mask = Image.frombytes("1", coverage.size, covered.translate(_INKED), "raw", "1;8")
    return Sprite(indexes, mask), left, top


@lru_cache(maxsize=256)
def _shades(palette: Palette, ink: Colour, ground: Colour) -> bytes:
    steps = [palette.index(blend(ground, ink, step / BLEND_STEPS)) for step in range(BLEND_STEPS + 1)]
    return bytes(steps[round(coverage * BLEND_STEPS / 255)] for coverage in range(256))
