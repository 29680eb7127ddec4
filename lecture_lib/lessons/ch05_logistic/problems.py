"""Problems for the chapter on regularized logistic regression."""

import numpy as np

from lecture_lib.lessons.ch05_logistic import figures
from lecture_lib.problems.authoring import Draft, problem


@problem("5#from-a-score-to-a-probability", minutes=3)
def read_the_sigmoid(p: Draft) -> None:
    """Read the model."""
    w, edge, times = p.pick(1.5, 2, 3), p.integer(3, 7), p.pick(2, 3)
    b, z = -w * edge, times * w
    p.require(z <= 6)  # A larger score would round to a probability of 1.
    f = 1 / (1 + np.exp(-z))
    p.text("""
        The figure shows the probability that a weld cracks under the load $x$. The model is
        $f = g(wx + b)$, with $w = @w$.
    """)
    p.figure(figures.crack_probability, "The curve rises through 0.5 at x = @edge.", w=w, b=b)
    p.number("What is $b$?", b, within=0.5, wrong={
        "This is where the boundary lies. Which $b$ makes the score 0 there?": edge,
        "Check the sign: $wx + b$ must be 0 at the boundary.": -b,
        "The score is $wx + b$, so $w$ matters too.": -edge,
    })
    prompt = "You multiply $w$ and $b$ by @times. What is $f$ now, 1 kN above the old boundary?"
    p.number(prompt, f, decimals=3, wrong={
        "This is the old probability. The score is multiplied too.": 1 / (1 + np.exp(-w)),
        "This is the score. Put it through the sigmoid.": z,
        "This is the probability that the weld holds.": 1 - f,
    })
    p.solution(r"""
        The curve passes 0.5 at $x = @edge$. The score is 0 there, so $b = -@w \cdot @edge = @b$.
        One kN higher, the score was @w, and now it is @z. So $f = 1/(1 + e^{-@z}) = @f$.
    """)


@problem("5#the-regularized-logistic-cost", minutes=4)
def cost_by_hand(p: Draft) -> None:
    """A logistic cost by hand."""
    y, f = p.rng.permutation([0, 1]), p.rng.permutation([0.1, 0.2, 0.4, 0.7, 0.8, 0.9])[:2]
    w, lambda_ = p.pick(-3, -2, 2, 3), p.pick(0.2, 0.4, 1)
    given = np.where(y == 1, f, 1 - f)
    losses, penalty = -np.log(given), lambda_ * w**2 / 4
    fit = losses.mean()
    J = fit + penalty
    p.text(r"""
        A logistic model has one weight, $w = @w$, and $\lambda = @lambda_$. Its training set has
        two examples, with these labels and predictions.
    """)
    p.table(y="label $y$", f="prediction $f$")
    p.number("What is the cost $J$?", J, decimals=2, wrong={
        "This is the mean loss alone. Add the penalty.": fit,
        "The minus sign covers the logarithms, and not the penalty.": fit - penalty,
        r"For the label 0, the loss is $-\log(1 - f)$.": -np.log(f).mean() + penalty,
        "The log loss is divided by $m$, and not by $2m$.": fit / 2 + penalty,
        "Use the natural logarithm.": fit / np.log(10) + penalty,
    })
    p.solution(r"""
        The model gave the true labels the probabilities @given. So the losses are @losses, and
        their mean is @fit.

        $$J = @fit + \frac{@lambda_}{2 \cdot 2} \cdot @(w)^2 = @J$$
    """)


