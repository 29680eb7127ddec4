"""One run of `lecture grade`: add a download to the folder, then work out every mark afresh."""

from collections.abc import Sequence
from pathlib import Path

from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.model import Question, Written
from lecture_lib.grading import (
    changes,
    lookup,
    marking_pages,
    overrides,
    remarks,
    retyped,
    stale_marks,
    version1,
)
from lecture_lib.grading.batch import Batch
from lecture_lib.grading.counting import counting
from lecture_lib.grading.downloads import File
from lecture_lib.grading.grades import Grade
from lecture_lib.grading.outputs import Outputs
from lecture_lib.grading.platforms import rosters
from lecture_lib.grading.platforms.rosters import Roster
from lecture_lib.grading.records import Marking
from lecture_lib.grading.store import WRITTEN, Store


def maxima(assignment: Assignment, written: bool) -> dict[str, float]:
    """The points of each question that is graded, in reading order."""
    kinds = (Question, Written) if written else (Question,)
    points = {part.id: part.points for part in assignment.parts if isinstance(part, kinds)}
    if taken := points.keys() & set(overrides.RESERVED):
        raise ValueError(f"no question can be called {min(taken)}, which overrides.csv reserves")
    if not points:
        raise ValueError(f"{assignment.name} has no question to grade")
    return points


def run(batch: Batch, source: Path, found: Sequence[File], jobs: int, forget: bool) -> list[str]:
    """Bring the folder up to date with `found`, the files of `source`; returns what to print."""
    store, assignment = batch.store, batch.assignment
    options, roster = store.options, _roster(store)
    points = maxima(assignment, options.get("written", True))
    outputs = Outputs(store, assignment, points, roster)
    outputs.plan()  # A sheet that cannot be filled in should fail before the slow part.
    store.begin()
    said = []
    if forget:
        said.append(f"Files taken out: {store.forget(source, found)}.")
    else:
        store.add(source, found)
    # A mark for a written question that is switched off stays in the file, and is no error.
    every = maxima(assignment, written=True)
    overrides.append(decisions := store.out / "overrides.csv", [], every)  # Makes the empty file.
    said += marking_pages.adopt(store, every) + retyped.adopt(store, every)
    lines = overrides.read(decisions, every)
    lines = [line for line in lines if line.question in points or line.question not in every]
    students = lookup.assemble(batch.attempts(), roster, f"{assignment.name}.ipynb", lines)
    batch.mark([student for student, _ in students], jobs)

    grades, written = [], [id_ for id_ in assignment.written_questions if id_ in points]
    for student, own in students:
        attempt, doubts = counting(student, batch.marking)
        marking = (attempt and batch.marking(attempt)) or Marking()
        grades.append(Grade(student, attempt, marking, own, points, written, doubts))
    if options.get("seed_is_guessed"):
        version1.confirm_seed(grades, assignment)
    stale_marks.flag(store, grades)
    remarks.add(grades, roster)
    said += version1.name_carried(store, grades, assignment)
    return [
        f"Ran {batch.ran} of the {len(grades)} submissions in {store.out}.",
        *said,
        *outputs.write(grades),
        *changes.since_last_run(store, grades, batch.parts),
    ]


def _roster(store: Store) -> Roster | None:
    if not (listed := store.options.get("roster")):
        return None
    if not (path := Path(listed)).is_file():
        raise ValueError(f"the roster {listed} does not exist; give its path with --roster")
    if path.parent == store.out.resolve() and path.name in WRITTEN:
        raise ValueError(f"{listed} would be overwritten; keep the roster outside {store.out}")
    return rosters.read(path)
