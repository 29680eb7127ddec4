"""A chapter's HTML as a deck: a title, the goals, each section's slides, and what comes next."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from jinja2 import Template

from lecture_lib.site import standalone
from lecture_lib.site.slides import blocks, sentences
from lecture_lib.site.slides.choosing import WORDS, Slide, choose

LEFT_OUT = ("Practice",)
ASSETS = ("problems/problem.css", "site/slides/deck.css", "site/slides/deck.js")


@dataclass
class Section:
    id: str
    title: str
    within: str  # The title of the section that holds it, if that is not the chapter.
    slides: list[Slide]


def deck(body: str, chapter: str, course: str) -> str:
    """The deck for a page's HTML. `chapter` is the page's address from the site's root."""
    soup = BeautifulSoup(body, "html.parser")
    for tag in soup.select(".headerlink"):
        tag.decompose()
    for link in soup.select("a[href]"):
        if link.find_parent("section", id="next"):
            link["href"] = _from_deck(chapter, str(link["href"]))
        else:
            link.unwrap()
    top = soup.select("section")[0]
    sections = [_opening(top), *_sections(top, "")]
    template = Template(Path(__file__).with_name("deck.html").read_text("utf-8"), autoescape=True)
    html = template.render(
        course=course,
        chapter=_from_deck(chapter, ""),
        sections=sections,
    )
    return standalone.document(f"Slides: {top.select('h1')[0].text}", html, "../_static", *ASSETS)


def _from_deck(chapter: str, link: str) -> str:
    return link if urlsplit(link).scheme else posixpath.join("..", urljoin(chapter, link))


def _opening(top: Tag) -> Section:
    """The title with the chapter's opening question, then its goals and any picture."""
    found = blocks.read(top)
    text = found[0].text if found else []
    asked = [k for k, sentence in enumerate(text) if sentence.text.endswith("?")]
    question = text[: asked[-1] + 1] if any(asked) else sentences.first(text, WORDS)
    slides = [Slide("title", sentences.paragraph(question))]
    slides[0].notes = [block.html for block in found if block.kind == "text"]
    for block in found:
        if block.kind == "list":
            goals = "".join(item.html for item in block.parts)
            slides.append(Slide("list", goals, title="You will be able to"))
        elif block.kind in ("figure", "explorer"):
            slides.append(Slide(block.kind, block.html))
    return Section("", _heading(top), "", slides)


def _sections(parent: Tag, within: str) -> Iterator[Section]:
    for tag in parent.find_all("section", recursive=False):
        if (title := _heading(tag)) not in LEFT_OUT:
            slides = choose(blocks.read(tag))
            inner = list(_sections(tag, within or title))
            if slides:
                yield Section(str(tag["id"]), title, within, slides)
            elif inner:
                inner[0].id = str(tag["id"])
            yield from inner


def _heading(section: Tag) -> str:
    return section.select("h1, h2, h3, h4, h5, h6")[0].decode_contents()
