"""Decks in a browser: whether each slide can be read from the back row, and the handout."""

from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Page

from lecture_lib.site.slides.outline import number_of

SMALLEST_TEXT = 20  # In a figure, in px at 1280 × 720.
MEDIAN_WORDS = 25
CHAPTER_SLIDES, LECTURE_SLIDES = 25, 45


def open_deck(page: Page, address: str) -> None:
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(address, timeout=0)
    page.evaluate("deckReady")


def measure(page: Page, pictures: Path | None = None) -> list[dict[str, Any]]:
    """Visit each slide of the open deck, and save a picture of it if a folder is given."""
    script, seen = Path(__file__).with_name("measure.js").read_text("utf-8"), []
    page.add_style_tag(content=".fragment { transition: none !important; }")
    for index in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate("(index) => Reveal.slide(index, 0, 999)", index)
        seen.append(page.evaluate(script))
        if pictures:
            page.screenshot(path=pictures / f"{index + 1:02}.png")
    return seen


def summary(seen: list[dict[str, Any]]) -> str:
    words = median(slide["words"] for slide in seen)
    sizes = [slide["smallest"] for slide in seen if slide["smallest"] is not None]
    figures = f", figure text from {min(sizes):.1f} px" if sizes else ""
    return f"{len(seen)} slides, a median of {words:g} words{figures}"


def faults(name: str, seen: list[dict[str, Any]]) -> list[str]:
    found = []
    if len(seen) > (most := LECTURE_SLIDES if number_of(name) is None else CHAPTER_SLIDES):
        found.append(f"there are more than {most} slides")
    if median(slide["words"] for slide in seen) > MEDIAN_WORDS:
        found.append(f"the median slide has more than {MEDIAN_WORDS} words")
    for number, slide in enumerate(seen, start=1):
        size = SMALLEST_TEXT if slide["smallest"] is None else slide["smallest"]
        rules = {
            "does not fit": slide["overflows"],
            f"has figure text of {size:.1f} px; show fewer panels or words": size < SMALLEST_TEXT,
            "has a formula that cannot be set": slide["broken"],
            "has no notes": not slide["noted"],
        }
        found += [f"slide {number} (#{slide['id']}) {fault}" for fault in rules if rules[fault]]
    return found


def handout(page: Page, address: str) -> bytes:
    """A PDF with a page for each slide."""
    open_deck(page, f"{address}?print-pdf")
    return page.pdf(prefer_css_page_size=True, print_background=True, tagged=True)
