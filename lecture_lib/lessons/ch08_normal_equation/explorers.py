"""An explorer for the normal equation."""

import numpy as np

from lecture_lib import features, linear
from lecture_lib.arguments import Array
from lecture_lib.explorers import Choice, Explorer, explore, lambda_slider
from lecture_lib.figures import colors, panels

_TRUE_WEIGHTS = np.array([60.0, 20.0])
_CORRELATIONS = [0.9, 0.99, 0.999]
_SAMPLES, _EXAMPLES = 20, 30
_LINES = [
    ("w₁", colors.WEIGHT, "-", "^"),
    ("w₂", colors.WEIGHT, "--", "v"),
    ("w₁ + w₂", colors.INK, "-", "s"),
]


def collinear_weights() -> Explorer:
    """The weights of two nearly equal features in many samples, against λ."""
    penalty = lambda_slider(1e-3, 1e3, count=19)
    paths = {correlation: _paths(correlation, penalty.values) for correlation in _CORRELATIONS}
    chosen = paths[_CORRELATIONS[-1]][:, 0, 0].argmax()
    fig, (left, right) = panels(2)
    limits = (-130, 210)
    total = _TRUE_WEIGHTS.sum()
    left.plot(limits, total - np.array(limits), ":", color=colors.MUTED, label="w₁ + w₂ = 80")
    left.plot([], [], "o", color=colors.MODEL, ms=4, label="one sample's fit")
    left.plot(*_TRUE_WEIGHTS, "x", color=colors.TRUTH, ms=10, mew=2.5, zorder=5, label="truth")
    left.set(xlim=limits, ylim=limits, xlabel="w₁", ylabel="w₂", title=f"{_SAMPLES} samples")
    left.legend(loc="upper right")
    for name, color, style, marker in _LINES:
        right.plot([], [], style + marker, color=color, ms=5, label=name)
    right.set_xscale("symlog", linthresh=1e-3, linscale=0.7)
    right.set_xticks([0, 0.01, 1, 100], ["0", "0.01", "1", "100"])
    right.minorticks_off()
    right.set(xlim=(-3e-4, 2e3), ylim=limits, xlabel="λ", ylabel="weight")
    right.set_title("The circled sample")
    right.legend(loc="upper right")

    def draw(lambda_: float, correlation: float) -> str:
        k = penalty.index(lambda_)
        W = paths[correlation][:, k]
        # The path ends at this λ, because the reader is asked to predict the rest.
        path = paths[correlation][chosen, : k + 1]
        left.plot(*W.T, "o", color=colors.MODEL, ms=4)
        left.plot(*W[chosen], "o", color=colors.INK, mfc="none", ms=10)
        curves = [*path.T, path.sum(axis=1)]
        for values, (_, color, style, marker) in zip(curves, _LINES, strict=True):
            right.plot(penalty.values[: k + 1], values, style, color=color)
            right.plot(lambda_, values[-1], marker, color=color, ms=5)
        first, sums = W[:, 0], W.sum(axis=1)
        return (
            f"Over the samples, w₁ runs from {first.min():.1f} to {first.max():.1f}, "
            f"and w₁ + w₂ from {sums.min():.1f} to {sums.max():.1f}."
        ).replace("-", "−")

    return explore(
        fig,
        draw,
        "The fitted weights of two nearly equal features in 20 samples. With no penalty they "
        "spread along a line on which their sum is constant. A small penalty gathers them.",
        lambda_=penalty,
        correlation=Choice("Correlation", _CORRELATIONS, start=0.999),
    )


def _paths(correlation: float, lambdas: list[float]) -> Array:
    """The weights, in shape (sample, λ, 2). Every correlation uses the same random numbers."""
    rng = np.random.default_rng(0)
    mixing = np.linalg.cholesky([[1, correlation], [correlation, 1]])
    paths = []
    for _ in range(_SAMPLES):
        X = rng.standard_normal((_EXAMPLES, 2)) @ mixing.T
        Z = features.Standardizer().fit(X).transform(X)
        y = Z @ _TRUE_WEIGHTS + 20 * rng.standard_normal(_EXAMPLES)
        paths.append([linear.normal_equation(Z, y, lambda_=lambda_)[0] for lambda_ in lambdas])
    return np.array(paths)
