"""What an answer that is partly right earns, and that an answer with no work earns nothing."""

import itertools
import json

import numpy as np
import pytest
from written_answers import NAIVE, E, Z, define, run

from lecture_lib import check, questions
from lecture_lib.checks import catalogue, frozen
from lecture_lib.checks.audit import audit, solved
from lecture_lib.checks.cases import make_cases
from lecture_lib.checks.judge import judge
from lecture_lib.checks.model import FunctionQuestion
from lecture_lib.checks.observe import observe
from lecture_lib.checks.trial import Trial
from lecture_lib.handouts.notebooks import solutions
from lecture_lib.handouts.page import page

DJ_DW = "(X.T @ e + lambda_ * w) / m"


def mark(question, answer, seed=0):
    seen = json.loads(json.dumps(observe(answer, make_cases(question, seed))))
    return judge(question, seed, seen, hidden=bool(seed))


@pytest.mark.parametrize(
    ("id", "body", "share", "words"),
    [
        ("logistic_cost", Z + f"return P - {NAIVE}", 0.75, "right on ordinary inputs"),
        ("linear_gradient", E + f"return {DJ_DW}, e.sum()", 0.75, "`dj_dw` is right, and the rest"),
        ("linear_gradient", E + f"return {DJ_DW}, e.max()", 0.5, "`dj_dw` is right."),
        ("linear_gradient", E + f"return e.mean(), {DJ_DW}", 0.75, "for its form"),
        ("linear_gradient", E + f"return e.sum(), {DJ_DW}", 0.75**2, "for its form"),
        ("linear_gradient", E + f"print({DJ_DW}, e.mean())", 0.75, "for its form"),
        ("linear_cost", E + "return e @ e / (2 * m) + lambda_ * w @ w / m", 0.5, "one slip"),
        ("linear_cost", E + "return (e @ e + lambda_ * w.sum() * 1.5) / (2 * m)", 0, ""),
        ("linear_cost", E + "return e @ e / 2 + lambda_ * w @ w", 0.25, "two slips"),
        ("linear_cost", E + "return (e @ e + lambda_ * w @ w) / (7 * m)", 0.5, "one slip"),
        ("linear_cost", E + "return (e @ e + lambda_ * w @ w) / m", 0.5, "one slip"),
        ("linear_gradient", E + "return X.T @ e + lambda_ * w, e.sum()", 0.5, "one slip"),
        ("shrink_each", "p -= np.clip(p, -thresholds, thresholds)\nreturn p", 0.75, "argument"),
        ("fat_predictions", "return np.array([max(x @ w + b, 0) for x in X])", 0, ""),
        ("fat_predictions", "return np.maximum(sum((X * w).T) + b, 0)", 0.5, "the loop"),
    ],
)
def test_share_is_the_same_on_public_and_hidden_inputs(id, body, share, words):
    question = catalogue.find(id)
    for result in check(id, define(id, body)), mark(question, define(id, body), seed=987):
        assert not result.passed and result.points == round(share * question.points, 2)
        assert words in result.earned and result.earned in result.message
        assert bool(result.earned) == bool(share)


REPAIRS = {
    "repaired_step": [
        ("+ y", "- y"),
        ("shrink * b", "b"),
        ("    m, n =", "    w = w.copy()\n    m, n ="),
        ("    shrink =", "    old = w.copy()\n    shrink =", "X @ w", "X @ old"),
    ],
    "repaired_sweep": [
        ("X @ w", "X @ new"),
        ("    p = x @ r", "    p = x @ (r + w[j] * x)"),
        ("lambda_ / m", "lambda_"),
        ("0) / m", "0) / (x @ x)"),
    ],
    "repaired_calibration": [
        ("lambda_ / m", "lambda_"),
        ("np.eye(size)", "np.diag(np.arange(size) > 0)"),
        ("inv(A.T @ A + penalty) @ A.T @ y", "solve(A.T @ A + penalty, A.T @ y)"),
    ],
    "repaired_theta_cost": [
        ("+ (1 - y)", "- (1 - y)"),
        ("theta[:", "theta[1:"),
        (" m + 1]", "]"),
    ],
    "standardize_both": [
        ("np.var", "np.std"),
        ("mean(X)", "mean(X, 0)", "mean(X_new)", "mean(X_new, 0)"),
        ("mean(X_new", "mean(X", "(X_new, axis", "(X, axis"),
    ],
    "learning_errors": [
        ("cost(X, y,", "cost(X[:size], y[:size],"),
        ("b, lambda_=lambda_", "b"),
        ("_held[:size]", "_held"),
    ],
}


