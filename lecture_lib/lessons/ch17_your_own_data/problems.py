"""Problems for the chapter on the reader's own table."""

import numpy as np

from lecture_lib.problems.authoring import Draft, problem


@problem("17#from-a-file-to-x-and-y", minutes=2, judgement=True)
def which_column_must_go(p: Draft) -> None:
    """Which column must go?"""
    target, moment, leak, strong, gappy, words = p.pick(
        ("the fatigue life of a shaft", "test it", "Duration of the fatigue test",
         "Planned stress", "Surface roughness", "Steel grade"),
        ("the density of a ceramic", "fire it", "Shrinkage during firing",
         "Planned firing temperature", "Size of the powder", "Supplier of the powder"),
        ("the strength of a weld", "weld it", "Elongation at fracture",
         "Planned current", "Thickness of the plate", "Type of gas"),
        ("the hardness of a steel", "quench it", "Share of martensite after quenching",
         "Carbon content", "Manganese content", "Quenching liquid"),
    )
    first, second = p.pick((strong, leak), (leak, strong))
    p.text("""
        You want to predict @target before you @moment. In your table, the columns *@first* and
        *@second* both follow the target closely. *@gappy* has a few gaps, and *@words* holds words.
    """)
    p.choice("Which column must you leave out?", leak, wrong={
        strong: "Following the target is no fault. Will you know this value in time?",
        gappy: "A few gaps can be filled, and the rest of the column is useful.",
        words: "One-hot encoding turns words into features.",
        "None, if cross-validation gives a low error": "The held-out rows have every column too, "
        "so cross-validation cannot see this leak.",
    })
    p.solution("""
        Ask of each column: will I know it when I need the prediction? You cannot know *@leak*
        before you @moment. With that column the error looks excellent, but the model is useless.
    """)


@problem("17#from-x-and-y-to-a-tested-model", minutes=3, judgement=True)
def what_to_report(p: Draft) -> None:
    """What do you report?"""
    errors = p.integer(20, 40) + p.rng.permutation([-6, -3, 0, 2, 7]) + p.integers(-1, 1, 5)
    mean, useful = errors.mean(), p.pick(True, False)
    lowest, training = round(mean) - p.integer(3, 4), round(mean) - p.integer(10, 13)
    guessing = errors + (p.integers(12, 18, 5) if useful else p.rng.permutation([-3, -2, 1, 2, 4]))
    rounds, wins = np.arange(1, 6), int(np.sum(errors < guessing))
    p.text(r"""
        You predict the hardness of 60 alloys. A search on all the rows has its lowest
        cross-validation RMSE, @lowest HV, at $\lambda = 10$. That model's training RMSE is
        @training HV. Nested cross-validation gives these RMSEs.
    """)
    p.table(rounds="outer fold", errors="model", guessing="baseline")
    # The margin also admits the root of the folds' mean square, which is as good an answer.
    p.number("Which RMSE do you report for a new alloy?", mean, within=1, wrong={
        r"This error chose $\lambda$, so part of it is good luck.": lowest,
        "The model has seen these rows.": training,
        "This is the luckiest fold. Use them all.": errors.min(),
    })
    clear, unclear = "Yes, clearly", "No, the difference could be luck"
    verdict = clear if useful else unclear
    p.choice("Has the model been shown to beat the baseline?", verdict, shuffle=False, wrong={
        clear: "Compare the two in each fold. Is the gain large beside its changes between folds?",
        unclear: "Compare the two in each fold. A hard fold is hard for both.",
    })
    gains = guessing - errors
    p.solution("""
        Only the outer folds had no part in any choice. Their mean is @mean HV. Fold by fold, the
        model gains @gains HV over the baseline, so it wins @wins times out of 5. @verdict.
    """)


