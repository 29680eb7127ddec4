"""The pages of a grades folder: single HTML files that make no request."""

import re
from functools import cache
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from lecture_lib import sections
from lecture_lib.grading import overrides


def render(template: str, **values: Any) -> str:
    """A page of `templates`. Every value is escaped."""
    readable = {number: s for number, s in sections.numbered().items() if s.in_book}
    return _environment().get_template(template).render(values, sections=readable)


def _typeset(text: str) -> Markup:
    from lecture_lib.grading.typeset import typeset  # Most assignments have no use for it.

    return typeset(text)


def _code(text: str) -> Markup:
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("lecture_lib.grading"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(code=_code, marks=lambda value: f"{round(value, 2):g}", path=quote)
    environment.filters.update(typeset=_typeset, stamp=overrides.stamp)
    return environment
