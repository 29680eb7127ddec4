"""IPython's own syntax, as far as it can change a mark. The browser has no IPython."""

import re
import textwrap
from pathlib import Path
from typing import Any

# These run the rest of the cell as ordinary code.
_WRAPPER = re.compile(r"\A(?:\s*%%(?:time|capture|prun)\b.*)+")
_CELL_MAGIC = re.compile(r"\A\s*%%(\w+) *(.*)\n?")
_LINE_MAGIC = re.compile(r"^([ \t]*)((?:[\w, ]+= *)?)(?:%([A-Za-z]\w*)|!(?!=)) *(.*)", re.M)
_HELP = re.compile(r"^([ \t]*)(?:\?+[\w.]+|[\w.]+\?+) *$", re.M)
_PROMPT = re.compile(r"^(?:>>>|\.\.\.)(?: |$)", re.M)
_OPTIONS = re.compile(r"\A(?:\s*-(?:[nrp]\s*\d+|[oqi]\b))*\s*")
_PYLAB = (
    "from numpy import *; from numpy.linalg import *; from numpy.random import *; "
    "from builtins import abs, bool, bytes, max, min, pow, round"
)


def whole_cell(cell: str) -> str:
    """The cell with its `%%` line dealt with, and without an indent that all its lines share."""
    cell = _WRAPPER.sub(lambda lines: "\n" * lines[0].count("\n"), cell)
    if magic := _CELL_MAGIC.match(cell):
        return f"get_ipython().run_cell_magic{(*magic.groups(), cell[magic.end() :])!r}"
    return textwrap.dedent(cell)


def translate(code: str) -> str:
    """Python for code that has magics, line for line.

    >>> print(translate("!pip install x\\nk = %time 2 + 3\\nnp.sum?"))
    pass
    k = 2 + 3
    pass
    """
    return _LINE_MAGIC.sub(_line, _HELP.sub(r"\1pass", _PROMPT.sub("", code)))


def _line(match: re.Match[str]) -> str:
    indent, target, name, rest = match.groups()
    if name in ("time", "prun"):
        return f"{indent}{target}{rest or 'pass'}"
    if target:
        return f"{indent}{target}get_ipython().getoutput({rest!r})"
    if name == "pylab" and not indent:
        return _PYLAB
    if name in ("run", "timeit"):
        return f"{indent}get_ipython().run_line_magic({name!r}, {rest!r})"
    return f"{indent}pass"


class Shell:
    """What `get_ipython()` gives. Commands such as `!pip` and `%matplotlib` do nothing."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.user_ns = namespace

    def system(self, command: str) -> None:
        pass

    def getoutput(self, command: str) -> None:
        raise OSError("only Jupyter can give the result of a command")

    def run_line_magic(self, name: str, line: str) -> None:
        line = _OPTIONS.sub("", line)
        if name == "run":
            path = Path(line.strip("\"' ")).with_suffix(".py")
            self._run(path.read_text(encoding="utf-8"))
        else:
            self.run_cell_magic(name, "", line)

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name in ("writefile", "file"):
            mode = "a" if line.startswith("-a ") else "w"
            with Path(line.removeprefix("-a ").strip("\"' ")).open(mode, encoding="utf-8") as file:
                file.write(f"{cell}\n")
        elif name in ("time", "capture", "prun"):
            self._run(cell)
        elif name == "timeit":
            # It overwrites nothing. What it alone defines was run before `%%timeit` was added.
            before = {key: value for key, value in self.user_ns.items() if value is not ...}
            try:
                self._run(cell)
            finally:
                self.user_ns.update(before)

    def _run(self, code: str) -> None:
        exec(translate(whole_cell(code)), self.user_ns)
