"""The folder that an exam is written to."""

from collections.abc import Mapping
from pathlib import Path

from lecture_lib.packing import LIBRARY

PATTERNS = ("version-?.pdf", "key-?.pdf", "moodle.xml", "canvas.zip")


def check(out: Path) -> None:
    """Refuse a folder in which an exam would be lost, or published."""
    place = out.resolve()
    nearest = next(path for path in (place, *place.parents) if path.exists())
    if not nearest.is_dir():
        raise ValueError(f"--out needs a folder, but {nearest} is a file")
    if place.is_relative_to(LIBRARY.resolve()) or "/_build/html/" in f"{place.as_posix()}/":
        raise ValueError(f"{out} is published with the book; give --out another folder")
    if found := [path for pattern in PATTERNS for path in sorted(out.glob(pattern))]:
        raise ValueError(
            f"{out} already holds an exam ({found[0].name}); give --out another folder, "
            "or move that exam away"
        )


def write(out: Path, files: Mapping[str, bytes]) -> None:
    """Write all the files or none. A new folder in a repository is hidden from git."""
    if not out.exists():
        out.mkdir(parents=True)
        if any((parent / ".git").exists() for parent in out.resolve().parents):
            (out / ".gitignore").write_text("*\n")
    written = []
    try:
        for name, content in files.items():
            with (out / name).open("xb") as file:
                written.append(out / name)
                file.write(content)
    except BaseException:
        for path in written:
            path.unlink()
        raise
