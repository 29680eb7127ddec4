"""`lecture exam`, and the pages that it prints."""

import io
import re
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from pypdf import PdfReader

from lecture_lib import sections
from lecture_lib.cli import main
from lecture_lib.exams import folder, printouts
from lecture_lib.exams.dealing import Hand
from lecture_lib.exams.greyscale import without_colour
from lecture_lib.exams.model import Exam, Task
from lecture_lib.figures import colors, panels
from lecture_lib.problems import bank
from lecture_lib.site import chromium

pytestmark = pytest.mark.skipif(chromium.find() is None, reason=chromium.MISSING)
ONE_CHAPTER_OR_ALL = pytest.mark.parametrize(
    "chapters", [(3,), pytest.param(bank.chapters(), marks=pytest.mark.slow)]
)

PRIVATE = '''
from lecture_lib.problems.authoring import problem

@problem("3.1", minutes=2)
def mine(p):
    """A telling title."""
    n = p.integer(100, 900)
    p.text("A furnace holds @n ingots, and $x^2$ more.")
    p.number("How many are in 1001 furnaces?", 1001 * n, {"You dropped a furnace.": 1000 * n})
    p.solution("Multiply them out.")
'''


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def test_the_command_writes_the_same_exam_for_the_same_seed(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(PRIVATE)
    words = "exam --problems 3-read-the-errors --private mine.py --variants 2 --seed 424242 --out"
    monkeypatch.chdir(tmp_path)
    assert main([*words.split(), "one"]) == 0
    # Another process has another order of sets.
    command = [sys.executable, "-m", "lecture_lib", *words.split(), "two"]
    said = subprocess.run(command, capture_output=True, text=True, check=True)
    one, two = ({p.name: p.read_bytes() for p in (tmp_path / o).iterdir()} for o in ("one", "two"))
    assert one == two and "--seed 424242" in said.stdout
    papers = {f"{kind}-{letter}.pdf" for kind in ("version", "key") for letter in "AB"}
    assert set(one) == papers | {"moodle.xml", "canvas.zip"}
    numbers = set()
    for letter in "AB":
        paper, key = (" ".join(pages(one[f"{kind}-{letter}.pdf"])) for kind in ("version", "key"))
        assert all(
            word in paper for word in ("Name", "Student ID", "4 points", f"Version {letter}")
        )
        numbers.add(n := int(re.search(r"holds (\d+)", paper)[1]))
        for secret in f"{1001 * n:,}", f"{1000 * n:,}", "dropped", "Multiply", "telling", "424242":
            assert secret in key and secret not in paper
        assert b"/Alt" not in one[f"version-{letter}.pdf"] and "\\(" not in paper
    assert len(numbers) == 2


@ONE_CHAPTER_OR_ALL
def test_every_problem_is_typeset_and_keeps_to_one_page(chapters):
    problems = [p for p in bank.everything().values() if p.chapter in chapters]
    exam = Exam("All", 50, 1, [Task(p, Hand([p.draw(1)], [], [])) for p in problems])
    printed = pages(printouts.pdfs(exam, "letter")["version-A.pdf"])
    for page in printed:
        on_page = [exam.tasks[int(k) - 1] for k in re.findall(r"Problem (\d+) _", page)]
        worth = [int(points) for points in re.findall(r"\[(\d+) points?\]", page)]
        assert worth == [points for task in on_page for points in task.points]
    assert sum(page.count("Problem ") for page in printed) >= len(problems)


def test_no_problem_names_a_colour_of_its_figure():
    for problem in bank.everything().values():
        if (drawn := problem.draw(1)).figure:
            assert not re.search(r"\b(blue|orange|pink|green|purple|red)\b", drawn.wording)


@ONE_CHAPTER_OR_ALL
def test_what_a_figure_shows_in_colour_it_also_shows_in_grey(chapters):
    def pixels(figure):
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        return np.asarray(canvas.buffer_rgba())[..., :3]

    for problem in bank.everything().values():
        if problem.chapter in chapters and (sketch := problem.draw(1).figure):
            before, after = pixels(sketch.draw()), pixels(without_colour(sketch.draw()))
            assert np.ptp(after, axis=-1).max() < 3, problem.id
            coloured = np.ptp(before, axis=-1) > 80
            assert not coloured.any() or (after[coloured] < 200).mean() > 0.3, problem.id


def test_what_differed_only_in_colour_still_differs():
    figure, ax = panels()
    for colour in colors.TRAIN, colors.TEST:
        ax.plot([0, 1], color=colour, label=colour)
        ax.plot([0, 1], "o", color=colour)
        ax.bar([0], [1], color=colour)
        ax.scatter([0], [1], color=colour)
    legend = ax.legend()
    without_colour(figure)
    assert len({(line.get_linestyle(), line.get_marker()) for line in ax.lines}) == 4
    assert [a.get_linestyle() for a in legend.get_lines()] == [b.get_ls() for b in ax.lines[::2]]
    bars = [to_rgb(bar.get_facecolor()) for bar in ax.patches]
    assert bars == [to_rgb(dots.get_facecolor()[0]) for dots in ax.collections]
    assert abs(bars[0][0] - bars[1][0]) > 0.5 and all(len(set(bar)) == 1 for bar in bars)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "--chapters 3-5"),
        ("--chapters 5-3", "'5-3'"),
        ("--chapters three", "'three'"),
        ("--chapters 77", "no chapter 77"),
        ("--chapters 0,17 --minutes 2", "no time for chapter"),
        ("--problems 3-shrunk-wait", "Did you mean '3-shrunk-weight'"),
        ("--problems 3-shrunk-weight,3-shrunk-weight", "twice"),
        ("--problems 3-cost-by-hand --minutes 1", "raise --minutes"),
        ("--private absent.py", "absent.py"),
    ],
)
def test_bad_options_are_explained(words, message, tmp_path, capsys):
    assert main(["exam", *words.split(), "--out", str(tmp_path / "out")]) == 2
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_a_range_passes_over_a_chapter_that_the_course_leaves_out(monkeypatch, capsys):
    kept = tuple(page for page in sections.pages() if not page.startswith("chapters/02"))
    monkeypatch.setattr(sections, "pages", lambda: kept)
    assert main(["exam", "--chapters", "1-3", "--list"]) == 0
    assert set(re.findall(r"(?m)^\s*(\d+)-", capsys.readouterr().out)) == {"1", "3"}
    assert main(["exam", "--chapters", "2", "--list"]) == 2
    assert "no chapter 2" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1001 * n", "1001 / 0", "line 9 of .*mine.py: ZeroDivisionError"),
        ("def mine(p):", "def mine(p)", "SyntaxError.*line 5"),
        ("x^2", "x^2^2", "3-mine has TeX that cannot be typeset"),
        ("x^2", r"\\lamda", "3-mine has TeX that cannot be typeset"),
    ],
)
def test_a_fault_in_a_private_file_is_located(old, new, message, tmp_path, capsys):
    (tmp_path / "mine.py").write_text(PRIVATE.replace(old, new))
    assert main(["exam", "--private", str(tmp_path / "mine.py"), "--out", str(tmp_path)]) == 2
    assert re.search(message, capsys.readouterr().err) and not list(tmp_path.glob("*.pdf"))


def test_an_earlier_exam_is_never_overwritten(tmp_path, capsys):
    (tmp_path / "key-C.pdf").write_text("earlier")
    assert main(["exam", "--chapters", "3", "--out", str(tmp_path)]) == 2
    assert "already holds an exam" in capsys.readouterr().err
    with pytest.raises(FileExistsError):
        folder.write(tmp_path, {"version-A.pdf": b"", "key-C.pdf": b""})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_an_exam_is_kept_off_the_site_and_out_of_git(tmp_path):
    with pytest.raises(ValueError, match="published"):
        folder.check(tmp_path / "_build/html/exam")
    (tmp_path / ".git").mkdir()
    folder.write(tmp_path / "midterm", {"key-A.pdf": b""})
    assert (tmp_path / "midterm/.gitignore").read_text() == "*\n"
