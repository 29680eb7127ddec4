"""Links within the book: to a section by its anchor, and to pages that _toc.yml leaves out."""

import posixpath
import re
from functools import cache
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from lecture_lib import sections

logger = logging.getLogger(__name__)
_NUMBERED = re.compile(
    r"\[(?:[Ss]ections? )?(\d+\.\d+)\]\((?:[./]*chapters/)?([\w-]+)\.md#?(.*?)\)"
)
_FOLDERS = ("chapters", "exercises", "appendix")
_LINKS = (
    re.compile(r"\[(?P<text>[^\[\]]+)\]\((?P<page>[\w./-]+)\.(?:md|ipynb|html)(?:#[^()\s]*)?\)"),
    re.compile(r'<a href="(?P<page>[\w./-]+)\.html[^"]*">(?P<text>.*?)</a>'),
)


def use_html_anchors(app: Sphinx, config: Config) -> None:
    """Let Markdown name a heading as the page's address does, with no number in front."""
    config.myst_heading_slug_func = "docutils.nodes.make_id"


def check_numbers(app: Sphinx, docname: str, source: list[str]) -> None:
    """A section that was inserted or moved leaves old numbers in the text; name each of them."""
    numbers = {(s.page, s.anchor): s.number for s in sections.numbered().values()}
    for shown, page, anchor in _NUMBERED.findall(source[0]):
        if (number := numbers.get((page, anchor))) != shown:
            leads = f"section {number}" if number else "no numbered section"
            logger.warning("the link to %s leads to %s", shown, leads, location=docname)


@cache
def left_out(course: Path) -> set[str]:
    """The pages that lie in the course's folders but are not in the book."""
    found = (p for folder in _FOLDERS for p in (course / folder).glob("[!.]*.*"))
    return {f"{path.parent.name}/{path.stem}" for path in found} - set(sections.pages())


def name_what_is_left_out(app: Sphinx) -> None:
    if pages := sorted(left_out(Path(app.srcdir))):
        logger.info("Not in _toc.yml, so links to these are plain text: %s", ", ".join(pages))


def unlink(app: Sphinx, docname: str, source: list[str]) -> None:
    source[0] = without(left_out(Path(app.srcdir)), docname, source[0])


def without(gone: set[str], docname: str, text: str) -> str:
    """The page's Markdown or HTML, with its links to the pages in `gone` as plain text."""

    def text_or_link(link: re.Match[str]) -> str:
        page = posixpath.join(posixpath.dirname(docname), link["page"])
        return link["text"] if posixpath.normpath(page) in gone else link[0]

    for form in _LINKS:
        text = form.sub(text_or_link, text)
    return text


def setup(app: Sphinx) -> None:
    app.connect("config-inited", use_html_anchors)
    app.connect("builder-inited", name_what_is_left_out)
    app.connect("source-read", unlink, priority=800)  # After the pages that are generated.
    app.connect("source-read", check_numbers, priority=900)
