"""The instructor's commands."""

import argparse
import math
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lecture_lib.grading.sandbox.inside.limits import MB, Limits

if TYPE_CHECKING:
    from lecture_lib.grading.workers import Setup

LEAST_MEGABYTES = 512  # Also what fits beside the grader in Gradescope's default container.


def add_commands(subparsers: Any) -> None:
    def command(name: str, summary: str, run: Any, out: str) -> argparse.ArgumentParser:
        parser = subparsers.add_parser(name, help=summary, description=summary)
        parser.add_argument(
            "assignment", help="a name such as regularized-linear, or a private .py file"
        )
        parser.add_argument("--out", type=Path, required=True, help=out)
        parser.set_defaults(run=run)
        return parser

    grade = command(
        "grade",
        "Grade a class; run it again to resume, add late work or apply overrides.",
        _grade,
        "the folder for grades, feedback and the report",
    )
    grade.add_argument("submissions", type=Path, help="a zip, a folder or one notebook")
    grade.add_argument(
        "--roster", type=Path, help="Canvas's gradebook, Moodle's worksheet or any class list"
    )
    grade.add_argument("--column", help="the title or number of the assignment in Canvas")
    grade.add_argument(
        "--written",
        action=argparse.BooleanOptionalAction,
        help="whether questions that a person marks count (default: they do)",
    )
    grade.add_argument(
        "--forget", action="store_true", help="take these submissions out of the grades again"
    )
    grade.add_argument("--jobs", type=_positive, help="students at once (default: one a core)")
    grade.add_argument(
        "--unconfined",
        action="store_true",
        help="run students' code without confinement, free to read and change your files",
    )
    export = command(
        "gradescope", "Export an autograder for Gradescope.", _export, "the zip to write"
    )
    for parser, megabytes in (grade, Limits.memory // MB), (export, LEAST_MEGABYTES):
        parser.add_argument(
            "--time-limit",
            type=_positive,
            metavar="SECONDS",
            help=f"for one statement, or four calls of an answer (default: {Limits.seconds:g})",
        )
        parser.add_argument(
            "--memory-limit",
            type=_positive,
            metavar="MB",
            help=f"for one student (default: {megabytes})",
        )
        parser.add_argument(
            "--seed-file", type=Path, help="the secret behind hidden inputs (default: your own)"
        )
    release = command(
        "release",
        "Write a private assignment's files for students.",
        _release,
        "the folder to write",
    )
    release.add_argument(
        "--page", action="store_true", help="also write a static page, to work in a browser"
    )
    for parser in grade, release:
        parser.add_argument(
            "--book-url",
            default=os.environ.get("LECTURE_BOOK_URL"),
            help="the course's site, where links to sections go (default: $LECTURE_BOOK_URL)",
        )
    sample = command("sample-class", "Make up a class to try grading on.", _sample, "a new folder")
    sample.add_argument(
        "--platform",
        choices=("canvas", "moodle", "blackboard"),
        default="canvas",
        help="whose file names to imitate (default: %(default)s)",
    )


def _positive(text: str) -> float:
    if not re.fullmatch(r"\d{0,6}\.?\d{1,6}", text) or not float(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0 and below a million")
    return float(text)


def _setup(arguments: argparse.Namespace, options: dict[str, Any], confined: bool) -> "Setup":
    """How to mark: what the command gives, and otherwise what `options` holds, which is updated."""
    from lecture_lib.checks import catalogue
    from lecture_lib.grading import secret
    from lecture_lib.grading.workers import Setup

    if arguments.seed_file or "seed" not in options:
        name = catalogue.load(arguments.assignment).name
        options["seed"] = secret.seed(name, arguments.seed_file)
    if arguments.seed_file:
        options.pop("seed_is_guessed", None)
    _update(options, seconds=arguments.time_limit, megabytes=arguments.memory_limit)
    memory = int(options.get("megabytes", Limits.memory / MB) * MB)
    if memory < LEAST_MEGABYTES * MB:
        raise ValueError(f"--memory-limit must be at least {LEAST_MEGABYTES}: Python needs that")
    limits = Limits(float(options.get("seconds", Limits.seconds)), memory)
    return Setup(arguments.assignment, options["seed"], limits, confined)


def _book(arguments: argparse.Namespace) -> str:
    if not re.match(r"(https?|file)://", arguments.book_url or "file://"):
        raise ValueError("--book-url must start with https://, http:// or file://")
    return arguments.book_url or ""


def _update(options: dict[str, Any], **given: Any) -> None:
    options |= {name: value for name, value in given.items() if value not in (None, "")}


def _grade(arguments: argparse.Namespace) -> None:
    from lecture_lib.checks import catalogue
    from lecture_lib.grading import downloads, store, term, version1, workers
    from lecture_lib.grading.batch import Batch

    assignment, out = catalogue.load(arguments.assignment), arguments.out
    source = arguments.submissions
    book = _book(arguments)
    if out.resolve() == source.resolve():
        raise ValueError("--out must not be the submissions themselves; name a new folder")
    roster = arguments.roster and str(arguments.roster.resolve())
    earlier = store.Store(out, assignment.name).options.get("roster")
    ours = out, arguments.assignment, roster, earlier, arguments.seed_file
    if not (found := downloads.listing(source, [Path(path) for path in ours if path])):
        raise ValueError(f"{source} holds no submissions")
    with store.opened(out, assignment.name) as folder:
        options = folder.options
        if folder.version == 1:
            print(*version1.upgrade(options, assignment, arguments.seed_file), sep="\n")
        _update(options, roster=roster, column=arguments.column, book=book)
        _update(options, written=arguments.written)
        setup = workers.prepare(_setup(arguments, options, confined=not arguments.unconfined))
        if setup.python:
            print("Bubblewrap is not available, so students' code is confined by Deno.")
        batch = Batch(folder, setup)
        try:
            jobs = math.ceil(arguments.jobs or workers.cores())
            print(*term.run(batch, source, found, jobs, arguments.forget), sep="\n")
        except KeyboardInterrupt:
            print("Stopped. Run the same command again to resume.")
            raise


def _export(arguments: argparse.Namespace) -> None:
    from lecture_lib.grading import gradescope

    setup = _setup(arguments, {"megabytes": LEAST_MEGABYTES}, confined=False)
    needs = gradescope.export(setup, arguments.out)
    print(f"Upload {arguments.out} to Gradescope. It holds the solutions: keep it from students.")
    print(needs)


def _release(arguments: argparse.Namespace) -> None:
    from lecture_lib.grading.release import release

    said = release(arguments.assignment, arguments.out, _book(arguments), page=arguments.page)
    print(*said, sep="\n")


def _sample(arguments: argparse.Namespace) -> None:
    from lecture_lib.grading.sample import write_class

    download, roster = write_class(arguments.assignment, arguments.out, arguments.platform)
    print(
        f"Now run: lecture grade {arguments.assignment} {download} --roster {roster} --out grades"
    )
