"""Pairing each "Predict, then try" with its "What you should have seen"."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from lecture_lib.packing import fingerprint
from lecture_lib.site.folding import Fold

logger = logging.getLogger(__name__)


def mark(app: Sphinx, doctree: nodes.document) -> None:
    """Give the lists of options and their answers ids, and note each `id` and `right` letter."""
    found, asked = [], None
    for box in doctree.findall(nodes.Element):
        if isinstance(box, nodes.admonition) and box[0].astext().startswith("Predict"):
            asked = box if _letters(box[-1]) else None
        elif asked and isinstance(box, Fold) and box[0].astext() == "What you should have seen":
            if (right := _letter(box[1])) not in _letters(asked[-1]):
                logger.warning("start with the right option's letter, as **B.**", location=asked)
            id = fingerprint({"": asked.astext().encode()})
            asked["ids"].append(f"predict-{id}")
            box["ids"].append(f"seen-{id}")
            found.append({"id": id, "right": right})
            asked = None
    app.env.metadata[app.env.docname]["predictions"] = found


def _letters(options: nodes.Node) -> list[str]:
    letters = list(map(_letter, options.children)) if isinstance(options, nodes.bullet_list) else []
    return letters if all(letters) else []


def _letter(node: nodes.Node) -> str:
    start = re.match(r"([A-Z])\.", node.astext())
    return start[1] if start else ""
