"""Printing the book with Chromium."""

from io import BytesIO
from pathlib import Path
from urllib.parse import unquote

import yaml
from playwright.sync_api import Page
from pypdf import PdfReader

from lecture_lib.site import chromium
from lecture_lib.site.building import build
from lecture_lib.site.pdf.binding import bind


def make_pdf(course: Path, out: Path | None = None) -> Path:
    """Bring the course's site up to date, print it, and return the PDF's path."""
    chromium.require()
    if out and (out.suffix.lower() != ".pdf" or out.is_dir()):
        raise ValueError(f"--out is {out}; give the name of a file that ends in .pdf")
    site = build(course)
    author = yaml.safe_load((course / "_config.yml").read_bytes()).get("author", "")
    out = out or site.with_name("book.pdf")
    out.parent.mkdir(parents=True, exist_ok=True)
    print("Printing. The whole book takes a few minutes.", flush=True)
    with chromium.new_page() as page:
        out.write_bytes(print_site(page, site, author))
    return out


def print_site(page: Page, site: Path, author: str = "") -> bytes:
    """The PDF of a built site. It is printed twice: the first print gives the page numbers."""
    chromium.show(page, bind(site, author))
    page.evaluate("prepare()")
    draft = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True)))
    numbers = {
        unquote(name.removeprefix("/")): (draft.get_destination_page_number(place) or 0) + 1
        for name, place in draft.named_destinations.items()
    }
    page.evaluate("numberContents", numbers)
    return page.pdf(prefer_css_page_size=True, outline=True, tagged=True)
