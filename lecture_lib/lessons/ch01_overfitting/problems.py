"""Problems for the chapter on overfitting."""

import numpy as np
from numpy.polynomial import Polynomial

from lecture_lib.lessons.ch01_overfitting import figures
from lecture_lib.problems.authoring import Draft, problem

UNDERFITS, RIGHT, OVERFITS = "It underfits", "It is just right", "It overfits"


@problem("1#three-fits-to-the-same-houses", minutes=1, judgement=True)
def name_the_fit(p: Draft) -> None:
    """Name the fit."""
    hours, peak = np.arange(1.0, 10), p.integer(4, 6)
    hardness = np.round(150 - 2.5 * (hours - peak) ** 2 + p.rng.normal(0, 4, 9))
    grid = np.linspace(1, 9, 161)
    parabola, wavy = (Polynomial.fit(hours, hardness, degree) for degree in (2, 8))
    p.require(2.5 < np.std(parabola(hours) - hardness) < 4.5)
    p.require(12 < np.abs(wavy(grid) - parabola(grid)).max() < 30)
    degree, verdict, look = p.pick(
        (1, UNDERFITS, "is straight, and misses the peak and both ends by far more than the noise"),
        (2, RIGHT, "rises and falls smoothly, and misses each point by about the noise"),
        (8, OVERFITS, "passes through every point, and waves between them"),
    )
    curve = Polynomial.fit(hours, hardness, degree)(grid)
    p.text("""
        Nine specimens of an aluminium alloy were aged for different times, and a curve was fitted
        to their hardness. Repeated measurements differ by about 4 HV.
    """)
    alt = "The hardness rises to a peak near @peak hours, and then falls. The curve @look."
    p.figure(figures.ageing_curve, alt, hours=hours, hardness=hardness, grid=grid, curve=curve)
    p.choice("What do you say about this model?", verdict, wrong={
        UNDERFITS: "Then the curve would miss a clear pattern in the points. Does it?",
        RIGHT: "A good curve misses the points by about the noise: not much more, nor much less.",
        OVERFITS: "Then the curve would follow the noise of single points. Does it?",
    }, shuffle=False)
    larger, similar = "Much larger than for these nine", "Not very different"
    p.choice("How large will its errors be for new specimens?",
             larger if verdict == OVERFITS else similar, wrong={
        larger: "That happens when a curve has followed the noise. Has this one?",
        similar: "This curve has followed the noise, and new specimens have other noise.",
        "Much smaller than for these nine": "The curve was chosen to suit these nine.",
    }, shuffle=False)
    p.solution("""
        The curve @look. @verdict. Only a curve that has followed the noise does much worse on new
        specimens than on its own.
    """)


@problem("1#polynomial-features", minutes=3)
def make_it_linear(p: Draft) -> None:
    """Make it a linear model."""
    quantity, term, symbol, meaning, column, inverse = p.pick(
        ("yield strength of a steel", r"\frac{k}{\sqrt{d}}", "d", "grain size", "1/sqrt(d)",
         "sqrt(d)"),
        ("thickness of an oxide layer", r"k \sqrt{t}", "t", "time", "sqrt(t)", "t^2"),
        ("logarithm of a diffusion rate", r"\frac{k}{T}", "T", "temperature", "1/T", "log(T)"),
        ("creep strain of a cold metal", r"k \ln t", "t", "time", "ln(t)", "exp(t)"),
        ("stress that bends a dislocation", r"\frac{k}{L}", "L", "spacing of the particles", "1/L",
         "L^2"),
    )
    m = p.integer(5, 20)
    degree = m - 1
    p.text("""
        Theory says that the @quantity is $c + @term$, where $@symbol$ is the @meaning. You have
        made @m measurements, at different values of $@symbol$, to find $c$ and $k$.
    """)
    prompt = "You fit $f = wx + b$, so that $w$ is $k$ and $b$ is $c$. What must $x$ be?"
    p.formula(prompt, column, positive=symbol, wrong={
        "This gives a straight line in $@symbol$. A feature may be any function of it.": symbol,
        "Write the law as $c + k$ times something. That something is the feature.": inverse,
    })
    prompt = "If you fit a polynomial, what is the lowest degree that is sure to have a cost of 0?"
    p.number(prompt, degree, wrong={
        "The bias $b$ is a parameter too.": m,
        "The bias adds a parameter, so you need fewer weights and not more.": m + 1,
    })
    p.solution("""
        The law is $c$ plus $k$ times `@column`, so that is the feature. The model is linear in its
        two parameters, although its graph is curved.

        A polynomial of degree @degree has @m parameters, so it passes through any @m such points.
        Its cost of 0 does not make it better than the law.
    """)


@problem("1#judging-a-model-on-held-out-data", minutes=3)
def two_errors(p: Draft) -> None:
    """A test error by hand."""
    y, error = 10 * p.integers(30, 45, 6), p.integers(-9, 9, 6) * [1, 1, 1, 2, 2, 2]
    f, used = y + error, ["yes"] * 3 + ["no"] * 3
    held_out = error[3:]
    squares = held_out @ held_out
    rmse = np.sqrt(squares / 3)
    p.text("A model predicts the strength of six specimens, in MPa.")
    p.table(used="used in the fit?", y="measured", f="predicted")
    p.number("What is its test error (RMSE)?", rmse, wrong={
        "This is the training error. Which specimens are held out?": np.mean(error[:3] ** 2) ** 0.5,
        "A test error leaves out the specimens used in the fit.": np.mean(error**2) ** 0.5,
        "Take the root at the end, to get back to MPa.": squares / 3,
        "The RMSE divides by $m$. Only the cost divides by $2m$.": np.sqrt(squares / 6),
        "Square the errors before you take the mean.": np.abs(held_out).mean(),
    })
    p.solution(r"""
        Only the last three specimens are held out. Their errors are @held_out, and the squares add
        up to @squares. So the test error is $\sqrt{@squares / 3} = @rmse$ MPa.
    """)


