"""Building the site, with warnings as errors."""

import subprocess
import sys
import traceback
from importlib import import_module
from pathlib import Path
from typing import Any

import yaml


def site_folder(course: Path) -> Path:
    return course / "_build" / "html"


def build(course: Path) -> Path:
    """Build the course in the folder `course`, and return the folder of its site."""
    program = "from lecture_lib.site.building import jupyter_book; jupyter_book()"
    if run_in(course, program, "build", ".", "--warningiserror", "--toc", _contents(course)):
        raise ValueError("the build failed; the last lines above give the cause")
    return site_folder(course)


def jupyter_book() -> None:
    """Run the `jupyter-book` command, and end a failure with its cause in place of a traceback."""
    from jupyter_book.cli.main import main
    from sphinx.errors import SphinxError

    try:
        main()
    except Exception as error:
        cause: BaseException = error
        while cause.__cause__ and not isinstance(cause, ValueError):
            cause = cause.__cause__
        if isinstance(cause, SphinxError):  # Sphinx has printed it.
            sys.exit(1)
        frames = traceback.extract_tb(cause.__traceback__)
        authors = [f for f in frames if {"lessons", "questions"} & set(Path(f.filename).parts)]
        sys.exit("".join(traceback.format_list(authors) + traceback.format_exception_only(cause)))


def _contents(course: Path) -> str:
    """Copy _toc.yml without any part that has lost its last page, which Jupyter Book refuses."""
    from sphinx_external_toc.parsing import MalformedError, parse_toc_data

    require_course(course)
    _read(course / "_config.yml")  # Jupyter Book's message would not name the file.
    match toc := _read(course / "_toc.yml"):
        case {"parts": [*parts]}:
            toc["parts"] = [part for part in parts if not _is_empty(part)]
    try:
        parse_toc_data(toc)
    except MalformedError as error:
        raise ValueError(f"_toc.yml cannot be read: {error}") from None
    (copy := course / "_build/toc.yml").parent.mkdir(exist_ok=True)
    copy.write_text(yaml.safe_dump(toc), "utf-8")
    return str(copy.resolve())


def _read(path: Path) -> Any:
    try:
        return yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise ValueError(f"{path.name} cannot be read: {error}") from None


def _is_empty(part: object) -> bool:
    return isinstance(part, dict) and "chapters" in part and not part["chapters"]


def require_course(course: Path) -> None:
    if not (course / "_toc.yml").is_file():
        raise ValueError(
            f"{course.resolve()} holds no course (there is no _toc.yml); "
            "go to the course's folder, or make one with `lecture new DIR`"
        )


def run_in(course: Path, program: str, *arguments: str) -> int:
    """Run Python code in the course's folder, and return its exit status."""
    require_course(course)
    import_module("jupyter_book")  # If it is missing, the command says what to install.
    # With -c, Python imports the course's own lecture_lib ahead of an installed one.
    return subprocess.run([sys.executable, "-c", program, *arguments], cwd=course).returncode