@problem("5#avoiding-the-logarithm-of-zero", minutes=3, judgement=True)
def sure_prediction(p: Draft) -> None:
    """What will the program print?"""
    z, y = p.integer(40, 99), p.pick(0, 1)
    sign, other = ("-z", "z") if y else ("z", "-z")
    stable, swapped = f"log(1 + exp({sign}))", f"log(1 + exp({other}))"
    right, endless, undefined = "The right loss", "Infinity", "Not a number (NaN)"
    p.text("""
        A program keeps about 16 digits. It computes $f = g(z)$, and then this loss:

        `-(y * log(f) + (1 - y) * log(1 - f))`

        One example has the score $z = @z$ and the label $y = @y$.
    """)
    p.choice("What does it get for this example?", undefined if y else endless, wrong={
        right: "Here $f$ is rounded to exactly 1. The program computes both logarithms.",
        endless: r"Which number multiplies $\log(1 - f)$ for this label?",
        undefined: r"That needs $0 \cdot \infty$. Which number multiplies $\log(1 - f)$ here?",
    })
    prompt = "What is the exact loss for the label @y, at any score $z$?"
    p.formula(prompt, stable, ranges={"z": (-8, 8)}, wrong={
        "This is the loss for the other label.": swapped,
        "A loss is never negative. Check the sign.": f"-{stable}",
        "This is the probability of the label 1, and not a loss.": "1/(1 + exp(-z))",
    })
    factor, result = 1 - y, "NaN" if y else "infinity"
    p.solution(r"""
        The computer rounds $f$ to 1, so $\log(1 - f) = -\infty$. This is multiplied by
        $1 - y = @factor$, and the loss becomes @result. The true label has the probability
        $1/(1 + e^{@sign})$, so the loss is $\log(1 + e^{@sign})$. `np.logaddexp(0, @sign)` computes
        it safely.
    """)


@problem("5#the-logistic-gradient", minutes=4)
def derive_the_slope(p: Draft) -> None:
    """Derive a logistic slope."""
    x, y = p.integer(2, 40), p.pick(0, 1)
    loss, outer = (r"-\log f", "-1/f") if y else (r"-\log(1 - f)", "1/(1 - f)")
    error, between = "(f - 1)" if y else "f", {"f": (0.0, 1.0)}
    p.text(r"""
        A training set has one example, with $x = @x$ and $y = @y$. So $f = g(@x w + b)$, and

        $$J = @loss + \frac{\lambda}{2} w^2$$
    """)
    p.formula(r"What is $\partial J / \partial f$?", outer, ranges=between, wrong={
        "Check the signs. Does a larger $f$ raise this loss, or lower it?": f"-({outer})",
        "This is the slope for the score $z$. Stop one step earlier.": error,
    })
    prompt = r"What is $\partial J / \partial w$? Write it with $f$."
    key = "@x @error + lambda w"
    p.formula(prompt, key, symbols="w", positive="lambda", ranges=between, wrong={
        "The penalty has a slope too.": "@x @error",
        "The last factor of the chain rule is the feature.": "@error + lambda w",
        "The error is $f - y$, and not $y - f$.": "lambda w - @x @error",
        "The sigmoid's slope, $f(1 - f)$, is missing.": "@x (@outer) + lambda w",
        "The factor $f(1 - f)$ cancels.": "@x @error f (1 - f) + lambda w",
    })
    p.solution(r"""
        The slope of $@loss$ is $@outer$. Multiply it by the sigmoid's slope, $f(1 - f)$, to get
        $@error$. The score's slope is @x, and the penalty adds $\lambda w$:

        $$\frac{\partial J}{\partial w} = @x @error + \lambda w$$
    """)


