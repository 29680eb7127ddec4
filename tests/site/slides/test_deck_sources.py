"""The course's decks, as Markdown."""

import re

import pytest

from lecture_lib import sections
from lecture_lib.packing import COURSE
from lecture_lib.site.slides import outline

DECKS = outline.published(COURSE, outline.EVERY_CHAPTER)
CHAPTERS = {n: path.read_text("utf-8") for n, path in outline.chapter_files(COURSE).items()}


def numbers(text):
    return set(re.findall(r"\d+\.\d+|\d{3,}", text))


@pytest.mark.parametrize("name", [name for name in DECKS if outline.number_of(name) is not None])
def test_each_core_section_has_a_slide(name):
    core = [
        section.anchor
        for section in sections.numbered().values()
        if section.page == name
        and f"{section.title}\n\n*Optional." not in CHAPTERS[section.chapter]
    ]
    assert core and [id for slide in DECKS[name] for id in slide.ids if id in core] == core


@pytest.mark.parametrize("name", DECKS)
def test_a_typed_number_is_the_chapters(name):
    """The chapter asserts its numbers, so a slide that repeats one cannot drift."""
    strays = {}
    for slide in DECKS[name]:
        typed = " ".join([slide.title, *(part for part in slide.body if isinstance(part, str))])
        strays[slide.title] = numbers(typed) - numbers("".join(map(CHAPTERS.get, slide.chapters)))
    assert {title: found for title, found in strays.items() if found} == {}
