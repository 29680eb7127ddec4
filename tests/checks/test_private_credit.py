"""The credit in a private assignment: by default, by the author's shares, and once released."""

import json

import numpy as np
import pytest
from written_answers import mark

from lecture_lib.checks import catalogue, frozen
from lecture_lib.checks.audit import audit
from lecture_lib.handouts.notebooks import solutions
from lecture_lib.handouts.page import page

PRIVATE = '''
import numpy as np
from lecture_lib.checks.authoring import NO_CREDIT, Assignment, Case, Credit, Mistake

assignment = Assignment("plain", "Plain", "No sections, hints or known mistakes.")
words = dict(title="T", points=4, text="Use 7.")

def values(rng):
    yield from (Case(rng.normal(size=n), rng.uniform(2, 3)) for n in (4, 5, 6))
    yield Case(np.zeros(3), 2.0, when="all values are 0")

@assignment.function(inputs=values, returns=("total", "unit"), **words)
def scaled(v, c):
    """Two results."""
    return c * v.sum(), v / (np.abs(v).max() or 1)

@assignment.function(inputs=values, returns=("a", "b"), credit=Credit(part=0.5, slip=0), **words)
def strict(v, c):
    """Two results."""
    return c * v.sum(), v + c

@assignment.function(inputs=values, has_bug=True, **words, starter="""
count = len(v) + 1
centred = v + v.sum() / count
size = np.sum(np.power(centred, 2))
return size / c
""")
def mended(v, c):
    """Three bugs, and a line that only looks different."""
    count = len(v)
    centred = v - v.sum() / count
    size = np.sum(centred**2)
    return size * c

@assignment.function(inputs=lambda rng: [*values(rng), Case(rng.normal(size=2), 0.0)], **words)
def ridge(v, lambda_):
    """A term and a penalty."""
    return v.sum() + lambda_ * v @ v

half, copied = Mistake("half", "Half."), Mistake("copied", "Copied.")
assignment.number("loose", answer=1.2345, wrong=[(0.61725, half), (7, copied)], **words)
assignment.number("tight", answer=1.2345, tolerance=1e-4, credit=NO_CREDIT, **words)
assignment.number("tiny", answer=3.217e-14, wrong=[(6.434e-14, half)], **words)
assignment.number("zero", answer=0.0, **words)
assignment.number("solved", answer=[2.0, 0.1 + 0.2 - 0.3], **words)
assignment.number("count", answer=1234, **words)
assignment.number("pair", answer=[2.5, 6], hints=["One hint."], **words)
assignment.choice("option", options={"A": None, "B": half._replace(share=0.5), "C": copied},
    **words)
'''


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    path = tmp_path_factory.mktemp("private") / "plain.py"
    path.write_text(PRIVATE, encoding="utf-8")
    return catalogue.load(path)


@pytest.mark.parametrize(
    ("id", "answer", "points"),
    [
        ("scaled", lambda v, c: (c * v.sum(), v / np.abs(v).max()), 3),
        ("scaled", lambda v, c: (c * v.sum(), v**3), 2),
        ("scaled", lambda v, c: (-c * v.sum(), v / (np.abs(v).max() or 1)), 3),
        ("strict", lambda v, c: (-c * v.sum(), v + c), 1),
        ("mended", lambda v, c: np.sum((v + v.sum() / (len(v) + 1)) ** 2) / c, 0),
        ("mended", lambda v, c: np.sum((v + v.mean()) ** 2) / c, 1.33),
        ("mended", lambda v, c: np.sum((v - v.mean()) ** 2) / c, 2.67),
        *[("loose", value, 4) for value in (1.23, 1.234, 1.235, 1.2345)],
        *[("loose", value, points) for value, points in [(1.24, 0), (1.2, 3), (0.617, 2), (7, 0)]],
        ("tight", 1.23, 0),
        *[("tiny", value, 4) for value in (3.217e-14, 3.22e-14)],
        *[("tiny", value, 0) for value in (0, 5e-14, 1e-10)],
        ("tiny", 3.2e-14, 3),
        ("tiny", 6.43e-14, 2),
        ("zero", 0.1 + 0.2 - 0.3, 4),
        ("solved", [2, 0], 4),
        ("count", 1234.0, 4),
        ("count", 1235, 0),
        ("pair", [2.5, 9], 2),
        ("pair", [6, 2.5], 3),
        ("pair", [6, 6], 0),
        ("option", "b", 2),
        ("option", "c", 0),
    ],
)
def test_an_author_needs_to_do_nothing_but_may_set_the_shares(private, id, answer, points):
    result = mark(private.questions[id], answer)
    assert (result.points, result.passed) == (points, points == 4), result.message
    assert "See section" not in result.message


def test_a_released_copy_gives_the_same_points(private):
    released = frozen.thaw(frozen.freeze(private)).assignment
    for id, answer, points in [
        ("scaled", lambda v, c: (c * v.sum(), v**3), 2),
        ("strict", lambda v, c: (-c * v.sum(), v + c), 1),
        ("mended", lambda v, c: np.sum((v + v.sum() / (len(v) + 1)) ** 2) / c, 0),
        ("mended", lambda v, c: np.sum((v + v.mean()) ** 2) / c, 1.33),
        ("ridge", lambda v, lambda_: v.sum() + 2 * lambda_ * v @ v, 2),
    ]:
        for copy in private, released:
            assert mark(copy.questions[id], answer, seed=1).points == points


def test_section_and_hints_are_optional(private):
    assert audit(private) == []
    for notebook in solutions(private), page(private):
        text = json.dumps(notebook)
        assert text.count("Hint 1") == 1 and "Hint 2" not in text


@pytest.mark.parametrize(
    ("wording", "error"),
    [
        ({"points": 1, "text": ""}, "needs `title=`"),
        ({"title": "", "points": 1, "text": "", "hint": "A"}, "`hint=`"),
        ({"title": "", "points": 1, "text": "", "credit": 0.5}, "shares from 0 to 1"),
    ],
)
def test_a_fault_in_the_wording_is_named(private, wording, error):
    with pytest.raises(ValueError, match=error):
        private.number("x", answer=1, **wording)
