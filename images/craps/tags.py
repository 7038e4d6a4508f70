"""Short labels with an amount in them. Amounts seldom repeat, so they are set from cached digits."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from PIL import Image

from images.craps.lettering import sizes_from
from images.craps.pieces import PALETTE, Tile
from images.fonts import text_width
from images.palette import CREAM, DEEP_FELT, GOLD, INK, NIGHT, RED, SAGE, WINE, Colour
from images.sketch import Sprite

Look = Literal["won", "lost", "matched", "waiting", "untaken", "plain", "bright"]


class Tag(NamedTuple):
    text: str
    look: Look
    brief: str = ""
    """What to say if there is no room for the text."""


SIZE, HEIGHT, BASELINE = 30, 35, 26

_END = 8
_PIECES = re.compile(r"[\d,.+−]|[^\d,.+−]+")
_LOOKS: dict[Look, tuple[Colour, Colour, Colour]] = {
    "won": (GOLD, GOLD, INK),
    "lost": (WINE, WINE, CREAM),
    "matched": (CREAM, CREAM, INK),
    "waiting": (SAGE, DEEP_FELT, CREAM),
    "untaken": (RED, NIGHT, CREAM),
    "plain": (DEEP_FELT, DEEP_FELT, SAGE),
    "bright": (DEEP_FELT, DEEP_FELT, GOLD),
}
"""Each look's edge, face and ink."""


@lru_cache(maxsize=512)
def tag_width(text: str, look: Look, size: int = SIZE) -> int:
    return sum(text_width(piece, size) for piece in _PIECES.findall(text)) + 2 * _END * _is_boxed(look)


def squeezed(tag: Tag, room: int) -> Sprite:
    """A tag that is too wide: in fewer words, then in smaller letters, and only then cut."""
    text = kept = tag.brief or tag.text
    sizes = sizes_from(SIZE)
    size = next((each for each in sizes if tag_width(text, tag.look, each) <= room), sizes[-1])
    while len(kept) > 1 and tag_width(text, tag.look, size) > room:
        kept = kept[:-1].rstrip()
        text = f"{kept}…"
    return tag_sprite(text, tag.look, size)


@lru_cache(maxsize=128)
def tag_sprite(text: str, look: Look, size: int = SIZE) -> Sprite:
    pieces = [_piece(piece, look, size) for piece in _PIECES.findall(text)]
    if _is_boxed(look):
        first, last = _ends(look)
        pieces = [first, *pieces, last]
    # Each piece is stored on its side, so that joining their bytes sets them in a line.
    columns = b"".join(pieces)
    sideways = Image.frombytes("L", (HEIGHT, len(columns) // HEIGHT), columns)
    return Sprite(sideways.transpose(Image.Transpose.TRANSPOSE), None)


def _is_boxed(look: Look) -> bool:
    return look not in ("plain", "bright")


@lru_cache(maxsize=512)
def _piece(text: str, look: Look, size: int) -> bytes:
    (edge, face, ink), width = _LOOKS[look], text_width(text, size)
    tile = Tile(PALETTE, HEIGHT, edge, width)
    tile.fill((0, 2, width, HEIGHT - 4), face)
    tile.text(0, BASELINE - (SIZE - size) // 3, text, size, ink)
    return _sideways(tile.indexes())


@cache
def _ends(look: Look) -> tuple[bytes, bytes]:
    edge, face, _ = _LOOKS[look]
    tile = Tile(PALETTE, HEIGHT, DEEP_FELT, 2 * _END)
    tile.panel((0, 0, 2 * _END, HEIGHT), edge, _END)
    if edge != face:
        tile.panel((2, 2, 2 * _END - 4, HEIGHT - 4), face, _END - 2)
    columns = _sideways(tile.indexes())
    return columns[: _END * HEIGHT], columns[_END * HEIGHT :]


def _sideways(image: Image.Image) -> bytes:
    return image.transpose(Image.Transpose.TRANSPOSE).tobytes()
