"""Writing files whole or not at all, and keeping names safe to show and to save."""

import hashlib
import os
import re
import unicodedata
from pathlib import Path


def write(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, so that an interruption leaves the old file or the new one."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".lecture-{os.getpid()}.draft")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except PermissionError as error:
        raise OSError(f"cannot write {path}; close it if it is open in another program") from error
    finally:
        draft.unlink(missing_ok=True)


def clean(text: str) -> str:
    """`text` on one line, with Hangul and accents composed and no invisible characters.

    >>> clean(" Zoe\\u0308\\u200b\\n 02 ")
    'Zoë 02'
    """
    words = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(letter for letter in words if letter.isprintable())


def digest(*parts: str | bytes) -> str:
    """A fingerprint of the parts, in order. Seeds and grades folders rest on its exact value."""
    total = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="backslashreplace") if isinstance(part, str) else part
        total.update(b"%d:%b" % (len(data), data))
    return total.hexdigest()


def slug(student: str) -> str:
    """A file name for a student, distinct even where upper and lower case are not."""
    readable = re.sub(r"\W+", "-", student).strip("-")[:50]
    return f"{readable}-{digest(student)[:8]}".lstrip("-")
