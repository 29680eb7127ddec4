"""Each chapter as an .ipynb file that reads well in any notebook program."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from myst_nb.core.read import is_myst_markdown_notebook
from nbformat import NotebookNode
from sphinx.application import Sphinx

from lecture_lib.checks import catalogue
from lecture_lib.handouts.notebooks import dumps, handout
from lecture_lib.handouts.wording import IMPORT_GUARD
from lecture_lib.site import repository
from lecture_lib.site.author_checks import CHECK

ADMONITION = re.compile(
    r"^(?P<fence>:{3,})\{admonition\} (?P<title>[^\n]*)\n:class: (?P<kind>[^\n]*)\n"
    r"(?P<body>.*?)^(?P=fence)$",
    re.MULTILINE | re.DOTALL,
)
_LOCAL_LINK = re.compile(r"\[([^\[\]]+)\]\((?!\w+:)[^()\s]+\.(?:md|ipynb)(?:#[^()\s]*)?\)")


def portable_notebook(path: Path) -> NotebookNode:
    """The chapter at `path` without outputs, MyST directives, or links to files left behind."""
    notebook = jupytext.read(path, fmt="md:myst")
    del notebook.metadata["jupytext"]
    notebook.cells.insert(0, nbformat.v4.new_code_cell(IMPORT_GUARD))
    for position, cell in enumerate(notebook.cells):
        cell.id = f"cell-{position}"
        if cell.cell_type == "markdown":
            cell.source = _LOCAL_LINK.sub(r"\1", ADMONITION.sub(_plain, CHECK.sub("", cell.source)))
    return notebook


def _plain(box: re.Match[str]) -> str:
    body = ADMONITION.sub(_plain, box["body"].strip())
    if "dropdown" in box["kind"]:
        return f"<details><summary>{escape(box['title'])}</summary>\n\n{body}\n\n</details>"
    return "\n".join(f"> {line}" for line in f"**{box['title']}**\n\n{body}".splitlines())


def offer_notebook(
    app: Sphinx, pagename: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """Have the theme's download button list the page's notebook."""
    path = Path(app.env.doc2path(pagename))
    if doctree and path.suffix == ".md" and is_myst_markdown_notebook(path.read_text("utf-8")):
        context["ipynb_source"] = f"{pagename}.ipynb"


def write_notebook(
    app: Sphinx, pagename: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    if "ipynb_source" in context:
        target = Path(app.outdir, "_sources", context["ipynb_source"])
        target.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(portable_notebook(Path(app.env.doc2path(pagename))), target)


def renew_handouts(app: Sphinx, error: Exception | None) -> None:
    """Serve each handout as its source gives it: the file may be old, or hold someone's answers."""
    for path in Path(app.outdir).glob("_*/*/*.ipynb"):
        if not error and path.stem in catalogue.names():
            path.write_text(dumps(handout(catalogue.load(path.stem))), "utf-8")


def name_the_site(app: Sphinx, error: Exception | None) -> None:
    """Write the site's address into every notebook that it serves; book.js corrects it."""
    address = json.dumps(f"course_site = {json.dumps(repository.site_address(app.config))}")[1:-1]
    for path in Path(app.outdir).glob("_*/**/*.ipynb"):
        text = re.sub(r'course_site = \\"[^"\\]*\\"', lambda _: address, path.read_text("utf-8"))
        path.write_text(text, "utf-8")


def setup(app: Sphinx) -> None:
    # At priority 501 the theme makes its buttons, and copies a notebook that ours replaces.
    app.connect("html-page-context", offer_notebook, priority=500)
    app.connect("html-page-context", write_notebook, priority=502)
    app.connect("build-finished", renew_handouts)
    app.connect("build-finished", name_the_site)
