"""Keeps a full stop or comma on the same line as the formula before it."""

import re

from docutils import nodes
from sphinx.application import Sphinx


def attach_punctuation(app: Sphinx, doctree: nodes.document) -> None:
    for formula in list(doctree.findall(nodes.math)):
        parent = formula.parent
        place = parent.index(formula)
        after = parent[place + 1] if place + 1 < len(parent) else None
        if isinstance(after, nodes.Text) and (marks := re.match(r"[.,;:?!)]+", after)):
            unit = nodes.inline("", "", formula, nodes.Text(marks[0]), classes=["unbroken"])
            parent[place : place + 2] = [unit, nodes.Text(after[marks.end() :])]


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", attach_punctuation)
