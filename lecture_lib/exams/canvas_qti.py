"""The question bank as a Canvas quiz in QTI 1.2.

A Canvas question marks one number or one choice, and each group picks its variant by itself.
So every part is a group, whose questions repeat all that the part depends on.
"""

from decimal import ROUND_CEILING, Decimal
from html import escape
from itertools import count
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from lecture_lib.checks.model import ChoiceQuestion, NumberQuestion
from lecture_lib.exams.model import Exam
from lecture_lib.exams.online import TYPING, Group, Variant, block
from lecture_lib.packing import zipped
from lecture_lib.problems.model import prompt
from lecture_lib.problems.prose import Prose

STEP = Decimal("0.0001")  # Canvas keeps four decimals of an answer and of its margin.
_TEMPLATES = Environment(
    loader=PackageLoader("lecture_lib.exams", "qti"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def _tex(source: str, display: bool) -> str:
    # Canvas starts MathJax when it sees \(, but not for \[.
    return r"\(" + r"\displaystyle " * display + escape(source) + r"\)"


PROSE = Prose(_tex)


class Interval(NamedTuple):
    """What is accepted, once the student has multiplied the answer by `scale`."""

    exact: Decimal
    margin: Decimal
    scale: int


def package(exam: Exam, groups: list[Group]) -> bytes:
    """The contents of canvas.zip."""
    ident = f"exam_{exam.code}"  # Canvas matches identifiers across a whole course.
    sections = [
        {
            "title": f"{group.name}, part {k + 1}" if len(group.points) > 1 else group.name,
            "points": points,
            "questions": [_question(variant, k) for variant in group.variants],
        }
        for group in groups
        for k, points in enumerate(group.points)
    ]
    images = {f"images/{v.image.name}": v.image.png for g in groups for v in g.variants if v.image}
    places = {
        "manifest.xml": "imsmanifest.xml",
        "assessment.xml": f"{ident}/{ident}.xml",
        "settings.xml": f"{ident}/assessment_meta.xml",
    }
    values = {"exam": exam, "ident": ident, "sections": sections, "images": images}
    texts = {path: _TEMPLATES.get_template(name).render(values) for name, path in places.items()}
    return zipped({path: text.encode() for path, text in texts.items()} | images)


def interval(part: NumberQuestion) -> Interval:
    """Four-decimal limits that take in all that the book's judge accepts, and little more."""
    answer, leeway = (Decimal(f"{x:.12g}") for x in (part.answer, part.leeway(part.answer)))
    if answer % 1 == 0 and leeway < STEP / 100:
        return Interval(answer.quantize(STEP), Decimal(0), 1)
    scale = next(1000**k for k in count() if leeway * 1000**k >= 2 * STEP)
    exact = (answer * scale).quantize(STEP)
    margin = leeway * scale + abs(answer * scale - exact)
    return Interval(exact, margin.quantize(STEP, ROUND_CEILING), scale)


def _question(variant: Variant, index: int) -> dict[str, Any]:
    part, earlier = variant.parts[index], variant.steps[:index]
    html = variant.statement(PROSE, "images")
    if earlier:
        html = f"<p><em>This question stands alone, with its own numbers.</em></p>{html}"
        steps = "".join(f"<li>{PROSE.inline(step)}</li>" for step in earlier)
        html += f"<p>For context only, the steps that lead up to it:</p><ol>{steps}</ol>"
    html += f"<p><strong>Question.</strong> {PROSE.inline(prompt(part))}</p>"
    question: dict[str, Any] = {"options": [], "number": None}
    if isinstance(part, ChoiceQuestion):
        for letter, text in part.options.items():
            why = _kept(PROSE.inline(part.wrong[letter].message)) if letter in part.wrong else ""
            question["options"].append({"html": _kept(PROSE.inline(text)), "why": why})
    else:
        # Canvas imports every number as a right answer, so the wrong ones are left out.
        question["number"] = limits = interval(part)
        if limits.scale > 1:
            html += (
                f"<p><strong>Multiply your answer by {limits.scale:,}, and enter that.</strong></p>"
            )
        html += f"<p><em>{TYPING}</em></p>"
    return question | {"html": html, "solution": _kept(block(PROSE, variant.solution), "div")}


def _kept(html: str, tag: str = "span") -> str:
    """Canvas unwraps a tag with no attribute, and would then show a plain text's < as &lt;."""
    return f'<{tag} class="exam">{html}</{tag}>'
