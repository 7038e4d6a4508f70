"""The lawn of a moving picture. Given the pieces of each frame, it encodes only the part that has changed."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from images.motion import Animation, Patch
from images.roquet.lawn import bare_lawn
from images.roquet.pieces import Piece
from images.roquet.track import LAWN_HEIGHT, LAWN_WIDTH
from images.sketch import Sprite

_Box = tuple[int, int, int, int]
"""Left, top, right, bottom."""

# A larger patch seldom comes round again, and would make the cache large.
_LARGEST_CACHED = 100 * 100


class Stage:
    def __init__(self, animation: Animation, top: int, pieces: Sequence[Piece]) -> None:
        self._animation, self._top, self._shown = animation, top, frozenset(pieces)

    def show(self, pieces: Sequence[Piece]) -> None:
        """The pieces are in order, with the topmost last."""
        now = frozenset(pieces)
        changed, self._shown = now ^ self._shown, now
        if not changed:
            return
        _, _, lefts, tops, rights, bottoms = zip(*changed, strict=True)
        left, top = max(min(lefts), 0), max(min(tops), 0)
        right, bottom = min(max(rights), LAWN_WIDTH), min(max(bottoms), LAWN_HEIGHT)
        inside = tuple(
            piece
            for piece in pieces
            if piece.left < right and piece.right > left and piece.top < bottom and piece.bottom > top
        )
        encode = _cached_patch if (right - left) * (bottom - top) <= _LARGEST_CACHED else _patch
        self._animation.show(encode((left, top, right, bottom), changed, inside), left, self._top + top)


def _patch(box: _Box, changed: frozenset[Piece], pieces: tuple[Piece, ...]) -> Patch:
    """Only the pixels under a piece that has come or gone are sent. The rest are transparent."""
    image = bare_lawn().indexes.crop(box)
    for piece in pieces:
        sprite = piece.sprite
        image.paste(sprite.indexes, (piece.left - box[0], piece.top - box[1]), sprite.mask)
    mask = Image.new("1", image.size)
    for piece in changed:
        mask.paste(1, (piece.left - box[0], piece.top - box[1]), piece.sprite.mask)
    return Patch.of_sprite(Sprite(image, mask))


_cached_patch = lru_cache(maxsize=256)(_patch)
