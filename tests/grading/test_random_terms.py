"""Random terms against a plain model, which knows what was handed in but not in which order."""

import os
import random
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import pytest
from classroom import (
    BLANK,
    HOMEWORK,
    PENALTY,
    SETUP,
    SHRINK,
    command,
    dated,
    folder,
    grade,
    needs_bubblewrap,
    notebook,
    override,
    table,
)

from lecture_lib.cli import main
from lecture_lib.grading import files

STUDENTS = {"a_1": "70001", "b_2": "70002", "c_3": "70003"}
KEYS = {0.78125: "hw_factor = 1 - 0.25 * 7 / 8", 0.5: "hw_factor = 0.5"}
POINTS = {"hw_penalty": 4, "hw_shrink": 3, "hw_factor": 2, "hw_exempt": 1}
YEAR_2040 = 2_210_000_000


@dataclass(frozen=True)
class Work:
    student: str
    kind: str  # good, blank, pdf, or a mailed file whose name says whose it is or not
    time: int
    penalty: bool
    shrink: bool
    factor: float

    def content(self):
        if self.kind == "pdf":
            return b"%%PDF %d" % self.time
        answers = [PENALTY] * self.penalty + [SHRINK] * self.shrink + [KEYS[self.factor]]
        cells = BLANK if self.kind == "blank" else [SETUP, *answers, "hw_exempt = 'b'"]
        return notebook([*cells, f"# {self.time}"], STUDENTS[self.student])

    def marks(self, key):
        right = [self.penalty, self.shrink, self.factor == key, True]
        worked = self.kind != "blank"
        return {id_: POINTS[id_] * ok * worked for id_, ok in zip(POINTS, right, strict=True)}


@dataclass
class Model:
    works: set = field(default_factory=set)
    key: float = 0.78125
    marks: dict = field(default_factory=dict)
    adjustments: list = field(default_factory=list)

    def counting(self, student):
        """The work that counts, and whether that is in doubt."""
        own = sorted((w for w in self.works if w.student == student), key=lambda w: w.time)
        good, blank, named, unnamed = (
            [w for w in own if w.kind == kind] for kind in ("good", "blank", "named", "unnamed")
        )
        uploaded = [w for w in own if w.kind in ("good", "blank", "pdf")]
        if named:
            return named[-1], bool(unnamed)
        if good:
            return good[-1], bool(unnamed) or uploaded[-1] != good[-1]
        if unnamed:
            return unnamed[0], len(unnamed) > 1
        return (blank[-1], False) if blank == uploaded else (None, True)

    def result(self, student):
        work, doubt = self.counting(student)
        if work is None:
            return None, "review"
        marks = work.marks(self.key)
        for who in "*", student:
            marks |= {id_: mark for (name, id_), mark in self.marks.items() if name == who}
        total = earned = sum(marks.values())
        for who, change in self.adjustments:
            if who in ("*", student):
                total += earned * float(change[:-1]) / 100 if "%" in change else float(change)
        return max(0, round(total, 2)), "review" if doubt else "graded"

    def results(self):
        return {student: self.result(student) for student in {w.student for w in self.works}}


