"""The time of every public function of the models, on arrays and on DataFrames."""

from functools import partial

import numpy as np
import pandas as pd
from solver_tables import gaussian
from solver_tasks import LAMBDAS, labels

from lecture_lib import lasso, linear, logistic, selection

SIZES = [(100, 5), (50_000, 41)]
HEADER = [
    "Milliseconds",
    *(f"{m:,}×{n}, {kind}" for m, n in SIZES for kind in ("array", "DataFrame", "nullable")),
]


def calls(X, y, classes):
    (m, n), lambdas = X.shape, LAMBDAS[10:20]
    w, groups = np.full(n, 0.1), np.arange(m) // 5
    for model, target in (linear, y), (logistic, classes), (lasso, y):
        yield model.cost, X, target, w, 0
        if model is not lasso:  # It has no gradient, and linear's predict.
            yield model.predict, X, w, 0
            yield model.gradient, X, target, w, 0
        yield model.fit, X, target
        yield selection.cross_validate, model, X, target, lambdas, 5
        yield selection.learning_curve, model, X, target, [m // 2, m * 3 // 4]
        yield selection.held_out_scores, model, X, target, 5
    yield linear.normal_equation, X, y
    yield logistic.sigmoid, y
    yield logistic.predict_proba, X, w, 0
    yield lasso.soft_threshold, y, 1
    yield lasso.lambda_max, X, y
    yield lasso.path, X, y, lambdas
    yield selection.ridge_path, X, y, lambdas
    yield selection.leave_one_out, X, y, lambdas
    yield selection.bias_variance, X, y, X[:50], y[:50], lambdas
    yield selection.forward_selection, X, y
    for function in selection.split, selection.fold_labels:
        yield function, m
    for function in selection.stratified_split, selection.stratified_folds:
        yield function, classes
    for function in selection.grouped_split, selection.grouped_folds:
        yield function, groups


def rows(stopwatch):
    columns = []
    for size in SIZES:
        X, y = gaussian(*size)
        frames = pd.DataFrame(X), pd.Series(y), pd.Series(labels(y))
        for data in (X, y, labels(y)), frames, [frame.convert_dtypes() for frame in frames]:
            columns.append(list(calls(*data)))
    for row in zip(*columns, strict=True):
        function, first, *_ = row[0]
        name = f"{function.__module__.split('.')[1]}.{function.__name__}"
        model = getattr(first, "__name__", "").removeprefix("lecture_lib.")
        times = [min(stopwatch(partial(*call)) for _ in range(2)) for call in row]
        yield [f"`{name}` {model}".strip(), *(f"{float(f'{1e3 * t:.2g}'):,g}" for t in times)]
