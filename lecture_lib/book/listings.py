"""The library's own source, shown in a page so that the two cannot differ."""

import re
from collections.abc import Callable
from typing import Any

from IPython.display import Markdown

from lecture_lib.plain_source import plain_source


def source(*functions: Callable[..., Any]) -> Markdown:
    """The whole body of each function, under the first paragraph of its docstring."""
    listings = (_shortened(plain_source(function)[1]) for function in functions)
    return Markdown("```python\n" + "\n\n\n".join(listings) + "\n```")


def _shortened(code: str) -> str:
    # Splitting on the quotes puts the docstrings at the odd positions.
    parts = code.split('"""')
    parts[1::2] = [re.split(r"\n\s*\n", docstring)[0] for docstring in parts[1::2]]
    return '"""'.join(parts)
