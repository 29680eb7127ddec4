"""An explorer for the near-infrared spectra. It never uses the test rows."""

import numpy as np

from lecture_lib import datasets, selection
from lecture_lib.explorers import Choice, Explorer, Slider, explore, lambda_slider
from lecture_lib.figures import colors, panels
from lecture_lib.figures.case_studies import prediction_axes
from lecture_lib.lessons.shared.real_fits import fit_rows, rmse


def weights_along_the_spectrum() -> Explorer:
    """A penalty turns huge, alternating weights into a smooth curve."""
    X, y = datasets.meats()
    sample = np.unique(X, axis=0, return_inverse=True)[1].ravel()
    train, _ = selection.grouped_split(sample, 0.25)
    X, y, fold = X[train], y[train], selection.grouped_folds(sample[train], 10)
    shapes = (X - X.mean(axis=1, keepdims=True)) / X.std(axis=1, keepdims=True)
    scale = lambda_slider(1e-9, 1e3, count=13)
    lambdas, texts = scale.values[1:], dict(zip(scale.values, scale.texts, strict=True))
    weights, f = np.empty((2, len(lambdas), 100)), np.empty((2, len(lambdas), len(y)))
    for kind, spectra in enumerate([X, shapes]):
        weights[kind] = fit_rows(spectra, y, np.arange(len(y)), lambdas)[0]
        for out in (fold == r for r in range(10)):
            f[kind][:, out] = fit_rows(spectra, y, np.flatnonzero(~out), lambdas)[1][:, out]

    fig, (left, right) = panels(2)
    left.axhline(0, color=colors.MUTED, lw=0.8)
    left.set(xlim=(0, 101), ylim=(-1.1, 1.1), xlabel="channel", ylabel="weight ÷ largest |weight|")
    prediction_axes(right, -10, 65, "fat (%)")
    right.plot([], [], "o", ms=3, color=colors.TEST, label="held out in its fold")
    right.legend(loc="upper left")

    def draw(lambda_: float, kind: int) -> str:
        k = lambdas.index(lambda_)
        largest = np.abs(weights[kind, k]).max()
        left.plot(range(1, 101), weights[kind, k] / largest, color=colors.WEIGHT, lw=1.5)
        right.plot(y, f[kind, k], "o", ms=3, mew=0, color=colors.TEST)
        return (
            f"Largest |weight| {float(f'{largest:.2g}'):,g}. "
            f"Held-out RMSE {rmse(f[kind, k], y):.1f} percentage points."
        )

    return explore(
        fig,
        draw,
        "At a tiny λ the weights are huge and jump from channel to channel. "
        "A larger λ makes them small and smooth.",
        lambda_=Slider("λ", lambdas, format=texts.__getitem__),
        kind=Choice("Spectra", {"raw": 0, "shape only": 1}),
    )
