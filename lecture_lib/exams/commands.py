"""The command that writes an exam."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lecture_lib import sections

SUMMARY = "Write an exam's versions and keys as PDFs, and question banks for Moodle and Canvas."


def add_commands(subparsers: Any) -> None:
    parser = subparsers.add_parser("exam", help=SUMMARY, description=SUMMARY)
    parser.set_defaults(run=_exam)

    def several(name: str, metavar: str, help: str, **more: Any) -> None:
        more |= {"nargs": "+", "action": "extend", "default": []}
        parser.add_argument(name, metavar=metavar, help=help, **more)

    several("--chapters", "N", "the chapters to cover, such as 3-5 or 1,3,6-8")
    several("--problems", "ID", "problems that the exam must have, by id")
    several("--private", "FILE", "files of your own problems", type=Path)
    add = parser.add_argument
    add("--out", type=Path, metavar="DIR", help="a folder that holds no exam yet")
    add("--minutes", type=_whole(1, 600), metavar="N", help="the length (default: up to 50)")
    add("--versions", type=_whole(1, 26), default=2, metavar="N", help="on paper (default: 2)")
    add("--variants", type=_whole(1, 200), default=20, metavar="N", help="in a bank (default: 20)")
    add("--seed", type=_whole(0, 10**40), metavar="N", help="repeats an exam (default: a secret)")
    add("--optional", action="store_true", help="also cover the chapters' optional sections")
    add("--title", type=_title, metavar="TEXT", help="the heading (default: the book's title)")
    add("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="(default: a4)")
    add("--list", action="store_true", help="only list the chapters' problems, with their ids")


def _exam(options: argparse.Namespace) -> None:
    options.chapters = _chapters(",".join(options.chapters))
    options.problems = " ".join(options.problems).replace(",", " ").split()
    if not (options.chapters or options.problems or options.private):
        raise ValueError("say what the exam is on, with --chapters 3-5, --problems or --private")
    if not (options.out or options.list):
        raise ValueError("say where to write the exam, with --out DIR")
    from lecture_lib.exams.making import listing, make

    (listing if options.list else make)(options)


def _chapters(text: str) -> list[int]:
    """The numbers in a list of chapters. A range passes over those that the course leaves out.

    >>> _chapters("1, 6-8,7")
    [1, 6, 7, 8]
    """
    numbers: set[int] = set()
    left_out = {s.chapter for s in sections.numbered().values() if not s.in_book}
    for piece in filter(None, map(str.strip, text.split(","))):
        found = re.fullmatch(r"(\d{1,3})(?: *[-–] *(\d{1,3}))?", piece)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise ValueError(f"--chapters has {piece!r}; write numbers or ranges, as in 1,3-5")
        meant = set(range(int(found[1]), int(found[2] or found[1]) + 1))
        numbers |= (meant - left_out) or meant  # Asking for those alone is reported later.
    return sorted(numbers)


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high:g}")
        return int(text)

    return read


def _title(text: str) -> str:
    title = " ".join(text.split())
    if not title.isprintable() or len(title) > 120:
        raise argparse.ArgumentTypeError("give at most 120 printable characters")
    return title
