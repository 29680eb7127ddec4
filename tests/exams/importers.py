"""What Moodle and Canvas make of a question bank, by the rules in their importers' source.

Moodle: question/format/xml/format.php and question/type/multianswer/questiontype.php.
Canvas: gems/plugins/qti_exporter/lib/qti/ and app/models/quizzes/quiz_question/.
"""

import base64
import html
import io
import re
import zipfile
from dataclasses import dataclass, field
from decimal import Decimal
from xml.etree import ElementTree

from bs4 import BeautifulSoup

NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
ALTERNATIVE = r"(=|%-?\d+%)?(.+?(?<!\\)(?<!&)(?<!&amp;)(?=[~#}]|$))(?:#(.*?(?<!\\)(?=[~}]|$)))?"
GAP = re.compile(
    rf"\{{(\d*):(NUMERICAL|MULTICHOICE_VS):({ALTERNATIVE}(?:~{ALTERNATIVE})*)\}}", re.S
)


@dataclass
class Answer:
    text: str
    right: bool
    feedback: str
    margin: Decimal | None = None


@dataclass
class Input:
    points: float
    answers: list[Answer]

    def mark(self, typed):
        """The first number that fits, or None."""
        fits = (a for a in self.answers if abs(Decimal(typed) - Decimal(a.text)) <= a.margin)
        return next(fits, None)


@dataclass
class Question:
    html: str
    inputs: list[Input]
    solution: str
    files: dict[str, bytes] = field(default_factory=dict)


def moodle(xml):
    """The questions by category, a category being a tuple of names."""
    found = {}
    for node in ElementTree.fromstring(xml):
        if node.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", node.findtext("category/text"))
            questions = found.setdefault(tuple(name.replace("//", "/") for name in names), [])
        else:
            assert 0 < len(node.findtext("name/text")) <= 255
            questions.append(_moodle_question(node))
    return found


def _moodle_question(node):
    text, inputs = node.findtext("questiontext/text"), []
    if node.get("type") == "cloze":
        while gap := GAP.search(text):
            inputs.append(Input(int(gap[1]), _gap_answers(gap[2], gap[3])))
            text = text.replace(gap[0], f"{{#{len(inputs)}}}", 1)
    else:
        answers = []
        for answer in node.findall("answer"):
            assert answer.get("fraction") in ("0", "100")  # An unlisted one aborts the import.
            numeric = node.get("type") == "numerical"
            margin = Decimal(answer.findtext("tolerance")) if numeric else None
            said = answer.findtext("text"), answer.findtext("feedback/text")
            answers.append(Answer(said[0], answer.get("fraction") == "100", said[1], margin))
        inputs = [Input(float(node.findtext("defaultgrade")), answers)]
    files = {
        f"@@PLUGINFILE@@{file.get('path')}{file.get('name')}": base64.b64decode(file.text)
        for file in node.findall("questiontext/file")
    }
    return Question(text, inputs, node.findtext("generalfeedback/text"), files)


def _gap_answers(kind, rest):
    def decode(text):
        return html.unescape(text or "").replace(r"\}", "}").replace(r"\#", "#")

    answers = []
    while found := re.search(f"~?{ALTERNATIVE}", rest, re.S):
        text, margin = decode(found[2]), None
        if kind == "NUMERICAL":
            text, margin = re.fullmatch(f"({NUMBER}):({NUMBER})", found[2]).groups()
        answers.append(Answer(text, found[1] == "=", decode(found[3]), margin and Decimal(margin)))
        rest = rest.split(found[0], 1)[1]
    return answers


def canvas(package):
    """The quiz's settings, and its groups: lists of questions, of which one is picked."""
    archive = zipfile.ZipFile(io.BytesIO(package))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    files = {f.get("href"): archive.read(f.get("href")) for f in manifest.iterfind(".//{*}file")}
    path = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    quiz = ElementTree.fromstring(files[path]).find("{*}assessment")
    idents = [
        node.get("ident") for tag in ("item", "section") for node in quiz.iterfind(f".//{{*}}{tag}")
    ]
    assert len(set(idents)) == len(idents)
    assert all(re.fullmatch(r"[A-Za-z][\w-]*", ident) for ident in idents)
    settings = ElementTree.fromstring(files[f"{quiz.get('ident')}/assessment_meta.xml"])
    groups = []
    for section in quiz.iterfind("{*}section/{*}section"):
        assert section.findtext(".//{*}selection_number") == "1"
        points = float(section.findtext(".//{*}points_per_item"))
        groups.append([_canvas_question(i, points, files) for i in section.iterfind("{*}item")])
    return {node.tag.partition("}")[2]: node.text for node in settings}, groups


def _canvas_question(item, points, files):
    text = item.findtext("{*}presentation/{*}material/{*}mattext")
    assert len(text) <= 16_384  # A longer one is replaced by an apology.
    assert not BeautifulSoup(text, "html.parser").select("svg, style, img[src^='data:']")
    feedback = {
        n.get("ident"): n.findtext(".//{*}mattext") for n in item.iterfind("{*}itemfeedback")
    }
    conditions = item.findall(".//{*}respcondition")
    if "numerical_question" in [entry.text for entry in item.iterfind(".//{*}fieldentry")]:
        # Every number is right, whatever its score, and the margin is read from the upper limit.
        answers = []
        for node in filter(lambda c: c.find(".//{*}varequal") is not None, conditions):
            exact = Decimal(node.findtext(".//{*}or/{*}varequal"))
            low, high = (Decimal(node.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
            assert exact - low == high - exact
            answers.append(Answer(str(round(exact, 4)), True, "", round(high - exact, 4)))
    else:
        scored = [c.findtext(".//{*}varequal") for c in conditions if c.findtext("{*}setvar")]
        answers = [
            Answer(n.findtext(".//{*}mattext"), id in scored, feedback.get(f"{id}_fb", ""))
            for n in item.iterfind(".//{*}response_label")
            if (id := n.get("ident"))
        ]
    return Question(text, [Input(points, answers)], feedback["general_fb"], files)
