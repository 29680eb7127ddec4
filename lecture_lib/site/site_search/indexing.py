"""Keeping each page's passages, indexing them, and writing the search page."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from html import escape
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from lecture_lib import sections
from lecture_lib.site import glossary
from lecture_lib.site.site_search.passages import Passage, passages

HERE = Path(__file__).parent
FOLDER = "_pagefind"
_PASSAGE = """<html lang="en"><head>
<meta data-pagefind-meta="link[content]" content="{}">
<meta data-pagefind-meta="title[content]" content="{}">
<meta data-pagefind-meta="page[content]" content="{}">
</head><body><p>{}</p></body></html>"""


def replace_sphinx_search(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]
    app.config.html_static_path.append(str(HERE / "search_page.js"))


def keep_passages(app: Sphinx, doctree: nodes.document) -> None:
    if app.env.docname != glossary.PAGE:  # Its entries are looked up by name.
        app.env.metadata[app.env.docname]["passages"] = list(passages(app.env.docname, doctree))


def search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    terms = []
    for entry in glossary.entries(app.env):
        section = sections.find(entry.section)
        if section.in_book and (page := app.env.titles.get(f"chapters/{section.page}")) is not None:
            title = f"{section.number} {section.title}"
            found = Passage(section.link, title, page.astext(), f"{entry.term}: {entry.meaning}")
            terms.append(found._asdict() | {"names": entry.names})
    yield "search", {"terms": terms, "index": FOLDER}, "search_page.html"


def write_index(app: Sphinx, error: Exception | None) -> None:
    """Give Pagefind each passage as a small page. Its Python interface waits 0.1 s for each."""
    if error:
        return
    kept = (app.env.metadata[name].get("passages", []) for name in sorted(app.env.found_docs))
    shutil.rmtree(folder := Path(app.outdir, FOLDER), ignore_errors=True)
    with TemporaryDirectory() as pages:
        for number, passage in enumerate(chain(*kept)):
            html = _PASSAGE.format(*map(escape, passage))
            Path(pages, f"{number}.html").write_text(html, encoding="utf-8")
        command = [sys.executable, "-m", "pagefind", "--silent", "--site", pages]
        subprocess.run([*command, "--output-path", folder], check=any(Path(pages).iterdir()))
    for unused in folder.glob("pagefind-*ui.*"):
        unused.unlink()


def setup(app: Sphinx) -> None:
    app.config.templates_path.append(str(HERE))
    app.connect("builder-inited", replace_sphinx_search, priority=100)
    app.connect("doctree-read", keep_passages, priority=400)  # Before other parts add to the page.
    app.connect("html-collect-pages", search_page)
    app.connect("build-finished", write_index)
