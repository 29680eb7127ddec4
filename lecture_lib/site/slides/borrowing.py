"""What each @ command puts on a slide, and in its notes."""

import pkgutil
import re
from collections.abc import Callable, Sequence
from html import escape
from textwrap import dedent
from typing import NamedTuple, TypeVar

from bs4 import BeautifulSoup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from lecture_lib.book import source
from lecture_lib.problems import bank, markup
from lecture_lib.problems.prompts import without_precision
from lecture_lib.problems.prose import SITE, Prose, mathml
from lecture_lib.site.slides.chapter_parts import Part
from lecture_lib.site.slides.outline import Command

NOTES = Prose(mathml)  # The presenter's window has no MathJax.
# Chapters break a long sum before a sign, to fit a phone.
_PHONE_BREAK = re.compile(r"\\\\(?:\[[\w.]+\])?\s*&\s*(?:\\q?quad\s*)*(?:\{\}\s*)?(?=[-+])")
_OPTION = re.compile(r"^- \*\*([A-Z])\.\*\* (.*(?:\n  .*)*)", re.MULTILINE)
_WIDE = 1.7  # Words stand beside a figure unless it is this much wider than high.
T = TypeVar("T")
Find = Callable[[str], Part]  # Gives the part of some kind that the command names.


class Shown(NamedTuple):
    html: str
    notes: str = ""
    classes: str = ""


def markdown(text: str) -> str:
    soup = BeautifulSoup(SITE.block(text), "html.parser")
    for code in soup.select("pre:has(> .language-python)"):
        code.replace_with(BeautifulSoup(_coloured(code.text), "html.parser"))
    return str(soup)


def _picture(command: Command, find: Find) -> Shown:
    """The chosen panels in a row. The rest are only hidden, since an explorer counts them."""
    soup = BeautifulSoup(find(command.name).content, "html.parser")
    figure, svg = soup.select(".lecture-figure")[0], soup.select(".lecture-figure > svg")[0]
    panels = svg.find_all("g", recursive=False)
    chosen = _chosen(range(len(panels)), command, "panels")
    for index, panel in enumerate(panels):
        if index in chosen:
            panel["style"] = f"--column:{chosen.index(index)};--row:0"
        elif command.name == "figure":
            panel.decompose()
        else:
            panel["style"] = "display:none"
    size = dict(re.findall(r"--(\w+):([\d.]+)", str(svg["style"])))
    svg["style"] = f"--w:{size['w']};--h:{size['h']};--columns:{len(chosen)};--rows:1"
    figure["data-columns"] = "1"  # So it is never restacked.
    wide = len(chosen) * float(size["w"]) > _WIDE * float(size["h"])
    return Shown(str(soup), classes="picture wide" if wide else "picture narrow")


def _explorer(command: Command, find: Find) -> Shown:
    """On paper its slider is where printed= says; or else, if it plays, at its end."""
    shown = _picture(command, find)
    soup = BeautifulSoup(shown.html, "html.parser")
    played = soup.select_one(".explorer-control:has([data-play]) input")
    if "printed" in command.options:
        if (slider := played or soup.select_one("[type=range]")) is None:
            raise ValueError("printed= sets a slider, and this explorer has none")
        positions = range(int(str(slider["max"])) + 1)
        slider["data-printed"] = str(_chosen(positions, command, "printed")[0])
    elif played:
        played["data-printed"] = played["max"]
    return shown._replace(html=str(soup))


def _table(command: Command, find: Find) -> Shown:
    text = find("table").content
    soup = BeautifulSoup(SITE.block(text) if text.startswith("|") else text, "html.parser")
    body = soup.select("tbody")[0]
    body.extend(_chosen([row.extract() for row in body.select("tr")], command, "rows"))
    return Shown(str(soup.table))


def _equation(command: Command, find: Find) -> Shown:
    return Shown(SITE.block(_PHONE_BREAK.sub("", find("equation").content)))


def _code(command: Command, find: Find) -> Shown:
    lines = _chosen(find("code").content.splitlines(), command, "lines")
    return Shown(_coloured(dedent("\n".join(lines))))


def _output(command: Command, find: Find) -> Shown:
    lines = "\n".join(_chosen(find("output").content.splitlines(), command, "lines"))
    return Shown(f'<pre class="printed">{escape(lines)}</pre>')


def _listing(command: Command, find: Find) -> Shown:
    try:
        function = pkgutil.resolve_name(f"lecture_lib.{command.words}")
    except (AttributeError, ImportError, ValueError):
        function = None
    if not callable(function):
        raise ValueError(f"lecture_lib has no function '{command.words}'; name one as linear.cost")
    lines = _chosen(source(function).data.splitlines()[1:-1], command, "lines")
    return Shown(_coloured(dedent("\n".join(lines))))


