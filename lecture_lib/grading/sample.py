"""A made-up class, as a platform would download it, with the usual mistakes and accidents."""

import random
import re
from pathlib import Path

import numpy as np

from lecture_lib import packing
from lecture_lib.checks import catalogue
from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.model import ChoiceQuestion, NumberQuestion, Question
from lecture_lib.grading import files, spreadsheets
from lecture_lib.handouts.notebooks import Json, cell, dumps, fill, handout

SIZE = 24
_SLIPS = (
    (r"\(2 \* m\)", "m"),
    (r"lambda_ / m", "lambda_"),
    (r" - y\b", " + y"),
    (r"\* ?\* ?2", ""),
    (r"(?m)^    return (.*)", r"    print(\1)"),
)
_WORDS = (
    r"I expect $\sqrt{\frac{1}{m} \sum_i (f_i - y_i)^2} \approx 6$ on new samples like ours.",
    "My model has almost no error on the training rows, so it will work everywhere.",
    "The held-out error is lower than the baseline's. I promise nothing outside the training data.",
)
# What happens to some of the students, by their number.
_EXTRA_CELLS = {
    3: "print('My answer is', answer",
    5: "from google.colab import drive\n!pip install numpy",
    7: "import sys\nsys.exit()",
}
_LATE, _CUT_SHORT, _PDF, _TWICE, _NOT_ENROLLED, _ABSENT = 2, 9, 11, 13, 15, 17


def filled_in(assignment: Assignment, number: int, care: float) -> Json:
    """The handout of student `number`, who gets each answer right with probability `care`."""
    rng = random.Random(number)
    answers = {
        id_: question.solution if rng.random() < care else _wrong(question, rng)
        for id_, question in assignment.questions.items()
    }
    answers |= {id_: rng.choice(_WORDS) for id_ in assignment.written_questions}
    return fill(assignment, answers, _id(number))


def write_class(name: str, out: Path, platform: str) -> tuple[Path, Path]:
    """Write the download and the roster, and return their paths."""
    assignment = catalogue.load(name)
    download, roster = out / "submissions.zip", out / "roster.csv"
    if download.exists() or roster.exists():
        raise ValueError(f"{out} already has a submissions.zip or roster.csv; choose a new folder")
    uploads = {}
    for number in sorted(set(range(1, SIZE + 1)) - {_ABSENT}):
        notebook = filled_in(assignment, number, care=1 - number % 5 / 8)
        if number in _EXTRA_CELLS:
            notebook["cells"].insert(9, cell("extra", "given", _EXTRA_CELLS[number]))
        text, file = dumps(notebook), f"{assignment.name}.ipynb"
        if number == _CUT_SHORT:
            text = text[: len(text) // 2]
        elif number == _PDF:
            text, file = "%PDF-1.4\n", f"{assignment.name}.pdf"
        elif number == _TWICE:
            uploads[_path(platform, number, 1, "draft.ipynb")] = dumps(handout(assignment)).encode()
        uploads[_path(platform, number, 2, file)] = text.encode()
    files.write(download, packing.zipped(uploads))
    files.write(roster, spreadsheets.render(_roster(platform, assignment)))
    return download, roster


def _wrong(question: Question, rng: random.Random) -> str:
    if isinstance(question, ChoiceQuestion):
        return f'{question.id} = "{rng.choice(list(question.wrong))}"'
    if isinstance(question, NumberQuestion) and question.wrong:
        return f"{question.id} = {np.asarray(rng.choice(question.wrong[:2])[0]).tolist()!r}"
    slips = [re.sub(*slip, question.solution) for slip in _SLIPS]
    return rng.choice(
        [code for code in slips if code != question.solution][:2] or [question.starter]
    )


def _name(number: int) -> str:
    return f"{'Student' if number % 2 else '학생'} {number:02}"


def _id(number: int) -> str:
    return f"2027{number:04}"


def _path(platform: str, number: int, attempt: int, file: str) -> str:
    if platform == "moodle":
        return f"{_name(number)}_{700 + number}_assignsubmission_file/{file}"
    if platform == "blackboard":
        return f"Homework_s{number:02}_attempt_2027-03-0{attempt}-09-00-00_{file}"
    who = _name(number).lower().replace(" ", "") + "_LATE" * (number == _LATE)
    return f"{who}_{4000 + number}_{90000 + 100 * attempt + number}_{file}"


def _roster(platform: str, assignment: Assignment) -> list[list[str]]:
    numbers = sorted(set(range(1, SIZE + 1)) - {_NOT_ENROLLED})
    if platform == "moodle":
        header = (
            "Identifier,Full name,Grade,Maximum grade,Grade can be changed,Last modified (grade)"
        )
        rows = [[f"Participant {700 + n}", _name(n), "", "100.00", "Yes", "-"] for n in numbers]
        return [header.split(","), *rows]
    if platform == "blackboard":
        rows = [[_name(n), f"s{n:02}", _id(n)] for n in numbers]
        return [["Name", "Username", "Student ID"], *rows]
    points = assignment.points + sum(q.points for q in assignment.written_questions.values())
    return [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", f"{assignment.title} (501)"],
        ["Points Possible", "", "", "", "", f"{points:g}"],
        *([_name(n), str(4000 + n), _id(n), f"s{n:02}", "A", ""] for n in numbers),
    ]
