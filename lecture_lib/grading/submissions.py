"""From a download's files to one submission a student: whose it is, and which attempt counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from lecture_lib.grading import handed_in
from lecture_lib.grading.downloads import File, UnreadableError
from lecture_lib.grading.platforms import senders
from lecture_lib.grading.platforms.senders import Sender

# What people and browsers add to the name of a file that is saved again.
_AGAIN = re.compile(
    r"\(\d+\)|(?<![a-z])(copy|final|fixed|new|old|revised|v|version|try|attempt|resubmit\w*)"
    r"(?![a-z])[ _-]?\d*|복사본|최종|수정|[\W_]"
)


@dataclass(slots=True)
class Submission:
    """One student's work. `others` are earlier attempts; any `problems` send it to review."""

    student: str
    file: File
    gradable: bool
    typed_id: str = ""
    sender: Sender | None = None
    helpers: dict[str, File] = field(default_factory=dict)
    others: list[File] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


@dataclass(slots=True)
class _Seen:
    """What is remembered of a file after one look. With no `answers` there is nothing to grade."""

    file: File
    upload: senders.Upload | None
    answers: int = 0
    typed_id: str = ""
    problem: str = ""
    damaged: bool = False
    written: frozenset[str] = frozenset()

    @property
    def order(self) -> tuple[int, float, list[str]]:
        stem = PurePosixPath(self.file.path).with_suffix("").as_posix()
        natural = [part.zfill(20) for part in re.findall(r"\d+|\D+", stem)]
        return self.upload.attempt if self.upload else 0, self.file.modified, natural

    @property
    def original(self) -> PurePosixPath:
        return PurePosixPath(self.upload.original if self.upload else self.file.path)


def collect(
    found: Sequence[File], starters: Mapping[str, str], other: Callable[[handed_in.Work], str]
) -> list[Submission]:
    """Group `found` by student.

    `starters` holds each question's starter code. `other` names the assignment that a stray
    notebook belongs to.
    """
    uploads = senders.with_whole_logins([senders.parse(file.path) for file in found])
    seen = [_Seen(file, upload) for file, upload in zip(found, uploads, strict=True)]
    for item in seen:
        _look(item, starters, other)
    by_sender = defaultdict(list)
    for item in seen:
        if item.upload:
            by_sender[item.upload.sender.platform, item.upload.sender.id].append(item)
    names_seen = {item.upload.sender.name for item in seen if item.upload}
    platforms_own = len(names_seen) > 2 and all(item.upload for item in seen)
    for key, group in list(by_sender.items()):
        # A name such as hw_1_20270001_x.ipynb only looks like Canvas's: 1 is no one's id.
        ids_typed = {item.typed_id for item in group} - {""}
        crowd = len(ids_typed) != 1 and sum(item.answers > 0 for item in group) > 3
        if key[0] == "Canvas" and (crowd or (len(ids_typed) > 1 and not platforms_own)):
            for item in by_sender.pop(key):
                item.upload = None
    groups = [*by_sender.values(), *_without_platform([item for item in seen if not item.upload])]
    chosen = [_choose(group) for group in groups]
    _tell_apart(chosen)
    return sorted(chosen, key=lambda submission: submission.student)


def _look(seen: _Seen, starters: Mapping[str, str], other: Callable[[handed_in.Work], str]) -> None:
    file = seen.file
    try:
        work = handed_in.read(file)
    except UnreadableError as error:
        seen.problem, seen.damaged = str(error), file.suffix in (".ipynb", ".zip")
        return
    seen.answers, seen.typed_id = len(work.answered(starters)), work.student_id
    seen.written = work.written(starters)
    seen.problem, seen.damaged = work.damage, bool(work.damage)
    if not work.damage and (stranded := work.stranded(starters)):
        seen.problem = f"the answer to {', '.join(stranded)} is in a text cell, which does not run"
    if 2 * seen.answers < len(starters) and not work.damage:
        if name := other(work):
            seen.answers, seen.problem = 0, f"it is the assignment {name}"
        elif not seen.answers and not seen.problem:
            seen.problem = "it answers none of this assignment's questions"


def _stem(path: str) -> str:
    return _AGAIN.sub("", str(PurePosixPath(path).with_suffix("")).casefold())


