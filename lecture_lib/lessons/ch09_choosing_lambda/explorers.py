"""Explorers for choosing λ by cross-validation."""

import numpy as np

from lecture_lib import datasets, features, linear, selection
from lecture_lib.arguments import Array, Rows
from lecture_lib.explorers import Choice, Explorer, Slider, Steps, explore, lambda_slider
from lecture_lib.figures import colors, panels, plot_data, plot_weights
from lecture_lib.figures.case_studies import plot_curve
from lecture_lib.lessons.shared.house_fits import Polynomial, up_to
from lecture_lib.lessons.shared.many_curves import GRID, house_axes, plot_curves


def _houses() -> tuple[Array, Array, Rows, list[Polynomial]]:
    """The chapter's 30 working houses, their folds, and the training problem of each fold."""
    sizes, prices = datasets.toy_houses(40, seed=21)
    work, _ = selection.split(40, 0.25)
    sizes, prices, fold = sizes[work], prices[work], selection.fold_labels(30, 5)
    problems = [Polynomial(sizes[fold != r], prices[fold != r], up_to(10)) for r in range(5)]
    return sizes, prices, fold, problems


def folds() -> Explorer:
    """Each fold is held out in turn, and the errors are averaged."""
    sizes, prices, fold, problems = _houses()
    lambdas = [1e-6, 0.01]
    curves = np.array([problem.predictions(GRID, lambdas) for problem in problems])
    guesses = [p.predictions(sizes[fold == r], lambdas) for r, p in enumerate(problems)]
    errors = np.array([np.mean((f - prices[fold == r]) ** 2, 1) for r, f in enumerate(guesses)])

    fig, (left, right) = panels(2)
    house_axes(left, truth=False)
    left.plot([], [], "o", ms=4, color=colors.TRAIN, label="training")
    left.plot([], [], "s", ms=5, color=colors.TEST, label="held out")
    left.plot([], [], color=colors.MODEL, label="fit")
    left.legend(loc="lower right")
    right.set(xlim=(0.4, 5.6), ylim=(0, 1.1 * errors.max()), xticks=range(1, 6))
    right.set(xlabel="fold", ylabel="mean squared error on the fold")

    def draw(number: int, k: int) -> str:
        r = number - 1
        out = fold == r
        left.plot(GRID, curves[r, k], color=colors.MODEL, lw=2)
        left.vlines(sizes[out, 0], prices[out], guesses[r][k], color=colors.TEST, lw=1)
        left.plot(sizes[~out], prices[~out], "o", ms=4, color=colors.TRAIN)
        left.plot(sizes[out], prices[out], "s", ms=5, color=colors.TEST)
        plot_weights(right, errors[:r, k], color=colors.TEST, alpha=0.4)
        plot_weights(right, np.append(np.zeros(r), errors[r, k]), color=colors.TEST)
        return (
            f"Error on fold {number}: {errors[r, k]:.0f}. "
            f"Mean of the folds so far: {errors[:number, k].mean():.0f}."
        )

    return explore(
        fig,
        draw,
        "Each of five folds is held out in turn. With a tiny λ, one fold has a very large error.",
        number=Steps("Held-out fold", range(1, 6)),
        k=Choice("λ", {"0.000001": 0, "0.01": 1}),
    )


def validation_curve() -> Explorer:
    """The five fits behind each point of a validation curve."""
    sizes, prices, fold, problems = _houses()
    scale = lambda_slider(1e-6, 100)
    # A logarithmic axis has no place for λ = 0.
    lambdas, texts = scale.values[1:], dict(zip(scale.values, scale.texts, strict=True))
    curves = np.array([problem.predictions(GRID, lambdas) for problem in problems])
    curve = selection.cross_validate(
        linear, features.polynomial(sizes, 10), prices, lambdas, fold, standardize=True
    )

    fig, (left, right) = panels(2)
    house_axes(left, truth=False)
    plot_data(left, sizes, prices, s=14, label="houses")
    left.plot([], [], color=colors.MODEL, lw=0.9, label="the five fits")
    left.legend(loc="lower right")
    plot_curve(right, curve)
    right.set(ylim=(0, 1.4 * curve.errors.max()))

    def draw(lambda_: float) -> str:
        k = lambdas.index(lambda_)
        plot_curves(left, curves[:, k], alpha=0.9)
        right.plot(lambda_, curve.errors[k], "o", ms=10, mfc="none", color=colors.INK)
        return f"Cross-validation error {curve.errors[k]:.0f} ± {curve.standard_errors[k]:.0f}."

    return explore(
        fig,
        draw,
        "The five fits disagree at small λ and miss the data at large λ. "
        f"The cross-validation error is lowest at λ = {curve.best_lambda:g}.",
        lambda_=Slider("λ", lambdas, format=texts.__getitem__),
    )
