"""The authors' assertions, which the build and nbval run and a student's notebook never does.

They stand in a comment, `<!-- check` … `-->`, so to Jupyter they are not code. A student who
changes a seed changes the numbers that they assert.
"""

import re
from copy import copy

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx

CHECK = re.compile(r"^<!-- check\n(?P<check>.*?)^-->\n?", re.MULTILINE | re.DOTALL)
_SOLUTION = r"^(?P<fence>:{3,})\{admonition\} Solution(?P<solution>.*?)^(?P=fence)$"
_EITHER = re.compile(f"{CHECK.pattern}|{_SOLUTION}", CHECK.flags)


def with_checks(notebook: NotebookNode) -> NotebookNode:
    """A notebook with the same cells, and one more for each check and each solution's code."""
    whole = copy(notebook)
    whole.cells = []
    for cell in notebook.cells:
        whole.cells.append(cell)
        for found in _EITHER.finditer(cell.source if cell.cell_type == "markdown" else ""):
            solved = re.findall(r"```python\n(.*?)```", found["solution"] or "", re.DOTALL)
            codes = [found["check"]] if found["check"] else solved
            whole.cells += map(nbformat.v4.new_code_cell, codes)
    return whole


def hide_checks(app: Sphinx, docname: str, source: list[str]) -> None:
    source[0] = CHECK.sub(lambda check: "\n" * check[0].count("\n"), source[0])


def setup(app: Sphinx) -> None:
    app.connect("source-read", hide_checks)