@problem("5#how-shapes-the-boundary", minutes=2, judgement=True)
def which_classifier(p: Draft) -> None:
    """What does this classifier need?"""
    larger, smaller, richer = r"A larger $\lambda$", r"A smaller $\lambda$", "Better features"
    poor = p.integer(62, 67) / 100
    sure, wrongly = p.integer(2, 9) / 100, p.integer(15, 40) / 10
    remedy, lambda_, train, test, why = p.pick(
        (larger, p.pick(0, 0.001), sure, wrongly, "is sure and wrong on new parts: it overfits"),
        (smaller, p.pick(1000, 5000), poor, poor + 0.01, "underfits, with a very strong penalty"),
        (richer, 0, poor, poor + 0.01, "underfits, although it has no penalty"),
    )
    p.text(r"""
        A classifier looks for faults in 100 castings, half of which are faulty. Its features are
        standardized, $\lambda = @lambda_$, and the fit has converged. Its mean log loss is @train
        on these castings, and @test on a test set.
    """)
    p.choice("Which is the best next thing to try?", remedy, wrong={
        larger: "That helps when the test loss is far above the training loss. Is it?",
        smaller: "That helps when a strong penalty keeps the training loss high. Does it?",
        richer: "That is for a model that fits its training set badly even with no penalty.",
        "More steps of gradient descent": "The fit has converged, so more steps change nothing.",
    })
    p.solution("""
        Always answering 0.5 has a loss of 0.69. Compare @train and @test with that: the model @why.
        @remedy should help.
    """)


@problem("5#how-shapes-the-boundary", minutes=3, judgement=True)
def rare_faults(p: Draft) -> None:
    """A huge penalty on rare faults."""
    m, faulty = p.pick(50, 100, 200, 500, 1000), p.integer(2, 40)
    rate = faulty / m
    p.require(0.02 <= rate <= 0.15)
    accuracy = 100 * (1 - rate)
    p.text(r"""
        Of @m parts in a training set, @faulty are faulty ($y = 1$). You fit a logistic model, with
        standardized features and $\lambda = 10^{10}$.
    """)
    p.number("Which probability of a fault does it predict?", rate, wrong={
        "This needs $b = 0$. But the bias is not penalized.": 0.5,
        "The weights are almost 0, but the sigmoid of the bias is not.": 0,
        "This is the probability of a good part.": 1 - rate,
    })
    p.number("What is its training accuracy, in percent?", accuracy, wrong={
        "Which label does it predict, and how many parts have that label?": 50,
        "This is the error rate.": 100 * rate,
        "Give it in percent.": accuracy / 100,
    })
    p.number("How many of the faulty parts does it find?", 0, wrong={
        "It predicts a fault only where $f$ is at least 0.5.": faulty,
    })
    p.solution("""
        The weights are almost 0, so every part gets the same $f$. The slope for $b$ is the mean of
        $f - y$, and it must be 0. So $f = @faulty / @m = @rate$. The model always predicts "good":
        it is right for @accuracy% of the parts, and finds no fault. A high accuracy means little
        when one class is rare.
    """)


@problem("5#separable-data", minutes=2, judgement=True)
def is_there_an_optimum(p: Draft) -> None:
    """Will the weight settle?"""
    x, cut = np.sort(p.rng.permutation(9)[:6] + 1), p.integer(2, 4)
    y = (np.arange(6) >= cut).astype(int)
    mixed, lambda_ = p.pick((False, 0), (False, 0), (False, 0.01), (True, 0))
    if mixed:
        y[cut - 1], y[cut] = 1, 0
    overlap = "It settles, because the classes overlap"
    held, grows = "It settles, because of the penalty", "It grows without limit"
    fate = overlap if mixed else held if lambda_ else grows
    p.text(r"""
        You fit $f = g(wx + b)$ to these six tests, with $\lambda = @lambda_$. Gradient descent has
        a safe learning rate, and runs for ever.
    """)
    p.table(x="load $x$ (kN)", y="cracked, $y$")
    p.choice("What happens to $w$?", fate, wrong={
        overlap: "Look for a load that has only 0s below it and only 1s above it.",
        held: r"Look at $\lambda$.",
        grows: "That needs separable data, and also no penalty.",
        "It stops as soon as every label is right": "A right label still has a loss above 0.",
    })
    can = "No" if mixed else "A"
    p.solution(r"""
        @can boundary puts all six tests on their correct sides, and $\lambda = @lambda_$. The
        weight grows for ever only on separable data with no penalty. So the answer is "@fate".
    """)
