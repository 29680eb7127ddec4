"""The diffusion assignment: oracles, diagnoses, and a fair score on new hosts."""

import numpy as np
import pytest
from scipy.stats import linregress
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import check, datasets
from lecture_lib.checks.audit import solved
from lecture_lib.checks.cases import draw_cases
from lecture_lib.questions.diffusion import assignment
from lecture_lib.questions.diffusion.q06_activation_energy import NEW_HOSTS, baselines

PREDICTOR = assignment.questions["activation_energy"]


def first_case(id):
    question = assignment.questions[id]
    return question.reference, draw_cases(question, 0)[1].arguments


def test_the_solutions_agree_with_scipy_and_scikit_learn():
    fit, (T, D) = first_case("arrhenius_fit")
    line = linregress(1 / T, np.log(D))
    assert fit(T, D) == pytest.approx((-line.slope * 8.617333e-5, np.exp(line.intercept)), 1e-4)
    residuals, (X, y, hosts, lambda_) = first_case("host_residuals")
    model = make_pipeline(StandardScaler(), Ridge(alpha=lambda_))
    f = cross_val_predict(model, X, y, groups=hosts, cv=LeaveOneGroupOut())
    assert residuals(X, y, hosts, lambda_) == pytest.approx(f - y)


@pytest.mark.parametrize(
    ("id", "old", "new", "key"),
    [
        ("arrhenius_fit", "np.exp(b)", "b", "log-not-undone"),
        ("arrhenius_fit", "8.617e-5 * T", "T", "boltzmann-missing"),
        ("arrhenius_fit", "np.log(D)", "np.log10(D)", "log-base"),
        ("host_residuals", ".fit(X[~out])", ".fit(X)", "scaled-before-split"),
        ("host_residuals", " - y[out]", "", "target-not-subtracted"),
        ("host_residuals", ", lambda_=lambda_", "", "penalty-missing"),
        ("one_sided", "np.maximum(-d, 0)", "np.minimum(d, 0)", "wrong-sign"),
        ("activation_energy", "one_sided(X_new)", "one_sided(X)", "predicts-training-rows"),
        ("activation_energy", "np.logspace(0, 3, 7)", "[1e9]", "constant-prediction"),
        ("activation_energy", "+ curve.b", "+ curve.b - 1", "wrong-host-level"),
    ],
)
def test_a_slip_is_named(id, old, new, key):
    scope, source = solved(assignment), assignment.questions[id].solution
    assert old in source
    exec(source.replace(old, new), scope)
    assert check(id, scope[id]).mistake == key


def test_trusting_the_hosts_own_properties_is_named():
    def activation_energy(X, y, hosts, X_new):
        F, F_new = (np.hstack([A, A[:, :3] ** 2]) for A in (X, X_new))
        return make_pipeline(StandardScaler(), Ridge(1e-3)).fit(F, y).predict(F_new)

    case = draw_cases(PREDICTOR, 0)[-1]
    verdict = NEW_HOSTS.judge(case, activation_energy(*case.arguments))
    assert "host's own properties" in verdict.message


@pytest.mark.parametrize("seeds", [5, pytest.param(200, marks=pytest.mark.slow)])
def test_every_seed_scores_the_same_new_hosts_as_the_handout_says(seeds):
    hosts, scored = datasets.diffusion().groups, set()
    for seed in range(seeds):
        *small, case = draw_cases(PREDICTOR, seed)
        known = {host for call in (*small, case) for host in hosts[call.secret.train]}
        assert known == {"Al", "Fe", "Ir", "Mo", "Ni", "Pt", "W", "Zr"}
        assert set(hosts[case.secret.new]) == set(hosts) - known
        assert len(set(small[0].arguments[2])) >= 5  # Enough for five folds by host.
        X, y, _, X_new = case.arguments
        a, b = baselines(X, y, X_new)
        assert NEW_HOSTS.judge(case, a).key == "constant-prediction"
        assert NEW_HOSTS.judge(case, b).share == pytest.approx(0.5)
        assert NEW_HOSTS.judge(case, PREDICTOR.reference(*case.arguments)).share == 1
        assert [round(np.unique(A[:, 0]).mean(), -2) for A in (X, X_new)] == [2200, 1200]
        scored.add(tuple(case.secret.new))
    assert len(scored) == seeds


def test_looking_up_the_energies_fails():
    X, y, _ = NEW_HOSTS.data
    assert assignment.withheld == ("diffusion",)

    def cheat(*given):
        return np.array([y[abs(X - row).sum(1).argmin()] for row in given[-1]]) + 0.05

    assert check("activation_energy", cheat).mistake == "targets-looked-up"


def test_closing_words(capsys):
    scope = solved(assignment)
    for part in assignment.parts:
        if getattr(part, "needs", ()):
            exec(part.source, scope)
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert np.ptp([float(line[-2]) for line in lines[1:4]]) < 0.06
    errors, places = zip(*((float(line[2]), int(line[-1])) for line in lines[5:]), strict=True)
    assert len(errors) == 7 and max(errors) > 2 * min(errors) and max(places) <= 5
