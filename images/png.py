"""Writing a palette PNG. Pillow's writer is tied to zlib, which takes several times as long as ISA-L."""

import struct
import zlib

from PIL import Image

try:
    from isal.isal_zlib import compress
except ImportError:  # ISA-L is built only for 64-bit Intel and Arm.
    from zlib import compress

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _PALETTE_COLOUR = 8, 3


def encode(indexes: Image.Image, palette: bytes) -> bytes:
    width, height = indexes.size
    # Cropping past the left edge starts each row with the zero that means "no filter".
    rows = indexes.crop((-1, 0, width, height)).tobytes()
    header = struct.pack(">IIBBBBB", width, height, _BIT_DEPTH, _PALETTE_COLOUR, 0, 0, 0)
    chunks = ((b"IHDR", header), (b"PLTE", palette), (b"IDAT", compress(rows, 1)), (b"IEND", b""))
    return _SIGNATURE + b"".join(_chunk(kind, data) for kind, data in chunks)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))
