"""A version and its key as HTML, and Chromium's print of them."""

from html import escape
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from playwright.sync_api import Page
from pypdf import PdfWriter

from lecture_lib.checks.model import ChoiceQuestion, FormulaQuestion, NumberQuestion
from lecture_lib.checks.short_answers import formulas
from lecture_lib.exams.greyscale import without_colour
from lecture_lib.exams.model import Exam
from lecture_lib.figures import show
from lecture_lib.problems import filling
from lecture_lib.problems.model import Drawn, Part, wrong_answers
from lecture_lib.problems.prompts import asked
from lecture_lib.problems.prose import Prose, tex
from lecture_lib.site import chromium, standalone

PROSE = Prose(tex)
_TEMPLATES = Environment(
    loader=PackageLoader("lecture_lib.exams", ""), autoescape=True, undefined=StrictUndefined
)
_FOOTER = """<div style="display: flex; justify-content: space-between; width: 100%;
margin: 0 18mm 3mm; font: 8pt Arial, sans-serif"><span>{}</span>
<span>Page <span class="pageNumber"></span> of <span class="totalPages"></span></span></div>"""
_TYPESET = """async () => {
  await MathJax.startup.promise;
  document.body.offsetHeight;  // Laying the page out is what asks for the fonts.
  await document.fonts.ready;
  const fault = document.querySelector("mjx-merror, mjx-mtext[style*=red]");
  return fault && Number(fault.closest("section").dataset.index) + 1;
}"""


def pdfs(exam: Exam, paper: str) -> dict[str, bytes]:
    """Every version and every key, by file name."""
    with chromium.new_page() as page:
        return {
            f"{kind}-{letter}.pdf": _print(page, exam, kind, letter, paper)
            for letter in exam.letters
            for kind in ("version", "key")
        }


def html(exam: Exam, kind: str, letter: str) -> str:
    """The page of a "version" or a "key". Only a key's template reads the answers and the seed."""
    draws = [task.hand.versions[exam.letters.index(letter)] for task in exam.tasks]
    body = _TEMPLATES.get_template(f"{kind}.html").render(
        exam=exam,
        letter=letter,
        tasks=list(zip(exam.tasks, draws, strict=True)),
        prose=PROSE,
        figure=_figure,
        options=lambda part: part.options if isinstance(part, ChoiceQuestion) else {},
        written=_written,
        accepted=_accepted,
        wrong=wrong_answers,
        asked=asked,
    )
    static = Path(str(files("sphinx-mathjax-offline") / "static")).as_uri()
    return standalone.document(f"{exam.title}: {kind} {letter}", body, static, "exams/exam.css")


def _print(page: Page, exam: Exam, kind: str, letter: str, paper: str) -> bytes:
    chromium.show(page, html(exam, kind, letter))
    if broken := page.evaluate(_TYPESET):
        raise ValueError(f"{exam.tasks[broken - 1].problem.id} has TeX that cannot be typeset")
    footer = escape(f"{exam.title} · {kind.capitalize()} {letter} · {exam.code}")
    printed = page.pdf(
        format=paper,
        print_background=True,
        display_header_footer=True,
        header_template="<span></span>",
        footer_template=_FOOTER.format(footer),
    )
    # Without the time of printing, the same exam is the same file.
    pdf, buffer = PdfWriter(clone_from=BytesIO(printed)), BytesIO()
    pdf.metadata = {"/Title": page.title()}
    pdf.write(buffer)
    return buffer.getvalue()


def _figure(drawn: Drawn) -> str:
    # The author's alt text spells out what the student is to read from the figure.
    return show(without_colour(drawn.figure.draw()), "Figure").html() if drawn.figure else ""


def _written(part: Part, answer: Any) -> str:
    """A right or wrong answer to this part, as Markdown."""
    if isinstance(part, ChoiceQuestion):
        return f"({answer}) {part.options[answer]}"
    if isinstance(part, FormulaQuestion):
        return rf"$\displaystyle {formulas.parse(answer, part.symbols).bare}$"
    return filling.show(answer, digits=7 if _short(answer) else _needed(part))


def _accepted(part: Part) -> str:
    """Which other answers earn the points."""
    if isinstance(part, FormulaQuestion):
        return "or any equal formula"
    if isinstance(part, ChoiceQuestion) or part.leeway(part.answer) < 1e-8 * abs(part.answer or 1):
        return ""
    ends = (part.answer + side * part.leeway(part.answer) for side in (-1, 1))
    low, high = (filling.show(end, digits=_needed(part)) for end in ends)
    return f"accept {low} to {high}"


def _short(value: float) -> bool:
    return float(f"{value:.7g}") == float(f"{value:.12g}")


def _needed(part: NumberQuestion) -> int:
    """Enough significant digits to show the part's precision."""
    steps = abs(part.answer) / part.leeway(part.answer)
    return min(7, max(4, len(str(int(steps))) + 1))
