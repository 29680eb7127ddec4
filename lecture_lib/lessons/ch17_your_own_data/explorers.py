"""An explorer for the luck in a single split."""

import numpy as np

from lecture_lib import datasets, linear, selection
from lecture_lib.explorers import Explorer, Slider, explore
from lecture_lib.figures import colors, panels

SPLITS = 30


def luck_of_the_split() -> Explorer:
    """One test error depends on the split far more than the mean of five folds does."""
    data = datasets.concrete()
    assert data.groups is not None
    at_28_days = np.flatnonzero(data.X[:, -1] == 28)
    one_of_each_mix = at_28_days[np.unique(data.groups[at_28_days], return_index=True)[1]]
    order = np.random.default_rng(0).permutation(one_of_each_mix)
    sizes, errors = [30, 50, 80, 150, 300], {}
    for m in sizes:
        X, y = data.X[order[:m], :-1], data.y[order[:m]]
        errors[m] = np.empty((SPLITS, 5))
        for seed in range(SPLITS):
            fold = selection.fold_labels(m, 5, seed=seed)
            squares = (selection.held_out_scores(linear, X, y, fold, lambda_=1) - y) ** 2
            errors[m][seed] = [np.sqrt(squares[fold == r].mean()) for r in range(5)]

    fig, ax = panels()
    seeds = np.arange(1, SPLITS + 1)
    ax.set(xlim=(0, SPLITS + 1), ylim=(0, 20), xlabel="random split", ylabel="held-out RMSE (MPa)")
    ax.set_yticks(range(0, 21, 5))
    ax.plot([], [], "o", ms=5, color=colors.TEST, label="one test set")
    ax.plot([], [], "s-", ms=3, color=colors.INK, label="mean of five folds")
    ax.legend(loc="lower left")

    def draw(m: int) -> str:
        one, mean = errors[m][:, 0], errors[m].mean(axis=1)
        ax.plot(seeds, one, "o", ms=5, color=colors.TEST)
        ax.plot(seeds, mean, "s-", ms=3, lw=1, color=colors.INK)
        return (
            f"One test set: from {one.min():.1f} to {one.max():.1f} MPa. "
            f"Five folds: from {mean.min():.1f} to {mean.max():.1f} MPa."
        )

    return explore(
        fig,
        draw,
        "The error on one test set jumps from split to split, most of all in a small table. "
        "The mean of five folds stays in a much narrower band.",
        m=Slider("Rows in the table", sizes, start=300),
    )
