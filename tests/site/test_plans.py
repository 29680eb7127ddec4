"""The lecture plans add up, and name what exists."""

import re
from pathlib import Path

from lecture_lib import sections
from lecture_lib.problems import bank

ROOT = Path(__file__).parents[2]
PLANS = (ROOT / "appendix/teaching.md").read_text("utf-8")


def test_every_meeting_takes_90_minutes():
    tables = re.findall(r"^\| Minutes .*?\*\*90\*\*", PLANS, re.MULTILINE | re.DOTALL)
    totals = [sum(map(int, re.findall(r"^\| (\d+) ", table, re.MULTILINE))) for table in tables]
    assert totals == [90] * 9


def test_sections_exist_and_links_open_them():
    assert set(re.findall(r"\b\d+\.\d+\b", re.sub(r"[Pp]roblem \S+", "", PLANS))) <= set(
        sections.numbered()
    )
    links = re.findall(r'href="\.\./slides/([^"]+#[^"]+)">([\d.]+)<', PLANS)
    assert links and all(
        sections.numbered()[number].link == f"chapters/{to}" for to, number in links
    )


def test_problems_and_quiz_questions_exist():
    chapters = "".join(path.read_text("utf-8") for path in ROOT.glob("chapters/*.md"))
    problems = re.findall(r"[Pp]roblem (\d+\.\d+)", PLANS)
    assert problems and all(f"### Problem {number}:" in chapters for number in problems)
    quizzes = re.findall(r"[Qq]uiz (\d+), questions? ((?:\d|, | and )+)", PLANS)
    assert quizzes
    for chapter, numbers in quizzes:
        count = sum(problem.fixed for problem in bank.chapter(int(chapter)).values())
        assert max(map(int, re.findall(r"\d+", numbers))) <= count
