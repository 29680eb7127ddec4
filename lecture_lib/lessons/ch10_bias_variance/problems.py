"""Problems for the chapter on bias and variance."""

import numpy as np

from lecture_lib.lessons.ch10_bias_variance import figures
from lecture_lib.problems.authoring import Draft, problem


@problem("10#a-bundle-of-fits", minutes=2, judgement=True)
def read_the_bundle(p: Draft) -> None:
    """Two methods, eight laboratories."""
    truth, pattern = 10 * p.integer(30, 60), np.array([-7, -5, -2, -1, 0, 3, 4, 8])
    offsets, widths = p.rng.permutation([0, p.pick(-40, 40)]), p.rng.permutation([1, 4])
    a, b = (truth + offsets[k] + widths[k] * p.rng.permutation(pattern) for k in (0, 1))
    biased, varied = "AB"[abs(offsets).argmax()], "AB"[widths.argmax()]
    p.text("""
        Eight laboratories each collect their own training set, and fit it by two methods.
        Each point is one laboratory's prediction for the same alloy.
    """)
    alt = "The true strength is @truth MPa. Method A predicts @a. Method B predicts @b."
    p.figure(figures.two_methods, alt, a=a, b=b, truth=truth)
    options = ["Method A", "Method B"]
    hint = "Bias is the distance from the *average* prediction to the truth."
    p.choice("Which has the larger bias, in size?", f"Method {biased}",
             dict.fromkeys(options, hint), shuffle=False)
    hint = "Variance is the spread around the method's own average. The truth plays no part."
    p.choice("Which has the larger variance?", f"Method {varied}",
             dict.fromkeys(options, hint), shuffle=False)
    mean_a, mean_b, range_a, range_b = a.mean(), b.mean(), np.ptp(a), np.ptp(b)
    p.solution("""
        The averages are @mean_a for A and @mean_b for B. The truth is @truth, so @biased has the
        larger bias. A's predictions cover @range_a MPa and B's cover @range_b MPa, so @varied has
        the larger variance. The two faults are separate: a method can have one, both or neither.
    """)


@problem("10#the-decomposition", minutes=4)
def split_the_error(p: Draft) -> None:
    """Split an error into its parts."""
    truth, bias, sigma = 10 * p.integer(4, 9), p.pick(-5, -4, -3, -2, 2, 3, 4, 5), p.integer(2, 4)
    distances = p.integers(-5, 5, 4)
    p.require(distances.sum() == 0)
    average, variance = truth + bias, np.mean(distances**2)
    f, total = average + distances, bias**2 + variance + sigma**2
    p.text(r"""
        The true strength of a concrete is @truth MPa, and a new measurement has noise with
        $\sigma = @sigma$ MPa. A method has four equally likely training sets. They give the
        predictions @f.
    """)
    p.number("What is the variance of the method?", variance, wrong={
        "Measure from the average prediction, and not from the truth.": variance + bias**2,
        "This is the standard deviation. The variance is its square.": np.sqrt(variance),
        "These four are all the cases, so take their plain mean: divide by 4.": variance * 4 / 3,
    })
    p.number("What is its expected squared error on a new measurement?", total, wrong={
        "The new measurement has noise too.": total - sigma**2,
        "The bias must be squared.": abs(bias) + variance + sigma**2,
        r"The noise adds $\sigma^2$, and not $\sigma$.": bias**2 + variance + sigma,
    })
    p.solution(r"""
        The average prediction is @average, so the bias is @bias. The distances from the average
        are @distances, and their mean square is @variance. The expected error is

        $$@(bias)^2 + @variance + @sigma^2 = @total$$
    """)


