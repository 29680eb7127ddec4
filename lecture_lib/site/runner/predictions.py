"""Pairing each "Predict, then try" with its "What you should have seen"."""

import re
from typing import Any

from docutils import nodes
from sphinx.util import logging

from lecture_lib.packing import fingerprint
from lecture_lib.site.folding import Fold

logger = logging.getLogger(__name__)


def mark(doctree: nodes.document) -> list[dict[str, Any]]:
    """Give the lists of options and their answers ids. Returns each `id` and `right` letter."""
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
    return found


def _letters(options: nodes.Node) -> list[str]:
    letters = list(map(_letter, options.children)) if isinstance(options, nodes.bullet_list) else []
    return letters if all(letters) else []


def _letter(node: nodes.Node) -> str:
    start = re.match(r"([A-Z])\.", node.astext())
    return start[1] if start else ""
