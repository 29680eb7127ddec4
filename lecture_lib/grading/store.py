"""The memory of a grades folder, in `.records`: every file that it has seen, and its settings.

No mark is state. A marking is kept only to save running the same file again.
"""

import contextlib
import json
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import filelock

from lecture_lib.grading import files
from lecture_lib.grading.attempts import Download, Kept
from lecture_lib.grading.downloads import File, UnreadableError
from lecture_lib.grading.platforms import uploads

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
            for draft in self.out.glob(f"{pattern}.lecture-*.draft"):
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

    def add(self, source: Path, found: Sequence[File]) -> None:
        """Keep a download. Its list is written last, so it is there wholly or not at all."""
        listing = {"source": str(source.resolve()), "files": [self._keep(file) for file in found]}
        self.remember(f"downloads/{files.digest(json.dumps(listing))[:24]}", listing)

    def forget(self, source: Path, found: Sequence[File]) -> int:
        """Stop counting these files, whichever download they came in, and say how many there were.

        A classmate's file may have the same name and content, so its folder has to agree too.
        """
        top = source if source.is_dir() or source.suffix.lower() == ".zip" else source.parent
        places = defaultdict(list)
        for file in found:
            entry, _ = _entry(file)
            places[entry["copy"]].append(files.clean(str(top.resolve() / file.path)))

        def is_given(entry: dict[str, Any]) -> bool:
            ending = Path(entry["path"]).parts
            return any(Path(p).parts[-len(ending) :] == ending for p in places[entry["copy"]])

        gone = set()
        for name in self._listings():
            listing = self.recall(name)
            gone |= {entry["path"] for entry in listing["files"] if is_given(entry)}
            listing["files"] = [entry for entry in listing["files"] if not is_given(entry)]
            self.remember(name, listing)
        return len(gone)

    def downloads(self) -> list[Download]:
        """Every download, in an order that owes nothing to when it was added."""
        return [self._download(self.recall(name)) for name in self._listings()]

    def clear_cache(self, but: str) -> None:
        for folder in self.folder.glob("cache/*"):
            if folder.name != but:
                shutil.rmtree(folder, ignore_errors=True)

    def _keep(self, file: File) -> dict[str, Any]:
        """Copy a file's content, and give its entry in a download's list."""
        entry, data = _entry(file)
        if entry["copy"]:
            files.write(self.folder / "files" / entry["copy"], data)
        return entry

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


def _entry(file: File) -> tuple[dict[str, Any], bytes]:
    """A file's entry in a download's list, and its content, after which its `copy` is named."""
    entry = {"path": file.path, "modified": file.modified, "copy": "", "error": ""}
    try:
        data = file.read()
    except UnreadableError as error:
        return entry | {"error": str(error)}, b""
    name = files.digest(data)[:24] + (file.suffix if file.suffix in _SAFE else ".txt")
    return entry | {"copy": name}, data


@contextlib.contextmanager
def opened(out: Path, assignment: str) -> Iterator[Store]:
    """The folder's store, for this process alone."""
    if not out.exists():  # It may lie in the course's repository, which is published.
        files.write(out / ".gitignore", "*\n")
    lock = filelock.FileLock(out / ".records" / "lock", blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise OSError(f"another run is grading into {out}; try again when it has ended") from None
    try:
        yield Store(out, assignment)
    finally:
        lock.release()
