"""The columns of Moodle's grading worksheet. Its titles are translated, so the layout tells.

Moodle writes: identifier, name, the site's own id columns, status, [group], [marker], grade,
maximum, [workflow], can be changed, [time of submission, online text], time of grade, [comments].
"""

import re
from dataclasses import dataclass

from lecture_lib.grading import files
from lecture_lib.grading.spreadsheets import Row, heading, number

_GROUP = re.compile(r"gro[eu]p.?|grup.{0,2}|그룹|모둠|グループ|小组|група|группа|گروپ|گروه")
_PARTICIPANT = re.compile(r"(\D+)\d+")
_TIME = re.compile(r"-|(?=.*\d{4})(?=.*\d\s?\D\s?\d\d).{8,80}")


@dataclass(frozen=True)
class Layout:
    """Positions of columns. `statuses` and `groups` hold every column that could be the one."""

    identifier: int
    grade: int
    maximum: int | None
    modified: int | None
    statuses: list[int]
    groups: list[int]
    for_groups: bool  # Whether a title says that the work was done in groups.

    def late(self, row: Row) -> str:
        """Moodle's words for a delay, which it puts second in the status.

        >>> layout = Layout(0, 2, 3, 4, [1], [], False)
        >>> layout.late(["Participant 7", "Submitted for grading - 2 days 3 hours late - Graded"])
        '2 days 3 hours late'
        """
        for column in self.statuses:
            second = [*re.split(" [-–—] ", files.clean(row[column])), ""][1]
            # An extension has a date in this place, and an overdue notice has a colon.
            if re.search(r"\d\s?[^\W\d]", second) and not re.search(r"\d{4}|:", second):
                return second
        return ""


def layout(header: Row, body: list[Row]) -> Layout | None:
    """Where things are, or None if this is not the header of a worksheet."""
    titles = [heading(cell) for cell in header]
    english = {title: column for column, title in enumerate(titles)}
    first = english.get("identifier", next(c for c, cell in enumerate(header) if files.clean(cell)))
    rows = [row for row in body if _PARTICIPANT.fullmatch(files.clean(row[first]))]
    cells = _columns(rows, len(header))
    times = [c for c, held in enumerate(cells) if _are_times(held)]
    modified = english.get("lastmodifiedgrade", max(times, default=None))
    maxima = [c for c in range(first + 2, modified or 0) if _is_maximum(cells[c])]
    maxima = [c for c in maxima if _are_marks(cells[c - 1])]
    if {"identifier", "grade"} <= {*titles}:
        grade, maximum = english["grade"], english.get("maximumgrade")
    elif maxima and not _is_above_header(header, body[: body.index(rows[0])]):
        grade, maximum = maxima[-1] - 1, maxima[-1]
    else:
        return None
    near = list(range(max(first + 2, grade - 3), grade))
    groups = [column for column, title in enumerate(titles) if _GROUP.fullmatch(title)]
    statuses = [english["status"]] if "status" in english else [c for c in near if c not in groups]
    return Layout(first, grade, maximum, modified, statuses, groups or near[-2:], bool(groups))


def is_edited(body: list[Row], known: list[int]) -> bool:
    """Whether a table without the layout still has a worksheet's columns, beside those `known`."""
    cells = _columns(body, len(body[0]) if body else 0)
    others = [held for column, held in enumerate(cells) if column not in known]
    identifies = any(len(held) == len(body) and _are_participants(held) for held in others)
    return identifies and any(map(_is_maximum, others)) and any(map(_are_times, others))


def _is_above_header(row: Row, below: list[Row]) -> bool:
    """A title, or a row that names groups of columns, is no fuller than the header beneath it."""
    filled = [sum(map(bool, map(files.clean, cells))) for cells in (row, *below)]
    return filled[0] <= max(filled[1:], default=0)


def _columns(rows: list[Row], width: int) -> list[set[str]]:
    return [{files.clean(row[column]) for row in rows} for column in range(width)]


def _are_participants(cells: set[str]) -> bool:
    """One word, such as "Participant", and a number for each."""
    words = {match and match[1] for match in map(_PARTICIPANT.fullmatch, cells)}
    return len(words) == 1 and None not in words


def _are_times(cells: set[str]) -> bool:
    return bool(cells) and all(map(_TIME.fullmatch, cells))


def _are_marks(cells: set[str]) -> bool:
    return all(number(cell) is not None for cell in cells - {""})


def _is_maximum(cells: set[str]) -> bool:
    """One number for everyone."""
    numbers = set(map(number, cells))
    return len(numbers) == 1 and None not in numbers
