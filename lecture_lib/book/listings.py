"""The library's own source, shown in a page so that the two cannot differ."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lecture_lib.plain_source import plain_source


@dataclass(frozen=True)
class Listing:
    """Python code, which a notebook shows in colour."""

    code: str

    @property
    def data(self) -> str:
        """The code as Markdown."""
        return f"```python\n{self.code}\n```"

    def _repr_markdown_(self) -> str:
        return self.data

    def __repr__(self) -> str:
        return self.code


def source(*functions: Callable[..., Any]) -> Listing:
    """The whole body of each function, under the first paragraph of its docstring."""
    listings = (_shortened(plain_source(function)[1]) for function in functions)
    return Listing("\n\n\n".join(listings))


def _shortened(code: str) -> str:
    # Splitting on the quotes puts the docstrings at the odd positions.
    parts = code.split('"""')
    parts[1::2] = [re.split(r"\n\s*\n", docstring)[0] for docstring in parts[1::2]]
    return '"""'.join(parts)
