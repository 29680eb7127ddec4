"""Bytes as text, for files that do not state their encoding."""

import re
from itertools import islice

from charset_normalizer import from_bytes

# A short file cannot tell a hundred encodings apart; these are what Excel and zip tools write.
_NARROW = ["utf_8", "cp949", "cp1252"]  # The strictest first.
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Bytes that are not ASCII. A single one is taken alone: "°C" would also be a syllable in CP949.
_STRETCH = re.compile(rb"[\x80-\xff](?:[\x80-\xff]+[A-Za-z]?)?")


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text in `data`, or nothing if it is not text.

    >>> decode("학번,이름".encode("cp949")), decode("°C,µm".encode("cp1252"))
    ('학번,이름', '°C,µm')
    """
    if encoding is None:
        sample, choices = (data, _WIDE) if b"\0" in data else (_stretches(data), _NARROW)
        fit = [found.encoding for found in from_bytes(sample, cp_isolation=choices, threshold=100)]
        encoding = next((name for name in _NARROW + fit if name in fit), "")
    try:
        return data.decode(encoding).removeprefix("\ufeff") if encoding else ""
    except UnicodeDecodeError:
        return ""


def _stretches(data: bytes) -> bytes:
    """The first stretches that are not ASCII, each once: only they tell these encodings apart."""
    blocks = (data[start : start + 4096] for start in range(0, len(data), 4096))
    found = _STRETCH.finditer(b"".join(block for block in blocks if not block.isascii()))
    return b" ".join(dict.fromkeys(stretch[0] for stretch in islice(found, 1000)))
