"""The `lecture` command."""

import argparse
import io
import subprocess
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from lecture_lib import packing
from lecture_lib.exams import commands as exams
from lecture_lib.grading import commands as grading
from lecture_lib.handouts import commands as assignments
from lecture_lib.site import commands as site

# These copy a course, or already run the lecture_lib in its folder.
_FOR_ANY_COPY = ("new", "build", "serve", "pdf", "slides")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A Windows code page lacks most scripts.
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="lecture", description="Build, serve and grade the course on regularization."
    )
    parser.add_argument("--version", action="version", version=version("lecture-lib"))
    subparsers = parser.add_subparsers(
        title="commands", metavar="COMMAND", dest="command", required=True
    )
    for group in (site, assignments, grading, exams):
        group.add_commands(subparsers)
    arguments = parser.parse_args(argv)
    try:
        if arguments.command not in _FOR_ANY_COPY and _in_an_edited_copy():
            if arguments.command in ("handouts", "exam"):
                words = sys.argv[1:] if argv is None else argv
                return subprocess.run([sys.executable, "-m", "lecture_lib", *words]).returncode
            # A grader may be standing in a folder of students' files, so it runs none unasked.
            raise ValueError(
                "this folder's lecture_lib differs from the installed one; to use the folder's, "
                f"run: python -m lecture_lib {arguments.command} ..."
            )
        return arguments.run(arguments) or 0
    except (ValueError, OSError) as error:
        print(f"lecture: {error}", file=sys.stderr)
    except ModuleNotFoundError as error:
        print(
            f"lecture: this command needs {error.name}, which a student's install leaves out; "
            'in the course\'s folder, run: pip install ".[book]"',
            file=sys.stderr,
        )
    except KeyboardInterrupt:
        return 130
    return 2


def _in_an_edited_copy() -> bool:
    """Whether the current folder holds a course whose lecture_lib is not the installed one."""
    own = Path("lecture_lib").resolve()
    if own == packing.LIBRARY.resolve() or not (own.is_dir() and Path("_toc.yml").is_file()):
        return False
    parts = [path.name for path in own.iterdir()]
    return packing.files(parts, own) != packing.files(parts)
