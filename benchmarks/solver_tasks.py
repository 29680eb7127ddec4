"""Each timed task: our call, and the ways to get the same answer from scikit-learn."""

from functools import partial
from typing import NamedTuple

import numpy as np
from sklearn import linear_model as lm
from sklearn import model_selection as ms
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import lasso, linear, logistic, selection

LAMBDAS = np.geomspace(1e-6, 1e6, 25)
TOLERANCES = [1e-4, 1e-6, 1e-8, 1e-10]


class Task(NamedTuple):
    """Routes whose names start with the same word are one method, from loose to tight.

    They are timed on one `share` of the work, if the whole would take minutes.
    """

    ours: object
    routes: dict
    share: float = 1


def _ridge(X, y, lambdas, solver):
    """scikit-learn's quickest path: one copy of y for each λ."""
    Y = np.broadcast_to((y - y.mean())[:, None], (len(y), len(lambdas)))
    mean = X.mean(axis=0)
    W = lm.ridge_regression(X - mean, Y, lambdas, solver=solver).reshape(len(lambdas), -1)
    return W, y.mean() - W @ mean


def _each_solver(route):
    return {solver: partial(route, solver) for solver in ("cholesky", "svd")}


def ridge_fit(X, y, lambda_=1.0):
    def route(solver):
        return lm.ridge_regression(X - X.mean(axis=0), y - y.mean(), lambda_, solver=solver)

    routes = _each_solver(route)
    if lambda_ == 0:
        routes["LinearRegression"] = lambda: lm.LinearRegression(tol=1e-14).fit(X, y).coef_
    return Task(lambda: linear.fit(X, y, lambda_=lambda_)[0], routes)


def ridge_path(X, y):
    routes = _each_solver(lambda solver: _ridge(X, y, LAMBDAS, solver)[0])
    return Task(lambda: selection.ridge_path(X, y, LAMBDAS)[0], routes)


def leave_one_out(X, y):
    def route(mode):
        search = lm.RidgeCV(LAMBDAS, gcv_mode=mode, store_cv_results=True)
        return search.fit(X, y).cv_results_.mean(axis=0)

    routes = {mode: partial(route, mode) for mode in ("auto", "svd")}
    return Task(lambda: selection.leave_one_out(X, y, LAMBDAS).errors, routes)


def ten_folds(X, y):
    labels = selection.fold_labels(len(y))

    def route(solver):
        errors = []
        for train, test in ms.PredefinedSplit(labels).split():
            scaler = StandardScaler()
            W, b = _ridge(scaler.fit_transform(X[train]), y[train], LAMBDAS, solver)
            f = scaler.transform(X[test]) @ W.T + b
            errors.append(((f - y[test, None]) ** 2).mean(axis=0))
        return np.mean(errors, axis=0)

    def ours():
        return selection.cross_validate(linear, X, y, LAMBDAS, labels, standardize=True).errors

    return Task(ours, _each_solver(route))


def grid_search(X, y):
    some = slice(12, 14)
    search = ms.GridSearchCV(
        make_pipeline(StandardScaler(), lm.Ridge()),
        {"ridge__alpha": LAMBDAS[some]},
        scoring="neg_mean_squared_error",
        cv=ms.PredefinedSplit(selection.fold_labels(len(y))),
        refit=False,
    )
    ours = ten_folds(X, y).ours
    routes = {"GridSearchCV": lambda: -search.fit(X, y).cv_results_["mean_test_score"]}
    return Task(lambda: ours()[some], routes, share=2 / len(LAMBDAS))


def labels(y):
    """y itself if it has two classes; otherwise noisy labels that follow it."""
    if len(np.unique(y)) == 2:
        return y
    return (2 * (y - y.mean()) / y.std() > np.random.default_rng(1).logistic(size=len(y))) * 1.0


def logistic_fit(X, y):
    y = labels(y)

    def route(solver, tol):
        return lm.LogisticRegression(solver=solver, tol=tol, max_iter=300).fit(X, y).coef_[0]

    solvers = ["lbfgs", "newton-cholesky" if X.shape[1] < 1000 else "newton-cg"]
    routes = {f"{s} {tol:g}": partial(route, s, tol) for s in solvers for tol in TOLERANCES}
    return Task(lambda: logistic.fit(X, y, lambda_=1)[0], routes)


def _lasso(X, y, shares):
    """Copies of a column may share a weight in many ways, so the predictions are compared."""
    lambdas, sample = lasso.lambda_max(X, y) * shares, (X - X.mean(axis=0))[:50]
    alphas = lambdas / len(y)

    def lars():
        Z, target = X - X.mean(axis=0), y - y.mean()
        knots, _, W = lm.lars_path(
            Z, target, Gram="auto", method="lasso", alpha_min=alphas[-1], max_iter=10_000
        )
        place = np.interp(-alphas, -knots, np.arange(len(knots)))
        k = np.minimum(place.astype(int), len(knots) - 2)
        return sample @ (W[:, k] + (place - k) * (W[:, k + 1] - W[:, k]))

    def descent(tol):
        Z, target = X - X.mean(axis=0), y - y.mean()
        return sample @ lm.lasso_path(Z, target, alphas=alphas, tol=tol, max_iter=3_000)[1]

    routes = {"lars": lars} | {f"descent {tol:g}": partial(descent, tol) for tol in TOLERANCES}
    return Task(lambda: sample @ lasso.path(X, y, lambdas)[0].T, routes)


TASKS = {
    "fit, λ = 0": partial(ridge_fit, lambda_=0.0),
    "fit, λ = 1": ridge_fit,
    "path": ridge_path,
    "leave-one-out": leave_one_out,
    "10 folds": ten_folds,
    "logistic": logistic_fit,
    "lasso": partial(_lasso, shares=np.array([0.01])),
    "lasso path": partial(_lasso, shares=np.geomspace(1, 1e-3, 25)),
}
