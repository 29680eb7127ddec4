"""The answers in blind/, written from the handouts alone, run as a notebook would run them.

Each file has one table for each question:

- `arguments`: its parameters. Code with no `def` of that function is its body.
- `right`: correct code by the name of its style, or a list of correct values.
- `wrong`: by the mistake in plain words, a `value`, or `code`, or the right answer that it is
  `like` with `edits` (old text, new text) and a line `above` it. `keys` are the mistakes that the
  feedback names, and `line` is where it says that one small change is enough. The message has the
  words in `says`, and not those in `never`. `share` is the fraction of the points that it earns.
"""

import itertools
import linecache
import textwrap
import tomllib
from dataclasses import dataclass
from pathlib import Path

SETUP = """
import numpy as np
from lecture_lib import datasets, features, linear, selection
def strongest(X, y, count):
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return np.argsort(-np.abs((y - y.mean()) @ Z))[:count]
"""
FOLDER = Path(__file__).with_name("blind")
CELL_NUMBERS = itertools.count()


@dataclass(frozen=True)
class Answer:
    id: str
    label: str
    cells: tuple  # The set-up, right answers to the earlier questions, and then this answer.
    right: bool
    keys: frozenset = frozenset()
    line: int | None = None
    says: str = ""
    never: str | None = None
    share: float | None = None

    def __str__(self):
        return f"{self.id}: {self.label}"

    def run(self):
        notebook = {"__name__": "__main__"}
        for cell in self.cells:
            name = f"<blind cell {next(CELL_NUMBERS)}>"
            linecache.cache[name] = (len(cell), None, cell.splitlines(keepends=True), name)
            exec(compile(cell, name, "exec"), notebook)
        return notebook[self.id]


def cell(id, question, entry):
    if "value" in entry:
        return f"{id} = {entry['value']}"
    code = entry.get("code") or question["right"][entry["like"]]
    for old, new in entry.get("edits", []):
        assert old in code, f"{id}: nothing to edit at {old!r}"
        code = code.replace(old, new)
    if f"def {id}(" not in code:
        code = f"def {id}({question['arguments']}):\n{textwrap.indent(code, '    ')}"
    return f"{entry['above']}\n{code}" if "above" in entry else code


def answers(folder=FOLDER):
    for path in sorted(folder.rglob("*.toml")):
        earlier = (SETUP,)
        for id, question in tomllib.loads(path.read_text(encoding="utf-8")).items():
            if "arguments" in question:
                right = {
                    style: cell(id, question, {"code": code})
                    for style, code in question["right"].items()
                }
            else:
                right = {value: cell(id, question, {"value": value}) for value in question["right"]}
            for label, code in right.items():
                yield Answer(id, label, (*earlier, code), right=True)
            for label, entry in question["wrong"].items():
                cells = (*earlier, cell(id, question, entry))
                keys = frozenset(entry.get("keys", ()))
                details = {k: entry[k] for k in ("line", "says", "never", "share") if k in entry}
                yield Answer(id, label, cells, False, keys, **details)
            earlier = (*earlier, next(iter(right.values())))
