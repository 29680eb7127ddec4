"""A problem's variants in the form that both platforms can mark: numbers and choices."""

from collections.abc import Sequence
from html import escape
from io import BytesIO
from itertools import count
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg

from lecture_lib.checks.model import ChoiceQuestion, FormulaQuestion, NumberQuestion
from lecture_lib.checks.short_answers import formulas
from lecture_lib.checks.short_answers.formula_tokens import symbol_tex
from lecture_lib.exams.model import Exam, Task
from lecture_lib.figures.layout import arrange
from lecture_lib.problems import filling, parts
from lecture_lib.problems.model import Part, Sketch
from lecture_lib.problems.prose import Prose

# Moodle reads 3/2 as 3, and Canvas reads what it cannot parse as 0.
TYPING = "Type a plain decimal number, such as -1234.5, with no fraction, comma or unit."
POINTS_TRIED = 200
_TABLE = '<table border="1" cellpadding="6" style="border-collapse: collapse">'

Markable = NumberQuestion | ChoiceQuestion


class Image(NamedTuple):
    name: str
    png: bytes
    alt: str
    width: int


class Variant(NamedTuple):
    """`steps` are the parts' prompts, with nothing on how to enter an answer."""

    text: str
    image: Image | None
    parts: Sequence[Markable]
    steps: list[str]
    solution: str

    def statement(self, prose: Prose, folder: str) -> str:
        """The text, and the image if there is one, which the platform finds in `folder`."""
        html = block(prose, self.text)
        if image := self.image:
            size = f'width="{image.width}" style="max-width: 100%; height: auto"'
            html += f'<p><img src="{folder}/{image.name}" alt="{escape(image.alt)}" {size}></p>'
        return html


class Group(NamedTuple):
    """The variants of one problem, of which each student gets one."""

    name: str
    points: list[int]
    variants: list[Variant]


def groups(exam: Exam) -> list[Group]:
    """A group for each of the exam's problems."""
    rng = np.random.default_rng(exam.seed)
    return [_group(task, number, rng) for number, task in enumerate(exam.tasks, start=1)]


def block(prose: Prose, text: str) -> str:
    """HTML that needs no style sheet."""
    return prose.block(text).replace("<table>", _TABLE)


def _group(task: Task, number: int, rng: np.random.Generator) -> Group:
    draws = task.hand.variants
    columns = [_markable(column, rng) for column in zip(*(d.parts for d in draws), strict=True)]
    variants = []
    for k, drawn, asked in zip(count(1), draws, zip(*columns, strict=True)):
        image = _image(drawn.figure, f"figure-{number}-{k}.png") if drawn.figure else None
        values = [
            f"In part {n}, the formula's value is {filling.show(new.answer, digits=4)}."
            for n, old, new in zip(count(1), drawn.parts, asked)
            if isinstance(old, FormulaQuestion) and isinstance(new, NumberQuestion)
        ]
        steps = [part.text for part in drawn.parts]
        solution = "\n\n".join([drawn.solution, *values])
        variants.append(Variant(drawn.text, image, asked, steps, solution))
    return Group(f"{number:02} {task.problem.id}", task.points, variants)


def _markable(column: Sequence[Part], rng: np.random.Generator) -> Sequence[Markable]:
    """One part in all its variants. A formula takes the same form for every student."""
    typed = [part for part in column if isinstance(part, FormulaQuestion)]
    if not typed:
        return [part for part in column if not isinstance(part, FormulaQuestion)]
    numbers = [number for part in typed if (number := _evaluated(part, rng))]
    return numbers if len(numbers) == len(typed) else [_offered(part, rng) for part in typed]


def _evaluated(part: FormulaQuestion, rng: np.random.Generator) -> NumberQuestion | None:
    """Ask for the formula's value, at a point where each known mistake gives another."""
    texts = [part.answer, *(text for text, _ in part.wrong)]
    read = [formulas.parse(text, part.symbols) for text in texts]
    for attempt in range(POINTS_TRIED):
        point = {name: _value(*ends, 5 + attempt // 4, rng) for name, ends in part.symbols.items()}
        with np.errstate(all="ignore"):
            key, *others = (float(formula.at(point)) for formula in read)
        # Among equal values, a formula with the wrong symbol would be right by chance.
        sizes = {f"{abs(value):.2g}" for value in (key, *point.values())}
        if not 0.05 <= abs(key) < 10_000 or len(sizes) <= len(point):
            continue
        at = ", ".join(f"${symbol_tex(name)} = {value:g}$" for name, value in point.items())
        request = f"Find the formula, but enter only its value at {at} (for this part only)."
        prompt = f"{part.text} {request}"
        pairs = zip(others, part.wrong, strict=True)
        wrong = [(value, why) for value, (_, why) in pairs if np.isfinite(value)]
        try:
            return parts.number(prompt, part.section, key, wrong, None, None)
        except parts.Redraw:
            continue
    return None


def _value(low: float, high: float, largest: int, rng: np.random.Generator) -> float:
    """A value between the limits that is easy to work with by hand."""
    if 10 <= high - low < np.inf:  # It may count something, such as steps.
        return float(rng.integers(int(low) + 1, int(high)))
    if high - low < np.inf:
        return float(f"{low + (high - low) * rng.integers(1, 10) / 10:.6g}")
    size = float(rng.integers(2, largest + 1))
    if low > -np.inf or high < np.inf:
        return low + size if low > -np.inf else high - size
    return size * float(rng.choice([-1, 1]))


def _offered(part: FormulaQuestion, rng: np.random.Generator) -> ChoiceQuestion:
    """A choice among the formula and its known mistakes."""
    options = [
        (f"${formulas.parse(text, part.symbols).bare}$", why)
        for text, why in [(part.answer, None), *part.wrong]
    ]
    shuffled = [options[k] for k in rng.permutation(len(options))]
    return parts.choice(part.text, part.section, shuffled)


def _image(sketch: Sketch, name: str) -> Image:
    """A PNG, since Canvas strips SVG from a question."""
    figure, png = sketch.draw(), BytesIO()
    arrange(figure, FigureCanvasAgg(figure).get_renderer())
    figure.savefig(png, format="png", dpi=150, facecolor="white")
    return Image(name, png.getvalue(), sketch.alt, round(100 * figure.get_figwidth()))
