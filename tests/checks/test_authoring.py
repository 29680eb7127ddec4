"""An instructor's own assignment, with the kinds of question that need more than a comparison."""

from pathlib import Path

import pytest

from lecture_lib import questions
from lecture_lib.checks import catalogue
from lecture_lib.checks.audit import audit
from lecture_lib.checks.authoring import Assignment, Case, Mistake
from lecture_lib.checks.cases import make_cases
from lecture_lib.checks.judge import judge
from lecture_lib.checks.observe import observe
from lecture_lib.handouts import solutions

SOURCE = '''
import numpy as np
from lecture_lib.checks.authoring import Assignment, Case, Mistake, Score

assignment = Assignment("private-1", "Private", "Three questions.")
words = dict(title="T", points=4, section="9.1", text="Do it.", hints=("One.", "Two."))

@assignment.given
def size(values: list) -> int:
    """How many."""
    return len(values)

@assignment.function(inputs=lambda rng: [Case(np.array([0, 2.0, 0, 1]))], **words)
def kept(w):
    """The positions of the weights that are not 0."""
    return {j for j in range(size(w)) if w[j]}

def is_split(case, result):
    train, test = result
    if sorted([*train, *test]) != list(range(case.arguments[0])):
        return Mistake("overlap", "Use each row once.")

@assignment.function(inputs=lambda rng: [Case(6)], judge=is_split, returns=("a", "b"), **words)
def any_split(m):
    """Two sets of rows."""
    return np.arange(2), np.arange(2, m)

def closeness(case, result):
    return Score(1 - abs(result - case.secret), "Scored.")

@assignment.function(inputs=lambda rng: [Case(1.0, secret=7.125)], judge=closeness, **words)
def guess(x):
    """A prediction."""
    return 7.125 * x
'''


@pytest.fixture
def private(tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE, encoding="utf-8")
    return catalogue.load(tmp_path / "mine.py")


def mark(assignment, id, answer):
    question = assignment.questions[id]
    return judge(question, 0, observe(answer, make_cases(question, 0)))


def test_private_assignment_is_sound(private):
    assert audit(private) == []
    assert any(
        cell["source"].startswith("def size(values):") for cell in solutions(private)["cells"]
    )


def test_index_sets_have_no_order(private):
    assert mark(private, "kept", lambda w: w.nonzero()[0][::-1])
    assert not mark(private, "kept", lambda w: [1, 3, 3])


def test_own_judge(private):
    assert mark(private, "any_split", lambda m: ([5, 0, 1], range(2, m - 1)))
    assert mark(private, "any_split", lambda m: (range(m), [0])).mistake == "overlap"
    assert mark(private, "any_split", lambda m: m).mistake == "result-count"


def test_partial_points_from_a_secret(private):
    assert "7.125" not in str(make_cases(private.questions["guess"], 0))
    results = [
        mark(private, "guess", lambda x, v=v: v * x) for v in (7.125, 7.375, 99, float("nan"))
    ]
    assert [(r.points, r.passed) for r in results] == [
        (4, True),
        (3, False),
        (0, False),
        (0, False),
    ]


def test_audit_finds_a_mistake_that_no_input_exposes(tmp_path):
    flawed = "flawed=lambda slip, w: {1, 3} - {5 * slip(Mistake('k', 'Text.'))}, "
    source = SOURCE.replace("0, 1]))], ", f"0, 1]))], {flawed}")
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    assert audit(catalogue.load(tmp_path / "mine.py")) == ["kept: no input exposes k"]


def test_audit_finds_what_would_fail_only_in_a_students_check():
    words = {"title": "T", "points": 1, "text": ""}
    assignment = Assignment("a", "A", "")
    assignment.choice("x", options={"p": None, "q": Mistake("far", "No.", "99.1")}, **words)

    @assignment.function(inputs=lambda rng: [Case(900.0), Case(1000.0)], **words)
    def diffusivity(T):
        """In square metres a second."""
        return 1e-5 * 2.0 ** (-25_000 / T)

    section, size = audit(assignment)
    assert section.startswith("x: far: ") and size.startswith("diffusivity: a result is so small")


def test_faults_in_a_source_are_named(tmp_path):
    words = {"title": "T", "points": 1, "text": "", "hints": ("a", "b")}
    assignment = Assignment("a", "A", "")
    with pytest.raises(ValueError, match="which the book lacks"):
        assignment.number("x", answer=1, section="99.1", **words)
    with pytest.raises(ValueError, match="Exactly one option"):
        assignment.choice("x", options={"p": None, "q": None}, section="3.1", **words)
    with pytest.raises(ValueError, match="no earlier question"):
        assignment.code("f()", needs=["f"])
    with pytest.raises(catalogue.UnknownName, match="regularized-linear"):
        catalogue.load("regularised-linear")
    (tmp_path / "broken.py").write_text("\nassignment = Asignment()\n")
    with pytest.raises(ValueError, match=r"broken\.py, line 2: NameError"):
        catalogue.load(tmp_path / "broken.py")
    (tmp_path / "empty.py").touch()
    with pytest.raises(catalogue.UnknownName, match="must define"):
        catalogue.load(tmp_path / "empty.py")


def test_the_guides_example_is_sound(tmp_path):
    guide = (Path(__file__).parents[2] / "docs/assignments.md").read_text(encoding="utf-8")
    source = guide.split("```python\n")[1].split("```")[0]
    (tmp_path / "penalties.py").write_text(source, encoding="utf-8")
    assignment = catalogue.load(tmp_path / "penalties.py")
    assert audit(assignment) == []
    both = mark(assignment, "l2_penalty", lambda w, k, m: k * w.sum() / m)
    assert {mistake.key for mistake in both.mistakes} == {"no-half", "not-squared"}


def test_an_error_in_a_file_of_the_course_gives_its_line(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    monkeypatch.setattr(questions, "__path__", [*questions.__path__, str(tmp_path)])
    (tmp_path / "hw_typo.py").write_text("\nassignment = Asignment()\n")
    with pytest.raises(ValueError, match=r"hw_typo\.py, line 2: NameError"):
        catalogue.load("hw-typo")