def _predict(command: Command, find: Find) -> Shown:
    options = _options(find("prediction"))
    items = "".join(_option(letter, SITE.inline(text)) for letter, text in options.items())
    return Shown(f'<ol class="options">{items}</ol>')


def _answer(command: Command, find: Find) -> Shown:
    prediction = find("prediction")
    options, letter = _options(prediction), prediction.answer.lstrip("*\n ")[:1]
    if letter not in options:
        raise ValueError("'What you should have seen' must start with a letter, such as **B.**")
    html = f'<p class="answer"><b>Answer {letter}.</b> {SITE.inline(options[letter])}</p>'
    return Shown(html, NOTES.block(re.sub(r"\[(.*?)\]\(\S*?\)", r"\1", prediction.answer)), "pause")


def _vote(command: Command, find: Find) -> Shown:
    """The next key marks the right option. Why each one is right or wrong goes into the notes."""
    problem = bank.find(command.words)
    drawn = problem.draw(_seed(command))
    form, noted = (
        BeautifulSoup(markup.vote(problem, drawn, prose), "html.parser") for prose in (SITE, NOTES)
    )
    items = notes = ""
    for option, why in zip(form.select(".option"), noted.select(".why"), strict=True):
        letter = str(option.select("input")[0]["value"]).upper()
        text = option.select("label > span")[0].decode_contents()
        items += _option(letter, text, right=option.css.match(".right"))
        notes += f"<p><b>{letter}.</b> {why.decode_contents()}</p>"
    question = (
        markup.statement(drawn, SITE) + f"<p>{form.select('legend')[0].decode_contents()}</p>"
    )
    return Shown(f'{question}<ol class="options">{items}</ol>', notes, "vote")


def _problem(command: Command, find: Find) -> Shown:
    drawn = bank.find(command.words).draw(_seed(command))
    prompts = markup.numbered(without_precision(drawn.parts), SITE)
    asked = "".join(f"<p>{prompt}</p>" for prompt in prompts)
    if any(hasattr(part, "options") for part in drawn.parts):
        raise ValueError(f"{command.words} has options; show it with @vote")
    return Shown(markup.statement(drawn, SITE) + asked, NOTES.block(drawn.solution), "task")


def _solution(command: Command, find: Find) -> Shown:
    solution = bank.find(command.words).draw(_seed(command)).solution
    return Shown(SITE.block(_PHONE_BREAK.sub("", solution)), classes="task pause")


COMMANDS: dict[str, tuple[Callable[[Command, Find], Shown], str]] = {  # With their options.
    "figure": (_picture, "panels"),
    "explorer": (_explorer, "panels printed"),
    "table": (_table, "rows"),
    "equation": (_equation, ""),
    "code": (_code, "lines"),
    "output": (_output, "lines"),
    "listing": (_listing, "lines"),
    "predict": (_predict, ""),
    "answer": (_answer, ""),
    "vote": (_vote, "seed"),
    "problem": (_problem, "seed"),
    "solution": (_solution, "seed"),
}


def _options(prediction: Part) -> dict[str, str]:
    if not (options := dict(_OPTION.findall(prediction.content))):
        raise ValueError("this prediction has no options; the chapter must list them as - **A.**")
    return options


def _option(letter: str, html: str, right: bool = False) -> str:
    mark = ' class="right"' if right else ""
    return f"<li{mark}><b>{letter}.</b> <span>{html}</span></li>"


def _coloured(code: str) -> str:
    return highlight(code, PythonLexer(), HtmlFormatter())


def _seed(command: Command) -> int:
    if not (seed := command.options.get("seed", "0")).isdecimal():
        raise ValueError(f"seed={seed} must be a whole number")
    return int(seed)


def _chosen(items: Sequence[T], command: Command, option: str) -> list[T]:
    """The items that an option such as lines=1,4-6 names, or else all."""
    if (written := command.options.get(option)) is None:
        return list(items)
    spans = [re.fullmatch(r"(\d+)(?:-(\d+))?", span) for span in written.split(",")]
    ends = [(int(span[1]), int(span[2] or span[1])) if span else (0, 0) for span in spans]
    if not all(1 <= first <= last <= len(items) for first, last in ends):
        raise ValueError(f"{option}={written} must list numbers from 1 to {len(items)}, as in 1,2")
    return [item for first, last in ends for item in items[first - 1 : last]]