@problem("10#the-decomposition", minutes=5)
def shrink_an_estimate(p: Draft) -> None:
    """A little bias can pay."""
    truth, variance = p.integer(2, 6), p.integer(2, 12)
    square = truth**2
    best = square / (square + variance)
    lowest = best * variance
    p.text("""
        A method estimates a weight whose true value is @truth. It has no bias, and its variance is
        @variance. You multiply its estimate by a fixed number $c$.
    """)
    key = "@square (c - 1)^2 + @variance c^2"
    p.formula("What is bias² + variance now?", key, symbols="c", wrong={
        "The variance is a mean of *squared* distances.": "@square (c - 1)^2 + @variance c",
        "The spread is multiplied too.": "@square (c - 1)^2 + @variance",
        "The average is multiplied too, so it is no longer the truth.": "@variance c^2",
    })
    p.number("Which $c$ makes this sum lowest?", best, wrong={
        "This has no bias, but a little bias removes more variance than it costs.": 1,
        "This is the part that is removed, $1 - c$.": 1 - best,
        "This has no variance, but a large bias.": 0,
    })
    p.solution(r"""
        The average becomes $@truth c$, so the bias is $@truth (c - 1)$. Each distance from the
        average is multiplied by $c$, so the sum is $@square (c - 1)^2 + @variance c^2$.
        Its slope is 0 at

        $$c = \frac{@square}{@square + @variance} = @best$$

        The sum falls from @variance to @lowest. Some shrinking helps whenever there is variance.
    """)


@problem("10#estimating-bias-and-variance", minutes=3, judgement=True)
def noise_or_bias(p: Draft) -> None:
    """Is it really bias?"""
    sigma, small, large = p.integer(6, 9), p.integer(2, 6), p.integer(18, 30)
    true, variance = p.pick((small, large), (large, small))
    reported = true + sigma**2
    flexible, steady = r"More features, or a smaller $\lambda$", r"More data, or a larger $\lambda$"
    p.text("""
        You bootstrap a model of hardness, and compare it with held-out measurements. The program
        reports a "bias²" of @reported and a variance of @variance. Repeated measurements of one
        specimen have a standard deviation of @sigma.
    """)
    p.number("Estimate the true squared bias.", true, wrong={
        "The program compared with noisy targets. What else is in this number?": reported,
        r"The noise adds $\sigma^2$, and not $\sigma$.": reported - sigma,
        "The variance is measured separately. It is not in this number.": reported - variance,
    })
    p.choice("Which change has more to gain?", flexible if true > variance else steady, wrong={
        flexible: "This lowers bias. How much is there, once the noise is taken out?",
        steady: "This lowers variance. Is that the larger of the two faults?",
    }, shuffle=False)
    fault = "bias" if true > variance else "variance"
    p.solution("""
        The reported number is bias² plus noise, so the squared bias is about
        $@reported - @sigma^2 = @true$. The variance is @variance, so work on the @fault.
        No change to the model removes the noise.
    """)


@problem("10#learning-curves", minutes=3, judgement=True)
def read_a_learning_curve(p: Draft) -> None:
    """Another month in the laboratory?"""
    counts, sigma = np.array([20, 40, 80, 160, 320]), p.pick(3, 4, 5)
    more, richer, precise = "More specimens", "Better features", "More precise measurements"
    remedy, bias, gap, reason = p.pick(
        (more, 0, p.integer(50, 65) * (20 / counts) ** 0.3, "The gap is wide, and still closing"),
        (richer, p.integer(35, 45), 400 / counts, "The curves have met, far above the floor"),
        (precise, 0, p.integer(700, 900) / counts, "The curves have met at the floor"),
    )
    floor = sigma**2
    level = floor + bias
    train, held_out = np.round(level**2 / (level + gap)), np.round(level + gap)
    p.text("""
        You have 320 specimens, and this learning curve of mean squared errors. Repeated
        measurements of one specimen have a standard deviation of @sigma.
    """)
    alt = "For @counts specimens, the training errors are @train, the held-out errors @held_out."
    p.figure(figures.errors_by_count, alt, counts=counts, train=train, held_out=held_out)
    p.number("Below which held-out error can no model go, on average?", floor, wrong={
        "The plot shows squared errors, so square the standard deviation.": sigma,
        "Even the true curve misses noisy measurements.": 0,
    })
    p.choice("What will lower your held-out error most?", remedy, wrong={
        more: "More specimens close a gap. How large is the gap at 320?",
        richer: "Features cure bias. Is the training error far above the noise floor?",
        precise: "Is the noise the largest part of the held-out error at 320?",
    }, shuffle=False)
    seen, unseen, advice = train[-1], held_out[-1], remedy.lower()
    p.solution("""
        The noise floor is $@sigma^2 = @floor$. At 320 specimens the training error is @seen, and
        the held-out error is @unseen. @reason, so you need @advice.
    """)
