"""An explorer for classifying cells. It never uses the test rows."""

import numpy as np

from lecture_lib import datasets, features, logistic, selection
from lecture_lib.explorers import Choice, Explorer, Slider, explore
from lecture_lib.figures import panels
from lecture_lib.lessons.ch16_classifying_cells.figures import (
    calibration_axes,
    plot_by_class,
    plot_calibration,
)


def penalty_and_confidence() -> Explorer:
    """A small λ is too sure of itself, and a large λ is not sure enough."""
    X, y = datasets.cells()
    train, _ = selection.stratified_split(y, 0.25)
    order = np.random.default_rng(0).permutation(train)
    held, lambdas = order[1000:], [0.01, 0.1, 1, 10, 100, 1000, 10_000]
    scores = {}
    for m in 100, 300, 1000:
        rows = order[:m]
        Z = features.Standardizer().fit(X[rows]).transform(X)
        for lambda_ in lambdas:
            w, b = logistic.fit(Z[rows], y[rows], lambda_=lambda_)
            scores[m, lambda_] = Z[held] @ w + b
    y, edges = y[held], np.linspace(0, 1, 11)

    fig, (left, right) = panels(2)
    plot_by_class(left, np.empty(0), np.empty(0), edges)  # For the legend.
    left.set(xlim=(-0.03, 1.03), ylim=(0, 400))
    left.set(xlabel="predicted probability of poor", ylabel="validation cells")
    left.legend(loc="upper left")
    calibration_axes(right)

    def draw(lambda_: float, m: int) -> str:
        z = scores[m, lambda_]
        p = logistic.sigmoid(z)
        plot_by_class(left, p, y, edges)
        plot_calibration(right, p, y)
        loss = np.mean(np.logaddexp(0, z) - y * z)
        return f"Validation log loss {loss:.2f}. Accuracy {np.mean((z >= 0) == y):.0%}."

    return explore(
        fig,
        draw,
        "With 100 cells and a small λ, most probabilities are near 0 or 1, and the calibration "
        "curve is far from the diagonal. With a large λ they are all near one value.",
        lambda_=Slider("λ", lambdas),
        m=Choice("Cells used for fitting", [100, 300, 1000]),
    )