def repaired(source, repairs):
    for repair in repairs:
        for old, new in zip(repair[::2], repair[1::2], strict=True):
            assert old in source
            source = source.replace(old, new)
    return source


@pytest.mark.parametrize("id", REPAIRS)
def test_every_set_of_repairs_earns_its_share(id):
    question, count = catalogue.find(id), len(REPAIRS[id])
    for size in range(count + 1):
        for repairs in itertools.combinations(REPAIRS[id], size):
            source = "from lecture_lib import linear\n" + repaired(question.starter, repairs)
            result = mark(question, run(source)[id], seed=size)
            assert result.points == round(question.points * size / count, 2), source
            assert result.passed == (size == count)


@pytest.mark.parametrize("name", questions.names())
def test_no_work_earns_nothing(name):
    assignment = questions.load(name)
    scope = solved(assignment)
    for id, question in assignment.questions.items():
        if not isinstance(question, FunctionQuestion):
            assert [check(id, guess).points for guess in (0, 1, [0, 0], "z")] == [0] * 4
            continue
        names, first = question.parameters, question.parameters[0]
        each = ["0", "np.nan", *names, *(f"np.zeros_like({name})" for name in names)]
        bodies = [", ".join([value] * max(len(question.returns), 1)) for value in each]
        bodies += [", ".join(question.returns)] * (set() < set(question.returns) <= set(names))
        if question.example:
            scope["worked"] = Trial(question, [question.example], []).expected[0]
            bodies += ["worked", f"(lambda _: worked)({first})"]
        for body in bodies:
            answer = eval(f"lambda {', '.join(names)}: ({body})", scope)
            assert mark(question, answer).points == 0, f"{id}: {body}"


@pytest.mark.parametrize(
    ("id", "earlier"),
    [
        ("per_weight_gradient", "linear_gradient(X, y, w, b, 0)"),
        ("trusted_fit", "normal_equation(X, y, lambda_)"),
        ("recalibrate", "normal_equation(X, y, lambda_)"),
        ("smooth_fit", "normal_equation(X, y, lambda_)"),
        ("counted_gradient", "logistic_gradient(X, y, w, b, lambda_)"),
        ("elastic_sweep", "repaired_sweep(X, y, w, lambda_1)"),
    ],
)
def test_an_earlier_answer_does_not_earn_twice(id, earlier):
    (owner,) = (a for a in map(questions.load, questions.names()) if id in a.questions)
    answer = eval(f"lambda {', '.join(owner.questions[id].parameters)}: {earlier}", solved(owner))
    assert check(id, answer).points == 0


@pytest.mark.parametrize(
    "source",
    [
        "from lecture_lib.lasso import soft_threshold as shrink_each",
        "from lecture_lib import lasso\nshrink_each = np.vectorize(lasso.soft_threshold)",
    ],
)
def test_the_library_earns_nothing(source):
    result = check("shrink_each", run(source)["shrink_each"])
    assert (result.mistake, result.points) == ("delegated", 0)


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


@pytest.mark.parametrize(
    ("repairs", "points"),
    [
        ([("[1]", "[0]")], 1),
        ([("[1]", "[0]"), ("f - y", "f - y.ravel()")], 2),
        ([("[1]", "[0]"), ("* w)", "* w, axis=1)")], 2),
    ],
)
def test_a_bug_that_another_hides_counts_only_if_it_is_repaired(repairs, points):
    source = repaired(catalogue.find("repaired_cost").starter, repairs)
    result = check("repaired_cost", run(source)["repaired_cost"])
    assert result.points == points
    assert ("hide another" in result.message) == (points == 1)


@pytest.mark.parametrize("name", questions.names())
def test_no_edit_turns_no_work_into_points(name):
    for id, question in questions.load(name).questions.items():
        if isinstance(question, FunctionQuestion):
            first, count = question.parameters[0], max(len(question.returns), 1)
            for value in first, f"0 * {first}", f"np.zeros(len({first}))", f"{first}.oops":
                body = "return " + ", ".join([value] * count)
                assert check(id, define(id, body)).points == 0, f"{id}: {body}"
