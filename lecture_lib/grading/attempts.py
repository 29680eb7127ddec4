"""What a student hands in at one time: some files of one download, of which one is graded."""

import contextlib
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from lecture_lib.grading import files
from lecture_lib.grading.contents import Contents, work_in
from lecture_lib.grading.downloads import File, UnreadableError
from lecture_lib.grading.platforms.senders import Sender, Upload
from lecture_lib.grading.records import Marking
from lecture_lib.grading.workers import Code

MAX_HELPERS = 20


@dataclass(frozen=True, slots=True)
class Kept(File):
    """A file of a download. `copy` names its content in the store, and is "" if unreadable."""

    copy: str

    @property
    def code(self) -> str:
        """A short name that tells it from other files of the same name."""
        return f"#{files.digest(self.copy or self.path)[:6]}"


@dataclass(frozen=True)
class Download:
    """The files that were given to one command, and where they lay."""

    source: str
    files: list[Kept]


@dataclass(slots=True)
class Item:
    """A file, what its name says, and what it holds."""

    file: Kept
    upload: Upload | None
    holds: Contents

    @property
    def when(self) -> tuple[int, float]:
        """The platform's own count of uploads, where it has one, and then the file's time."""
        return self.upload.attempt if self.upload else 0, self.file.modified

    @property
    def problems(self) -> list[str]:
        return [f"{self.file.name}: {self.holds.problem}."] if self.holds.problem else []

    @property
    def original(self) -> PurePosixPath:
        return PurePosixPath(self.upload.original if self.upload else self.file.path)


@dataclass(eq=False)
class Attempt:
    """Files that were handed in together, of which `main` is graded.

    With `problems` it earns no total. With `doubts` it does, but a person has to look. `former`
    and `old` are its student's name and its marking in a version 1 folder.
    """

    main: Item
    items: list[Item]
    download: Download
    sender: Sender | None
    problems: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    former: str = ""
    old: Marking | None = None

    @property
    def carried(self) -> Marking | None:
        """Version 1's marking, as long as the file itself is not here."""
        return None if self.file.copy else self.old

    @property
    def file(self) -> Kept:
        return self.main.file

    @property
    def when(self) -> tuple[int, float]:
        return max(item.when for item in self.items)

    @property
    def typed_id(self) -> str:
        return self.main.holds.typed_id or max(item.holds.typed_id for item in self.items)

    @property
    def helpers(self) -> list[Item]:
        """The scripts beside the graded file, which it may import."""
        beside = [i for i in self.items if i.original.parent == self.main.original.parent]
        scripts = [item for item in beside if item.file.suffix == ".py" and item is not self.main]
        return sorted(scripts, key=lambda item: item.when, reverse=True)

    @property
    def work(self) -> str:
        """The same for an attempt that was only downloaded or saved again."""
        return files.digest(*(item.holds.work for item in [self.main, *self.helpers]))

    def code(self) -> Code:
        """The notebook, and the student's own modules that it, or those modules, mention."""
        works, modules = [work_in(self.file)], {}
        for work in works:  # The list grows as modules are found.
            for item in self.helpers[:MAX_HELPERS]:
                name = item.original.name
                importable = name.removesuffix(".py").isidentifier() and len(name) < 80
                if importable and name not in modules and work.mentions(name):
                    with contextlib.suppress(UnreadableError):
                        works.append(work_in(item.file))
                        modules[name] = "\n".join(works[-1].cells)
        return works[0], modules

    def choosing(self, item: Item) -> "Attempt":
        """The attempt, once the instructor has said which of its files counts."""
        return replace(self, main=item, problems=item.problems, doubts=[])
