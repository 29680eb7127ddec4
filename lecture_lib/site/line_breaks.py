"""Where a line may not break: inside short code, or between a formula and its full stop."""

import re

from docutils import nodes
from sphinx.application import Sphinx

SHORT = 20  # Characters. So much code fits in any column of a phone.


def keep_code_whole(app: Sphinx, doctree: nodes.document) -> None:
    for code in doctree.findall(nodes.literal):
        if len(code.astext()) <= SHORT:
            code["classes"].append("unbroken")


def attach_punctuation(app: Sphinx, doctree: nodes.document) -> None:
    for formula in list(doctree.findall(nodes.math)):
        parent = formula.parent
        place = parent.index(formula)
        after = parent[place + 1] if place + 1 < len(parent) else None
        if isinstance(after, nodes.Text) and (marks := re.match(r"[.,;:?!)]+", after)):
            unit = nodes.inline("", "", formula, nodes.Text(marks[0]), classes=["unbroken"])
            parent[place : place + 2] = [unit, nodes.Text(after[marks.end() :])]


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", keep_code_whole)
    app.connect("doctree-read", attach_punctuation)
