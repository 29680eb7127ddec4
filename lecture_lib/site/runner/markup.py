"""The HTML of the exercises. All of it is hidden until the page's script has started."""

import json
from html import escape
from typing import Any

import numpy as np

from lecture_lib.checks import catalogue
from lecture_lib.checks.authoring import Assignment, Code
from lecture_lib.checks.model import (
    ChoiceQuestion,
    FunctionQuestion,
    NumberQuestion,
    Question,
    Written,
)
from lecture_lib.handouts import fill
from lecture_lib.packing import fingerprint
from lecture_lib.site.runner.in_page.answers import blank
from lecture_lib.site.runner.publishing import Published

LEFT_OUT = (
    '<p class="runner-left-out"><em>This copy of the site was built without Python for the '
    "browser. To run the code, download the notebook{}.</em></p>"
)
_RESULTS = '<div class="runner-status" role="status"></div><div class="runner-output" hidden></div>'
_NOTICES = """\
<noscript><p class="runner-notice">Running code in this page needs JavaScript. You can download the
notebook instead.</p></noscript>
<p class="runner-notice" id="runner-from-file" hidden>This page was opened as a file, and a browser
cannot run Python there. In the course's folder, run <code>lecture serve</code> and open the address
that it prints. Or download the notebook and work in Jupyter.</p>
<script>document.getElementById("runner-from-file").hidden = location.protocol !== "file:";</script>
<p class="runner-notice" id="runner-storage" role="alert" hidden></p>"""
_TOOLS = """\
<div class="runner-tools tex2jax_ignore mathjax_ignore" hidden>
<p><strong>Work right here.</strong> Type an answer and press Check. NumPy is ready as
<code>np</code>, and an answer may use your earlier ones. Your work is saved in this browser only.
To hand it in, or to go on with another computer, download your notebook.</p>
<label>Student id <input name="student" autocomplete="off" maxlength="100"></label>
<div class="runner-buttons">{buttons}<input type="file" accept=".ipynb" hidden></div>
<div class="runner-status" role="status"></div>
<p class="runner-total"><span></span>{link}</p>
</div>"""


def revision(question: Question, is_public: bool) -> str:
    """Changes when the question does, so that an old pass is not shown for a new question."""
    # From the fingerprint of a private solution, a number or a letter could be found by trial.
    content = question.solution if is_public else question.text
    parts = repr((question.starter, content, question.points))
    return fingerprint({question.id: parts.encode()})


def outline(assignment: Assignment) -> dict[str, Any]:
    """What the scripts need to know of an assignment, with no answer in it."""
    name = assignment.name
    is_public = catalogue.is_public(name) and catalogue.load(name) is assignment
    questions = [
        {"id": id, "title": q.title, "points": q.points, "revision": revision(q, is_public)}
        for id, q in assignment.questions.items()
    ]
    about = {"name": name, "title": assignment.title}
    return {**about, "questions": questions, "written": list(assignment.written_questions)}


def worksheet(assignment: Assignment, setup: str = "") -> dict[str, Any]:
    """The outline, and what the assignment's own page needs to make a notebook without Python."""
    known = outline(assignment)
    forms = {FunctionQuestion: "code", ChoiceQuestion: "letter", NumberQuestion: "number"}
    for about, question in zip(known["questions"], assignment.questions.values(), strict=True):
        about["form"] = next((forms[kind] for kind in forms if isinstance(question, kind)), "")
    codes = {f"part-{k}": part for k, part in enumerate(assignment.parts) if isinstance(part, Code)}
    digests = {cell: fingerprint({"": code.source.encode()}) for cell, code in codes.items()}
    return known | {"given": digests, "handout": fill(assignment, {}, setup=setup)}


def loader(published: Published, root: str, script: str, settings: dict[str, Any]) -> str:
    """The style, script and settings of a page, and what it says where they cannot work.

    `root` leads from the page to the top of the site.
    """
    folder = root + published.scripts
    python = {"runtime": published.runtime, "library": published.library}
    data = json.dumps(settings | python).replace("<", "\\u003c")
    return (
        f'<link rel="stylesheet" href="{folder}/runner.css">{_NOTICES}'
        f'<script type="application/json" id="runner-settings">{data}</script>'
        f"{module(f'{folder}/{script}')}"
    )


def module(address: str) -> str:
    """A script that the page loads."""
    return f'<script type="module" src="{address}"></script>'