@problem("1#judging-a-model-on-held-out-data", minutes=2, judgement=True)
def diagnose_three_models(p: Draft) -> None:
    """Diagnose three models."""
    noise, order = p.integer(8, 14), p.rng.permutation(3)
    high, fair = 3 * noise + p.integer(0, 12), noise - p.integer(0, 2)
    names = ["P", "Q", "R"]
    train = np.array([high, fair, p.integer(1, 2)])[order]
    test = np.array([high + 1, fair + p.integer(3, 5), high + p.pick(-6, 9)])[order]
    under, good, over = (names[k] for k in order.argsort())
    p.text("""
        Three models predict the hardness of a steel. Repeated measurements on one specimen have a
        standard deviation of @noise HV.
    """)
    p.table(names="model", train="training error (HV)", test="test error (HV)")
    p.choice("Which model should you use?", "Model @good", wrong={
        "Model @under": "Its two errors are close, but so are those of a model that ignores $x$.",
        "Model @over": "A low training error is not the goal. How does it do on new specimens?",
    }, shuffle=False)
    name, verdict = p.pick((under, UNDERFITS), (over, OVERFITS))
    p.choice("What do you say about model @name?", verdict, wrong={
        UNDERFITS: "Then its training error would be far above the noise.",
        RIGHT: "Compare its test error with the noise.",
        OVERFITS: "Then its training error would be low, and far below its test error.",
    }, shuffle=False)
    p.solution("""
        Model @good has the lowest test error, and both its errors are near the noise of @noise HV.
        Model @under underfits: even its training error is far above the noise. Model @over
        overfits: its training error is far below the noise, and its test error is far above.
    """)


@problem("1#bias-and-variance", minutes=3, judgement=True)
def bias_or_variance(p: Draft) -> None:
    """Bias or variance?"""
    truth, small, large = 10 * p.integer(30, 60), p.integer(2, 5), p.integer(20, 40)
    size, spread = p.pick((small, large), (large, small))
    bias = p.pick(-1, 1) * size
    mean = truth + bias
    guesses = mean + p.rng.permutation([-spread - 1, -spread + 1, spread - 2, spread + 2])
    deviation = guesses.std()
    p.text("""
        Four laboratories each collect a sample and fit the same kind of model. For one alloy,
        whose true strength is @truth MPa, their models predict @guesses.
    """)
    p.number("Estimate the bias for this alloy, in MPa.", bias, wrong={
        "The bias is the average prediction minus the truth, in that order.": -bias,
        "This is the average prediction. Compare it with the truth.": mean,
    })
    rigid, loose = "High bias: try a more flexible model", "High variance: try a simpler model"
    p.choice("What is the main fault, and what could help?", rigid if size > spread else loose, {
        rigid: "Is the average far from the truth, compared with the spread of the four?",
        loose: "Do the four disagree much, compared with their distance from the truth?",
        "High bias: try a simpler model": "A simpler model usually has more bias.",
        "High variance: try a more flexible model": "That usually adds variance.",
    }, shuffle=False)
    fault, cause = ("bias", "simple") if size > spread else ("variance", "flexible")
    p.solution("""
        The average prediction is @mean, so the bias is $@mean - @truth = @bias$. The standard
        deviation of the four is @deviation. The main fault is the @fault: the model is too @cause.
    """)


@problem("1#overfitting-in-classification", minutes=4)
def count_the_mistakes(p: Draft) -> None:
    """An oval boundary."""
    b, w = p.pick(4.5, 6.5, 7.5), p.integer(2, 3)
    x1, x2, y = p.integers(-2, 2, 5), p.integers(-2, 2, 5), p.integers(0, 1, 5)
    z = b - x1**2 - w * x2**2
    predicted = (z >= 0).astype(int)
    mistakes = int(np.sum(predicted != y))
    p.require(mistakes in (1, 2) and len(set(zip(x1, x2, strict=True))) == 5)
    p.require(predicted.sum() in (2, 3) and 0 < y.sum() < 5)
    rate = 20 * mistakes
    p.text("""
        A classifier for welds has the score $z = @b - x_1^2 - @w x_2^2$. The label 1 means a sound
        weld. Here are five held-out welds.
    """)
    p.table(x1="$x_1$", x2="$x_2$", y="label $y$")
    p.number("What is the error rate, in percent?", rate, wrong={
        "This counts the right labels, or it predicts 1 where $z$ is negative.": 100 - rate,
        "This is the number of mistakes. What share of the five is it?": mistakes,
        "Give the rate in percent.": rate / 100,
    })
    p.solution("""
        The scores are @z. The model predicts 1 where the score is at least 0, which gives
        @predicted. It is wrong for @mistakes of the 5 welds, or @rate%.
    """)
