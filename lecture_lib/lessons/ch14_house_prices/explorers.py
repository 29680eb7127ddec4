"""An explorer for the Ames house prices. It never uses the test rows."""

import numpy as np

from lecture_lib import datasets, selection
from lecture_lib.explorers import Explorer, Slider, explore, lambda_slider
from lecture_lib.figures import colors, panels
from lecture_lib.figures.case_studies import prediction_axes
from lecture_lib.lessons.shared.real_fits import fit_rows, rmse


def sales_and_penalty() -> Explorer:
    """The fewer the sales, the more the penalty matters."""
    (X, y), four = datasets.ames_full(), datasets.ames().X
    train, _ = selection.split(len(y), 0.25)
    order = np.random.default_rng(0).permutation(train)
    sizes, held = [50, 100, 200, 400, 800, 1600], order[1600:]
    scale = lambda_slider(0.1, 1e5, count=13)
    lambdas, texts = scale.values[1:], dict(zip(scale.values, scale.texts, strict=True))
    f = {m: fit_rows(X, y, order[:m], lambdas)[1] for m in sizes}
    errors = {m: [rmse(f[m][:, rows], y[rows]) for rows in (order[:m], held)] for m in sizes}
    simple = {m: rmse(fit_rows(four, y, order[:m], [0])[1][0, held], y[held]) for m in sizes}

    fig, (left, right) = panels(2)
    prediction_axes(left, -100, 600, "price (1000 dollars)")
    left.plot([], [], "o", ms=3, color=colors.TEST, label="validation houses")
    left.legend(loc="upper left")
    right.set(xscale="log", xlim=(0.06, 1.6e5), ylim=(0, 125))
    right.set(xlabel="λ", ylabel="RMSE (1000 dollars)")
    right.plot([], [], color=colors.TEST, lw=2, label="validation")
    right.plot([], [], "--", color=colors.TRAIN, label="training")
    right.plot([], [], ":", color=colors.MUTED, label="four features, validation")
    right.legend(loc="upper right")

    def draw(m: int, lambda_: float) -> str:
        k, (trained, validated) = lambdas.index(lambda_), errors[m]
        left.plot(y[held[::3]], f[m][k, held[::3]], "o", ms=3, mew=0, color=colors.TEST)
        right.plot(lambdas, validated, color=colors.TEST, lw=2)
        right.plot(lambdas, trained, "--", color=colors.TRAIN)
        right.plot([0.06, 1.6e5], [simple[m]] * 2, ":", color=colors.MUTED)
        right.plot(lambda_, validated[k], "o", ms=10, mfc="none", color=colors.INK)
        return (
            f"Training RMSE {trained[k]:.1f}. Validation RMSE {validated[k]:.1f}; "
            f"with four features {simple[m]:.1f}."
        )

    return explore(
        fig,
        draw,
        "With 200 sales and a small λ, 314 features predict far worse than four. "
        "With a good λ they predict better.",
        m=Slider("Sales used for fitting", sizes, start=1600),
        lambda_=Slider("λ", lambdas, format=texts.__getitem__),
    )
