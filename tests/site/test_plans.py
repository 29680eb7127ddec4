"""The lecture plans add up, and name what exists."""

import re

from lecture_lib import sections
from lecture_lib.packing import COURSE
from lecture_lib.problems import bank
from lecture_lib.site.slides import outline

PLANS = (COURSE / "appendix/teaching.md").read_text("utf-8")
UNIT = PLANS[PLANS.index("### Week 1") : PLANS.index("### The exam")]
SLIDE = re.compile(r'href="\.\./slides/([\w-]+)\.html#([\w-]+)">(.*?)<')
PROBLEM = re.compile(r"\[`([\w-]+)`\]\(\.\./chapters/(.*?)\)")


def slides(deck):
    return outline.read(COURSE / f"slides/{deck}.md")


def test_every_meeting_takes_90_minutes():
    tables = re.findall(r"^\| Minutes .*?\*\*90\*\*", PLANS, re.MULTILINE | re.DOTALL)
    totals = [sum(map(int, re.findall(r"^\| (\d+) ", table, re.MULTILINE))) for table in tables]
    assert totals == [90] * 9


def test_the_lectures_plan_goes_through_its_deck_and_names_every_vote():
    places = {id: k for k, slide in enumerate(slides("lecture")) for id in slide.ids}
    rows = [
        [places[id] for deck, id, _ in SLIDE.findall(row) if deck == "lecture"]
        for row in PLANS.splitlines()
    ]
    starts = [row[0] for row in rows if row]
    assert starts == sorted(starts) and (starts[0], starts[-1]) == (1, max(places.values()))
    votes = [slide.ids[0] for slide in slides("lecture") if slide.title.startswith("Vote")]
    assert len(votes) in (4, 5) and all(f"lecture.html#{id}" in PLANS for id in votes)


def test_the_unit_links_every_core_section_in_order():
    core = [
        (section.page, section.anchor, number)
        for number, section in sections.numbered().items()
        if 1 <= section.chapter <= 10
        and f"{section.title}\n\n*Optional."
        not in (COURSE / f"chapters/{section.page}.md").read_text("utf-8")
    ]
    assert SLIDE.findall(UNIT) == core


def test_a_problem_is_linked_where_it_stands_and_set_after_it_is_taught():
    named = list(PROBLEM.finditer(UNIT))
    assert named
    for found in named:
        section = sections.find(bank.find(found[1]).section)
        assert found[2] == f"{section.page}.md#{section.anchor}"
        assert f'">{section.number}</a>' in UNIT[: found.start()]