def _without_platform(seen: list[_Seen]) -> list[list[_Seen]]:
    """Files join only on good evidence, since joining two students would lose one's work."""
    groups: dict[tuple[str, str], list[_Seen]] = defaultdict(list)
    others = []
    for item in seen:
        if not item.answers:
            others.append(item)
        elif not item.typed_id:
            whole = PurePosixPath(item.file.path).with_suffix("")
            groups["", str(whole)].append(item)
        else:
            named = item.typed_id in re.findall(r"[^\W_]+", item.file.path)
            groups[item.typed_id, "" if named else _stem(item.file.path)].append(item)
    beside: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for key, group in groups.items():
        for item in group:
            beside[_stem(item.file.path)].add(key)
            for folder in PurePosixPath(item.file.path).parents[:-1]:
                beside[f"{folder}/"].add(key)
    top = {item.file.path.partition("/")[0] for item in seen}
    for item in others:
        path = PurePosixPath(item.file.path)
        # A folder that wraps the whole download belongs to no one student.
        folders = [f"{folder}/" for folder in path.parents[: -2 if len(top) == 1 else -1]]
        if item.file.suffix == ".py":
            folders = [f"{path.parent}/", *folders]
        owners = next(filter(None, map(beside.get, [_stem(str(path)), *folders])), set())
        if len(owners) == 1 and item.typed_id in ("", min(owners)[0]):
            groups[min(owners)].append(item)
        else:
            groups["", str(path.with_suffix(""))].append(item)
    return list(groups.values())


def _choose(group: list[_Seen]) -> Submission:
    """The latest attempt that holds this assignment; a notebook comes before a script."""
    sender = group[0].upload.sender if group[0].upload else None
    # Only Blackboard downloads several attempts; elsewhere the files were handed in together.
    dated = sender is not None and sender.platform == "Blackboard"

    def rank(item: _Seen) -> tuple[object, ...]:
        attempt = item.order[0] if dated else 0
        notebook = item.file.suffix != ".py"
        worked = item.answers > 0, bool(item.written)  # A blank handout is no attempt.
        return worked, attempt, bool(item.original.name), notebook, item.order

    best = max(group, key=rank)
    typed_id = best.typed_id or max(item.typed_id for item in group)
    student = sender.label if sender else typed_id or _from_path(best.file.path)
    submission = Submission(student, best.file, best.answers > 0, typed_id, sender)
    if best.problem:
        submission.problems.append(f"{best.file.name}: {best.problem}.")
    for item in sorted(group, key=rank, reverse=True)[1:]:
        later = item.order[0] > best.order[0] if dated else item.order[:2] >= best.order[:2]
        if later and (item.damaged or (dated and item.original.name)):
            problem = item.problem or "it is the blank handout"
            submission.problems.append(f"The later file {item.file.name}: {problem}.")
        elif item.answers:
            submission.others.append(item.file)
            submission.problems += _conflicts(best, item)
        if item.file.suffix == ".py" and item.original.parent == best.original.parent:
            submission.helpers.setdefault(item.original.name, item.file)
    if dated and not submission.problems and max(i.order[0] for i in group) > best.order[0]:
        submission.problems.append("The latest attempt has no file.")
    return submission


def _conflicts(best: _Seen, other: _Seen) -> list[str]:
    """Why `other` may be more than an earlier attempt at `best`."""
    if other.written and best.typed_id and other.typed_id not in ("", best.typed_id):
        return [f"{other.file.name} has another student id, {other.typed_id}."]
    extra = sorted(other.written - best.written)
    script = other.file.suffix == ".py"
    if not extra or (script and handed_in.read(best.file).mentions(other.original.name)):
        return []
    return [f"Only {other.file.name}, which was not graded, answers {', '.join(extra)}."]


def _from_path(path: str) -> str:
    return str(PurePosixPath(path.replace(".zip/", "/")).with_suffix(""))


def _tell_apart(submissions: list[Submission]) -> None:
    """Keep every submission that claims the same student, and leave the choice to a person."""
    claims = Counter(submission.student for submission in submissions)
    for submission in submissions:
        if (count := claims[submission.student]) > 1:
            submission.problems.append(f"{count} unrelated files claim to be {submission.student}.")
            submission.student += f" ({submission.file.path})"