@problem("17#from-x-and-y-to-a-tested-model", minutes=2, judgement=True)
def which_weight(p: Draft) -> None:
    """Which weight can you explain?"""
    names, order = ["carbon", "chromium", "nickel"], p.rng.permutation(3)
    sizes = np.array([p.integer(5, 8), p.integer(12, 18), p.integer(1, 2)])
    widths = sizes + np.array([-p.integer(2, 3), p.integer(3, 8), p.integer(1, 2)])
    w = (sizes * p.rng.choice([-1, 1], 3))[order]
    lows, highs = w - widths[order], w + widths[order]
    steady, largest, smallest = (names[k] for k in order.argsort())
    p.text("""
        A ridge model predicts the toughness of steels from standardized features. Each range holds
        the middle 90% of that weight's bootstrap refits.
    """)
    p.table(names="feature", w="weight", lows="from", highs="to")
    p.choice("For which feature does the data show the sign of the weight?", steady, wrong={
        largest: "Its weight is the largest, but would another sample give it the same sign?",
        smallest: "A short range is not enough. Does it include 0?",
    }, shuffle=False)
    p.choice("What can you say about @largest?", "Its effect may be large or may be absent", wrong={
        "It has no effect": "Its range includes 0, but it includes large weights too.",
        "It has the largest effect": "In some refits its weight is near 0.",
    })
    p.solution("""
        Only the range of @steady stays on one side of 0. The range of @largest holds both 0 and
        large weights, so the data does not settle its effect. That is not the same as no effect.
    """)


@problem("17#translating-into-alpha-and-c", minutes=3)
def translate(p: Draft) -> None:
    """Translate λ."""
    m, lambda_ = p.pick(40, 50, 80, 100, 200, 250, 400, 500), p.pick(2, 4, 5, 8, 10, 20, 25, 50)
    alpha, C = lambda_ / m, 1 / lambda_
    p.text(r"""
        With this book's costs and $m = @m$ training rows, you chose $\lambda = @lambda_$. You want
        the same weights from scikit-learn. Write $S$ for the sum of squared errors, and $L$ for the
        sum of log losses.
    """)
    prompt = r"`Lasso` minimizes $\frac{1}{2m} S + \text{alpha} \sum |w_j|$. What is `alpha`?"
    p.number(prompt, alpha, wrong={
        r"That is the rule for `Ridge`. Which factor stands before our L1 penalty?": lambda_,
        "Our L1 penalty has no 2 in its factor.": alpha / 2,
        "Divide by $m$, and do not multiply.": lambda_ * m,
    })
    prompt = r"`LogisticRegression` minimizes $C L + \frac{1}{2} \sum w_j^2$. What is `C`?"
    p.number(prompt, C, wrong={
        "`C` multiplies the fit term, so a stronger penalty needs a smaller `C`.": lambda_,
        "Both of our terms are divided by $m$, so it cancels.": m / lambda_,
    })
    p.solution(r"""
        Our lasso has the same fit term, and the penalty $\frac{\lambda}{m} \sum |w_j|$. So `alpha`
        is $@lambda_ / @m = @alpha$. Our logistic cost, multiplied by $m/\lambda$, is
        $\frac{1}{\lambda} L + \frac{1}{2} \sum w_j^2$. So `C` is $1 / @lambda_ = @C$.
    """)


@problem("17#predicting-new-specimens", minutes=3, judgement=True)
def believe_it(p: Draft) -> None:
    """Does your error apply?"""
    heat = p.pick(400, 450, 500) + 50 * np.arange(5)
    minutes = np.array([120, 90, 60, 40, 20]) + p.pick(0, 10, 20)
    inside, outside = "Yes: it lies among the specimens", "No: one value is outside its range"
    unseen = "No: each value is in its range, but the combination is new"
    k = p.integer(0, 3)
    verdict, new_heat, new_minutes = p.pick(
        (inside, heat[k] + 25, (minutes[k] + minutes[k + 1]) // 2),
        (outside, heat[-1] + p.pick(100, 150), minutes[-1]),
        (unseen, heat[-1] - 10, minutes[0] - 5),
        (unseen, heat[0] + 10, minutes[-1] + 5),
    )
    p.text("""
        You measured a model's error on steels that were tempered in these five ways. Now you plan
        to temper one at @new_heat °C for @new_minutes minutes.
    """)
    p.table(heat="temperature (°C)", minutes="time (minutes)")
    p.choice("Can you expect about the same error for it?", verdict, wrong={
        inside: "Find the rows with the nearest temperature. Are both of their values close?",
        outside: "Compare each value with the lowest and the highest in its column.",
        unseen: "Check each range first. Then see which times go with such a temperature.",
    })
    p.solution("""
        Check each range, and then the combination. In this table a higher temperature always has a
        shorter time, so the specimens lie along one line. The model is untested away from that
        line, and a check of each column alone cannot see this. @verdict.
    """)
