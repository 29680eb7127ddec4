"""An explorer for weight decay. The chapter trains the networks, with the code that it shows."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.explorers import Explorer, Slider, explore
from lecture_lib.figures import colors, panels

WATER = np.linspace(140, 230, 46)
CEMENT_LINES = {400: "-", 300: "--", 200: ":"}


def decay_against_the_fit(
    strength: Callable[[Array, float], Array], errors: Mapping[float, Sequence[float]]
) -> Explorer:
    """Weight decay smooths the predictions, then straightens them, then flattens them.

    `strength(mixes, λ)` predicts rows whose last feature is the logarithm of age. `errors` has the
    training and the validation RMSE for each λ.
    """
    lambdas = list(errors)
    training, validation = np.transpose(list(errors.values()))
    fig, (left, right) = panels(2)
    curves = {}
    for cement, line in CEMENT_LINES.items():
        mixes = np.array([[cement, 0, 0, water, 0, 1000, 800, np.log(28)] for water in WATER])
        curves[cement] = [strength(mixes, lambda_) for lambda_ in lambdas]
        left.plot([], [], line, color=colors.MODEL, label=f"{cement} kg/m³ cement")
    left.set(xlim=WATER[[0, -1]], ylim=(0, 80))
    left.set(xlabel="water (kg/m³)", ylabel="predicted strength (MPa)")
    left.legend(loc="upper right")
    right.plot([], [], "s-", ms=4, color=colors.TEST, label="validation")
    right.plot([], [], "o--", ms=4, color=colors.TRAIN, label="training")
    right.set_xticks(range(len(lambdas)), [f"{value:g}" for value in lambdas])
    right.set(xlabel="λ", ylabel="RMSE (MPa)", xlim=(-0.4, len(lambdas) - 0.6), ylim=(0, 18))
    right.legend(loc="upper left")

    def draw(lambda_: float) -> str:
        k = lambdas.index(lambda_)
        for cement, line in CEMENT_LINES.items():
            left.plot(WATER, curves[cement][k], line, lw=2, color=colors.MODEL)
        right.plot(validation[: k + 1], "s-", ms=4, color=colors.TEST)
        right.plot(training[: k + 1], "o--", ms=4, color=colors.TRAIN)
        return f"Training RMSE {training[k]:.1f} MPa, validation RMSE {validation[k]:.1f} MPa."

    return explore(
        fig,
        draw,
        "With no decay, the predicted strength bends, and rises at the end. A moderate decay gives "
        "smooth, falling curves and the lowest validation error. A huge one gives a flat line.",
        lambda_=Slider("λ", lambdas),
    )
