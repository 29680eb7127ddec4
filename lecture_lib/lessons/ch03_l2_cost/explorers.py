"""Explorers for the chapter on the L2 cost: a quartic through five houses."""

import numpy as np

from lecture_lib import datasets, features, linear
from lecture_lib.arguments import Array
from lecture_lib.explorers import Explorer, explore, lambda_slider
from lecture_lib.figures import colors, panels, plot_fit, plot_weights
from lecture_lib.lessons.ch03_l2_cost.figures import house_panel, weight_panel


class _Quartic:
    """The chapter's five houses, their standardized powers, and the held-out houses."""

    def __init__(self) -> None:
        self.size, self.y = datasets.toy_houses(m=5, seed=3)
        self.scaler = features.Standardizer().fit(features.polynomial(self.size, 4))
        self.X = self.prepare(self.size)
        size_test, self.y_test = datasets.toy_houses(m=500, seed=1)
        self.X_test = self.prepare(size_test)

    def prepare(self, size: Array) -> Array:
        return self.scaler.transform(features.polynomial(size, 4))

    def error_on_test(self, w: Array, b: float) -> float:
        return float(np.sqrt(2 * linear.cost(self.X_test, self.y_test, w, b)))


def penalty_on_two_weights() -> Explorer:
    """The penalty p·w₃² + p·w₄² against the curve and the four weights."""
    houses = _Quartic()
    X, y = houses.X, houses.y
    two, b = linear.fit(X[:, :2], y)
    fig, (curve, bars) = panels(2)
    house_panel(curve, houses.size, y)
    curve.plot([], [], color=colors.MODEL, lw=2, label="penalized quartic")
    look = {"color": colors.INK, "lw": 1, "ls": "--", "zorder": 2.5, "label": "quadratic"}
    plot_fit(curve, lambda size: houses.prepare(size)[:, :2] @ two + b, **look)
    curve.set_title("The curve")
    curve.legend(loc="lower right")
    weight_panel(bars, 1e-4, [0.01, 1, 100, 1e4])
    bars.set_title("Only w₃ and w₄ are penalized")

    def draw(p: float) -> str:
        w = np.linalg.solve(X.T @ X + np.diag([0, 0, 2, 2]) * p * len(y), X.T @ y).astype(float)
        plot_fit(curve, lambda size: houses.prepare(size) @ w + b)
        plot_weights(bars, w * [1, 1, 0, 0])
        plot_weights(bars, w * [0, 0, 1, 1], color=colors.PENALTY)
        w1, w2, w3, w4 = (np.format_float_positional(v, 2, fractional=False, trim="-") for v in w)
        weights = f"w₁ ≈ {w1}, w₂ ≈ {w2}, w₃ ≈ {w3}, w₄ ≈ {w4}".replace("-", "−")
        return f"{weights}. Test error {houses.error_on_test(w, b):.1f}."

    alt = "As the penalty on w₃ and w₄ grows, they fall and the quartic becomes the quadratic."
    return explore(fig, draw, alt, p=lambda_slider(1e-7, 1e3, count=21, label="Penalty p"))


def lambda_and_two_terms() -> Explorer:
    """λ against the curve, the weights, the two terms of the cost, and the test error."""
    houses = _Quartic()
    X, y = houses.X, houses.y
    slider = lambda_slider(1e-6, 1e4, count=21)
    fits = {value: linear.fit(X, y, lambda_=value) for value in slider.values}
    fit_terms = [linear.cost(X, y, *fit) for fit in fits.values()]
    penalties = [value * (w @ w) / (2 * len(y)) for value, (w, _) in fits.items()]
    errors = [houses.error_on_test(*fit) for fit in fits.values()]

    fig, (curve, bars, terms, test) = panels(4, height=2.3)
    house_panel(curve, houses.size, y)
    weight_panel(bars, 0.01, [1, 100, 1e4])
    curve.set_title("The curve")
    bars.set_title("The weights")
    terms.plot(fit_terms, color=colors.TRAIN, label="fit term")
    terms.plot(penalties, "-.", color=colors.PENALTY, label="penalty")
    terms.set(title="The two terms", ylabel="cost")
    terms.legend(loc="upper left")
    test.plot(errors, color=colors.TEST)
    test.set(title="Test error", ylabel="error (1000 dollars)", ylim=(0, 110))
    # The x axis counts slider positions, so that λ = 0 has a place on the log scale.
    ticks = [0, *range(5, len(fits), 4)]
    for ax in terms, test:
        ax.set_xticks(ticks, [slider.texts[tick] for tick in ticks])
        ax.set_xlabel("λ (log scale)")

    def draw(lambda_: float) -> str:
        k, (w, b) = slider.index(lambda_), fits[lambda_]
        plot_fit(curve, lambda size: houses.prepare(size) @ w + b)
        plot_weights(bars, w)
        terms.plot(k, fit_terms[k], "o", color=colors.TRAIN)
        terms.plot(k, penalties[k], "o", color=colors.PENALTY)
        test.plot(k, errors[k], "o", color=colors.TEST)
        return (
            f"Fit term {fit_terms[k]:.1f}, penalty {penalties[k]:.1f}. Test error {errors[k]:.1f}."
        )

    alt = "As λ grows, the weights shrink, the curve flattens, and test error falls then rises."
    return explore(fig, draw, alt, lambda_=slider)
