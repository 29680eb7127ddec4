"""A problem as ipywidgets, for Jupyter and Colab."""

import secrets
from html import escape
from typing import Any

import ipywidgets as widgets

from lecture_lib.checks.model import ChoiceQuestion
from lecture_lib.problems import markup
from lecture_lib.problems.model import Part, Problem
from lecture_lib.problems.prompts import asked
from lecture_lib.problems.prose import NOTEBOOK, mathml
from lecture_lib.problems.verdicts import Verdict, verdict


class ProblemWidget:
    """`box` is the widget to display. It starts with the numbers that the site shows."""

    def __init__(self, problem: Problem, style: str) -> None:
        self.problem = problem
        self.body, self.status, self.solution = widgets.VBox(), widgets.HTML(), widgets.HTML()
        check, another = (widgets.Button(description=name) for name in ("Check", "Another one"))
        check.on_click(lambda _: self.check())
        another.on_click(lambda _: self.another())
        heading = widgets.HTML(style + markup.heading(problem, NOTEBOOK))
        rows = [heading, self.body, widgets.HBox([check, another]), self.status, self.solution]
        self.box = widgets.VBox(rows).add_class("problem")
        self.drawn = problem.draw(0)
        self._show()

    def another(self) -> None:
        draws = (self.problem.draw(secrets.randbits(32)) for _ in range(20))
        self.drawn = next((d for d in draws if d.wording != self.drawn.wording), self.drawn)
        self._show()

    def check(self) -> None:
        pairs = zip(self.drawn.parts, self.inputs, strict=True)
        verdicts = [verdict(part, field.value or "") for part, field in pairs]
        marks = [found.passed for found in verdicts]
        passed = None if None in marks else all(marks)  # What cannot be read gets no verdict.
        lines = ""
        for k, found in enumerate(verdicts, start=1):
            if passed is not None or found.passed is None:
                label = f"Part {k}: " if len(verdicts) > 1 else ""
                lines += f"<p>{label}{_feedback(found)}</p>"
        state = "" if passed is None else f' data-passed="{str(passed).lower()}"'
        self.status.value = f'<div role="status"{state}>{lines}</div>'

    def _show(self) -> None:
        precision, prompts = asked(self.drawn.parts)
        rows = [widgets.HTML(markup.statement(self.drawn, NOTEBOOK) + NOTEBOOK.block(precision))]
        self.inputs = [_input(part) for part in self.drawn.parts]
        prompts = markup.numbered(prompts, NOTEBOOK)
        for part, prompt, field in zip(self.drawn.parts, prompts, self.inputs, strict=True):
            rows += [widgets.HTML(f"<p>{prompt}</p>{_options(part)}"), field]
        self.body.children = rows
        self.status.value, self.solution.value = "", markup.solution(self.drawn, NOTEBOOK)


def _options(part: Part) -> str:
    # A widget's options are plain text, so they are lettered here, and the letter is chosen.
    options = part.options.items() if isinstance(part, ChoiceQuestion) else ()
    return "".join(f"<p><b>({letter})</b> {NOTEBOOK.inline(text)}</p>" for letter, text in options)


def _input(part: Part) -> Any:
    if isinstance(part, ChoiceQuestion):
        return widgets.ToggleButtons(
            options=[*part.options], value=None, style={"button_width": "3em"}
        )
    return widgets.Text(placeholder="Your answer")


def _feedback(found: Verdict) -> str:
    if found.passed is None:  # The message may quote what was typed.
        return f"<b>{markup.MARKS[None]}</b> {escape(found.message)}"
    reading = f"Read as {mathml(found.reading, False)}. " if found.reading else ""
    return reading + markup.feedback(found, NOTEBOOK)
