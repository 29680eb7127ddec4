"""A private assignment's files for students: a notebook, and results for `check` to compare."""

from pathlib import Path

from lecture_lib.checks import catalogue, frozen
from lecture_lib.checks.audit import audit
from lecture_lib.checks.cases import make_cases
from lecture_lib.grading import files
from lecture_lib.handouts import handout
from lecture_lib.handouts.keeping import write

_CHECKER = """from lecture_lib.grading import practice

check, ready, summary = practice.load("{}")  # Keep that file beside this notebook."""


def release(source: str, out: Path) -> list[str]:
    """Write both files into `out`, and say what was written."""
    if source in catalogue.names():
        raise ValueError(f"{source} is public; its handout is exercises/{source}.ipynb")
    assignment = catalogue.load(source)
    if Path(source).resolve().is_relative_to(out.resolve()):
        raise ValueError(f"{out} holds {source} and its solutions; choose a folder for students")
    for id_, question in assignment.questions.items():
        if (job := make_cases(question, 0))["inputs"] and job == make_cases(question, 1):
            raise ValueError(
                f"{id_} has the same inputs for every seed, so its practice results would be its "
                "answers; draw some inputs from rng"
            )
    if faults := audit(assignment):
        raise ValueError("\n  ".join([f"{source} is not ready:", *faults]))
    path, results = out / f"{assignment.name}.ipynb", out / f"{assignment.name}.practice"
    files.write(results, frozen.freeze(assignment))
    return [
        write(handout(assignment, checker=_CHECKER.format(results.name)), path),
        f"Wrote {results}",
    ]
