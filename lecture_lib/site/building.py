"""Building the site, with warnings as errors."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import yaml


def site_folder(course: Path) -> Path:
    return course / "_build" / "html"


def build(course: Path) -> Path:
    """Build the course in the folder `course`, and return the folder of its site."""
    program = "from jupyter_book.cli.main import main; main()"
    if run_in(course, program, "build", ".", "--warningiserror", "--toc", _contents(course)):
        raise ValueError("the build failed; the first error above gives the cause")
    return site_folder(course)


def _contents(course: Path) -> str:
    """Copy _toc.yml without any part that has lost its last page, which Jupyter Book refuses."""
    require_course(course)
    try:
        toc = yaml.safe_load((course / "_toc.yml").read_bytes())
    except yaml.YAMLError as error:
        raise ValueError(f"_toc.yml cannot be read: {error}") from None
    match toc:
        case {"parts": [*parts]}:
            toc["parts"] = [part for part in parts if not _is_empty(part)]
    (copy := course / "_build/toc.yml").parent.mkdir(exist_ok=True)
    copy.write_text(yaml.safe_dump(toc), "utf-8")
    return str(copy.resolve())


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
