"""Problems for the chapter on choosing λ."""

import numpy as np

from lecture_lib.problems.authoring import Draft, problem


@problem("9#training-validation-and-test-sets", minutes=2, judgement=True)
def what_to_report(p: Draft) -> None:
    """Which number goes into the report?"""
    lambdas, k = np.array([0.01, 0.1, 1, 10, 100]), p.integer(1, 3)
    train = np.cumsum(p.integers(2, 5, 5))
    validation = 24 + 7 * abs(np.arange(5) - k) + p.integers(0, 4, 5)
    test = validation + p.integers(-9, 9, 5)
    p.require(test.argmin() != k and test[k] > validation[k])
    chosen, seen, honest, lucky = lambdas[k], validation[k], test[k], test.min()
    p.text(r"""
        A student predicts the hardness of steels. She has computed the mean squared error on all
        three sets for every $\lambda$, which is more than she should have done.
    """)
    p.table(lambdas=r"$\lambda$", train="training", validation="validation", test="test")
    p.number(r"Which $\lambda$ should she choose?", chosen, wrong={
        r"The training error always prefers the smallest $\lambda$.": lambdas[0],
        "If the test set chooses, no set is left to judge the choice.": lambdas[test.argmin()],
    })
    p.number("Which error should she report for new steels?", honest, wrong={
        "This error won a contest, so it includes good luck.": seen,
        r"This is the luckiest test error, and it belongs to another $\lambda$.": lucky,
        "The fit has seen these rows.": train[k],
    })
    p.solution(r"""
        The validation set chooses. Its lowest error, @seen, is at $\lambda = @chosen$. The test set
        then judges that one model, so she reports @honest. To report @lucky would be to choose with
        the test set.
    """)


@problem("9#cross-validation", minutes=2)
def count_the_fits(p: Draft) -> None:
    """How much work is cross-validation?"""
    k, values = p.pick(4, 5, 10), p.integer(6, 15)
    size = p.integer(6, 20)
    m = k * size
    rows, fits = m - size, k * values + 1
    p.text(r"""
        After setting a test set aside, you have @m welds. You compare @values values of $\lambda$
        by cross-validation with @k folds, and then make the final model.
    """)
    p.number("How many welds train each model during cross-validation?", rows, wrong={
        "This is the fold that is held out. All the other folds train.": size,
        "One fold is held out, and must not train the model.": m,
    })
    p.number("How many models do you fit in all, with the final one?", fits, wrong={
        "The final model is a new fit, to all the folds.": fits - 1,
        r"Each $\lambda$ is fitted once for every fold.": values + 1,
        r"Only the best $\lambda$ needs a final fit.": (k + 1) * values,
    })
    p.solution(r"""
        A fold has $@m / @k = @size$ welds, so the other @rows train. Each $\lambda$ needs @k fits.
        The winner is fitted once more, to all @m welds: $@values \cdot @k + 1 = @fits$.
    """)


@problem("9#cross-validation", minutes=2, judgement=True)
def three_folds(p: Draft) -> None:
    """Three folds disagree."""
    small, large = p.integers(5, 45, 3), p.integers(18, 30, 3)
    cv_small, cv_large = small.mean(), large.mean()
    p.require(np.sum(small < large) in (1, 2) and abs(cv_small - cv_large) >= 2)
    lowest, winner = min(cv_small, cv_large), 0.1 if cv_small < cv_large else 10
    fold = [1, 2, 3]
    p.text("You cross-validate with three equal folds. These are the held-out errors.")
    p.table(fold="fold", small=r"$\lambda = 0.1$", large=r"$\lambda = 10$")
    p.number(r"What is the cross-validation error of the better $\lambda$?", lowest, wrong={
        "One fold can be easy by luck. Use all three.": min(*small, *large),
        r"One $\lambda$ must serve all three folds.": np.minimum(small, large).mean(),
        r"This belongs to the worse $\lambda$.": max(cv_small, cv_large),
        "Take the mean of the folds, and not their sum.": 3 * lowest,
    })
    p.solution(r"""
        The mean of the three folds is @cv_small for $\lambda = 0.1$, and @cv_large for
        $\lambda = 10$. So we choose $\lambda = @winner$, although it does not win in every fold.
    """)


