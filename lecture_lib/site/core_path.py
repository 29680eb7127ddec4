"""The core of a chapter: its optional sections are folded, and its title is followed by minutes."""

import re
from pathlib import Path

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx

from lecture_lib.site.folding import Fold, FoldTitle

# Estimates for a reader who follows the mathematics, in a second language.
WORDS_A_MINUTE = 120
MINUTES_EACH = {
    r"(?m)^\$\$$": 0.25,  # An equation has two such lines.
    r"(?m)^```\{code-cell\}.*\n(?!:tags: \[remove-)": 0.5,
    r"\{admonition\} Predict": 2,
    r"(?m)^show_problem\(": 3,
    r"(?m)^### Problem ": 4,
    r"(?m)^quiz\(": 4,
}
_OPTIONAL = re.compile(
    # A level-3 section ends at any heading, and a level-2 one at the next of its own level.
    r"^(?P<level>###?) [^\n]*\n+\*Optional\.\*(?:^```.*?^```|.)*?(?=^(?:##|(?P=level)) |\Z)",
    re.MULTILINE | re.DOTALL,
)


def core(chapter: str) -> str:
    """A chapter's Markdown without its optional sections."""
    return _OPTIONAL.sub("", chapter)


def words(markdown: str) -> int:
    """The words outside code and displayed equations."""
    return len(
        re.sub(
            r"\A---\n.*?\n---\n|```.*?```|<!--.*?-->|\$\$.*?\$\$", "", markdown, flags=re.S
        ).split()
    )


def minutes(markdown: str) -> int:
    """The time to read the text and to do what it asks, to the nearest five minutes."""
    doing = sum(each * len(re.findall(kind, markdown)) for kind, each in MINUTES_EACH.items())
    return 5 * max(1, round((words(markdown) / WORDS_A_MINUTE + doing) / 5))


def mark_the_core(app: Sphinx, doctree: nodes.document) -> None:
    if not app.env.docname.startswith("chapters/"):
        return
    for section in list(doctree.findall(nodes.section)):
        title, *body = section.children
        if body and isinstance(body[0], nodes.paragraph) and body[0].astext()[:9] == "Optional.":
            offer = FoldTitle("", "", *body[0].children)
            for link in list(offer.findall(pending_xref)):  # The line is itself a button.
                link.parent.replace(link, link.children)
            section[:] = [title, Fold("", offer, *body[1:], classes=["optional"])]
    chapter = Path(app.env.doc2path(app.env.docname)).read_text("utf-8")
    needed = minutes(core(chapter))
    line = f"About {needed} minutes"
    if core(chapter) != chapter:
        line += f"; the folded, optional parts add {max(5, minutes(chapter) - needed)}"
    next(doctree.findall(nodes.section)).insert(
        1, nodes.paragraph("", line + ".", classes=["minutes"])
    )


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", mark_the_core, priority=900)  # After the contents are listed.