class Term:
    def __init__(self, place, seed, monkeypatch):
        self.place, self.out, self.monkeypatch = place, place / "out", monkeypatch
        self.rng, self.model, self.sources = random.Random(seed), Model(), []
        self.moodle = seed % 2
        self.days = self.rng.sample(range(1, 29), 28)  # So downloads arrive in any order.
        self.homework, self.roster = place / "homework.py", place / "roster.csv"
        self.homework.write_bytes(Path(HOMEWORK).read_bytes())
        self.roster.write_text("name,id\n" + "".join(f"{s[0]},{i}\n" for s, i in STUDENTS.items()))

    def work(self, student, kind, time):
        coin = [self.rng.random() < 0.5 for _ in range(2)]
        self.model.works.add(work := Work(student, kind, time, *coin, self.rng.choice([*KEYS])))
        return work

    def download(self):
        day, contents = self.days.pop(), {}
        for student in self.rng.sample([*STUDENTS], self.rng.randint(1, 3)):
            work = self.work(student, self.rng.choice(["good", "good", "blank", "pdf"]), day)
            middle = "assignsubmission_file/" if self.moodle else f"{900 + day}_"
            contents[f"{student}_{middle}hw.{'pdf' if work.kind == 'pdf' else 'ipynb'}"] = (
                work.content()
            )
        # Canvas numbers its attachments, so there the day of the download must not matter.
        stamp = day if self.moodle else self.rng.randint(1, 28)
        self.sources.append(dated(self.place / f"{day}.zip", contents, stamp))

    def mail(self):
        day, student = self.days.pop(), self.rng.choice([*STUDENTS])
        work = self.work(student, self.rng.choice(["named", "unnamed"]), 100 + day)
        name = f"{STUDENTS[student]}.ipynb" if work.kind == "named" else "homework-1.ipynb"
        path = folder(self.place / f"mail{day}", {name: work.content()}) / name
        os.utime(path, (YEAR_2040 + day,) * 2)
        self.sources.append(path)

    def repeat(self):
        self.sources.append(self.rng.choice(self.sources))

    def change_key(self):
        (self.model.key,) = KEYS.keys() - {self.model.key}
        text = Path(HOMEWORK).read_text(encoding="utf-8").replace("0.78125", str(self.model.key))
        self.homework.write_text(text, encoding="utf-8")

    def decide(self):
        who = self.rng.choice(["*", *sorted(self.model.results())])
        name = self.rng.choice([STUDENTS[who], who[0].upper()]) if who != "*" else who
        if self.rng.random() < 0.5:
            self.model.adjustments.append((who, change := self.rng.choice(["-2", "1", "-10%"])))
            override(self.out, f"{name},adjust,{change},Late, twice")
        else:
            id_, mark = self.rng.choice(["hw_shrink", "hw_factor"]), self.rng.choice([0, 1.5, 2])
            self.model.marks[who, id_] = mark
            override(self.out, f"{name},{id_},{mark},")

    def interrupt(self, words):
        """Stop the command before one of the files that it writes."""
        writes, limit, write = count(), self.rng.randrange(22), files.write

        def failing(path, content):
            if next(writes) == limit:
                raise KeyboardInterrupt
            write(path, content)

        with self.monkeypatch.context() as patch:
            patch.setattr(files, "write", failing)
            main(words)

    def run(self, source, out):
        rows = grade(source, out, "--roster", self.roster, assignment=self.homework)
        by_name = {student[0]: student for student in STUDENTS}
        return {
            by_name[row["name"]]: (float(row["total"]) if row["total"] else None, row["status"])
            for row in rows.values()
            if row["name"]  # A file that may be anyone's has a row too, but never a total.
            or row["total"]
        }

    def play(self, steps, capsys):
        events = [self.download] * 3 + [self.mail, self.repeat, self.change_key, *[self.decide] * 2]
        before = None
        for step in range(steps):
            (self.rng.choice(events) if step else self.download)()
            if self.rng.random() < 0.3:
                self.interrupt(
                    command(
                        self.sources[-1],
                        self.out,
                        "--roster",
                        self.roster,
                        assignment=self.homework,
                    )
                )
            expected = self.model.results()
            assert self.run(self.sources[-1], self.out) == expected
            said = capsys.readouterr().out.partition("Marks changed")[2]
            for student in STUDENTS if before else ():
                assert (f"  {student[0]} (" in said) == (
                    before.get(student) != expected.get(student)
                )
            before = expected
        assert not list(self.out.glob("grades-edited-*"))

    def replay(self):
        """The same files in another order, into another folder."""
        other = self.place / "other"
        for source in self.rng.sample(self.sources, len(self.sources)):
            self.run(source, other)
        (other / "overrides.csv").write_bytes((self.out / "overrides.csv").read_bytes())
        self.run(self.sources[0], other)
        assert table(other / "grades.csv") == table(self.out / "grades.csv")


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.slow] * (seed >= 4)) for seed in range(100)]
)
def test_marks_follow_the_model_in_any_order(tmp_path, seed, no_sandbox, monkeypatch, capsys):
    term = Term(tmp_path, seed, monkeypatch)
    term.play(12, capsys)
    term.replay()


@needs_bubblewrap
@pytest.mark.parametrize(
    "seed",
    [pytest.param(seed, marks=[pytest.mark.slow] * (seed > 100)) for seed in range(100, 104)],
)
def test_and_with_the_notebooks_really_run(tmp_path, seed, monkeypatch, capsys):
    Term(tmp_path, seed, monkeypatch).play(6, capsys)
