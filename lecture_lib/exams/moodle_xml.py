"""The question bank in Moodle XML: a category for each problem, which holds its variants."""

from base64 import b64encode
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from lecture_lib.checks.model import ChoiceQuestion, Mistake
from lecture_lib.exams.model import Exam
from lecture_lib.exams.online import TYPING, Group, Markable, Variant, block
from lecture_lib.problems.markup import numbered
from lecture_lib.problems.prompts import asked
from lecture_lib.problems.prose import Prose, tex

PROSE = Prose(tex)
# In a gap, } # and ~ end an answer, and Moodle decodes entities once before it stores the HTML.
_IN_GAP = str.maketrans({"&": "&amp;", "}": r"\}", "#": r"\#", "~": "&#126;"})


def bank(exam: Exam, groups: list[Group]) -> bytes:
    """The contents of moodle.xml."""
    quiz = Element("quiz")
    top = f"{exam.title} {exam.code}".replace("/", "//")  # A single one starts a subcategory.
    for group in groups:
        category = SubElement(quiz, "question", type="category")
        _text(category, "category", f"$course$/top/{top.lstrip('/')}/{group.name}")
        for k, variant in enumerate(group.variants, start=1):
            quiz.append(_question(f"{group.name}, variant {k:02}", variant, group.points))
    indent(quiz)
    return tostring(quiz, "UTF-8", xml_declaration=True)


def _question(name: str, variant: Variant, points: list[int]) -> Element:
    """A numerical or multiple-choice question or, for several parts, one with gaps ("cloze")."""
    first, *others = variant.parts
    kind = "multichoice" if isinstance(first, ChoiceQuestion) else "numerical"
    question = Element("question", type="cloze" if others else kind)
    html = variant.statement(PROSE, "@@PLUGINFILE@@")
    precision, prompts = asked(variant.parts)
    html += PROSE.block(precision)
    for part, prompt, worth in zip(variant.parts, numbered(prompts, PROSE), points, strict=True):
        html += f"<p>{prompt}</p>"
        if others:
            html += f"<div>{_gap(part, worth)}</div>"
    if not all(isinstance(part, ChoiceQuestion) for part in variant.parts):
        html += f"<p><em>{TYPING}</em></p>"
    _text(question, "name", name)
    text = _text(question, "questiontext", html, format="html")
    if variant.image:
        file = SubElement(text, "file", name=variant.image.name, path="/", encoding="base64")
        file.text = b64encode(variant.image.png).decode()
    _text(question, "generalfeedback", block(PROSE, variant.solution), format="html")
    SubElement(question, "defaultgrade").text = str(sum(points))
    if not others:
        _add_answers(question, first)
    return question


def _add_answers(question: Element, part: Markable) -> None:
    if isinstance(part, ChoiceQuestion):
        settings = {"single": "true", "shuffleanswers": "true", "answernumbering": "abc"}
        for tag, value in settings.items():
            SubElement(question, tag).text = value
    for text, tolerance, why in _answers(part):
        form = "plain_text" if tolerance else "html"
        answer = _text(question, "answer", text, fraction="0" if why else "100", format=form)
        _text(answer, "feedback", why, format="html")
        if tolerance:
            SubElement(answer, "tolerance").text = tolerance


def _gap(part: Markable, points: int) -> str:
    alternatives = []
    for text, tolerance, why in _answers(part):
        answer = f"{text}:{tolerance}" if tolerance else _quoted(text)
        alternatives.append(f"{answer}#{_quoted(why)}" if why else f"={answer}")
    # A drop-down list cannot show mathematics, so a choice has buttons, in a shuffled column.
    kind = "MULTICHOICE_VS" if isinstance(part, ChoiceQuestion) else "NUMERICAL"
    return f"{{{points}:{kind}:{'~'.join(alternatives)}}}"


def _quoted(html: str) -> str:
    # The span keeps a leading = or %, and a trailing backslash, from being read as syntax.
    return f"<span>{html.translate(_IN_GAP)}</span>"


def _answers(part: Markable) -> list[tuple[str, str, str]]:
    """Each answer, its tolerance, and why it is wrong. Moodle takes the first number that fits."""
    if isinstance(part, ChoiceQuestion):
        why = {letter: _said(mistake) for letter, mistake in part.wrong.items()}
        return [(PROSE.inline(text), "", why.get(k, "")) for k, text in part.options.items()]
    known = [(part.answer, ""), *((value, _said(why)) for value, why in part.wrong)]
    return [(f"{value:.12g}", f"{part.leeway(value):.6g}", why) for value, why in known]


def _said(mistake: Mistake) -> str:
    return PROSE.inline(mistake.message) or "Not right."  # Only the right answer has no message.


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element
