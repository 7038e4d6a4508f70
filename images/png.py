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


def blank_rows(width: int, height: int, index: int) -> bytearray:
    """Pixels as a PNG holds them: each row starts with a zero, for "no filter". Pillow wants one to spare."""
    rows = bytearray([index]) * ((1 + width) * height + 1)
    rows[:: 1 + width] = bytes(height + 1)
    return rows


def image_over(rows: bytearray, size: tuple[int, int]) -> Image.Image:
    """An image that is drawn straight into the rows, so that encoding copies nothing."""
    image = Image.frombuffer("L", size, memoryview(rows)[1:], "raw", "L", 1 + size[0], 1)  # type: ignore[arg-type]
    image.readonly = 0
    return image


def encode(rows: bytearray, size: tuple[int, int], palette: bytes) -> bytes:
    width, height = size
    header = struct.pack(">IIBBBBB", width, height, _BIT_DEPTH, _PALETTE_COLOUR, 0, 0, 0)
    chunks = (
        (b"IHDR", header),
        (b"PLTE", palette),
        (b"IDAT", compress(memoryview(rows)[:-1], 1)),
        (b"IEND", b""),
    )
    return _SIGNATURE + b"".join(_chunk(kind, data) for kind, data in chunks)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))
