"""Building the site, with warnings as errors."""

import subprocess
import sys
from pathlib import Path


def site_folder(course: Path) -> Path:
    return course / "_build" / "html"


def build(course: Path) -> Path:
    """Build the course in the folder `course`, and return the folder of its site."""
    program = "from jupyter_book.cli.main import main; main()"
    if run_in(course, program, "build", ".", "--warningiserror"):
        raise ValueError("the build failed; the first error above gives the cause")
    return site_folder(course)


def require_course(course: Path) -> None:
    if not (course / "_toc.yml").is_file():
        raise ValueError(
            f"{course.resolve()} holds no course (there is no _toc.yml); "
            "go to the course's folder, or make one with `lecture new DIR`"
        )


def run_in(course: Path, program: str, *arguments: str) -> int:
    """Run Python code in the course's folder, and return its exit status."""
    require_course(course)
    # With -c, Python imports the course's own lecture_lib ahead of an installed one.
    return subprocess.run([sys.executable, "-c", program, *arguments], cwd=course).returncode