def tools(progress: str | None) -> str:
    """The student id, and the buttons that download and load a notebook."""
    buttons = _buttons(download="Download my notebook", load="Load a notebook")
    buttons += _buttons(all="Check all", undo="Undo loading")
    link = f' <a href="{progress}">All my progress</a>' if progress else ""
    return _TOOLS.format(buttons=buttons, link=link)


def boxes(assignment: Assignment) -> dict[int, str]:
    """What follows each part of the assignment other than text, by the part's position."""
    found = {}
    for position, part in enumerate(assignment.parts):
        if isinstance(part, Code):
            found[position] = _given(part, f"part-{position}")
        elif isinstance(part, Written):
            found[position] = _words(part)
        elif isinstance(part, Question):
            found[position] = _answer(part, list(assignment.questions).index(part.id) + 1)
    return found


def _answer(question: Question, number: int) -> str:
    """The box in which a question is answered."""
    name = f"question {number}"
    if isinstance(question, FunctionQuestion):
        body = _editor(f"Your code for {name}", question.starter, question.id, "checks")
        body += _bar(check="Check", run="Run", reset="Reset", undo="Undo", stop="Stop")
    else:
        form = "a number, or a calculation in Python"
        if isinstance(question, ChoiceQuestion):
            form = f"one letter, a to {max(question.options)}"
        elif isinstance(question, NumberQuestion) and np.ndim(question.answer):
            form = "numbers with commas between them"
        label = f"Your answer to {name}: {form}"
        body = f"<label>{label}{_textarea(blank(question), 'class=runner-value')}</label>"
        body += _bar(check="Check", stop="Stop")
    about = f'id="answer-{question.id}" data-question="{question.id}"'
    return _box("runner", about, f"Question {number}", body)


def _words(question: Written) -> str:
    """The box in which a written question is answered."""
    label = "Your answer in words. It goes into the notebook that you download."
    body = f'<label>{label}<textarea class="runner-words" rows="6"></textarea></label>'
    about = f'id="answer-{question.id}" data-written="{question.id}"'
    return _box("runner", about, escape(question.title), body)


def _given(code: Code, cell: str) -> str:
    """What follows a given cell: a box to edit and run it in, if it has something to show."""
    if code.draws:
        return "<p><em>This cell draws a figure, so run it in the notebook.</em></p>"
    last = code.source.splitlines()[-1]
    if not code.needs and "print(" not in code.source and (last[0].isspace() or " = " in last):
        return ""
    return _box("runner", f'data-cell="{cell}"', "Given cell", _runnable(code.source, cell))


def cell(id: str) -> str:
    """The box of a live cell. Its script gives it the code."""
    return _box("runner live", f'data-cell="{id}"', "Live cell", _runnable("", id))


def elsewhere(reason: str, notebook: str) -> str:
    """What follows a cell that cannot run in the page."""
    link = f'<a href="{notebook}" download>the notebook</a>'
    return f'<p class="runner-elsewhere">This cell {escape(reason)}. To change it, use {link}.</p>'


def _runnable(source: str, key: str) -> str:
    editor = _editor("Code that you can edit and run", source, key, "runs")
    return editor + _bar(run="Run", stop="Stop", reset="Reset", undo="Undo")


def _box(kind: str, about: str, label: str, body: str) -> str:
    return (
        f'<div class="{kind} tex2jax_ignore mathjax_ignore" {about} role="group" '
        f'aria-label="{label}" hidden>{body}{_RESULTS}</div>'
    )


def _editor(label: str, source: str, key: str, verb: str) -> str:
    about = f'class="runner-code" aria-label="{label}" aria-describedby="keys-{key}"'
    return (
        f'{_textarea(source, about)}<p class="runner-keys" id="keys-{key}">'
        f"Shift+Enter {verb}. While you type, Tab indents; Esc and then Tab leaves.</p>"
    )


def _textarea(text: str, about: str) -> str:
    plain = 'spellcheck="false" autocapitalize="off" autocorrect="off" autocomplete="off"'
    rows = text.count("\n") + 1
    return f'<textarea {about} rows="{rows}" {plain}>\n{escape(text)}</textarea>'


def _bar(**labels: str) -> str:
    return f'<div class="runner-buttons">{_buttons(**labels)}</div>'


def _buttons(**labels: str) -> str:
    return "".join(
        f'<button type="button" name="{name}"{" hidden" * (name in ("stop", "undo"))}>{label}'
        "</button>"
        for name, label in labels.items()
    )
