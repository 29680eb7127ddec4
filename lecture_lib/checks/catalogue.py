"""Finding an assignment by its name or its path. Each is loaded only when it is used.

A folder in `questions/` is public. A single file is private, there or anywhere else: what students
get of it is NAME.practice, which holds results and no solution.
"""

import difflib
import importlib
import runpy
import traceback
from functools import cache
from pathlib import Path

from lecture_lib import sections
from lecture_lib.checks import frozen
from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.checker import Checker
from lecture_lib.checks.model import Question
from lecture_lib.checks.released import Released
from lecture_lib.packing import LIBRARY

FOLDER = LIBRARY / "questions"


class UnknownName(ValueError):
    """No assignment or question has this name."""


def names() -> list[str]:
    """The names of the course's own assignments, in alphabetical order."""
    folders = [path.parent for path in FOLDER.glob("*/opening.py")]
    files = [*FOLDER.glob("[!_]*.py"), *FOLDER.glob("*.practice")]
    return sorted({path.stem.replace("_", "-") for path in [*folders, *files]})


def is_public(name: str) -> bool:
    """Whether the solutions of this assignment are published."""
    return name in names() and (FOLDER / name.replace("-", "_")).is_dir()


def for_students(files: dict[str, bytes]) -> dict[str, bytes]:
    """Some files of the package, with the book's private assignments frozen, and no other trace."""
    loose = {name for name in files if Path(name).parent == Path("lecture_lib/questions")}
    loose.discard("lecture_lib/questions/__init__.py")
    kept = {name: content for name, content in files.items() if name not in loose}
    for name in names():
        is_private = f"lecture_lib/questions/{name.replace('-', '_')}.py" in loose
        if is_private and f"exercises/{name}" in sections.pages():
            kept[f"lecture_lib/questions/{name}.practice"] = frozen.freeze(load(name))
    return kept


def checker(name: str) -> Checker:
    """What checks the answers to the assignment that `load` finds."""
    return _released(name) or Checker(load(name))


@cache
def _released(name: str | Path) -> Released | None:
    path = FOLDER / f"{name}.practice"
    return Released(path.read_bytes()) if name in names() and path.is_file() else None


def load(name: str | Path) -> Assignment:
    """One of the course's assignments by name, or a private one by the path of its `.py` file."""
    if released := _released(name):
        return released.assignment
    is_ours, module = str(name) in names(), str(name).replace("-", "_")
    if not is_ours and (Path(name).suffix != ".py" or not Path(name).is_file()):
        raise UnknownName(
            f"There is no assignment '{name}'. Give the path of a .py file, "
            f"or one of: {', '.join(names())}."
        )
    try:
        if is_ours:
            defined = vars(importlib.import_module(f"lecture_lib.questions.{module}"))
        else:
            defined = runpy.run_path(str(name))
    except Exception as error:
        source = str(FOLDER / module if is_ours else name)
        frames = traceback.extract_tb(error.__traceback__)
        places = [f"{f.filename}, line {f.lineno}" for f in frames if f.filename.startswith(source)]
        raise ValueError(f"{[name, *places][-1]}: {type(error).__name__}: {error}") from error
    if not isinstance(assignment := defined.get("assignment"), Assignment):
        raise UnknownName(f"{name} must define `assignment = Assignment(...)`.")
    return assignment


def find(id: str) -> Question:
    """The question with this id, in whichever of the course's assignments holds it."""
    return home(id).assignment.questions[id]


@cache
def home(id: str) -> Checker:
    """The checker of the course's assignment that has a question with this id."""
    # A question's file is named after it, and looking there is quicker than importing them all.
    files = [path for path in FOLDER.glob("*/q*.py") if path.stem.partition("_")[2] == id]
    for name in [*(path.parent.name.replace("_", "-") for path in files), *names()]:
        if id in load(name).questions:
            return checker(name)
    ids = [other for name in names() for other in load(name).questions]
    close = difflib.get_close_matches(id[:100], ids, n=1)
    advice = f"Did you mean `{close[0]}`?" if close else "Use the name given in the assignment."
    raise UnknownName(f"There is no question called `{id[:100]}`. {advice}")
