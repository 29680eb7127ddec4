"""Bring the records up to date with a download, marking only what is new or has changed."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from lecture_lib import packing, sections
from lecture_lib.checks import catalogue
from lecture_lib.grading import downloads, files, handed_in, late, submissions, workers
from lecture_lib.grading.platforms.rosters import Roster
from lecture_lib.grading.records import Marking, Record, Store
from lecture_lib.grading.sandbox.view import package_folders
from lecture_lib.grading.submissions import Submission
from lecture_lib.grading.workers import Code, Setup

MAX_HELPERS = 20


def find(assignment: str, source: Path, ignore: Sequence[Path] = ()) -> list[Submission]:
    """The submissions in a download."""
    starters = {id_: q.starter.strip() for id_, q in catalogue.load(assignment).questions.items()}

    def other(work: handed_in.Work) -> str:
        counts = {n: len(work.answered(catalogue.load(n).questions)) for n in catalogue.names()}
        best = max(counts, key=lambda name: counts[name])
        return best if counts[best] > len(work.answered(starters)) else ""

    return submissions.collect(downloads.listing(source, ignore), starters, other)


def code(submission: Submission) -> Code:
    """The cells, and the student's own modules that they, or those modules, mention."""
    works, helpers = [handed_in.read(submission.file)], {}
    for work in works:  # The list grows as modules are found.
        for name, file in list(submission.helpers.items())[:MAX_HELPERS]:
            importable = name.removesuffix(".py").isidentifier() and len(name) < 80
            if importable and name not in helpers and work.mentions(name):
                with contextlib.suppress(downloads.UnreadableError):
                    works.append(handed_in.read(file))
                    helpers[name] = "\n".join(works[-1].cells)
    return works[0].cells, helpers


def update(
    store: Store,
    setup: Setup,
    source: Path,
    found: list[Submission],
    roster: Roster | None,
    jobs: int,
) -> int:
    """Mark and save; returns how many were run. Students from other downloads are kept."""
    origin, old, basis, ran = str(source.resolve()), store.records(), _basis(setup), 0
    late.claim(found, old.values(), roster)
    works: set[str] = set()
    tqdm.monitor_interval = 0  # Its thread must not be running when the workers are forked.
    pause = 0.1 if sys.stderr.isatty() else 10  # A log needs few lines.
    progress = tqdm(total=len(found), unit=" students", ncols=79, nrows=2, mininterval=pause)

    def tasks() -> Iterator[tuple[Record, Code]]:
        for submission in found:
            cells, helpers = code(submission) if submission.gradable else ([], {})
            text = files.digest(*cells, *(part for pair in helpers.items() for part in pair))
            new, previous = _record(submission, origin, basis, text), old.get(submission.student)
            works.add(new.work)
            if (record := late.succeed(previous, new)) is None:
                tqdm.write(f"{new.student}: {new.file} was replaced by later work.", sys.stderr)
            elif not cells:
                store.save(record, Marking())
            elif previous is None or previous.key != record.key:
                yield record, (cells, helpers)
                continue
            elif previous != record:
                store.save(record, store.marking(record.student))
            progress.update()

    marked = workers.mark_all(setup, tasks(), min(jobs, len(found)))
    with progress, contextlib.closing(marked):
        for record, marking in marked:
            store.save(record, marking)
            progress.update()
            ran += 1
    for student in late.withdrawn(old, origin, found, works):
        store.remove(student)
    return ran


def _basis(setup: Setup) -> str:
    """A fingerprint of all that marks depend on, apart from the student's code."""
    private = [] if setup.assignment in catalogue.names() else [Path(setup.assignment)]
    library = packing.fingerprint(packing.files(packing.AUTOGRADER) | sections.outline())
    # Installing a package changes its folder, and may mend a notebook that needed it.
    installed = [str(folder.stat().st_mtime) for folder in package_folders()]
    contents = [path.read_bytes() for path in private]
    return files.digest(
        str(setup.seed), str(setup.limits), sys.version, library, *installed, *contents
    )


def _record(submission: Submission, source: str, basis: str, text: str) -> Record:
    record = Record(submission.student, source, submission.file.path, files.digest(basis, text))
    record.work = files.digest(submission.file.name, text)
    record.typed_id, record.problems = submission.typed_id, submission.problems
    record.others = [file.path for file in submission.others]
    if sender := submission.sender:
        record.name, record.late = sender.name, sender.late
        record.platform, record.platform_id = sender.platform, sender.id
    return record
