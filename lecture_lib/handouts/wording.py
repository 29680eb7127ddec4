"""The Markdown that the handout and the book's page share."""

from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.compare import show, show_arguments
from lecture_lib.checks.model import ChoiceQuestion, FunctionQuestion, Question, Written
from lecture_lib.checks.trial import Trial

CLOSING = """\
## Your points

This cell checks all your answers again. Before you hand in the notebook, restart the kernel, run
all cells, and save."""
_CONVENTIONS = """\
The examples show NumPy arrays as plain lists. To try one, wrap it in `np.array(..., dtype=float)`,
or `dtype=int` for positions and counts. You may use NumPy and your own earlier answers. Use
`lecture_lib` or scikit-learn only where the text says so."""


# The name holds no real version, so that a notebook still finds it after the course is updated.
WHEEL = "lecture_lib-0-py3-none-any.whl"

# A notebook's first cell. The site fills in its own address; see site/chapter_notebooks.py.
IMPORT_GUARD = f"""\
try:
    import lecture_lib
except ModuleNotFoundError:  # The course's package is not on PyPI, so it comes from the site.
    course_site = ""
    if not course_site:
        raise ModuleNotFoundError(
            "This notebook needs lecture_lib. Run `pip install .` in the course's folder, or "
            "put the address of the course's site, ending in /, in course_site above."
        ) from None
    get_ipython().run_line_magic("pip", f"install -q {{course_site}}{WHEEL}")"""


def opening(assignment: Assignment) -> str:
    """The title, the size of the assignment, and its introduction."""
    size = f"{_count(len(assignment.questions), 'question')}, {_count(assignment.points, 'point')}"
    if more := sum(question.points for question in assignment.written_questions.values()):
        size += f", and {more:g} more for what you write in words"
    title = f"# Assignment: {assignment.title}"
    return "\n\n".join([title, f"*{size}*", assignment.introduction, _CONVENTIONS])


def statement(assignment: Assignment, question: Question) -> str:
    """A question's heading and text, with its options or its worked example."""
    number = list(assignment.questions).index(question.id) + 1
    points = _count(question.points, "point")
    blocks = [f"## Question {number}. {question.title} ({points})", question.text]
    if isinstance(question, ChoiceQuestion):
        blocks.append("\n".join(f"- **{key}.** {text}" for key, text in question.options.items()))
    if isinstance(question, FunctionQuestion) and question.example and not question.judge:
        result = show(Trial(question, [question.example], []).expected[0])
        lines = [*show_arguments(question.parameters, question.example.arguments), f"→ {result}"]
        blocks.append("\n".join(["An example to work by hand:\n\n```text", *lines, "```"]))
    return "\n\n".join(blocks)


def written_statement(question: Written) -> str:
    """A written question's heading and text."""
    return f"## In words: {question.title} ({_count(question.points, 'point')})\n\n{question.text}"


def _count(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'s' * (number != 1)}"
