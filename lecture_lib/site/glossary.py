"""The glossary's entries, and a link to each from its first use in a chapter."""

import re
from pathlib import Path
from typing import NamedTuple

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

PAGE = "appendix/glossary"
# These are also everyday words, so they are linked only in bold, where a chapter defines them.
EVERYDAY = frozenset(
    "example feature target weight bias parameter cost degree noise penalty loss accuracy "  # noqa: SIM905
    "fold prior vector contour gradient regression classification".split()
)
_ENTRY = re.compile(
    r"((?:^\w.*\n)+)  (.*?) <span lang=\"ko\">(.*?)</span> · \[\w+ ([\d.]+)\]", re.M
)


class Entry(NamedTuple):
    """`names` are the term, its other names, any abbreviation, and its Korean terms."""

    term: str
    names: list[str]
    meaning: str
    section: str


def entries(env: BuildEnvironment) -> list[Entry]:
    """The glossary's entries, if the book has one."""
    text = Path(env.doc2path(PAGE)).read_text("utf-8") if PAGE in env.found_docs else ""
    found = []
    for lines, meaning, korean, section in _ENTRY.findall(text):
        names = lines.splitlines() + re.findall(r"\(([A-Z]+)\)", meaning + korean)
        found.append(Entry(names[0], names + korean.split(", "), meaning, section))
    return found


def link_terms(app: Sphinx, doctree: nodes.document) -> None:
    if not app.env.docname.startswith("chapters/") or PAGE not in app.env.found_docs:
        return
    app.env.note_dependency(str(app.env.doc2path(PAGE)))
    terms = [entry.term.lower() for entry in entries(app.env)]
    longest_first = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w-])({longest_first})s?(?![\w-])", re.IGNORECASE)
    waiting = set(terms)
    for text in [text for text in doctree.findall(nodes.Text) if _is_prose(text)]:
        pieces: list[nodes.Node] = []
        position = 0
        for match in pattern.finditer(text):
            term = match[1].lower()
            if term in waiting and (term not in EVERYDAY or isinstance(text.parent, nodes.strong)):
                waiting.remove(term)
                pieces += [nodes.Text(text[position : match.start()]), _link(match[0], term)]
                position = match.end()
        if pieces:
            text.parent.replace(text, [*pieces, nodes.Text(text[position:])])


def _is_prose(text: nodes.Text) -> bool:
    parent = text.parent
    while isinstance(parent, nodes.strong | nodes.emphasis):
        parent = parent.parent
    return isinstance(parent, nodes.paragraph) and not parent.astext().startswith("Optional.")


def _link(words: str, term: str) -> pending_xref:
    label = nodes.inline("", words, classes=["term"])
    return pending_xref(
        "", label, refdomain="std", reftype="term", reftarget=term, refexplicit=True, refwarn=True
    )


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", link_terms)
