"""An assignment as a page of the book: MyST Markdown, with nothing to run and no solutions."""

import re

from lecture_lib import sections
from lecture_lib.checks.authoring import Assignment, Code
from lecture_lib.checks.model import Question, Written
from lecture_lib.handouts.notebooks import Json, cell, notebook
from lecture_lib.handouts.wording import opening, statement, written_statement

_HOW_TO_WORK = (
    "{{download}}`Download the notebook <{name}.ipynb>` and open it in Jupyter. "
    "After each answer, `check` names your mistake and the section to reread."
)
# By this class, site/runner finds the places for its text boxes.
_WRITTEN_AREA = """\
:::{container} assignment-written
A person marks this answer; `check` does not. Put mathematics between dollar signs.
:::"""


def page(assignment: Assignment) -> Json:
    """The page, as a notebook that stands in for exercises/NAME.ipynb while the book is built."""
    blocks = [opening(assignment), _HOW_TO_WORK.format(name=assignment.name)]
    for part in assignment.parts:
        if isinstance(part, str):
            blocks.append(part)
        elif isinstance(part, Code):
            blocks.append(_listing(part.source))
        elif isinstance(part, Written):
            blocks += [written_statement(part), _WRITTEN_AREA]
        else:
            blocks += [statement(assignment, part), _listing(part.starter), _hints(part)]
    return notebook(
        [cell("page", "text", _linked("\n\n".join(blocks)))], mystnb={"execution_mode": "off"}
    )


def _hints(question: Question) -> str:
    """The folded hints; the first also links to the question's section."""
    texts = list(question.hints)
    if question.section and sections.find(question.section).in_book:
        texts[:1] = ["\n\n".join([*texts[:1], f"See section {sections.find(question.section)}."])]
    return "\n\n".join(
        f":::{{admonition}} Hint {number}\n:class: dropdown\n{hint}\n:::"
        for number, hint in enumerate(texts, start=1)
    )


def _linked(markdown: str) -> str:
    """Each section that the prose cites by number, as a link."""

    def link(match: re.Match[str]) -> str:
        section = sections.numbered().get(match["number"])
        return (
            f"[{match[0]}](../chapters/{section.page}.md#{section.anchor})" if section else match[0]
        )

    return re.sub(r"(?s)(`+).*?\1|(?<!\[)[Ss]ection (?P<number>\d+\.\d+)", link, markdown)


def _listing(source: str) -> str:
    # By this class, site/runner finds the places for its editors.
    return f"````{{code-block}} python\n:class: assignment-code\n\n{source}\n````"
