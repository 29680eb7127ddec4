"""Problems and quizzes as HTML. It reads well with no script; the site's script adds the rest."""

from collections.abc import Sequence
from html import escape

from lecture_lib.checks.model import ChoiceQuestion, FormulaQuestion
from lecture_lib.figures import show
from lecture_lib.problems.model import Drawn, Part, Problem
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
    inputs = "".join(_part(part, f"part-{k}", prose) for k, part in enumerate(drawn.parts))
    another = "" if problem.fixed else '<button type="button" name="another">Another one</button>'
    return (
        f'<div class="problem mathjax_ignore" data-problem="{problem.id}" role="group" '
        f'aria-label="Problem: {escape(problem.title)}">{heading(problem, prose)}<form>'
        f'<div class="statement">{statement(drawn, prose)}{inputs}</div>'
        f'<p class="buttons" hidden><button>Check</button>{another}</p>'
        f'<div role="status"></div>{solution(drawn, prose)}</form></div>'
    )


def quiz(problems: Sequence[Problem], prose: Prose) -> str:
    """Choosing an option shows why it is right or wrong, by CSS alone."""
    forms = ""
    for number, problem in enumerate(problems, start=1):
        drawn = problem.draw(0)
        (part,) = drawn.parts
        assert isinstance(part, ChoiceQuestion)
        legend = f"{number}. {prose.inline(part.text)}"
        options = _options(part, f"quiz-{problem.id}", prose, drawn.solution)
        # A form of its own keeps the radio buttons apart from a second copy of the quiz.
        forms += (
            f'<form data-quiz="{problem.id}"><fieldset><legend>{legend}</legend>'
            f"{options}</fieldset></form>"
        )
    return f'<div class="quiz mathjax_ignore">{forms}</div>'


def _part(part: Part, name: str, prose: Prose) -> str:
    prompt = prose.inline(part.text)
    if isinstance(part, ChoiceQuestion):
        options = _options(part, name, prose)
        return f'<fieldset class="part"><legend>{prompt}</legend>{options}</fieldset>'
    # A phone's keypad for numbers may lack the minus sign, so both kinds are text.
    kind = "formula" if isinstance(part, FormulaQuestion) else "number"
    box = f'<input type="text" name="{name}" class="{kind}" {_PLAIN}>'
    return f'<div class="part"><label><span>{prompt}</span>{box}</label></div>'


def _options(part: ChoiceQuestion, name: str, prose: Prose, praise: str = "") -> str:
    html = ""
    for letter, text in part.options.items():
        found = verdict(part, letter)
        # In a quiz, the explanation is read out with its option. A problem has a status for that.
        described, id = f' aria-describedby="{name}-{letter}"', f' id="{name}-{letter}"'
        html += (
            f'<div class="option {"right" if found.passed else "wrong"}"><label>'
            f'<input type="radio" name="{name}" value="{letter}"{described if praise else ""}>'
            f"<span>{prose.inline(text)}</span></label>"
            f'<p class="why"{id if praise else ""}>{feedback(found, prose, praise)}</p></div>'
        )
    return html
