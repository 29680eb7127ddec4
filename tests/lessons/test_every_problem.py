"""Every problem of the book, in 200 draws. Choose one chapter's with `-k ch03`."""

import re
import runpy
from functools import cache
from pathlib import Path

import pytest

from lecture_lib import sections
from lecture_lib.packing import COURSE, LIBRARY
from lecture_lib.problems import bank, markup
from lecture_lib.problems.audit import audit
from lecture_lib.problems.prose import NOTEBOOK

LESSONS = {int(path.name[2:4]): path.name for path in sorted(LIBRARY.glob("lessons/ch*"))}
DRAWN = [
    pytest.param(problem, id=f"{LESSONS[problem.chapter][:4]}-{problem.id}")
    for problem in bank.everything().values()
    if not problem.fixed
]


@cache
def keys(chapter):
    path = Path(__file__).with_name("keys") / f"{LESSONS[chapter]}.py"
    return runpy.run_path(str(path)) if path.is_file() else {}


@pytest.mark.parametrize("problem", DRAWN)
def test_every_draw_is_sound_and_has_the_right_key(problem):
    name = problem.id.partition("-")[2].replace("-", "_")
    assert name in keys(problem.chapter), f"Write {name} in keys/{LESSONS[problem.chapter]}.py."
    audit(problem, keys(problem.chapter)[name])


@pytest.mark.parametrize("problem", DRAWN)
def test_it_is_shown_once_in_the_section_that_it_tests(problem):
    text = (COURSE / f"chapters/{sections.find(problem.section).page}.md").read_text("utf-8")
    before, _ = text.split(f'show_problem("{problem.id}")')
    assert re.findall(r"^## (\S+)", before, re.MULTILINE)[-1] == problem.section


@pytest.mark.parametrize("chapter", LESSONS, ids=LESSONS.get)
def test_all_mathematics_is_typeset_in_a_notebook(chapter):
    for problem in bank.chapter(chapter).values():
        html = markup.form(problem, problem.draw(0), NOTEBOOK)
        assert not re.findall(r"<mi>\\\w+|\[\[\d+#|@\w", html), problem.id
