"""The columns of Moodle's grading worksheet. Its titles are translated, so the layout tells.

Moodle writes: identifier, name, the site's own id columns, status, [group], [marker], grade,
maximum, [workflow], can be changed, [time of submission, online text], time of grade, [comments].
"""

import re
from dataclasses import dataclass

from lecture_lib.grading import files
from lecture_lib.grading.spreadsheets import Row, heading, number

_GROUP = re.compile(r"gro[eu]p.?|grup.{0,2}|그룹|모둠|グループ|小组|група|группа|گروپ|گروه")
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


def layout(header: Row, rows: list[Row]) -> Layout | None:
    """Where things are, or None if this is not a worksheet."""
    titles = [heading(cell) for cell in header]
    english = {title: column for column, title in enumerate(titles)}
    first = english.get("identifier", next(c for c, cell in enumerate(header) if files.clean(cell)))
    rows = [row for row in rows if re.fullmatch(r"\D+\d+", files.clean(row[first]))]
    cells = [{files.clean(row[column]) for row in rows} for column in range(len(header))]
    times = [c for c, held in enumerate(cells) if held and all(map(_TIME.fullmatch, held))]
    modified = english.get("lastmodifiedgrade", max(times, default=None))
    if {"identifier", "grade"} <= {*titles}:
        grade, maximum = english["grade"], english.get("maximumgrade")
    elif maxima := [
        c for c in range(first + 2, modified or 0) if _is_maximum(*cells[c - 1 : c + 1])
    ]:
        grade, maximum = maxima[-1] - 1, maxima[-1]
    else:
        return None
    if not titles[grade]:  # A title above the header.
        return None
    near = list(range(max(first + 2, grade - 3), grade))
    groups = [column for column, title in enumerate(titles) if _GROUP.fullmatch(title)]
    statuses = [english["status"]] if "status" in english else [c for c in near if c not in groups]
    return Layout(first, grade, maximum, modified, statuses, groups or near[-2:], bool(groups))


def _is_maximum(before: set[str], cells: set[str]) -> bool:
    """One number for everyone, beside a column of marks and blanks."""
    marks = all(number(cell) is not None for cell in (before - {""}) | cells)
    return marks and len(set(map(number, cells))) == 1
