"""Bytes as text, for files that do not state their encoding."""

import re

import chardet

# A short file cannot tell a hundred encodings apart; these are what Excel and zip tools write.
ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949", "cp1252")


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text in `data`, or nothing if it is not text.

    >>> decode("학번,이름".encode("cp949")), decode("°C,µm".encode("cp1252"))
    ('학번,이름', '°C,µm')
    """
    found = encoding or chardet.detect(_evidence(data), include_encodings=ENCODINGS)["encoding"]
    try:
        return data.decode(found).removeprefix("\ufeff") if found else ""
    except UnicodeDecodeError:
        return ""


def _evidence(data: bytes) -> bytes:
    """Each stretch that is not ASCII, once: a table's digits and repeats would drown it."""
    if b"\0" in data:  # In UTF-16 every byte counts.
        return data
    blocks = (data[start : start + 8192] for start in range(0, len(data), 8192))
    words = b"".join(block for block in blocks if not block.isascii())
    stretches = re.findall(rb"[\x80-\xff](?:[\x80-\xff]+[A-Za-z]?)?", words)
    return b" ".join(dict.fromkeys(stretches))
