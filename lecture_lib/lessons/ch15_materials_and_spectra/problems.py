"""Problems for the chapter on concrete and spectra."""

import numpy as np

from lecture_lib.problems.authoring import Draft, problem


@problem("15#concrete-split-by-mix", minutes=2, judgement=True)
def what_is_a_group(p: Draft) -> None:
    """What is a group?"""
    melts, bars, places = p.integer(5, 9), p.integer(3, 4), p.pick(5, 6, 10)
    sizes = {"melt": melts, "bar": melts * bars, "measurement": melts * bars * places}
    group, goal = p.pick(
        ("melt", "the hardness of a melt that has not been made yet"),
        ("bar", "the hardness of further bars from these same melts"),
    )
    count, rows = sizes[group], sizes["measurement"]
    p.text("""
        You make @melts melts of an alloy, and cast @bars bars from each. Each bar gets its own heat
        treatment, and you measure its hardness at @places places. Each measurement is one row. You
        want to predict @goal.
    """)
    p.choice("Which split imitates that use?", f"Hold out whole {group}s", wrong={
        "Hold out whole melts": "That tests a harder task than yours. Will the melt be new?",
        "Hold out whole bars": "Other bars of the same melt would stay in training.",
        "Hold out rows at random": "Other measurements of the same bar would stay in training.",
    })
    p.number("What is the largest possible number of folds for that split?", count, wrong={
        f"This counts the {name}s. A fold needs one whole group.": size
        for name, size in sizes.items() if name != group
    })
    p.solution("""
        Hold out what will be new when the model is used: the @group. The @rows rows hold only
        @count @{group}s. Each fold needs at least one, so there are at most @count folds.
    """)


@problem("15#concrete-choosing-and-testing-a-model", minutes=3, judgement=True)
def two_kinds_of_fold(p: Draft) -> None:
    """Two kinds of fold."""
    lambdas, best, low = [0.01, 1, 100, 10_000], p.pick(1, 2), p.integer(10, 16)
    at_random = low + np.array([0, 2, 5, 20]) + p.integers(0, 1, 4)
    by_batch = at_random + np.array([p.integer(22, 30), 7 if best == 1 else 14, 9, 1])
    p.require(by_batch.argmin() == best)
    chosen, expected = lambdas[best], int(by_batch[best])
    p.text("""
        A flexible model predicts the strength of a ceramic from its recipe. Each batch has its own
        recipe, and gave ten specimens. You will use the model for new recipes. The table shows the
        cross-validation RMSE, in MPa, with two kinds of fold.
    """)
    p.table(lambdas=r"$\lambda$", at_random="random folds", by_batch="folds by batch")
    p.number(r"Which $\lambda$ do you choose?", chosen, wrong={
        "Random folds reward a model that recognizes a batch. Will your recipes be known?": 0.01,
        "The two columns agree best there, but the model underfits.": 10_000,
    })
    leaky, actual = at_random[0], int(by_batch[0])
    prompt = r"A colleague takes $\lambda = 0.01$. Which RMSE should they expect for new recipes?"
    p.number(prompt, actual, wrong={
        "In random folds, the held-out specimens have relatives in training.": leaky,
        r"This is the error of your $\lambda$, and not of your colleague's.": expected,
    })
    p.solution(r"""
        Only the folds by batch test on new recipes. Their lowest error is @expected MPa, at
        $\lambda = @chosen$. Random folds promise your colleague @leaky MPa, but the error will be
        about @actual. The leak does harm twice: it gives too low an error, and it chooses too small
        a $\lambda$.
    """)


@problem("15#spectra-choosing-and-testing-a-model", minutes=3, judgement=True)
def small_for_whom(p: Draft) -> None:
    """Is this λ small?"""
    s = [p.pick(100, 200), p.pick(5, 8), p.pick(0.4, 0.6), p.pick(0.02, 0.05), 0.002]
    lambda_ = p.pick(0.0001, 0.01, 0.1, 2)
    factors = np.square(s) / (np.square(s) + lambda_)
    kept, limit = int(np.sum(factors > 0.5)), np.sqrt(lambda_)
    by_size = sum(value > lambda_ for value in s)
    p.text(r"""
        Five standardized channels of a spectrum have the singular values @s. Ridge multiplies the
        fit along each direction by $s^2/(s^2 + \lambda)$. You use $\lambda = @lambda_$.
    """)
    wrong = {"These are the directions that lose more than half.": 5 - kept}
    if by_size != kept:
        wrong[r"Compare $\lambda$ with $s^2$, and not with $s$."] = by_size
    p.number("How many directions keep more than half of their fit?", kept, wrong)
    noise = "They hold tiny differences, where noise matters most"
    p.choice("Why can losing the others lower the held-out error?", noise, wrong={
        "They hold most of the variation between the spectra": "That is where $s$ is large.",
        "Each is one channel that does not depend on the target": "A direction mixes all the "
        "channels, and the singular values do not use the target.",
    })
    p.solution(r"""
        The factor is above one half when $s^2 > \lambda$, that is, when $s > @limit$. This holds
        for @kept of the five. Along the others the spectra hardly differ, so an unpenalized fit
        needs huge weights there, and follows the noise.
    """)


@problem("15#limits", minutes=5, judgement=True)
def noisier_instrument(p: Draft) -> None:
    """A noisier instrument."""
    size, sigma = 100 * p.integer(1, 6), p.pick(0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01)
    w1, w2 = 3 * size, -4 * size
    moved, other = 5 * size * sigma, p.pick(2.8, 3, 3.5)
    total = np.hypot(2, moved)
    p.require(abs(total - other) > 0.2)
    p.text(r"""
        A model predicts $w_1 x_1 + w_2 x_2 + b$ from two channels. A cheaper instrument adds
        independent noise of standard deviation $\sigma$ to each channel. The variances of
        independent terms add.
    """)
    prompt = "What is the standard deviation of the change in the prediction?"
    p.formula(prompt, "sigma sqrt(w1^2 + w2^2)", symbols="w1 w2", positive="sigma", wrong={
        "This is the variance. Take its root.": "sigma^2 (w1^2 + w2^2)",
        "The two noises are independent, so opposite weights do not cancel.": "sigma (w1 + w2)",
        "Add the variances, and not the standard deviations.": "sigma (abs(w1) + abs(w2))",
    })
    winner = "A" if total < other else "B"
    prompt = r"""
        Model A has $w_1 = @w1$, $w_2 = @w2$, and an RMSE of 2 on the old instrument. Model B has an
        RMSE of @other, and weights so small that the noise does not matter. Which has the lower
        RMSE on the new instrument, with $\sigma = @sigma$?
    """
    why = "Add the variance from the noise to the square of A's old RMSE, and take the root."
    p.choice(prompt, f"Model {winner}", {"Model A": why, "Model B": why}, shuffle=False)
    p.solution(r"""
        Channel $j$ adds the variance $w_j^2 \sigma^2$, so the prediction moves by
        $\sigma \sqrt{w_1^2 + w_2^2}$. For A this is @moved, and its RMSE becomes
        $\sqrt{2^2 + @moved^2} = @total$. B stays at @other, so model @winner is better.
    """)
