"""The Sphinx part: editors, live cells, problems, and the Review and progress pages."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from lecture_lib import packing, sections
from lecture_lib.checks import catalogue
from lecture_lib.checks.authoring import Assignment, Code
from lecture_lib.checks.model import Question
from lecture_lib.site.problem_pages import ASKS, listed
from lecture_lib.site.runner import live_cells, markup, predict_boxes
from lecture_lib.site.runner.publishing import Published, prune, publish

LISTING, CHAPTER, PROGRESS = "assignment-code", "cell", "course-progress"
WORDS = "assignment-written"
REVIEW = "course-review"
KINDS = CHAPTER, LISTING, PROGRESS, REVIEW
logger = logging.getLogger(__name__)


def _marked(doctree: nodes.document, name: str) -> list[nodes.Element]:
    return [node for node in doctree.findall(nodes.Element) if name in node["classes"]]


def _raw(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def _follow(node: nodes.Element, html: str) -> None:
    node.parent.insert(node.parent.index(node) + 1, _raw(html))


def note_page(app: Sphinx, doctree: nodes.document) -> None:
    for kind in KINDS:
        if _marked(doctree, kind):
            app.env.metadata[app.env.docname]["runner"] = kind


class Runner:
    """The state of one build."""

    def __init__(self, app: Sphinx) -> None:
        self.app = app
        self.published: Published | None = None
        self.stamp = Path(app.doctreedir, "runner.txt")

    def pages(self, *kinds: str) -> list[str]:
        """The pages of these kinds, in the order of the table of contents."""
        env = self.app.env
        return [p for p in env.collect_relations() if env.metadata[p].get("runner") in kinds]

    def prepare(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        """Publish the runtime if a page needs it. If it has changed, its pages are rewritten."""
        if app.builder.name not in ("html", "dirhtml"):
            return []
        if not (pages := self.pages(*KINDS)):
            return []
        library = catalogue.for_students(packing.files(packing.BROWSER))
        self.published = publish(Path(app.outdir), Path(app.doctreedir).parent / "runtime", library)
        if self.stamp.is_file() and self.stamp.read_text("utf-8") == self._state():
            return []
        self.stamp.unlink(missing_ok=True)
        return pages

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        if error or not self.published:
            return
        prune(Path(app.outdir), self.published)
        self.stamp.write_text(self._state(), "utf-8")
        if self.published.missing:
            # A warning would fail the build, and the book is of use without this.
            logger.info(
                "Left out: running code in the page, because %s\nThose pages offer the notebook "
                "instead. Build again when npm and the network are there.",
                self.published.missing,
                color="yellow",
            )

    def _state(self) -> str:
        pages = self.pages(LISTING, PROGRESS, REVIEW)
        return repr((self.published, pages, listed(self.app.env), self._chapters("")))

    def add(self, app: Sphinx, doctree: nodes.document, page: str) -> None:
        kind = app.env.metadata[page].get("runner")
        if not self.published or not kind:
            return
        if kind == PROGRESS:
            self._progress(doctree, page)
        elif kind == LISTING:
            self._assignment(doctree, page)
        elif kind == REVIEW:
            self._review(doctree, page)
        else:
            self._chapter(doctree, page)

    def _assignment(self, doctree: nodes.document, page: str) -> None:
        assert self.published
        assignment = _assignment_of(page)
        offer = next(iter(doctree.findall(addnodes.download_reference))).parent
        if self.published.missing:
            _follow(offer, markup.LEFT_OUT.format(""))
            return
        cells = [
            (k, part)
            for k, part in enumerate(assignment.parts)
            if isinstance(part, Code | Question)
        ]
        for listing, (k, part) in zip(_marked(doctree, LISTING), cells, strict=True):
            if isinstance(part, Code):
                _follow(listing, markup.given(part, f"part-{k}"))
            else:
                _follow(listing, markup.answer(part, list(assignment.questions).index(part.id) + 1))
        asked = assignment.written_questions.values()
        for place, question in zip(_marked(doctree, WORDS), asked, strict=True):
            _follow(place, markup.words(question))
        progress = [self.app.builder.get_relative_uri(page, to) for to in self.pages(PROGRESS)]
        editor = markup.module(self._address(page, f"{self.published.runtime}/editor.js"))
        loader = self._loader(page, "assignment.js", assignment=markup.worksheet(assignment))
        tools = markup.tools(progress[0] if progress else None)
        offer.parent.insert(offer.parent.index(offer), _raw(editor + loader + tools))
        offer.insert(0, nodes.Text("Do you prefer a notebook? "))

    def _chapter(self, doctree: nodes.document, page: str) -> None:
        assert self.published
        env, cells = self.app.env, []
        if self.published.missing:
            html = markup.LEFT_OUT.format(" with the button at the top of the page")
        else:
            notebook = self._address(page, f"_sources/{page}.ipynb")
            html, cells = "", live_cells.add_boxes(doctree, Path(env.doc2path(page)), notebook)
        about = {"cells": cells, "predictions": env.metadata[page]["predictions"]}
        html += self._loader(page, "chapter.js", page=page, problems=listed(env, page), **about)
        if _marked(doctree, ASKS):
            folder = self._address(page, self.published.scripts)
            html += markup.module(f"{folder}/chapter_problems.js")
        _follow(next(iter(doctree.findall(nodes.title))), html)

    def _review(self, doctree: nodes.document, page: str) -> None:
        problems = listed(self.app.env)
        pages = {p["chapter"]: to for to in self.pages(*KINDS) for p in listed(self.app.env, to)}
        chapters = [(number, self.app.env.titles[to].astext()) for number, to in pages.items()]
        links = {k: {"title": s.title, "link": s.link} for k, s in sections.numbered().items()}
        html = self._loader(page, "review.js", problems=problems, chapters=chapters, sections=links)
        _marked(doctree, REVIEW)[0].insert(0, _raw(html))

    def _progress(self, doctree: nodes.document, page: str) -> None:
        assert self.published
        link, chapters = self.app.builder.get_relative_uri, self._chapters(page)
        outlines = []
        for to in self.pages(LISTING):
            assignment = _assignment_of(to)
            after = _last_chapter(assignment, [chapter["page"] for chapter in chapters])
            outlines.append(markup.outline(assignment) | {"link": link(page, to), "after": after})
        review = next((link(page, to) for to in self.pages(REVIEW)), None)
        course = {"assignments": outlines, "chapters": chapters, "review": review}
        html = self._loader(page, "progress.js", **course)
        if self.published.missing:
            html += markup.LEFT_OUT.format(" from each assignment's page")
        _marked(doctree, PROGRESS)[0].insert(0, _raw(html))

    def _chapters(self, page: str) -> list[dict[str, Any]]:
        """What there is to do in each chapter, with links from `page`."""
        env = self.app.env
        return [
            {
                "page": to,
                "title": env.titles[to].astext(),
                "link": self.app.builder.get_relative_uri(page, to),
                "problems": [about["id"] for about in listed(env, to)],
                "quiz": [about["id"] for about in listed(env, to) if about["fixed"]],
                "predictions": [about["id"] for about in env.metadata[to]["predictions"]],
            }
            for to in self.pages(CHAPTER)
            if to.startswith("chapters/")
        ]

    def _address(self, page: str, path: str) -> str:
        return relative_uri(self.app.builder.get_target_uri(page), path)

    def _loader(self, page: str, script: str, /, **settings: Any) -> str:
        assert self.published
        settings |= {"runtime": self.published.runtime, "library": self.published.library}
        return markup.loader(self._address(page, self.published.scripts), script, settings)


def _assignment_of(page: str) -> Assignment:
    return catalogue.load(page.rpartition("/")[2])


def _last_chapter(assignment: Assignment, chapters: list[str]) -> str | None:
    """The last of these pages that one of the assignment's questions cites."""
    cited = [sections.find(q.section).link for q in assignment.questions.values() if q.section]
    return next((page for page in chapters[::-1] if any(page in link for link in cited)), None)


def setup(app: Sphinx) -> None:
    def start(app: Sphinx) -> None:
        runner = Runner(app)
        app.connect("env-get-updated", runner.prepare)
        app.connect("doctree-resolved", runner.add)
        app.connect("build-finished", runner.finish)

    app.connect("doctree-read", note_page, priority=900)
    app.connect("doctree-read", predict_boxes.mark, priority=900)
    app.connect("builder-inited", start)
