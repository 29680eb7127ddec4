"""A private assignment's files for students: a notebook, results for `check`, and a page."""

import json
from pathlib import Path

from lecture_lib.checks import catalogue, frozen
from lecture_lib.checks.audit import audit
from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.cases import make_cases
from lecture_lib.grading import files
from lecture_lib.handouts.notebooks import handout, setup_cell, write
from lecture_lib.site.runner import private_page

_CHECKER = """from lecture_lib.grading import practice

check, ready, summary = practice.load("{}")  # Keep that file beside this notebook."""


def release(source: str, out: Path, book: str, *, page: bool) -> list[str]:
    """Write the files into `out`, and say so. `book` is the address of the course's site, or ""."""
    if source in catalogue.names():
        raise ValueError(f"{source} is in the book; its handout is exercises/{source}.ipynb")
    assignment = catalogue.load(source)
    if Path(source).resolve().is_relative_to(out.resolve()):
        raise ValueError(f"{out} holds {source} and its solutions; choose a folder for students")
    if page:
        private_page.refuse_other_site(assignment, out)
    _refuse_unready(assignment, source)
    book = book and f"{book.rstrip('/')}/"
    path, results = out / f"{assignment.name}.ipynb", out / f"{assignment.name}.practice"
    setup = setup_cell(_CHECKER.format(results.name))
    setup = setup.replace('course_site = ""', f"course_site = {json.dumps(book)}")
    content = frozen.freeze(assignment)
    files.write(results, content)
    said = [write(handout(assignment, setup=setup), path), f"Wrote {results}"]
    if not page:
        return [*said, "Give students both files."]
    return [
        *said,
        f"Wrote {private_page.write(assignment, content, setup, out, book)}",
        f"Put the folder on any static host. To try it: python -m http.server -d {out}",
    ]


def _refuse_unready(assignment: Assignment, source: str) -> None:
    for id_, question in assignment.questions.items():
        if (job := make_cases(question, 0))["inputs"] and job == make_cases(question, 1):
            raise ValueError(
                f"{id_} has the same inputs for every seed, so its practice results would be its "
                "answers; draw some inputs from rng"
            )
    if faults := audit(assignment):
        raise ValueError("\n  ".join([f"{source} is not ready:", *faults]))
