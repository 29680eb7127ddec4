"""Problems for the chapter on house prices."""

import numpy as np

from lecture_lib.lessons.ch14_house_prices import figures
from lecture_lib.problems.authoring import Draft, problem


@problem("14#two-baselines", minutes=2, judgement=True)
def what_next(p: Draft) -> None:
    """What should you try next?"""
    baseline, overfits = p.pick(120, 150, 180, 200), p.pick(True, False)
    training = p.integer(8, 25) if overfits else p.integer(60, 90)
    held_out = p.integer(60, 170) if overfits else training + p.integer(1, 2)
    p.require(abs(held_out - baseline) > 15)
    p.text("""
        You predict the yield strength of steels, with almost no penalty. The RMSE is @training MPa
        on the training rows, and @held_out MPa in cross-validation. Always predicting the mean
        gives @baseline MPa. Repeated tests of one steel differ by only about 20 MPa.
    """)
    verdict = "Better" if held_out < baseline else "Worse"
    why = "Compare the baseline with the error on rows that the model has not seen."
    p.choice("On a new steel, is the model better or worse than the baseline?", verdict,
             wrong={"Better": why, "Worse": why}, shuffle=False)
    penalty, features = r"Raise $\lambda$", "Add features that say more about the steel"
    step = penalty if overfits else features
    p.choice("Which step is the most likely to lower its error a lot?", step, wrong={
        penalty: "A penalty repairs overfitting. How far apart are the model's two errors?",
        features: "The model already fits its training rows. More freedom would widen the gap.",
        "Cross-validate with more folds": "That changes the measurement, and not the model.",
    })
    reason = "far above" if overfits else "close to"
    fault = "overfits" if overfits else "has high bias"
    p.solution("""
        @verdict: the held-out error is @held_out MPa, and the baseline's is @baseline. The held-out
        error is @reason the training error, so the model @fault. @step.
    """)


@problem("14#from-four-features-to-hundreds", minutes=3)
def count_the_features(p: Draft) -> None:
    """Count the features."""
    numbers, furnaces, suppliers = p.integer(3, 8), p.integer(3, 5), p.integer(4, 9)
    n = numbers + furnaces + suppliers
    free = n - 2
    p.text("""
        A table of several hundred castings has @numbers columns of unrelated measurements. Two more
        columns name one of @furnaces furnaces and one of @suppliers suppliers. Every furnace was
        used with every supplier. You give each furnace and each supplier a 0/1 feature.
    """)
    p.number("How many features does the model have?", n, wrong={
        "This counts the columns. A column of categories becomes several features.": numbers + 2,
        "The two columns are encoded separately, not in pairs.": numbers + furnaces * suppliers,
        "The measurements are features too.": furnaces + suppliers,
    })
    prompt = "Some features follow from the others. How many are left when you drop the repeats?"
    p.number(prompt, free, wrong={
        "If you know all the furnace features but one, do you know the last?": n,
        "Each column of categories has a repeat of its own.": n - 1,
    })
    p.solution("""
        There are $@numbers + @furnaces + @suppliers = @n$ features. The furnace features add up to
        1, so one of them follows from the others. The same holds for the suppliers, which leaves
        @free. With all @n, the best weights are not unique unless there is a penalty.
    """)


