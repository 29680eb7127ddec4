"""Links to sections: their anchors, and a check that each shows its section's number."""

import re

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from lecture_lib import sections

logger = logging.getLogger(__name__)
_NUMBERED = re.compile(
    r"\[(?:[Ss]ections? )?(\d+\.\d+)\]\((?:[./]*chapters/)?([\w-]+)\.md#?(.*?)\)"
)


def use_html_anchors(app: Sphinx, config: Config) -> None:
    """Let Markdown name a heading as the page's address does, with no number in front."""
    config.myst_heading_slug_func = "docutils.nodes.make_id"


def check_numbers(app: Sphinx, docname: str, source: list[str]) -> None:
    """A section that was inserted or moved leaves old numbers in the text; name each of them."""
    numbers = {(s.page, s.anchor): s.number for s in sections.numbered().values()}
    for shown, page, anchor in _NUMBERED.findall(source[0]):
        if (number := numbers.get((page, anchor))) != shown:
            leads = f"section {number}" if number else "no numbered section"
            logger.warning("the link to %s leads to %s", shown, leads, location=docname)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", use_html_anchors)
    app.connect("source-read", check_numbers, priority=900)
