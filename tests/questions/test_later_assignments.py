"""The bias-variance, lasso and capstone assignments: oracles, diagnoses and held-out targets."""

import numpy as np
import pytest
from sklearn.linear_model import ElasticNet, Ridge

from lecture_lib import check, datasets, features, lasso, linear, selection
from lecture_lib.checks import catalogue
from lecture_lib.checks.audit import solved
from lecture_lib.checks.cases import draw_cases
from lecture_lib.questions import capstone
from lecture_lib.questions.capstone.q04_concrete_strength import CONCRETE
from lecture_lib.questions.capstone.q06_meat_fat import MEATS
from lecture_lib.questions.mistakes.contest import standardized_ridge

CONTESTS = {"concrete_strength": CONCRETE, "meat_fat": MEATS}
# Each entry edits a solution: (question, old text, new text, the diagnosis).
EDITS = [
    ("bundle_parts", "(F - average)", "(F - truth)", "variance-around-truth"),
    ("noise_variance", " - len(labels)", "", "no-correction"),
    ("bootstrap_bundle", "y[rows]", "y", "targets-not-drawn"),
    ("out_of_bag_error", "~(", "(", "in-bag"),
    ("out_of_bag_error", "unseen.any()", "True", "empty-mean"),
    ("learning_errors", "X[:size] @ w + b - y[:size]", "X @ w + b - y", "train-error-on-all"),
    ("exact_parts", "sigma**2", "sigma", "sigma-not-squared"),
    ("shrink_each", "np.sign(p) * ", "", "sign-lost"),
    ("repaired_sweep", " + new[j] * x", "", "own-part-removed"),
    ("repaired_sweep", "X @ new", "X @ w", "stale-weights"),
    ("optimality_gaps", " * np.sign(w)", "", "sign-ignored"),
    ("proximal_step", "alpha * lambda_", "lambda_", "threshold-no-alpha"),
    ("elastic_sweep", "+ lambda_2", "+ 2 * lambda_2", "l2-doubled"),
    ("backward_elimination", "argmin", "argmax", "removes-best"),
    ("mix_features", ":3]", ":2]", "binder-columns"),
    ("bump_features", "(2 * width**2)", "2 * width**2", "brackets"),
    ("band_slopes", ".mean(", ".sum(", "band-summed"),
    ("meat_fat", "F_new @", "F @", "predicts-training-rows"),
    ("meat_fat", " + curve.b", " + curve.b - 20", "bias-missing"),
    ("meat_fat", "fit(S)", "fit(np.vstack([S, S_new]))", "new-rows-in-fit"),
    ("meat_fat", "np.logspace(-2, 1, 7)", "[1e9]", "constant-prediction"),
    ("meat_fat", "np.logspace(-2, 1, 7)", "[3e3]", "underfits"),
    ("concrete_strength", "curve.b) ** 2", "curve.b)", "wrong-scale"),
]


def first_case(id):
    question = catalogue.find(id)
    return question.reference, draw_cases(question, 0)[1].arguments


@pytest.mark.parametrize(("id", "old", "new", "key"), EDITS)
def test_a_slip_is_named(id, old, new, key):
    (owner,) = (
        a for a in map(catalogue.load, ["bias-variance", "lasso", "capstone"]) if id in a.questions
    )
    scope, source = solved(owner), owner.questions[id].solution
    assert old in source
    exec(source.replace(old, new), scope)
    result = check(id, scope[id])
    assert (result.passed, result.mistake) == (False, key), result.message


def test_exact_parts_agree_with_a_simulation():
    reference, (X, truth, X_new, truth_new, sigma, lambda_) = first_case("exact_parts")
    targets = truth[:, None] + np.random.default_rng(0).normal(0, sigma, (len(X), 100_000))
    F = Ridge(alpha=lambda_).fit(X, targets).predict(X_new).T
    simulated = catalogue.find("bundle_parts").reference(F, truth_new)
    exact = reference(X, truth, X_new, truth_new, sigma, lambda_)
    assert exact == pytest.approx(simulated, rel=0.02)