@problem("14#residuals-and-weights", minutes=2, judgement=True)
def read_the_residuals(p: Draft) -> None:
    """Read the residuals."""
    f, noise = np.linspace(200, 600, 80), p.rng.uniform(-1, 1, 80)
    place = (f - 400) / 200
    even, wide = "Nothing: the band is even", "The error grows with the prediction"
    bend, outlier = "The model misses a curve", "One specimen is an outlier"
    finding, residuals, advice = p.pick(
        (even, 20 * noise, "One RMSE describes all the predictions."),
        (wide, (35 + 32 * place) * noise, "One error bar does not suit every specimen."),
        (bend, p.pick(-75, 75) * (place**2 - 1 / 3) + 10 * noise, "Try squares or a logarithm."),
        (outlier, 15 * noise + 130 * (f == p.rng.choice(f)), "Check that specimen's record."),
    )
    quarters = residuals.reshape(4, -1).round()
    lows, highs = quarters.min(axis=1), quarters.max(axis=1)
    medians = np.median(quarters, axis=1)
    p.text("The figure shows the held-out residuals of a model for the strength of 80 alloys.")
    alt = """
        In the four quarters of the plot, from the left, the lowest residuals are @lows, the medians
        are @medians and the highest are @highs.
    """
    p.figure(figures.residual_plot, alt, f=f, residuals=residuals)
    p.choice("What is wrong?", finding, wrong={
        even: "Then the middle and the width of the band would be the same for every point.",
        wide: "Then the band would be narrow on the left and wide on the right.",
        bend: "Then the middle of the band would leave 0, and come back.",
        outlier: "Then a single point would lie far from all the others.",
    })
    p.solution("Follow the middle of the band, then its width, then any lone point. @finding.")
    p.solution(advice)


@problem("14#residuals-and-weights", minutes=3)
def one_bad_prediction(p: Draft) -> None:
    """One bad prediction."""
    m, usual, huge = p.pick(20, 25, 50, 100), p.pick(2, 5, 10, 20), 100 * p.integer(2, 6)
    rest = m - 1
    total, mean_size = rest * usual**2 + huge**2, (rest * usual + huge) / m
    rmse, share = np.sqrt(total / m), 100 * huge**2 / total
    p.text("A model is wrong by @usual for each of @rest houses, and by @huge for one more house.")
    p.number("What is the RMSE?", rmse, wrong={
        "This is the mean size of the errors. Square them first.": mean_size,
        "This is the mean squared error. Take its root.": total / m,
    })
    p.number("What is the median size of the errors?", usual, wrong={
        "This is the mean. The median is the middle one of the sorted errors.": mean_size,
        "This is halfway between the extremes. Sort all the errors.": (usual + huge) / 2,
    })
    p.solution(r"""
        The squares add up to $@rest \cdot @usual^2 + @huge^2 = @total$, so the RMSE is
        $\sqrt{@total / @m} = @rmse$. The median is @usual, however large the last error is. That
        one house makes @share% of the squared error, so report both numbers.
    """)


@problem("14#one-look-at-the-test-set", minutes=2, judgement=True)
def is_it_better(p: Draft) -> None:
    """Is one model really better?"""
    a, gain, width = p.integer(30, 45), p.pick(-5, -3, 3, 5), p.pick(1, 2, 7)
    names, middles = ["RMSE of A", "RMSE of B", "A minus B"], np.array([a, a - gain, gain])
    widths = np.array([p.integer(7, 8), p.integer(7, 8), width])
    lows, highs = middles - widths, middles + widths
    low, high = lows[2], highs[2]
    p.text("""
        You draw 2,000 bootstrap samples of a test set, and judge the models A and B on the same
        samples. Each range holds the middle 95% of the results.
    """)
    p.table(names="quantity", lows="from", highs="to")
    unsure = "This test cannot tell them apart"
    verdict = "B is better" if low > 0 else "A is better" if high < 0 else unsure
    why = "Look at the whole range of the difference. The better model has the lower RMSE."
    p.choice("What can you conclude?", verdict, shuffle=False, wrong={
        "A is better": why,
        "B is better": why,
        unsure: "Hard examples raise both errors together, so the first two ranges can overlap "
        "even if one model always wins. Which row compares them on the same examples?",
    })
    place = "includes" if verdict == unsure else "does not include"
    p.solution("""
        The first two ranges overlap, but that decides nothing: a sample with hard examples raises
        both errors. Their difference runs from @low to @high, which @place 0. @verdict.
    """)
