"""What an answer that is partly right earns, and that an answer with no work earns nothing."""

import itertools

import pytest
from written_answers import NAIVE, E, Z, define, mark, run

from lecture_lib import check, questions
from lecture_lib.checks import catalogue
from lecture_lib.checks.audit import solved
from lecture_lib.checks.model import FunctionQuestion
from lecture_lib.checks.trial import Trial

DJ_DW = "(X.T @ e + lambda_ * w) / m"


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
