"""In the book's build: write the decks after the pages, and link only to what is written."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.errors import SphinxError

from lecture_lib.site.slides import outline, writing
from lecture_lib.site.slides.outline import FOLDER, Slide

_LINK = re.compile(rf'<a href="(?:\.\./)*{FOLDER}/([\w-]+)\.html(?:#([\w-]+))?">(.*?)</a>')


class DeckError(SphinxError):
    category = "A deck failed"


def read_decks(app: Sphinx, env: Any) -> list[str]:
    """Gives the pages to write again: all of them, if a deck or an anchor came or went."""
    try:
        decks = outline.published(Path(app.srcdir), app.config.lecture_slides)
    except ValueError as error:
        raise DeckError(error) from None
    before = _anchors(getattr(env, "lecture_decks", {}))
    env.lecture_decks = decks
    return [] if _anchors(decks) == before else list(env.found_docs)


def _anchors(decks: dict[str, list[Slide]]) -> dict[str, set[str]]:
    return {name: {id for slide in deck for id in slide.ids} for name, deck in decks.items()}


def link_decks(
    app: Sphinx, pagename: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    if "body" not in context:
        return
    anchors = _anchors(vars(app.env)["lecture_decks"])

    def text_or_link(link: re.Match[str]) -> str:
        name, anchor, text = link.groups()
        whole = not anchor or outline.number_of(name) is not None  # It has all its chapter's.
        return link[0] if name in anchors and (whole or anchor in anchors[name]) else text

    context["body"] = _LINK.sub(text_or_link, context["body"])
    if pagename.startswith("chapters/") and (name := Path(pagename).name) in anchors:
        target = context["pathto"](f"{FOLDER}/{name}.html", resource=True)
        link = f'<p class="slides-link"><a href="{target}">Slides for this chapter</a></p>'
        context["body"] = context["body"].replace("</h1>", f"</h1>{link}", 1)


def write_decks(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    decks = vars(app.env)["lecture_decks"]
    for path in Path(app.outdir, FOLDER).glob("*.html"):
        if path.stem not in decks and f"{FOLDER}/{path.stem}" not in app.env.found_docs:
            path.unlink()
    try:
        writing.write(Path(app.srcdir), Path(app.outdir), decks, app.config.nb_execution_timeout)
    except ValueError as fault:
        raise DeckError(fault) from None


def setup(app: Sphinx) -> None:
    app.add_config_value("lecture_slides", outline.EVERY_CHAPTER, "html")
    app.connect("env-updated", read_decks)
    app.connect("html-page-context", link_decks, priority=800)
    app.connect("build-finished", write_decks)
