"""What every chapter's source must hold."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import yaml
from page_list import CHAPTERS

from lecture_lib import linear, sections
from lecture_lib.book import quiz, source, table
from lecture_lib.problems import bank
from lecture_lib.site.author_checks import CHECK
from lecture_lib.site.chapter_notebooks import portable_notebook

ROOT = Path(__file__).parents[2]
NOTEBOOKS = [ROOT / "index.md", *ROOT.glob("chapters/*"), *ROOT.glob("exercises/*.ipynb")]
NOTEBOOKS = sorted(path.relative_to(ROOT) for path in NOTEBOOKS if path.is_file())


def text(chapter):
    return (ROOT / "chapters" / f"{chapter}.md").read_text("utf-8")


def test_the_list_of_pages_is_read_as_yaml_reads_it():
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text())
    listed = [toc["root"], *(page["file"] for part in toc["parts"] for page in part["chapters"])]
    assert list(sections.pages()) == listed


def test_nbval_collects_every_notebook():
    command = [sys.executable, "-m", "pytest", "--collect-only", "--verbosity=-1", "--ignore=tests"]
    collected = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert [path for path in NOTEBOOKS if f"{path.as_posix()}::Cell" not in collected] == []


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_chapter_has_a_quiz_and_solved_problems(chapter):
    assert f'quiz("{chapter}")' in text(chapter)
    questions = [p.draw(0) for p in bank.chapter(int(chapter[:2])).values() if p.fixed]
    assert len(questions) >= 3
    assert all(q.solution and why.message for q in questions for why in q.parts[0].wrong.values())
    assert quiz(chapter).data.count("<fieldset>") == len(questions)
    solutions = text(chapter).count("{admonition} Solution\n:class: dropdown")
    assert text(chapter).count("\n### Problem ") == solutions
    assert solutions + text(chapter).count("show_problem(") >= 3


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_download_has_no_directive_and_all_the_code(chapter):
    cells = portable_notebook(ROOT / "chapters" / f"{chapter}.md").cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert not re.findall(r":::|:class:|```\{|\{\w+\}`|\]\([\w./-]+\.md", prose)
    assert sum(cell.cell_type == "code" for cell in cells) >= text(chapter).count("{code-cell}")


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_student_meets_no_assertion_and_no_bare_citation(chapter):
    seen = CHECK.sub("", text(chapter))
    assert not re.findall(r"(?m)^\s*assert .*|remove-cell", seen)
    prose = re.sub(r"(?s)```.*?```", "", seen)
    assert not re.findall(r"(?<!\[)\b[Ss]ections? \d+\.\d", prose)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_prediction_is_a_choice_with_an_answer(chapter):
    for box in text(chapter).split("{admonition} Predict, then try")[1:]:
        letters = re.findall(r"(?m)^- \*\*([A-D])\.\*\*", box.partition("\n:::")[0])
        right = re.search(r"What you should have seen\n:class: dropdown\n+\*\*(\w)\.\*\*", box)
        assert len(letters) >= 2 and right[1] in letters


def test_listing_is_the_source_with_a_short_docstring():
    listing = source(linear.cost).data
    assert not re.search(r">>>|arguments|Array", listing)
    scope = vars(linear).copy()
    exec(listing.removeprefix("```python").removesuffix("```"), scope)
    assert scope["cost"](np.array([[1]]), np.array([0]), np.array([2]), 1, lambda_=3) == 10.5


def test_table_keeps_text_as_text():
    html = table(["<b>", "x"], [["<script>", -1.234]], ["", ".1f"]).data
    assert "<script>" not in html and "<b>" not in html and "−1.2<" in html
