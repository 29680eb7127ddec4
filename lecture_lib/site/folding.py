"""Folded admonitions as native <details>, which need no script and work by keyboard."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator


class Fold(nodes.General, nodes.Element):
    """A folded box; its first child is a `FoldTitle`."""


class FoldTitle(nodes.General, nodes.TextElement):
    """The line that stays visible."""


def fold_dropdowns(app: Sphinx, doctree: nodes.document) -> None:
    for box in list(doctree.findall(nodes.admonition)):
        if "dropdown" in box["classes"]:
            title, *body = box.children
            box["classes"] = []
            box.replace_self(
                Fold("", FoldTitle("", "", *title.children), *body, classes=["dropdown"])
            )


def name_code_folds(
    app: Sphinx, pagename: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """MyST-NB gives screen readers a label that differs from the words on the screen."""
    if "body" in context:
        context["body"] = context["body"].replace(' aria-label="Toggle hidden content"', "")


def _add_tag(app: Sphinx, kind: type[nodes.Element], tag: str, classes: str) -> None:
    def visit(translator: HTML5Translator, node: nodes.Element) -> None:
        translator.body.append(translator.starttag(node, tag, "", CLASS=classes))

    def depart(translator: HTML5Translator, node: nodes.Element) -> None:
        translator.body.append(f"</{tag}>\n")

    app.add_node(kind, html=(visit, depart))


def setup(app: Sphinx) -> None:
    _add_tag(app, Fold, "details", "fold")
    _add_tag(app, FoldTitle, "summary", "fold-title")
    app.connect("doctree-read", fold_dropdowns)
    app.connect("html-page-context", name_code_folds)
