"""Every grade of a folder, from its files, the assignment, the seed and the overrides alone."""

import contextlib
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from lecture_lib import packing, sections
from lecture_lib.checks import catalogue
from lecture_lib.grading import contents, files, grouping, version1, workers
from lecture_lib.grading.attempts import Attempt, Kept
from lecture_lib.grading.contents import Contents
from lecture_lib.grading.counting import counting
from lecture_lib.grading.records import Marking
from lecture_lib.grading.sandbox.view import package_folders
from lecture_lib.grading.store import Store
from lecture_lib.grading.students import Student
from lecture_lib.grading.workers import Setup


class Batch:
    """Reads and marks a store's files. What it has done on the same `basis` is not done again."""

    def __init__(self, store: Store, setup: Setup) -> None:
        self.store, self.setup = store, setup
        self.assignment = catalogue.load(setup.assignment)
        self.parts = self._parts()
        self.basis = files.digest(*self.parts.values())[:16]
        self.ran = 0
        self._markings: dict[str, Marking | None] = {}

    def attempts(self) -> list[Attempt]:
        """Every attempt that the folder has seen."""
        known = self.store.recall(name := f"cache/{self.basis}/contents") or {}
        size = len(known)

        def holds(file: Kept) -> Contents:
            if not file.copy:
                return contents.read(file, self.assignment)
            if (key := file.copy + file.suffix) not in known:
                known[key] = asdict(contents.read(file, self.assignment))
            return Contents(**known[key])

        found = [
            a for download in self.store.downloads() for a in grouping.attempts_in(download, holds)
        ]
        if len(known) > size:
            self.store.remember(name, known)
        return version1.merge(self.store.folder, found)

    def marking(self, attempt: Attempt) -> Marking | None:
        """None if the attempt has yet to be run."""
        if attempt.carried or not attempt.main.holds.gradable:
            return attempt.carried or Marking()
        if (key := _key(attempt)) not in self._markings:
            saved = self.store.recall(f"cache/{self.basis}/{key}")
            self._markings[key] = saved and Marking.from_json(saved)
        return self._markings[key]

    def mark(self, students: Sequence[Student], jobs: int) -> None:
        """Run the attempt that counts for each. Where it fails to, an earlier one is next."""
        while True:
            counted = filter(None, (counting(student, self.marking)[0] for student in students))
            if not (due := {_key(a): a for a in counted if self.marking(a) is None}):
                return self.store.clear_cache(but=self.basis)
            self._run(due, jobs)

    def _run(self, due: dict[str, Attempt], jobs: int) -> None:
        tqdm.monitor_interval = 0  # Its thread must not be running when the workers are forked.
        pause = 0.1 if sys.stderr.isatty() else 10  # A log needs few lines.
        progress = tqdm(total=len(due), unit=" files", ncols=79, nrows=2, mininterval=pause)
        tasks = ((key, attempt.code()) for key, attempt in due.items())
        marked = workers.mark_all(self.setup, tasks, min(jobs, len(due)))
        with progress, contextlib.closing(marked):
            for key, marking in marked:
                self.store.remember(f"cache/{self.basis}/{key}", asdict(marking))
                self._markings[key] = marking
                self.ran += 1
                progress.update()

    def _parts(self) -> dict[str, str]:
        """A fingerprint of each thing that marks depend on, apart from the students' files."""
        setup = self.setup
        private = [] if setup.assignment in catalogue.names() else [Path(setup.assignment)]
        # A private file may compute its key from another one, so the key itself counts too.
        key = [(q.id, q.points, q.solution) for q in self.assignment.questions.values()]
        library = packing.fingerprint(packing.files(packing.AUTOGRADER) | sections.outline())
        # Installing a package changes its folder, and may mend a notebook that needed it.
        installed = [str(folder.stat().st_mtime) for folder in package_folders()]
        return {
            "the assignment": files.digest(repr(key), *(path.read_bytes() for path in private)),
            "the seed": files.digest(str(setup.seed)),
            "the limits": files.digest(str(setup.limits)),
            "the course's code": library,
            "the installed packages": files.digest(
                sys.version, Path(setup.python).name, *installed
            ),
        }


def _key(attempt: Attempt) -> str:
    items = [attempt.main, *attempt.helpers]
    names = [attempt.file.suffix, *(item.original.name for item in attempt.helpers)]
    return files.digest(*names, *(item.file.copy for item in items))[:24]
