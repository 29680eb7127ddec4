"""Links within the book: to a section by its anchor, and to pages that _toc.yml leaves out."""

import posixpath
import re
from functools import cache
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import SphinxError
from sphinx.util import logging

from lecture_lib import sections

logger = logging.getLogger(__name__)
_NUMBER, _PAGE = r"(?P<shown>\d+\.\d+)", r"(?P<page>[\w-]+)"
_NUMBERED = (
    re.compile(rf"\[(?:[Ss]ections? )?{_NUMBER}\]\((?:[./]*chapters/)?{_PAGE}\.md#?(?P<id>.*?)\)"),
    re.compile(rf'slides/{_PAGE}\.html#(?P<id>[\w-]+)">{_NUMBER}</a>'),
)
_FOLDERS = ("chapters", "exercises", "appendix")
_LINKS = (
    re.compile(r"\[(?P<text>[^\[\]]+)\]\((?P<page>[\w./-]+)\.(?:md|ipynb|html)(?:#[^()\s]*)?\)"),
    re.compile(r'<a href="(?P<page>[\w./-]+)\.html[^"]*">(?P<text>.*?)</a>'),
)


class PageError(SphinxError):
    category = "The pages need a change"


def use_html_anchors(app: Sphinx, config: Config) -> None:
    """Let Markdown name a heading as the page's address does, with no number in front."""
    config.myst_heading_slug_func = "docutils.nodes.make_id"


def check_pages(app: Sphinx) -> None:
    """Name every missing page and every outdated section number at once, before anything runs."""
    course, faults = Path(app.srcdir), []
    numbers = {(s.page, s.anchor): s.number for s in sections.numbered().values()}
    for name in sections.pages():
        if not (path := Path(app.env.doc2path(name))).is_file():
            advice = "; `lecture handouts` writes one" if name.startswith("exercises/") else ""
            faults.append(f"_toc.yml lists {name}, which has no file{advice}")
            continue
        text = without(left_out(course), name, path.read_text("utf-8"))
        for link in (link for form in _NUMBERED for link in form.finditer(text)):
            if (number := numbers.get((link["page"], link["id"]))) != link["shown"]:
                row = text.count("\n", 0, link.start()) + 1
                leads = f"section {number}" if number else "no numbered section"
                faults.append(f"{path}:{row}: the link to {link['shown']} leads to {leads}")
    if faults:
        raise PageError("\n".join(faults))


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


def remove_old_pages(app: Sphinx, error: Exception | None) -> None:
    """Sphinx leaves on the site what earlier builds wrote for a page that has since gone."""
    if error:
        return
    site = Path(app.outdir)
    for folder in _FOLDERS:
        for path in [*site.glob(f"{folder}/*.html"), *site.glob(f"_sources/{folder}/*.*")]:
            if f"{folder}/{path.stem}" not in app.env.found_docs:
                path.unlink()
    offered = {site / "_downloads" / name for _, name in app.env.dlfiles.values()}
    for path in set(site.glob("_downloads/*/*")) - offered:
        path.unlink()


def setup(app: Sphinx) -> None:
    app.connect("config-inited", use_html_anchors)
    app.connect("builder-inited", name_what_is_left_out)
    app.connect("builder-inited", check_pages)
    app.connect("source-read", unlink, priority=800)  # After the pages that are generated.
    app.connect("build-finished", remove_old_pages, priority=100)
