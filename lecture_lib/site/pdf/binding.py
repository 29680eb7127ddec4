"""The site's pages as one document, with a title page and contents."""

from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from jinja2 import Template

from lecture_lib.site import standalone
from lecture_lib.site.pdf.paper import for_paper, relink


@dataclass
class Page:
    address: str
    part: str  # The caption of the part that this page opens, if it opens one.
    article: Tag

    @property
    def title(self) -> str:
        return self.article.select("h1")[0].text

    @property
    def sections(self) -> list[Tag]:
        """The headings listed in the contents: those with a number."""
        return [h for h in self.article.select("h2") if h.text[:1].isdigit()]


def _read(path: Path) -> BeautifulSoup:
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def pages(site: Path) -> list[Page]:
    """The pages in the order of the site's menu, except the reader's own progress and review."""
    found, part = [], ""
    for entry in _read(site / "index.html").select(".bd-docs-nav :is(.caption, a.internal)"):
        if entry.name != "a":
            part = entry.text
            continue
        address = str(entry["href"]).replace("#", "index.html")
        article = _read(site / address).select("article")[0]
        if not article.select(".course-progress, .course-review"):
            found.append(Page(address, part, article))
            part = ""
    return found


def bind(site: Path, author: str) -> str:
    """The document's HTML. Its contents have an empty place for each page number."""
    book = pages(site)
    root = site.resolve().as_uri()
    for page in book:
        for_paper(page.article)
        relink(page.article, page.address, {page.address for page in book}, root)
    template = Template(Path(__file__).with_suffix(".html").read_text("utf-8"), autoescape=True)
    body = template.render(pages=book, author=author)
    assets = "site/pdf/paper.css", "site/pdf/paper.js"
    return standalone.document(book[0].title, body, f"{root}/_static", *assets)
