"""A written answer in a notebook: the cell for it, and finding it again without any metadata."""

import re
from collections.abc import Sequence
from itertools import takewhile

from lecture_lib.cells.notebooks import Cell, Work
from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.model import Written
from lecture_lib.handouts.wording import CLOSING, written_statement

_PROMPT = (
    "*Double-click this cell, and write your answer here. Put mathematics between dollar signs.*"
)
_QUESTION = re.compile(r"\s*## (Question \d+\. |In words: )")


def answer_cell(question: Written, answer: str = "") -> str:
    """The Markdown of the cell that holds the answer."""
    return f"{_label(question)}\n\n{answer or _PROMPT}"


def answers(assignment: Assignment, work: Work) -> dict[str, str]:
    """Each written question's answer in a notebook; "" if there is none.

    An answer is whatever the student added between the question and the next one. So it may fill
    several cells, or share one with the handout's own text.
    """
    ours = [part for part in assignment.parts if isinstance(part, str)] + [CLOSING]
    cells, found = list(map(_words, work.every)), {}
    for id_, question in assignment.written_questions.items():
        others = [_label(q) for q in assignment.written_questions.values() if q is not question]
        below = takewhile(lambda text: not _QUESTION.match(text), _after(question, cells))
        texts = [text for text in below if not any(label in text for label in others)]
        moved = [text for text in cells if _label(question) in text and text not in texts]
        added = []
        for text in moved + texts:
            text = text.replace(_label(question), "").replace(_PROMPT, "")
            for part in ours:
                text = text.strip().removeprefix(part)
            added.append(text.strip())
        found[id_] = "\n\n".join(filter(None, added))
    return found


def _words(cell: Cell) -> str:
    """A new cell is a code cell, so some students write in a string or in comments."""
    text = cell.source.strip()
    if cell.kind == "text":
        return text
    if quoted := re.fullmatch(r"r?(\"\"\"|''')(.*)\1", text, re.S):
        return quoted[2]
    lines = [line.strip() for line in text.splitlines()]
    comments = all(line[:1] in ("", "#") for line in lines)
    return "\n".join(line.lstrip("# ") for line in lines) if comments else ""


def _label(question: Written) -> str:
    return f"**Your answer to `{question.id}`:**"


def _after(question: Written, cells: Sequence[str]) -> list[str]:
    """The text below the question, which is known by its heading or else by its last paragraph."""
    ending = question.text.rpartition("\n\n")[2]
    for sign in written_statement(question).partition("\n")[0], _label(question), ending:
        for k, text in enumerate(cells):
            if sign in text:
                own = text if sign == _label(question) else text.partition(ending)[2]
                return [own, *cells[k + 1 :]]
    return []