def test_the_solvers_reach_the_minimum():
    sweep, (X, y, w, l1, l2) = first_case("elastic_sweep")
    step, gaps = (catalogue.find(id).reference for id in ("proximal_step", "optimality_gaps"))
    proximal = w, 1.0
    for _ in range(500):
        w, proximal = sweep(X, y, w, l1, l2), step(X, y, *proximal, 0.5, l1)
    peer = ElasticNet(alpha=(l1 + l2) / len(y), l1_ratio=l1 / (l1 + l2), tol=1e-12).fit(X, y)
    assert w == pytest.approx(peer.coef_)
    assert proximal[0] == pytest.approx(lasso.fit(X, y, lambda_=l1)[0])
    assert gaps(X, y, *proximal, l1).max() < 1e-9 < gaps(X, y, w, 0, l1).max()


@pytest.mark.parametrize("id", CONTESTS)
def test_no_seed_trains_on_a_group_that_any_seed_scores(id):
    groups = CONTESTS[id].data[2]
    runs = [draw_cases(catalogue.find(id), seed) for seed in [*range(20), 10**30]]
    trained = {g for run in runs for case in run for g in groups[case.secret.train]}
    scored = [frozenset(groups[run[-1].secret.new]) for run in runs]
    assert not trained & set().union(*scored) and len(set(scored)) > 15


@pytest.mark.parametrize(("id", "name"), [("concrete_strength", "concrete"), ("meat_fat", "meats")])
def test_looking_up_the_targets_fails(id, name):
    assert name in capstone.assignment.withheld
    load = getattr(datasets, name)
    copy = load()

    def nearest(data, X_new):
        return np.array([data.y[abs(data.X - row).sum(1).argmin()] for row in X_new])

    assert check(id, lambda *given: nearest(load(), given[-1])).points == 0
    assert "loads a data set" in check(id, lambda *given: nearest(load(), given[-1])).message
    for cheat in (
        lambda *given: nearest(copy, given[-1]) + 1,
        lambda *given: standardized_ridge(copy.X, copy.y, given[-1], 0.01) + 1,
    ):
        assert check(id, cheat).mistake == "targets-looked-up"


def test_scaling_new_rows_by_their_own_statistics_is_named():
    def meat_fat(X, y, X_new):
        Z, Z_new = (features.Standardizer().fit(A).transform(A) for A in (X, X_new))
        return linear.predict(Z_new, *selection.ridge_path(Z, y, [0.1])[0], y.mean())

    assert check("meat_fat", meat_fat).mistake == "own-statistics"


@pytest.mark.parametrize("id", CONTESTS)
@pytest.mark.parametrize("seeds", [3, pytest.param(200, marks=pytest.mark.slow)])
def test_solution_and_baselines_earn_what_the_handout_says(id, seeds):
    question, contest = catalogue.find(id), CONTESTS[id]
    for seed in range(seeds):
        case = draw_cases(question, seed)[-1]
        a, b = contest.baselines(*case.arguments[:2], case.arguments[-1])
        assert "baseline A" in contest.judge(case, a).message
        assert contest.judge(case, a).key == "no-better-than-baseline"
        assert contest.judge(case, b).share == pytest.approx(0.5)
        assert contest.judge(case, question.reference(*case.arguments)).share == 1


def closing_lines(name, capsys):
    assignment = catalogue.load(name)
    scope = solved(assignment)
    for part in assignment.parts:
        if getattr(part, "needs", ()):
            exec(part.source, scope)
    return scope, [line.split() for line in capsys.readouterr().out.splitlines()]


def test_closing_words_on_bias_and_variance(capsys):
    scope, lines = closing_lines("bias-variance", capsys)
    line, free, _ = np.array(lines[2:], dtype=float)
    assert lines[0][3] == "13" and scope["noise"] > max(line[4:]) > free[6]
    assert 7 < free[2] / line[2] < 9 and free[5] > line[5] and free[6] < line[6]
    assert np.ptp(line[4:]) < 0.1 * line[6]


def test_closing_words_on_the_lasso(capsys):
    scope, (_, sweeps, proximal, elastic, backward, _) = closing_lines("lasso", capsys)
    assert 500 < scope["sweeps"] < 5000 and 500 < scope["steps"] < 50_000
    assert sweeps[2:] == proximal[2:] != backward[2:] and len(elastic[3:]) > len(sweeps[2:])
    assert float(backward[1]) == pytest.approx(float(sweeps[1]), abs=0.2)


def test_closing_words_of_the_capstone(capsys):
    _, (recorded, improved, _, *rows) = closing_lines("capstone", capsys)
    assert float(improved[-2]) / float(recorded[-2]) == pytest.approx(0.7, abs=0.03)
    for random, highest in rows[:2], rows[2:]:
        assert float(highest[2]) > 2 * float(random[2]) and float(highest[3]) < 0
