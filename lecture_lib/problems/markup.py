"""Problems and quizzes as HTML. It reads well with no script; the site's script adds the rest."""

from collections.abc import Sequence
from html import escape

from lecture_lib.checks.model import ChoiceQuestion, FormulaQuestion
from lecture_lib.figures import show
from lecture_lib.problems.model import Drawn, Part, Problem
from lecture_lib.problems.prompts import asked
from lecture_lib.problems.prose import Prose
from lecture_lib.problems.verdicts import Verdict, verdict

MARKS = {True: "✓ Right.", False: "✗ Not quite.", None: "Not checked."}
_PLAIN = 'autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"'


def heading(problem: Problem, prose: Prose) -> str:
    """The line above a problem."""
    title = prose.inline(problem.title)
    return f'<p class="problem-title"><b>Your turn.</b> {title}</p>'


def statement(drawn: Drawn, prose: Prose) -> str:
    """The text and the figure."""
    figure = show(drawn.figure.draw(), drawn.figure.alt).html() if drawn.figure else ""
    return prose.block(drawn.text) + figure


def numbered(prompts: Sequence[str], prose: Prose) -> list[str]:
    """Each prompt, with its number if there are several."""
    if len(prompts) == 1:
        return [prose.inline(prompts[0])]
    return [f"({k}) {prose.inline(prompt)}" for k, prompt in enumerate(prompts, start=1)]


def solution(drawn: Drawn, prose: Prose) -> str:
    """The worked solution, folded."""
    body = prose.block(drawn.solution)
    return f'<details class="worked"><summary>Worked solution</summary>{body}</details>'


def feedback(found: Verdict, prose: Prose, praise: str = "") -> str:
    """A verdict on a choice or a known wrong answer, whose message is an author's Markdown."""
    see = prose.see(found.section) if found.section else ""
    return f"<b>{MARKS[found.passed]}</b> {prose.inline(found.message or praise)} {see}".strip()


def form(problem: Problem, drawn: Drawn, prose: Prose) -> str:
    """One draw, with its inputs. The buttons stay hidden until a script can answer them."""
    precision, prompts = asked(drawn.parts)
    inputs = prose.block(precision)
    for k, (part, prompt) in enumerate(zip(drawn.parts, numbered(prompts, prose), strict=True)):
        inputs += _part(part, prompt, f"part-{k}", prose)
    another = "" if problem.fixed else '<button type="button" name="another">Another one</button>'
    return (
        f'<div class="problem mathjax_ignore" data-problem="{problem.id}" role="group" '
        f'aria-label="Problem: {escape(problem.title)}">{heading(problem, prose)}<form>'
        f'<div class="statement">{statement(drawn, prose)}{inputs}</div>'
        f'<p class="buttons" hidden><button>Check</button>{another}</p>'
        f'<div role="status"></div>{solution(drawn, prose)}</form></div>'
    )


def quiz(problems: Sequence[Problem], prose: Prose) -> str:
    """A numbered `vote` on each problem."""
    forms = (vote(p, p.draw(0), prose, f"{k}. ") for k, p in enumerate(problems, start=1))
    return f'<div class="quiz mathjax_ignore">{"".join(forms)}</div>'


def vote(problem: Problem, drawn: Drawn, prose: Prose, number: str = "") -> str:
    """A draw's first choice, for a `.quiz`. Choosing an option explains it, by CSS alone."""
    part = next((part for part in drawn.parts if isinstance(part, ChoiceQuestion)), None)
    if part is None:
        raise ValueError(f"Problem {problem.id} has no choice to vote on.")
    options = _options(part, f"quiz-{problem.id}", prose, drawn.solution if problem.fixed else "")
    # A form of its own keeps the radio buttons apart from a second copy of the quiz.
    return (
        f'<form data-quiz="{problem.id}">{statement(drawn, prose)}<fieldset>'
        f"<legend>{number}{prose.inline(part.text)}</legend>{options}</fieldset></form>"
    )


def _part(part: Part, prompt: str, name: str, prose: Prose) -> str:
    if isinstance(part, ChoiceQuestion):
        options = _options(part, name, prose)
        return f'<fieldset class="part"><legend>{prompt}</legend>{options}</fieldset>'
    # A phone's keypad for numbers may lack the minus sign, so both kinds are text.
    kind = "formula" if isinstance(part, FormulaQuestion) else "number"
    box = f'<input type="text" name="{name}" class="{kind}" {_PLAIN}>'
    reading = '<p class="reading" aria-live="polite"></p>' if kind == "formula" else ""
    return f'<div class="part"><label><span>{prompt}</span>{box}</label>{reading}</div>'


def _options(part: ChoiceQuestion, name: str, prose: Prose, praise: str | None = None) -> str:
    html = ""
    for letter, text in part.options.items():
        found = verdict(part, letter)
        # In a vote, the explanation is read out with its option. A problem has a status for that.
        id = "" if praise is None else f' id="{name}-{letter}"'
        kind = "right" if found.passed else "wrong"
        html += (
            f'<div class="option {kind}" data-section="{found.section}"><label><input type="radio" '
            f'title="Option {letter}" '  # Its name, where a label that is one formula gives none.
            f'name="{name}" value="{letter}"{id.replace("id", "aria-describedby", 1)}>'
            f"<span>{prose.inline(text)}</span></label>"
            f'<p class="why"{id}>{feedback(found, prose, praise or "")}</p></div>'
        )
    return html
