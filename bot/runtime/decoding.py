"""Reading text files as people save them, from Notepad and PowerShell too."""

import math

from charset_normalizer import CharsetMatch, from_bytes

# Nearly any UTF-8 file is also valid cp1252, so the order says which reading wins.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decoded(saved: bytes) -> CharsetMatch:
    """The text, as `str()` of the result, and its `encoding`. It raises `ValueError` if it is not text."""
    # A token looks like gibberish, so no reading may be rejected for that.
    readings = from_bytes(saved, cp_isolation=_ENCODINGS, threshold=math.inf)
    return min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding))
