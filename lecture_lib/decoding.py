"""Bytes as text, for files that do not state their encoding."""

import re
from itertools import islice

from charset_normalizer import from_bytes

# A short file cannot tell a hundred encodings apart; these are what Excel and zip tools write.
_NARROW = ["utf_8", "cp949", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# A word that is not ASCII. One such byte ends it: "°C" would also be a syllable in CP949.
_WORD = re.compile(rb"[A-Za-z]{0,9}[\x80-\xff](?:[\x80-\xff]+[A-Za-z]*)?")


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text in `data`, or nothing if it is not text.

    >>> decode("학번,이름".encode("cp949")), decode("°C,µm".encode("cp1252"))
    ('학번,이름', '°C,µm')
    """
    if encoding is None:
        sample, choices = (data, _WIDE) if b"\0" in data else (_words(data), _NARROW)
        readings = from_bytes(sample, cp_isolation=choices, threshold=100)
        ranked = [reading.encoding for reading in readings]
        encoding = "utf_8" if "utf_8" in ranked else next(iter(ranked), "")
    try:
        return data.decode(encoding).removeprefix("\ufeff") if encoding else ""
    except UnicodeDecodeError:
        return ""


def _words(data: bytes) -> bytes:
    """The first words that are not ASCII, each once: a table's digits would drown them."""
    blocks = (data[start : start + 4096] for start in range(0, len(data), 4096))
    text = b"".join(block for block in blocks if not block.isascii())
    words = islice(_WORD.finditer(text), 1000)
    return b" ".join(dict.fromkeys(word[0] for word in words))
