"""Which parts of the package go where: to the browser, a student's sandbox or an autograder.

Each list names what is included, so a new folder goes nowhere until it is named here.
"""

import hashlib
import io
from collections.abc import Iterable, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

LIBRARY = Path(__file__).parent
# A wheel carries the rest of the course inside the package; a checkout has it next door.
INSTALLED = LIBRARY / "course" if (LIBRARY / "course").is_dir() else LIBRARY.parent
# In the folder of a copy, that copy's title, pages and headings count.
COURSE = Path.cwd() if Path("_toc.yml").is_file() and Path("lecture_lib").is_dir() else INSTALLED
CLUTTER = {"__pycache__", ".ipynb_checkpoints", "node_modules", ".DS_Store"}

_MATHEMATICS = ("*.py", "solvers", "selection", "datasets")
_NOTEBOOK = (*_MATHEMATICS, "csvdata", "figures", "explorers")

_PROBLEMS = ("problems", "checks/model.py", "checks/short_answers")

# A chapter also depends on its own lesson.
CHAPTER = (*_NOTEBOOK, *_PROBLEMS, "book", "lessons/*.py", "lessons/shared")
BROWSER = (
    *_MATHEMATICS,
    "book",
    "cells",
    "checks",
    "questions",
    "problems",
    "handouts",
    "site/runner/in_page",
)
SANDBOX = (*_NOTEBOOK, "cells", "checks", "grading/sandbox/inside")  # No questions: no solutions.
AUTOGRADER = (*_NOTEBOOK, "cells", "checks", "questions", "handouts", "grading", "runtime/*.py")
STUDENT = (*CHAPTER, *BROWSER, "lessons", "grading/*.py")

# What lies beside the package in a copy of the course.
_BESIDE = """
    index.md chapters exercises appendix slides docs tests benchmarks scripts .ci .github .gitignore
    _config.yml _toc.yml pyproject.toml requirements.txt runtime.txt postBuild Makefile conftest.py
    README.md CHANGELOG.md
""".split()  # noqa: SIM905


def course_files() -> list[Path]:
    """The course's files other than lecture_lib, relative to INSTALLED."""
    found = _walk(INSTALLED, [INSTALLED / name for name in _BESIDE])
    return [path.relative_to(INSTALLED) for path in found]


def paths(parts: Iterable[str], library: Path = LIBRARY) -> dict[str, Path]:
    """The files in these folders and patterns, by names that start with "lecture_lib/"."""
    tops = [path for part in parts for path in library.glob(part)]
    return {path.relative_to(library.parent).as_posix(): path for path in _walk(library, tops)}


def files(parts: Iterable[str], library: Path = LIBRARY) -> dict[str, bytes]:
    """The contents of `paths(parts)`."""
    return {name: path.read_bytes() for name, path in paths(parts, library).items()}


def zipped(contents: Mapping[str, bytes]) -> bytes:
    """A zip file that is the same whenever its contents are."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in contents.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return buffer.getvalue()


def fingerprint(contents: Mapping[str, bytes]) -> str:
    """A short name that changes whenever one of the files does. Browsers keep it in saved work."""
    sums = [(name, hashlib.sha256(contents[name]).hexdigest()) for name in sorted(contents)]
    return hashlib.sha256(repr(sums).encode()).hexdigest()[:12]


def _walk(root: Path, tops: list[Path]) -> list[Path]:
    found = sorted(path for top in tops for path in (top, *top.rglob("*")) if path.is_file())
    return [path for path in found if not CLUTTER & set(path.relative_to(root).parts)]
