"""Features, costs and held-out scores against scikit-learn, with arrays and DataFrames."""

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from timing import timed

from lecture_lib import features, linear, logistic, selection

SIZES = [(50, 4), (2000, 30), (150_000, 12)]


def tasks(X, y):
    """Each task's name, with our call and scikit-learn's."""
    ours, theirs = features.Standardizer().fit(X), StandardScaler().fit(X)
    model, folds, labels = Ridge().fit(X, y), np.arange(len(y)) % 5, (y > np.median(y)) * 1
    w, b = model.coef_, model.intercept_
    return {
        "polynomial, degree 2": (
            lambda: features.polynomial(X, 2),
            lambda: PolynomialFeatures(2, include_bias=False, order="F").fit_transform(X),
        ),
        "Standardizer.fit": (
            lambda: features.Standardizer().fit(X).scale,
            lambda: StandardScaler().fit(X).scale_,
        ),
        "Standardizer.transform": (lambda: ours.transform(X), lambda: theirs.transform(X)),
        "linear.predict": (lambda: linear.predict(X, w, b), lambda: model.predict(X)),
        "linear.cost": (
            lambda: linear.cost(X, y, w, b),
            lambda: mean_squared_error(y, model.predict(X)) / 2,
        ),
        "logistic.cost": (
            lambda: logistic.cost(X, labels, w, b),
            lambda: log_loss(labels, 1 / (1 + np.exp(-model.predict(X)))),
        ),
        "held_out_scores": (
            lambda: selection.held_out_scores(linear, X, y, folds, lambda_=1),
            lambda: cross_val_predict(
                make_pipeline(StandardScaler(), Ridge()), X, y, cv=PredefinedSplit(folds)
            ),
        ),
    }


def ratio(ours, theirs):
    np.testing.assert_allclose(ours(), theirs(), rtol=1e-6, atol=1e-9)
    seconds = np.min([[timed(theirs)[0], timed(ours)[0]] for _ in range(5)], axis=0)
    return f"{seconds[0] / seconds[1]:.1f}"


if __name__ == "__main__":
    rows, rng = {}, np.random.default_rng(0)
    for m, n in SIZES:
        X = rng.normal(5, 2, size=(m, n))
        y = (X - 5) @ rng.normal(0, 0.1, size=n) + rng.normal(size=m)
        arrays, frames = tasks(X, y), tasks(pd.DataFrame(X).add_prefix("x"), pd.Series(y))
        for name in arrays:
            rows.setdefault(name, []).append(f"{ratio(*arrays[name])} / {ratio(*frames[name])}")
    print("| Array / DataFrame |", " | ".join(f"{m:,}×{n}" for m, n in SIZES), "|")
    print("|---" * (len(SIZES) + 1) + "|")
    for name, cells in rows.items():
        print(f"| `{name}` |", " | ".join(cells), "|")
