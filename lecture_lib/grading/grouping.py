"""From one download's files to attempts: which files belong together, and which one is graded."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from lecture_lib.grading.attempts import Attempt, Download, Item, Kept
from lecture_lib.grading.contents import Contents, work_in
from lecture_lib.grading.downloads import File
from lecture_lib.grading.platforms import senders

# What people and browsers add to the name of a file that is saved again.
_AGAIN = re.compile(
    r"\(\d+\)|(?<![a-z])(copy|final|fixed|new|old|revised|v|version|try|attempt|resubmit\w*)"
    r"(?![a-z])[ _-]?\d*|복사본|최종|수정|[\W_]"
)


def attempts_in(download: Download, contents: Callable[[Kept], Contents]) -> list[Attempt]:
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
    attempt = Attempt(main, group, download, sender, main.problems)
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
    return other.file.suffix == ".py" and work_in(main.file).mentions(other.original.name)
