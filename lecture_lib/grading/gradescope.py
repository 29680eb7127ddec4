"""An autograder for Gradescope: `export` writes the zip, and its `run_autograder` calls `main`."""

import contextlib
import io
import json
import math
import os
import sys
import zipfile
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from lecture_lib import packing, sections
from lecture_lib.checks import catalogue
from lecture_lib.checks.model import FunctionQuestion, Written
from lecture_lib.grading import contents, downloads, files, grouping, workers
from lecture_lib.grading.records import Marking
from lecture_lib.grading.sandbox.inside.limits import MB, Limits
from lecture_lib.grading.workers import Code, Setup

NOBODY = 65534
MEGABYTES, MINUTES = 768, 10  # Gradescope's defaults, with half a processor.
SPARE_MEGABYTES, SPARE_MINUTES = 256, 2  # For the grader itself.
PACKAGES = (
    *("numpy", "matplotlib", "ipywidgets", "pandas", "scikit-learn"),
    *("beautifulsoup4", "psutil", "tqdm"),
)


def export(setup: Setup, out: Path) -> str:
    """Write the zip, and say what it needs. It has the seed, but not the secret behind it."""
    # Past one of its own limits Gradescope scores 0, so ours must strike first.
    minutes = max(MINUTES, math.ceil(MINUTES * setup.limits.seconds / Limits.seconds))
    setup = replace(setup, limits=replace(setup.limits, clock=60 * (minutes - SPARE_MINUTES)))
    if out.suffix != ".zip":
        raise ValueError(f"--out must name a zip file, such as {out.name or 'autograder'}.zip")
    buffer, templates = io.BytesIO(), Path(__file__).with_name("templates")
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:

        def add(name: str, content: str | bytes, mode: int = 0o600) -> None:
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, (0o100000 | mode) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)

        for name in "setup.sh", "run_autograder":  # Read as text, to undo Windows's line ends.
            add(name, (templates / name).read_text(encoding="utf-8"), 0o755)
        add("requirements.txt", "\n".join(PACKAGES) + "\n")
        for name, content in (packing.files(packing.AUTOGRADER) | sections.outline()).items():
            add(name, content)
        if setup.assignment not in catalogue.names():
            add("assignment.py", Path(setup.assignment).read_bytes())
            setup = replace(setup, assignment="assignment.py")
        add("settings.json", json.dumps(asdict(setup)))
    files.write(out, buffer.getvalue())
    megabytes = setup.limits.memory // MB + SPARE_MEGABYTES
    needs = f"It needs a container with {megabytes:,} MB, and a timeout of {minutes} minutes"
    is_default = megabytes <= MEGABYTES and minutes == MINUTES
    return f"{needs}: {'the defaults' if is_default else 'set both in the autograder settings'}."


def main() -> None:
    """Grade the submission under the autograder's root, from its `source` folder."""
    root, settings = Path(sys.argv[1]), json.loads(Path("settings.json").read_bytes())
    setup = Setup(settings["assignment"], settings["seed"], Limits(**settings["limits"]))
    assignment = catalogue.load(setup.assignment)
    marking, problems, answers = Marking(), ["No file was handed in."], {}
    if found := downloads.listing(root / "submission"):
        attempt = grouping.single(found, lambda file: contents.read(file, assignment))
        problems, answers = attempt.problems + attempt.doubts, attempt.main.holds.answers
        if attempt.main.holds.gradable:
            marking = _mark(setup, attempt.code())
    results = _results(setup.assignment, marking, problems + marking.problems)
    results["tests"] += [_for_a_person(q, answers) for q in assignment.written_questions.values()]
    files.write(root / "results" / "results.json", json.dumps(results, indent=1))


def _mark(setup: Setup, code: Code) -> Marking:
    """Containers seldom allow bubblewrap. Then the student is a user who cannot read `source`."""

    def attempt(setup: Setup) -> Marking:
        with workers.library(setup) as copy:
            marker = workers.marker(setup, copy)
            with contextlib.closing(marker.runner):
                return marker.mark(*code)

    try:
        return attempt(setup)
    except OSError:
        if os.geteuid() != 0:
            raise
        return attempt(replace(setup, confined=False, user=NOBODY))


def _results(name: str, marking: Marking, problems: list[str]) -> dict[str, Any]:
    tests = []
    for id_, question in catalogue.load(name).questions.items():
        mark = marking.marks.get(id_)
        # Handing in again and again must not reveal a private number or choice.
        shown = catalogue.is_public(name) or isinstance(question, FunctionQuestion)
        tests.append(
            {
                "name": f"{question.title} ({id_})",
                "score": mark.points if mark else 0,
                "max_score": question.points,
                "output": mark.message if mark else "Not marked; see the message above.",
                "visibility": "visible" if shown else "after_published",
            }
        )
    notice = ["REVIEW: this score is not final. Hand in again, or tell your instructor."]
    return {
        "score": round(sum(mark.points for mark in marking.marks.values()), 2),
        "output": "\n".join([*(notice if problems else []), *problems, *marking.accidents]),
        "extra_data": {"status": "review" if problems else "graded"},
        "tests": tests,
    }


def _for_a_person(question: Written, answers: dict[str, str]) -> dict[str, Any]:
    """A written answer has no score here: it is marked with Gradescope's own manual grading."""
    notice = f"A person marks this, for up to {question.points:g} more points."
    answer = answers.get(question.id, "No answer was found.")
    return {
        "name": f"{question.title} ({question.id})",
        "output": f"{notice}\n\n{answer}",
        "output_format": "text",
        "visibility": "visible",
    }
