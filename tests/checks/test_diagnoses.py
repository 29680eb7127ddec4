"""Right answers pass, and wrong ones get the name of their mistake."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from written_answers import RIGHT, WRONG, E, define, run

from lecture_lib import check, gradient_descent, linear, logistic
from lecture_lib.checks import catalogue
from lecture_lib.checks.cases import draw_cases

COST = "(e @ e + lambda_ * w @ w) / (2 * m)"


@pytest.mark.parametrize(
    ("id", "body", "keys"), [(id, *item) for id in WRONG for item in WRONG[id].items()]
)
def test_wrong_answer_is_named(id, body, keys):
    result = check(id, define(id, body))
    assert not result.passed and result.points < result.max_points
    # An exactly singular matrix can, through rounding, give numbers and no exception.
    found = {mistake.key for mistake in result.mistakes} - {"unknown", "singular"}
    assert found == set(keys.split()) - {"singular"}
    assert f"See section {result.section} " in result.message


@pytest.mark.parametrize(("id", "body"), [(id, body) for id in RIGHT for body in RIGHT[id]])
def test_right_answer_passes_with_any_seed(id, body):
    for seed in 0, 1, 2**100:
        assert (result := check(id, define(id, body), seed=seed)), result.message


def test_references_agree_with_the_library_and_scikit_learn():
    for id, oracle in [
        ("linear_cost", linear.cost),
        ("linear_gradient", linear.gradient),
        ("logistic_cost", logistic.cost),
        ("logistic_gradient", logistic.gradient),
    ]:
        question = catalogue.find(id)
        for case in draw_cases(question, 0):
            ours = question.reference(*case.arguments)
            theirs = oracle(*case.arguments[:4], lambda_=case.arguments[4])
            for a, b in zip(ours, theirs, strict=True) if question.returns else [(ours, theirs)]:
                assert a == pytest.approx(b)
    question = catalogue.find("trusted_fit")
    for case in draw_cases(question, 0):
        X, y, lambda_, trust = case.arguments
        ridge = Ridge(alpha=lambda_).fit(X, y, sample_weight=trust)
        w, b = question.reference(*case.arguments)
        assert [*w, b] == pytest.approx([*ridge.coef_, ridge.intercept_], abs=1e-9)


@pytest.mark.parametrize(
    ("id", "penalty"),
    [
        ("smooth_fit", lambda w: np.sum(np.diff(w) ** 2)),
        ("recalibrate", lambda w, old: np.sum((w - old) ** 2)),
    ],
)
def test_reference_minimizes_the_stated_cost(id, penalty):
    question = catalogue.find(id)
    X, y, lambda_, *rest = draw_cases(question, 0)[1].arguments
    w, b = question.reference(X, y, lambda_, *rest)

    def J(theta):
        return np.sum((X @ theta[1:] + theta[0] - y) ** 2) + lambda_ * penalty(theta[1:], *rest)

    for move in 1e-3 * np.eye(len(w) + 1):
        assert J(np.r_[b, w] + move) == pytest.approx(J(np.r_[b, w] - move), abs=1e-10)


def test_counts_stand_for_copies():
    question = catalogue.find("counted_gradient")
    X, y, w, b, lambda_, counts = draw_cases(question, 0)[1].arguments
    copies = logistic.gradient(X.repeat(counts, 0), y.repeat(counts), w, b, lambda_=lambda_)
    assert np.append(*question.reference(X, y, w, b, lambda_, counts)) == pytest.approx(
        np.append(*copies)
    )


@pytest.mark.parametrize(
    "parameters", ["A, t, v, c, reg", "A, t, v, c, *, reg=0", "A, t, v, c, reg=1, verbose=False"]
)
def test_what_check_accepts_works_in_gradient_descent(parameters):
    scope = run(
        f"HALF = 0.5\ndef errors(A, t, v, c): return A @ v + c - t\n"
        f"def cost({parameters}):\n e = errors(A, t, v, c)\n"
        " return [HALF * (e @ e + reg * v @ v) / len(t)]\n"
        f"def gradient({parameters}):\n e = errors(A, t, v, c)\n"
        " return [list((e @ A + reg * v) / len(t)), e.mean()]"
    )
    assert check("linear_cost", scope["cost"]) and check("linear_gradient", scope["gradient"])
    X, y = [[0], [1], [2]], [1, 2, 4]
    fitted = gradient_descent(scope["cost"], scope["gradient"], X, y, 0.3, 400, lambda_=1)
    assert fitted.w == pytest.approx(linear.fit(X, y, lambda_=1)[0])


@pytest.mark.parametrize(
    ("before", "body", "name"),
    [
        ("lam = 0", E + f"return {COST.replace('lambda_', 'lam')}", "lam"),
        ("m = 50", f"e = X @ w + b - y\nreturn {COST}", "m"),
        ("data = np.ones((4, 2))", f"m = len(y); e = data @ w + b - y\nreturn {COST}", "data"),
        ("k = 2\ndef P(w): return k * w @ w", E + "return (e @ e + P(w)) / (2 * m)", "k"),
    ],
)
def test_notebook_variable_in_place_of_an_argument(before, body, name):
    result = check("linear_cost", define("linear_cost", body, before))
    assert result.mistake == "global-variable" and f"`{name}`" in result.message


@pytest.mark.parametrize(
    ("before", "body", "points"),
    [
        ("lam = 0", E + f"return {COST.replace('lambda_', 'lam')}", 1),
        ("m = 50", f"e = X @ w + b - y\nreturn {COST}", 1),
        (
            "X_1, y_1 = np.eye(2), np.ones(2)",
            f"m = len(y); e = X_1 @ w + b - y_1; return {COST}",
            1,
        ),
        ("m = 50", "e = X @ w + b - y\nreturn e.max() / m", 0),
        ("worked = 34 / 3", "return worked", 0),
    ],
)
def test_a_notebook_variable_is_one_slip_if_the_rest_is_right(before, body, points):
    result = check("linear_cost", define("linear_cost", body, before))
    assert (result.mistake, result.points) == ("global-variable", points)


def test_a_constant_is_not_blamed_for_another_mistake():
    answer = define("linear_cost", E + "return HALF * e @ e / m", before="HALF = 0.5")
    assert check("linear_cost", answer).mistake == "penalty-missing"


@pytest.mark.parametrize(
    "source",
    [
        "from lecture_lib.linear import fit as normal_equation",
        "from lecture_lib import linear as L\ndef helper(*a): return L.fit(*a[:2], lambda_=a[2])\n"
        "def normal_equation(X, y, k): return helper(X, y, k)",
        "import functools, lecture_lib as L\nnormal_equation = functools.partial(L.linear.fit)",
        "def normal_equation(X, y, k):\n from sklearn.linear_model import Ridge as R\n"
        " r = R(alpha=k).fit(X, y)\n return r.coef_, r.intercept_",
        "from lecture_lib.checks.catalogue import find\n"
        "secret = find('normal_equation').reference\n"
        "def normal_equation(X, y, k): return secret(X, y, k)",
    ],
)
def test_delegation_does_not_pass(source):
    result = check("normal_equation", run(source)["normal_equation"])
    assert result.mistake == "delegated" and "yourself" in result.message


def test_unknown_mistake_shows_a_tiny_input_with_both_results():
    result = check("linear_cost", define("linear_cost", E + "return np.max(e) + lambda_"))
    assert "X = [[1, 2], [3, 0], [0, 1]]" in result.message
    assert "You return 11. The right result is 11.3333." in result.message


def test_a_ratio_is_given_in_symbols():
    answer = define("linear_cost", E + "return e @ e / (2 * m) + lambda_ * w @ w / n")
    assert "penalty term is 2m/n times" in check("linear_cost", answer).message


def test_bugs_are_named_only_once_the_student_has_begun():
    starter = catalogue.find("repaired_step").starter
    assert check("repaired_step", run(starter)["repaired_step"]).mistake == "unanswered"
    begun = check("repaired_step", run(starter.replace("+ y", "- y"))["repaired_step"])
    keys = {mistake.key for mistake in begun.mistakes}
    assert keys == {"bias-penalized", "not-simultaneous", "argument-changed"}


@pytest.mark.parametrize(
    ("id", "answer", "key"),
    [
        ("penalty_by_hand", np.float64(17.5), None),
        ("penalty_by_hand", 35, "penalty-no-half"),
        ("penalty_by_hand", 19, "unknown"),
        ("idle_weight", 2.9, "rounded"),
        ("moved_boundary", -1.39, "score-only"),
        ("penalty_by_hand", float("nan"), "unknown"),
        ("penalty_by_hand", 10**400, "wrong-form"),
        ("penalty_by_hand", "17", "wrong-form"),
        ("penalty_by_hand", [1, [2]], "wrong-form"),
        ("penalty_by_hand", ..., "unanswered"),
        ("idle_weight", 2.93, None),
        ("theta_by_hand", (1.5, 1.25), None),
        ("theta_by_hand", [0.409, 1.66], "bias-penalized"),
        ("huge_lambda", " (C) ", None),
        ("huge_lambda", "a", "bias-penalized"),
        ("huge_lambda", "abcd", "wrong-form"),
        ("huge_lambda", 3, "wrong-form"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_numbers_and_choices(id, answer, key):
    result = check(id, answer)
    assert (result.mistake, result.passed) == (key, key is None)
    assert "17.5" not in result.message
