"""Who handed a file in, from the name that a course platform gave it."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Sender:
    """A student as a platform knows them. `id` is the platform's own, not the university's."""

    platform: str
    id: str
    name: str = ""
    late: bool = False

    @property
    def label(self) -> str:
        """The `student` column: the start of the file's name, without LATE."""
        return "_".join(filter(None, (self.name, self.id)))


@dataclass(frozen=True, slots=True)
class Upload:
    """A platform's file name, taken apart. A later attempt has a larger `attempt`.

    `head` is Blackboard's title and login together; either may hold underscores.
    """

    sender: Sender
    original: str
    attempt: int = 0
    head: str = ""


_PATTERNS = {
    # The name and id may be a group's. The default group has no id.
    "Moodle": (
        r"(?P<name>[^/]*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_?/|_)(?P<original>.*)"
    ),
    "Blackboard": (
        r"(?P<head>[^/]*?_(?P<id>[^_/]+))_[^\W\d_]+_"
        r"(?P<attempt>\d{4}(?:-\d\d){5})(?:_(?P<original>.*)|\.txt)"
    ),
    "Canvas (anonymous)": (
        r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_(?P<attempt>\d+)_(?P<original>.+)"
    ),
    # Canvas writes the name in lower case, and keeps combining marks, which \w does not match.
    # A date such as 2027_03_ is not a pair of its ids.
    "Canvas": (
        r"(?P<name>[a-z0-9_\xa1-\U0010ffff]+?)(?P<late>_LATE)?_(?!20\d\d_\d\d_)(?P<id>[1-9]\d*)_"
        r"(?:(?P<attempt>[1-9]\d*)_(?P<original>.+)|(?:text|link)\.html)"
    ),
}
_COMPILED = {name: re.compile(rf"(?:^|/){pattern}$") for name, pattern in _PATTERNS.items()}


def parse(path: str) -> Upload | None:
    """The upload that `path` names, or None if no platform named it.

    The outermost folder that fits decides, because the student chose everything below it.

    >>> parse("student01_LATE_4021_90017_my_work.ipynb").sender
    Sender(platform='Canvas', id='4021', name='student01', late=True)
    >>> parse("학생 02_77_assignsubmission_file/work.ipynb").sender.label
    '학생 02_77'
    """
    matches = [(name, match) for name, form in _COMPILED.items() if (match := form.search(path))]
    if not matches:
        return None
    platform, match = min(matches, key=lambda pair: pair[1].start())
    found = {key: value or "" for key, value in match.groupdict().items()}
    sender = Sender(platform, found["id"] or "0", found.get("name", ""), bool(found.get("late")))
    attempt = int(found.get("attempt", "").replace("-", "") or 0)
    return Upload(sender, found["original"], attempt, found.get("head", ""))


def with_whole_logins(uploads: Sequence[Upload | None]) -> list[Upload | None]:
    """The uploads, where Blackboard's title is taken to be what all their names start with."""
    heads = [upload.head for upload in uploads if upload and upload.head]
    shared = os.path.commonprefix(heads)  # noqa: RUF071
    title = shared[: shared.rfind("_") + 1]
    return [
        replace(upload, sender=replace(upload.sender, id=upload.head.removeprefix(title)))
        if upload and upload.head and title
        else upload
        for upload in uploads
    ]
