"""The memory of a grades folder, in `.records`: every file that it has seen, and its settings.

No mark is state. A marking is kept only to save running the same file again.
"""

import contextlib
import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import filelock

from lecture_lib.grading import files
from lecture_lib.grading.attempts import Download, Kept
from lecture_lib.grading.downloads import File, UnreadableError
from lecture_lib.grading.platforms import uploads
from lecture_lib.grading.records import Mark, Marking

VERSION = 2
WRITTEN = ("grades.csv", "report.html", *uploads.FILES)
# A kept file is opened from the report. Any other kind might run something when it is clicked.
_SAFE = (".ipynb", ".pdf", ".zip", ".docx", ".png", ".jpg", ".jpeg")


class Store:
    """Every file is written whole and at once, so a run that is stopped can resume."""

    def __init__(self, out: Path, assignment: str) -> None:
        self.out, self.folder = out, out / ".records"
        about = self.recall("about") or {"version": VERSION, "assignment": assignment}
        if about["version"] > VERSION:
            raise ValueError(f"{out} was written by a newer lecture-lib; upgrade this one")
        if about["assignment"] != assignment:
            raise ValueError(
                f"{out} holds the grades of {about['assignment']}; choose another --out"
            )
        taken = [name for name in WRITTEN if (out / name).exists()]
        if taken and not (self.folder / "about.json").exists():
            raise ValueError(f"{out} already has a {taken[0]} of its own; choose another --out")
        self.assignment, self.version = assignment, about["version"]
        self.options: dict[str, Any] = about.get("options", {})

    def begin(self) -> None:
        """Keep the options, and clear away what a killed run was writing."""
        about = {"version": VERSION, "assignment": self.assignment, "options": self.options}
        self.remember("about", about)
        for pattern in "", "feedback/", "marking/", ".records/**/":
            for draft in self.out.glob(f"{pattern}.*-*.draft"):
                draft.unlink()

    def recall(self, name: str) -> Any:
        """What `remember` was given under this name, or None."""
        path = self.folder / f"{name}.json"
        try:
            return json.loads(path.read_bytes())
        except FileNotFoundError:
            return None
        except ValueError:
            if name.startswith("cache/"):
                return None
            raise ValueError(f"{path} is damaged; restore it from a backup") from None

    def remember(self, name: str, content: Any) -> None:
        files.write(self.folder / f"{name}.json", json.dumps(content))

    def add(self, source: Path, found: Sequence[File]) -> Download:
        """Keep a download. Its list is written last, so it is there wholly or not at all."""
        entries = []
        for file in found:
            entry = {"path": file.path, "modified": file.modified, "copy": "", "error": ""}
            try:
                data = file.read()
            except UnreadableError as error:
                entry["error"] = str(error)
            else:
                name = files.digest(data)[:24] + (file.suffix if file.suffix in _SAFE else ".txt")
                entry["copy"] = name
                files.write(self.folder / "files" / name, data)
            entries.append(entry)
        listing = {"source": str(source.resolve()), "files": entries}
        self.remember(f"downloads/{files.digest(json.dumps(listing))[:24]}", listing)
        return self._download(listing)

    def forget(self, given: Download) -> None:
        """Stop counting the files of `given`, whichever download they came in."""
        gone = {(file.name, file.copy) for file in given.files}
        for name in self._listings():
            listing = self.recall(name)
            listing["files"] = [
                entry
                for entry in listing["files"]
                if (entry["path"].rpartition("/")[2], entry["copy"]) not in gone
            ]
            self.remember(name, listing)

    def downloads(self) -> list[Download]:
        """Every download, in an order that owes nothing to when it was added."""
        return [self._download(self.recall(name)) for name in self._listings()]

    def marking(self, basis: str, key: str) -> Marking | None:
        content = self.recall(f"cache/{basis}/{key}")
        return content and marking_from(content)

    def save(self, basis: str, key: str, marking: Marking) -> None:
        self.remember(f"cache/{basis}/{key}", asdict(marking))

    def clear_cache(self, but: str) -> None:
        for folder in self.folder.glob("cache/*"):
            if folder.name != but:
                shutil.rmtree(folder, ignore_errors=True)

    def _listings(self) -> list[str]:
        return sorted(f"downloads/{path.stem}" for path in self.folder.glob("downloads/*.json"))

    def _download(self, listing: dict[str, Any]) -> Download:
        kept = [
            Kept(entry["path"], entry["modified"], partial(self._read, entry), entry["copy"])
            for entry in listing["files"]
        ]
        return Download(listing["source"], kept)

    def _read(self, entry: dict[str, Any]) -> bytes:
        if entry["error"]:
            raise UnreadableError(entry["error"])
        return (self.folder / "files" / entry["copy"]).read_bytes()


def marking_from(content: dict[str, Any]) -> Marking:
    marks = {id_: Mark(**mark) for id_, mark in content["marks"].items()}
    return Marking(marks, **{name: content[name] for name in content.keys() - {"marks"}})


@contextlib.contextmanager
def opened(out: Path, assignment: str) -> Iterator[Store]:
    """The folder's store, for this process alone."""
    lock = filelock.FileLock(out / ".records" / "lock", blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise OSError(f"another run is grading into {out}; try again when it has ended") from None
    try:
        yield Store(out, assignment)
    finally:
        lock.release()
