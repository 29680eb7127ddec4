"""From one download's files to attempts: which files belong together, and which one is graded."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from lecture_lib.grading import files, handed_in
from lecture_lib.grading.contents import Contents
from lecture_lib.grading.downloads import File, UnreadableError
from lecture_lib.grading.platforms import senders
from lecture_lib.grading.platforms.senders import Sender, Upload
from lecture_lib.grading.records import Marking
from lecture_lib.grading.workers import Code

MAX_HELPERS = 20

# What people and browsers add to the name of a file that is saved again.
_AGAIN = re.compile(
    r"\(\d+\)|(?<![a-z])(copy|final|fixed|new|old|revised|v|version|try|attempt|resubmit\w*)"
    r"(?![a-z])[ _-]?\d*|복사본|최종|수정|[\W_]"
)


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
    def original(self) -> PurePosixPath:
        return PurePosixPath(self.upload.original if self.upload else self.file.path)


@dataclass(eq=False)
class Attempt:
    """Files that were handed in together, of which `main` is graded.

    With `problems` it earns no total. With `doubts` it does, but a person has to look. `former`
    is its student's name in a version 1 folder, and `carried` that folder's marking of a file
    that is not here.
    """

    main: Item
    items: list[Item]
    download: Download
    sender: Sender | None
    problems: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    former: str = ""
    carried: Marking | None = None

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
        works, modules = [handed_in.read(self.file)], {}
        for work in works:  # The list grows as modules are found.
            for item in self.helpers[:MAX_HELPERS]:
                name = item.original.name
                importable = name.removesuffix(".py").isidentifier() and len(name) < 80
                if importable and name not in modules and work.mentions(name):
                    with contextlib.suppress(UnreadableError):
                        works.append(handed_in.read(item.file))
                        modules[name] = "\n".join(works[-1].cells)
        return works[0], modules

    def choosing(self, item: Item) -> "Attempt":
        """The attempt, once the instructor has said which of its files counts."""
        return replace(self, main=item, problems=_own_problem(item), doubts=[])


def of(download: Download, contents: Callable[[Kept], Contents]) -> list[Attempt]:
    """The attempts in a download."""
    uploads = senders.with_whole_logins([senders.parse(file.path) for file in download.files])
    items = [
        Item(f, upload, contents(f)) for f, upload in zip(download.files, uploads, strict=True)
    ]
    groups: dict[tuple[str, str, int], list[Item]] = defaultdict(list)
    for item in items:
        if upload := item.upload:
            # Only Blackboard downloads several attempts; elsewhere the files came together.
            date = upload.attempt if upload.sender.platform == "Blackboard" else 0
            groups[upload.sender.platform, upload.sender.id, date].append(item)
    names = {item.upload.sender.name for item in items if item.upload}
    platforms_own = len(names) > 2 and all(item.upload for item in items)
    for key, group in list(groups.items()):
        # A name such as hw_1_20270001_x.ipynb only looks like Canvas's: 1 is no one's id.
        typed = {item.holds.typed_id for item in group} - {""}
        crowd = len(typed) != 1 and sum(item.holds.gradable for item in group) > 3
        if key[0] == "Canvas" and (crowd or (len(typed) > 1 and not platforms_own)):
            for item in groups.pop(key):
                item.upload = None
    loose = _without_platform([item for item in items if not item.upload])
    return [_attempt(group, download) for group in [*groups.values(), *loose]]


def single(found: Sequence[File], contents: Callable[[File], Contents]) -> Attempt:
    """The attempt in files that are known to be one student's."""
    download = Download("", [Kept(file.path, file.modified, file.read, "") for file in found])
    return _attempt([Item(file, None, contents(file)) for file in download.files], download)


def stem(path: str) -> str:
    """What stays of a file's name when it is saved again.

    >>> stem("HW_final (2).ipynb")
    'hw'
    """
    return _AGAIN.sub("", bare(path).casefold())


def bare(path: str) -> str:
    """The path without its extension, or that of a zip on the way."""
    return str(PurePosixPath(path.replace(".zip/", "/")).with_suffix(""))


def names_id(path: str, id_: str) -> bool:
    """Whether the id stands in the path as a word of its own."""
    return bool(id_ and re.search(rf"(?<![^\W_]){re.escape(id_)}(?![^\W_])", bare(path), re.I))


def _without_platform(items: list[Item]) -> list[list[Item]]:
    """Files join only on good evidence, since joining two students would lose one's work."""
    groups: dict[tuple[str, str], list[Item]] = defaultdict(list)
    for item in items:
        path, typed = item.file.path, item.holds.typed_id
        if item.holds.gradable:
            name = bare(path) if not typed else "" if names_id(path, typed) else stem(path)
            groups[typed, name].append(item)
    beside: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for key, group in groups.items():
        for item in group:
            beside[stem(item.file.path)].add(key)
            for folder in PurePosixPath(item.file.path).parents[:-1]:
                beside[f"{folder}/"].add(key)
    top = {item.file.path.partition("/")[0] for item in items}
    for item in (item for item in items if not item.holds.gradable):
        place = PurePosixPath(item.file.path)
        # A folder that wraps the whole download belongs to no one student.
        folders = [f"{folder}/" for folder in place.parents[: -2 if len(top) == 1 else -1]]
        if item.file.suffix == ".py":
            folders = [f"{place.parent}/", *folders]
        owners = next(filter(None, map(beside.get, [stem(str(place)), *folders])), set())
        if len(owners) == 1 and item.holds.typed_id in ("", min(owners)[0]):
            groups[min(owners)].append(item)
        else:
            groups["", bare(item.file.path)].append(item)
    return list(groups.values())


def _attempt(group: list[Item], download: Download) -> Attempt:
    """The newest file that holds answers is graded; a notebook comes before a script."""

    def rank(item: Item) -> tuple[object, ...]:
        kind = bool(item.original.name), item.file.suffix != ".py"
        return item.holds.gradable, bool(item.holds.worked), kind, item.when

    main, *rest = sorted(group, key=rank, reverse=True)
    sender = main.upload.sender if main.upload else None
    attempt = Attempt(main, group, download, sender, _own_problem(main))
    for item in rest:
        name, holds = item.file.name, item.holds
        if holds.damaged and item.when >= main.when:
            attempt.doubts.append(f"The later file {name}: {holds.problem}.")
        elif not holds.worked or holds.work == main.holds.work or _imports(main, item):
            continue
        elif rank(item) == rank(main):
            attempt.problems.append(f"{main.file.name} and {name} differ, and are equally new.")
        elif main.holds.typed_id and holds.typed_id not in ("", main.holds.typed_id):
            attempt.problems.append(f"{name} has another student id, {holds.typed_id}.")
        elif extra := ", ".join(id_ for id_ in holds.worked if id_ not in main.holds.worked):
            attempt.problems.append(f"Only {name}, which was not graded, answers {extra}.")
    return attempt


def _imports(main: Item, other: Item) -> bool:
    return other.file.suffix == ".py" and handed_in.read(main.file).mentions(other.original.name)


def _own_problem(item: Item) -> list[str]:
    return [f"{item.file.name}: {item.holds.problem}."] if item.holds.problem else []
