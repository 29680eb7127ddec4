"""The files in a download: a folder, a zip or one file.

Nothing is ever extracted. A member of an archive is read into memory, within limits, so its
name cannot place a file anywhere.
"""

import io
import os
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath

from lecture_lib.grading import files
from lecture_lib.table_files import decode

MAX_FILE = 100_000_000
MAX_DOWNLOAD = 20_000_000_000
MAX_FILES = 200_000
MAX_INNER_FILES = 10_000

_CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "site-packages"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, ValueError)


class UnreadableError(ValueError):
    """One file cannot be read; the message says why, for the instructor and the student."""


@dataclass(frozen=True, slots=True)
class File:
    """A file somewhere in the download; `read` may raise `UnreadableError`."""

    path: str
    modified: float
    read: Callable[[], bytes]

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.path).suffix.lower()


def listing(source: Path, ignore: Sequence[Path] = ()) -> list[File]:
    """Every file of the download but clutter and `ignore`, with zips inside it opened."""
    if source.is_dir():
        found = list(_walk(source.resolve(), {path.resolve() for path in ignore}))
    elif not source.exists():
        raise ValueError(f"{source} does not exist; give a folder, a zip or a notebook")
    elif source.suffix.lower() == ".zip":
        try:
            found = _members(zipfile.ZipFile(source), MAX_DOWNLOAD, MAX_FILES)
        except UnreadableError as error:
            raise ValueError(f"{source}: {error}") from None
        except _DAMAGE as error:
            raise ValueError(f"{source} is not a complete zip file; download it again") from error
    else:
        found = [_on_disk(source.resolve(), source.name)]
    return sorted((inner for file in found for inner in _opened(file)), key=lambda f: f.path)


def _is_clutter(name: str) -> bool:
    return name in _CLUTTER or (name.startswith((".", "~$")) and name not in (".", ".."))


def _walk(root: Path, ignore: set[Path]) -> Iterator[File]:
    for folder, folders, names in os.walk(root, onerror=_stop):
        paths = [Path(folder, name) for name in folders + names if not _is_clutter(name)]
        paths = [path for path in paths if path not in ignore]
        folders[:] = [path.name for path in paths if path.is_dir() and not path.is_symlink()]
        for path in paths:
            if path.is_symlink() or not path.is_dir():
                yield _on_disk(path, path.relative_to(root).as_posix())


def _stop(error: OSError) -> None:
    raise error


def _on_disk(path: Path, name: str) -> File:
    def read() -> bytes:
        if path.is_symlink() or not path.is_file():
            raise UnreadableError("it is a link, not a file")
        _check_size(path.stat().st_size, MAX_FILE)
        try:
            return path.read_bytes()
        except OSError as error:
            raise UnreadableError(f"it cannot be opened ({error.strerror})") from error

    shown = os.fsencode(name).decode(errors="backslashreplace")
    return File(files.clean(shown), path.lstat().st_mtime, read)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise UnreadableError(f"it holds more than the limit of {limit // 10**6:,} MB")


def _members(archive: zipfile.ZipFile, size: int, count: int) -> list[File]:
    members = archive.infolist()
    if len(members) > count:
        raise UnreadableError(f"it holds more than the limit of {count:,} files")
    # A member over the limit for one file is never read, so it spoils only its own submission.
    _check_size(sum(m.file_size for m in members if m.file_size <= MAX_FILE), size)
    # Without this flag, zipfile has shown the name's bytes as CP437, whatever they were.
    unflagged = [m for m in members if not m.flag_bits & 0x800 and not m.filename.isascii()]
    raw = "\n".join(m.filename for m in unflagged).encode("cp437", "replace")
    names = decode(raw, ["utf-8", "euc_kr", "cp437"])  # macOS; Korean and Western Windows.
    renamed = dict(zip(unflagged, names.split("\n"), strict=False))
    found = []
    for member in members:
        name = renamed.get(member, member.filename).replace("\\", "/")
        parts = [files.clean(part) for part in name.split("/") if part not in ("", ".", "..")]
        if parts and not name.endswith("/") and not any(map(_is_clutter, parts)):
            modified = time.mktime((*member.date_time, 0, 0, -1))
            found.append(File("/".join(parts)[:1000], modified, partial(_member, archive, member)))
    return found


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    _check_size(member.file_size, MAX_FILE)
    if member.flag_bits & 1:
        raise UnreadableError("it is protected by a password")
    # zipfile bounds its memory for these two methods only.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError("it is compressed by an unusual method")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except _DAMAGE as error:
        raise UnreadableError("it is damaged inside the zip") from error


@lru_cache(maxsize=1)  # Only the zip in hand is kept, so that memory stays flat.
def _inside(file: File) -> list[File]:
    data = file.read()
    try:
        return _members(zipfile.ZipFile(io.BytesIO(data)), MAX_FILE, MAX_INNER_FILES)
    except UnreadableError:
        raise
    except _DAMAGE as error:
        raise UnreadableError("it is not a complete zip file") from error


def _opened(file: File) -> list[File]:
    """The files in a student's own zip. They keep their order, and the newest takes its time."""
    if file.suffix != ".zip":
        return [file]

    def read(position: int) -> bytes:
        return _inside(file)[position].read()

    try:
        members = _inside(file)
    except UnreadableError:
        return [File(file.path, file.modified, partial(read, 0))]  # Reading it gives the reason.
    delay = file.modified - max((member.modified for member in members), default=0)
    return [
        File(f"{file.path}/{member.path}", member.modified + delay, partial(read, position))
        for position, member in enumerate(members)
    ] or [file]
