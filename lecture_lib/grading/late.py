"""Work that arrives in a second download: whose it is, and which of the two counts."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from lecture_lib.grading.platforms import rosters, senders
from lecture_lib.grading.platforms.rosters import Roster
from lecture_lib.grading.platforms.senders import Sender
from lecture_lib.grading.records import Record
from lecture_lib.grading.submissions import Submission


def claim(found: Sequence[Submission], old: Collection[Record], roster: Roster | None) -> None:
    """Give a late file to the student whom an earlier download already names.

    It may have come by mail, or from Blackboard alone, where login and title run together.
    """
    logins = {_head(r.file): r.platform_id for r in old if r.platform == "Blackboard"}
    for submission in found:
        if (head := _head(submission.file.path)) and submission.sender and head in logins:
            submission.student = logins[head]
            submission.sender = replace(submission.sender, id=logins[head])
    taken = {submission.student for submission in found}
    known = [record for record in old if record.platform and record.student not in taken]
    people = rosters.match(roster, known) if roster else {}
    for submission in found:
        if submission.sender or not submission.typed_id or submission.problems:
            continue
        mailed = Record("", "", submission.file.path, "", typed_id=submission.typed_id)
        if roster and (person := rosters.match(roster, [mailed]).get("")):
            owners = [record for record in known if people.get(record.student) is person]
        else:
            owners = [record for record in known if record.typed_id == submission.typed_id]
        if len(owners) == 1 and (owner := owners[0]).student not in taken:
            submission.student = owner.student
            submission.sender = Sender(owner.platform, owner.platform_id, owner.name)
            taken.add(owner.student)


def _head(path: str) -> str:
    return upload.head if (upload := senders.parse(path)) else ""


def succeed(previous: Record | None, record: Record) -> Record | None:
    """The record to keep in place of `previous`; None if `record` is what that one replaced."""
    if previous is None:
        return record
    if record.work in previous.replaced:
        return None
    new = previous.source != record.source and previous.work != record.work
    new &= not record.problems  # An unreadable file must not shut out a readable one.
    return replace(record, replaced=previous.replaced + [previous.work] * new)


def withdrawn(
    old: Mapping[str, Record], source: str, found: Sequence[Submission], works: Collection[str]
) -> list[str]:
    """Rows of this download that no longer stand. Marked work that is merely absent is kept.

    `works` holds the fingerprints of `found`.
    """
    present = {submission.student for submission in found}
    ids = {submission.typed_id for submission in found if not submission.sender} - {""}
    return [
        student
        for student, record in old.items()
        if record.source == source and student not in present
        if record.work in works
        or (not record.platform and (record.problems or record.typed_id in ids))
    ]
