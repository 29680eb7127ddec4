"""Explorers for the chapter on regularized logistic regression."""

import numpy as np
from matplotlib.ticker import StrMethodFormatter

from lecture_lib import datasets, features, gradient_descent, logistic
from lecture_lib.explorers import Choice, Explorer, Steps, explore, lambda_slider
from lecture_lib.figures import colors, panels, plot_boundary, plot_data, plot_fit
from lecture_lib.lessons.ch05_logistic.figures import class_panel


def lambda_and_boundary() -> Explorer:
    """λ and the degree against the boundary and the probabilities of held-out examples."""
    points, y = datasets.two_classes()
    points_test, y_test = datasets.two_classes(m=2000, seed=1)
    degrees = [1, 2, 4, 6]
    scalers = {d: features.Standardizer().fit(features.polynomial(points, d)) for d in degrees}
    X, X_test = (
        {d: scalers[d].transform(features.polynomial(rows, d)) for d in degrees}
        for rows in (points, points_test)
    )
    fig, (plane, counts) = panels(2, height=3.2)
    class_panel(plane, points, y)
    plane.set_title("Training examples", pad=18)
    counts.set(xlim=(-0.02, 1.02), ylim=(0, 1150), xlabel="predicted probability f")
    counts.set_ylabel("number of examples")
    counts.set_title("Test examples", pad=18)
    looks = [{"color": colors.NEGATIVE, "ls": "--"}, {"color": colors.POSITIVE, "ls": "-"}]
    for label, look in enumerate(looks):
        counts.plot([], [], label=f"y = {label}", **look)
    counts.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False, borderpad=0)
    edges = np.linspace(0, 1, 11)

    def draw(degree: int, lambda_: float) -> str:
        try:
            w, b = logistic.fit(X[degree], y, lambda_=lambda_)
        except ValueError:
            counts.text(0.5, 600, "No best weights exist.\nRaise λ.", ha="center")
            return "At this degree the training set is separable, so λ = 0 has no finite optimum."
        raw_w, raw_b = scalers[degree].original_units(w, b)
        plot_boundary(plane, lambda rows: features.polynomial(rows, degree) @ raw_w + raw_b)
        f = logistic.predict_proba(X_test[degree], w, b)
        for label, look in enumerate(looks):
            heights, _ = np.histogram(f[y_test == label], edges)
            counts.plot(edges.repeat(2), np.pad(heights.repeat(2), 1), **look)
        return (
            f"Log loss: training {logistic.cost(X[degree], y, w, b):.2f}, "
            f"test {logistic.cost(X_test[degree], y_test, w, b):.2f}. "
            f"Test accuracy {np.mean((f >= 0.5) == y_test):.0%}. "
            f"Largest |w| {abs(w).max():.3g}; f from {f.min():.2f} to {f.max():.2f}."
        )

    return explore(
        fig,
        draw,
        "As λ grows, the boundary becomes smooth and the probabilities move away from 0 and 1.",
        degree=Choice("Degree", degrees, start=4),
        lambda_=lambda_slider(1e-4, 1e4, count=9),
    )


def separable_weights() -> Explorer:
    """Gradient descent on separable data: the weight stops growing only with a penalty."""
    x, y = np.array([[-3.0], [-2], [-1], [1], [2], [3]]), np.array([0, 0, 0, 1, 1, 1])
    steps = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000]
    choice = Choice("Penalty λ", [0, 0.01, 0.1, 1])
    weights = {value: [0.0] for value in choice.values}
    for lambda_, history in weights.items():
        for more in np.diff(steps, prepend=0).tolist():
            # The data is symmetric, so b stays 0.
            run = gradient_descent(
                logistic.cost, logistic.gradient, x, y, 1, more, lambda_=lambda_, w=history[-1:]
            )
            history.append(run.w[0])

    fig, (curve, growth) = panels(2)
    curve.set(xlim=(-3.5, 3.5), ylim=(-0.05, 1.05), xlabel="load x", title="The model")
    curve.set_ylabel("probability of a crack")
    plot_data(curve, x[:3], y[:3], color=colors.NEGATIVE, label="y = 0")
    plot_data(curve, x[3:], y[3:], color=colors.POSITIVE, marker="^", label="y = 1")
    curve.legend(loc="center left")
    growth.set(xscale="log", xlim=(0.8, 15_000), ylim=(0, 9), xlabel="step (log scale)")
    growth.set(ylabel="weight w", title="The weight")
    growth.xaxis.set_major_formatter(StrMethodFormatter("{x:.0f}"))

    def draw(lambda_: float, step: int) -> str:
        k = steps.index(step) + 1
        w = weights[lambda_][k]
        plot_fit(curve, lambda loads: logistic.sigmoid(w * loads))
        growth.plot(steps[:k], weights[lambda_][1 : k + 1], "o-", color=colors.WEIGHT, markersize=4)
        return (
            f"w = {w:.2f}. Cost {logistic.cost(x, y, [w], 0, lambda_=lambda_):.4f}. "
            f"Probability of a crack at x = 0.5: {logistic.sigmoid(w / 2):.2f}."
        )

    alt = "With λ = 0 the weight keeps growing and the sigmoid steepens. With λ > 0 it settles."
    return explore(fig, draw, alt, lambda_=choice, step=Steps("Step", steps, start=100))
