"""Make an exam from the command's options, and report on it."""

import math
import secrets
from argparse import Namespace
from functools import cache

import yaml

from lecture_lib.exams import canvas_qti, choosing, folder, moodle_xml, online, printouts
from lecture_lib.exams.dealing import Hand, deal
from lecture_lib.exams.model import Exam, Task
from lecture_lib.packing import COURSE
from lecture_lib.problems.model import Problem
from lecture_lib.site import chromium

MINUTES = 50
GUESSABLE = 10**12


def make(options: Namespace) -> None:
    """Write the exam's files into `options.out`."""
    folder.check(options.out)
    chromium.require()
    exam = compose(options)
    with choosing.blaming("a variant cannot be made", options.private):
        groups = online.groups(exam)
    files = printouts.pdfs(exam, options.paper)
    files["moodle.xml"] = moodle_xml.bank(exam, groups)
    files["canvas.zip"] = canvas_qti.package(exam, groups)
    folder.write(options.out, files)
    print("\n".join(_report(exam)))
    print(f"Wrote {', '.join(files)} in {options.out}")


def compose(options: Namespace) -> Exam:
    """Choose the problems, and draw their numbers."""
    seed = GUESSABLE + secrets.randbits(63) if options.seed is None else options.seed

    @cache
    def hand(problem: Problem) -> Hand:
        with choosing.blaming(f"problem {problem.id} fails", options.private):
            return deal(problem, seed, options.versions, options.variants)

    problems = choosing.named(options.problems, options.private)
    minutes = options.minutes or (MINUTES if options.chapters else math.inf)
    if (needed := _length(problems)) > minutes:
        raise ValueError(
            f"the problems that you named take {needed} minutes, and the exam has {minutes}; "
            "name fewer, or raise --minutes"
        )
    if options.chapters:
        pool = choosing.of_chapters(options.chapters, options.optional)
        problems = choosing.fill(
            problems, pool, minutes, seed, lambda p: not hand(p).flaws, stated=bool(options.minutes)
        )
        for number in sorted(set(options.chapters) - {p.chapter for p in problems}):
            if any(p.chapter == number for p in pool):
                raise ValueError(
                    f"{minutes} minutes leave no time for chapter {number}; raise --minutes"
                )
            raise ValueError(f"chapter {number} has no problem on a core section; try --optional")
    title = (
        options.title or f"{yaml.safe_load((COURSE / '_config.yml').read_bytes())['title']}: exam"
    )
    tasks = [Task(problem, hand(problem)) for problem in problems]
    return Exam(title, options.minutes or 5 * math.ceil(_length(problems) / 5), seed, tasks)


def listing(options: Namespace) -> None:
    """Print the problems that there are to choose from."""
    for problem in choosing.named(options.problems, options.private):
        print(_line(problem))
    for problem in choosing.of_chapters(options.chapters, optional=True):
        print(_line(problem) + " (optional)" * choosing.is_optional(problem))


def _length(problems: list[Problem]) -> int:
    return math.ceil(sum(problem.minutes for problem in problems))


def _line(p: Problem) -> str:
    return f"{p.id:32} {p.section:>5} {p.minutes:3g} min  {'Quiz: ' * p.fixed}{p.title}"


def _report(exam: Exam) -> list[str]:
    needed = _length([task.problem for task in exam.tasks])
    lines = [f"{k:2}. {_line(task.problem)}" for k, task in enumerate(exam.tasks, start=1)]
    lines.append(f"{exam.points} points, and about {needed} minutes of work.")
    if needed <= exam.minutes - 5:
        lines.append(f"That does not fill {exam.minutes} minutes. Add chapters or problems.")
    for k, task in enumerate(exam.tasks, start=1):
        if flaws := ", and ".join(task.hand.flaws):
            lines.append(f"Problem {k} has too few different draws: it {flaws}.")
    lines.append(f"Seed {exam.seed}. With the same options, --seed {exam.seed} repeats this exam.")
    if exam.seed < GUESSABLE:
        lines.append("A student could guess that seed. For a real exam, leave --seed out.")
    return lines
