"""The core of the book stands without its optional parts."""

import re

import jupytext
import pytest
from browsing import visit
from nbclient import NotebookClient
from page_list import CHAPTERS, ROOT
from playwright.sync_api import expect

from lecture_lib.site.core_path import core, minutes, words

CHAPTER = """# 1. Title
## 1.1 Core
a
### Aside

*Optional.* More.

```python
## a comment
```
### Core again
b
## 1.2 Extra
*Optional.* More.
### Inside the extra
c
## Summary
"""


def test_an_optional_section_ends_at_the_next_of_its_level():
    assert core(CHAPTER) == "# 1. Title\n## 1.1 Core\na\n### Core again\nb\n## Summary\n"


def test_a_short_chapter_still_takes_some_minutes():
    assert minutes(CHAPTER) == 5


def test_part_ones_core_is_short():
    chapters = sorted(ROOT.glob("chapters/0[1-8]-*.md"))
    assert sum(words(core(path.read_text("utf-8"))) for path in chapters) <= 15_000


@pytest.mark.slow
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_the_core_runs_without_the_optional_cells(chapter):
    text = (ROOT / f"chapters/{chapter}.md").read_text("utf-8")
    NotebookClient(jupytext.reads(core(text), fmt="md:myst")).execute(cwd=ROOT / "chapters")


def test_an_optional_section_is_folded_until_a_link_opens_it(site, page):
    visit(page, site.url + "chapters/03-l2-cost.html")
    expect(page.locator("h1 ~ .minutes")).to_contain_text(re.compile(r"About \d+ minutes; "))
    inside = page.locator("#the-penalty-depends-on-units > details > p").first
    expect(inside).to_be_hidden()
    visit(page, site.url + "chapters/03-l2-cost.html#the-penalty-depends-on-units")
    expect(inside).to_be_in_viewport()