@problem("9#leave-one-out-in-closed-form", minutes=3)
def leave_out_of_a_mean(p: Draft) -> None:
    """Leave one out of a mean."""
    m, mean, error = p.pick(3, 4, 5, 6), 10 * p.integer(20, 40), p.pick(-1, 1) * p.integer(4, 20)
    target, held_out = mean - error, error * m / (m - 1)
    p.text(r"With a huge $\lambda$, ridge predicts the mean of its $m$ training targets.")
    p.formula("What is the leverage of each example?", "1/m", positive="m", wrong={
        "If one target rises by 1, does the mean rise by as much?": "1",
        "This is $1 - h_i$, the part that the fit does not follow.": "1 - 1/m",
        "The leverage belongs to the full fit, with all $m$ examples.": "1/(m - 1)",
    })
    p.number("""
        The mean strength of @m bars is @mean MPa. One of them has @target MPa.
        What is its error $f - y$ when it is left out?
    """, held_out, wrong={
        "This is its error in the full fit, which it pulls towards itself.": error,
        "Leaving an example out makes its error larger, so divide.": error * (m - 1) / m,
        "Divide by $1 - h_i$, and not by $h_i$.": error * m,
        "The error is the prediction minus the target.": -held_out,
    })
    p.solution(r"""
        Raising one target by 1 raises the mean by $1/m$, so $h_i = 1/@m$. In the full fit the
        error is $@mean - @target = @error$. Held out, it is

        $$\frac{@error}{1 - 1/@m} = @held_out$$
    """)


@problem("9#the-one-standard-error-rule", minutes=3, judgement=True)
def one_standard_error(p: Draft) -> None:
    """Too close to tell apart?"""
    lambdas, k = np.array([0.01, 0.1, 1, 10, 100, 1000]), p.integer(1, 3)
    distance = abs(np.arange(6) - k)
    errors = p.integer(30, 60) + 4 * distance + p.integers(0, 2, 6)
    se = p.integers(3, 7, 6) + 2 * distance
    lowest, margin = errors[k], se[k]
    limit = lowest + margin
    p.require(limit not in errors)
    close = lambdas[errors <= limit]
    chosen, best = close.max(), lambdas[k]
    p.text("Cross-validation of a model of fatigue life gave these errors and standard errors.")
    p.table(lambdas=r"$\lambda$", errors="error", se="SE")
    p.number(r"Which $\lambda$ does the one-standard-error rule choose?", chosen, wrong={
        "This has the lowest error. Is a simpler model almost as good?": best,
        r"A smaller $\lambda$ gives a more flexible model, and not a simpler one.": close.min(),
        "Only the SE at the lowest error counts.": lambdas[errors - se <= limit].max(),
    })
    p.solution(r"""
        The lowest error is at $\lambda = @best$, so the limit is $@lowest + @margin = @limit$.
        The largest $\lambda$ with an error below the limit is @chosen.
    """)


@problem("9#leakage", minutes=3, judgement=True)
def find_the_leak(p: Draft) -> None:
    """Can you trust this error?"""
    bars, readings, n = p.pick(20, 30, 40), p.pick(3, 5, 8), p.pick(500, 800, 2000)
    selected = "The choice of channels has seen the held-out rows"
    copies = "Rows of one bar are both trained on and held out"
    tuned, sound = r"The reported error also chose $\lambda$", "Nothing: the estimate is honest"
    fault = p.pick(selected, copies, tuned, sound)
    unit = "rows" if fault == copies else "bars"
    seen = "all the rows" if fault == selected else "the four training folds"
    final = (
        "the lowest of their cross-validation errors" if fault == tuned
        else "the cross-validation error at the one λ that he fixed before the study"
    )
    p.text(r"""
        A student wants to predict the hardness of new steel bars from a spectrum with @n channels.
        He measures @bars bars, each at @readings places. Each measurement is one row.

        1. He divides the @unit at random into five folds.
        2. In each round, he keeps the ten channels that best match hardness in @seen.
        3. He fits ridge to the four training folds, with 50 values of $\lambda$.
        4. He reports @final.
    """)
    p.choice("What makes his error too low, on average?", fault, wrong={
        selected: "Look at which rows step 2 uses.",
        copies: "Look at what step 1 divides. Can two rows of one bar be separated?",
        tuned: r"Look at step 4. Did the held-out rows influence that $\lambda$?",
        sound: "In one step, the held-out rows influence the model. Ask this of each step.",
    })
    p.solution({
        selected: "Step 2 picks channels that match the held-out targets by chance.",
        copies: "Step 1 puts near copies of each held-out row into the training folds.",
        tuned: "Step 4 picks the lowest of 50 errors, and so it picks good luck too.",
        sound: "No held-out row influences the model that predicts it.",
    }[fault])
    p.solution(r"""
        An honest estimate holds out whole bars, selects channels inside each round, and does not
        use the same rows both to choose $\lambda$ and to judge it.
    """)
