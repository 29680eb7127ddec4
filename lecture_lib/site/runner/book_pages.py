"""Putting editors, live cells, problems, the review and the progress into the book's pages."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from lecture_lib import packing, sections
from lecture_lib.checks import catalogue
from lecture_lib.checks.authoring import Assignment
from lecture_lib.site.problem_pages import listed
from lecture_lib.site.runner import live_cells, markup, predict_boxes
from lecture_lib.site.runner.publishing import Published, prune, publish

# A page's kind is the class of an element in it. Of several, the last counts.
KINDS = "cell", "assignment-code", "course-progress", "course-review"
CHAPTER, ASSIGNMENT, PROGRESS, REVIEW = KINDS
WORDS = "assignment-written"
STAMP = "runner.txt"  # What the pages of the last finished build point to.
logger = logging.getLogger(__name__)


class Page(NamedTuple):
    """A page that is about to be written. `root` leads from it to the top of the site."""

    env: BuildEnvironment
    name: str
    doctree: nodes.document
    published: Published
    root: str

    def loader(self, script: str, /, **settings: Any) -> str:
        return markup.loader(self.published, self.root, script, settings)

    def link(self, kind: str) -> str | None:
        """The address of the book's page of this kind, if it has one."""
        return next((f"{self.root}{to}.html" for to in _pages(self.env, kind)), None)


def note_kind(app: Sphinx, doctree: nodes.document) -> None:
    for kind in KINDS:
        if _marked(doctree, kind):
            app.env.metadata[app.env.docname]["runner"] = kind


def pages_to_write_again(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Those that sum up the whole book; and all of ours, if the published folders have changed."""
    if not (published := _published(app)):
        return []
    stamp = Path(app.doctreedir, STAMP)
    if stamp.is_file() and stamp.read_text("utf-8") == repr(published):
        return _pages(env, PROGRESS, REVIEW)
    stamp.unlink(missing_ok=True)
    return _pages(env, *KINDS)


def fill_page(app: Sphinx, doctree: nodes.document, name: str) -> None:
    fill = {CHAPTER: _chapter, ASSIGNMENT: _assignment, PROGRESS: _progress, REVIEW: _review}
    if (kind := app.env.metadata[name].get("runner")) and (published := _published(app)):
        fill[kind](Page(app.env, name, doctree, published, "../" * name.count("/")))


def finish(app: Sphinx, error: Exception | None) -> None:
    if error or not (published := _published(app)):
        return
    prune(Path(app.outdir), published)
    Path(app.doctreedir, STAMP).write_text(repr(published), "utf-8")
    if published.missing:
        # A warning would fail the build, and the book is of use without this.
        logger.info(
            "Left out: running code in the page, because %s\nThose pages offer the notebook "
            "instead. Build again when npm and the network are there.",
            published.missing,
            color="yellow",
        )


@cache
def _published(app: Sphinx) -> Published | None:
    """The scripts and their Python, put into the site once in a build if a page needs them."""
    if app.builder.name != "html" or not _pages(app.env, *KINDS):
        return None
    library = catalogue.for_students(packing.files(packing.BROWSER))
    return publish(Path(app.outdir), Path(app.doctreedir).parent / "runtime", library)


def _chapter(page: Page) -> None:
    if page.published.missing:
        html, cells = markup.LEFT_OUT.format(" with the button at the top of the page"), []
    else:
        source, notebook = page.env.doc2path(page.name), f"{page.root}_sources/{page.name}.ipynb"
        html, cells = "", live_cells.add_boxes(page.doctree, Path(source), notebook)
    problems, predictions = listed(page.env, page.name), page.env.metadata[page.name]["predictions"]
    html += page.loader(
        "chapter.js", page=page.name, cells=cells, problems=problems, predictions=predictions
    )
    if problems:
        html += markup.module(f"{page.root}{page.published.scripts}/chapter_problems.js")
    _follow(next(page.doctree.findall(nodes.title)), html)


def _assignment(page: Page) -> None:
    assignment = _assignment_of(page.name)
    offer = next(page.doctree.findall(addnodes.download_reference)).parent
    if page.published.missing:
        _follow(offer, markup.LEFT_OUT.format(""))
        return
    places = _marked(page.doctree, ASSIGNMENT, WORDS)
    for place, box in zip(places, markup.boxes(assignment).values(), strict=True):
        _follow(place, box)
    editor = markup.module(f"{page.root}{page.published.runtime}/editor.js")
    loader = page.loader("assignment.js", assignment=markup.worksheet(assignment))
    tools = markup.tools(page.link(PROGRESS))
    offer.parent.insert(offer.parent.index(offer), _raw(editor + loader + tools))
    offer.insert(0, nodes.Text("Do you prefer a notebook? "))


def _review(page: Page) -> None:
    env = page.env
    titles = {p["chapter"]: env.titles[to] for to in _pages(env, *KINDS) for p in listed(env, to)}
    chapters = [(number, title.astext()) for number, title in titles.items()]
    kept = (section for section in sections.numbered().values() if section.in_book)
    links = {s.number: {"title": s.title, "link": s.link} for s in kept}
    html = page.loader("review.js", problems=listed(env), chapters=chapters, sections=links)
    _marked(page.doctree, REVIEW)[0].insert(0, _raw(html))


def _progress(page: Page) -> None:
    names = [name for name in _pages(page.env, CHAPTER) if name.startswith("chapters/")]
    assignments = []
    for name in _pages(page.env, ASSIGNMENT):
        assignment = _assignment_of(name)
        place = {"link": f"{page.root}{name}.html", "after": _last_cited(assignment, names)}
        assignments.append(markup.outline(assignment) | place)
    chapters = [_to_do(page.env, name) | {"link": f"{page.root}{name}.html"} for name in names]
    html = page.loader(
        "progress_page.js", assignments=assignments, chapters=chapters, review=page.link(REVIEW)
    )
    if page.published.missing:
        html += markup.LEFT_OUT.format(" from each assignment's page")
    _marked(page.doctree, PROGRESS)[0].insert(0, _raw(html))


def _to_do(env: BuildEnvironment, chapter: str) -> dict[str, Any]:
    return {
        "page": chapter,
        "title": env.titles[chapter].astext(),
        "problems": [about["id"] for about in listed(env, chapter)],
        "quiz": [about["id"] for about in listed(env, chapter) if about["fixed"]],
        "predictions": [about["id"] for about in env.metadata[chapter]["predictions"]],
    }


def _last_cited(assignment: Assignment, chapters: list[str]) -> str | None:
    """The last of these pages that one of the assignment's questions cites."""
    cited = [sections.find(q.section).link for q in assignment.questions.values() if q.section]
    return next((page for page in chapters[::-1] if any(page in link for link in cited)), None)


def _assignment_of(page: str) -> Assignment:
    return catalogue.load(page.rpartition("/")[2])


def _pages(env: BuildEnvironment, *kinds: str) -> list[str]:
    """The pages of these kinds, in the order of the table of contents."""
    return [name for name in env.collect_relations() if env.metadata[name].get("runner") in kinds]


def _marked(doctree: nodes.document, *classes: str) -> list[nodes.Element]:
    return [node for node in doctree.findall(nodes.Element) if {*classes} & {*node["classes"]}]


def _raw(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def _follow(node: nodes.Element, html: str) -> None:
    node.parent.insert(node.parent.index(node) + 1, _raw(html))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", note_kind, priority=900)
    app.connect("doctree-read", predict_boxes.mark, priority=900)
    app.connect("env-get-updated", pages_to_write_again)
    app.connect("doctree-resolved", fill_page)
    app.connect("build-finished", finish)
