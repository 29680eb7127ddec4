"""Problems for the chapter on more features than examples."""

import numpy as np

from lecture_lib.problems.authoring import Draft, problem


@problem("13#many-perfect-fits", minutes=2, judgement=True)
def count_the_perfect_fits(p: Draft) -> None:
    """How many perfect fits?"""
    m = p.integer(12, 60)
    none, one, many = "None", "Exactly one", "Infinitely many"
    n, count = p.pick((m - p.integer(2, 6), none), (m - 1, one), (m + p.pick(0, 0, 40), many))
    unknowns, threshold = n + 1, m - 1
    p.text("""
        You fit a linear model, with $b$, to the noisy hardness of @m coatings. It has @n features.
        The data is ordinary, with no repeated rows or columns.
    """)
    p.choice("How many choices of the parameters give a training error of zero?", count, wrong={
        none: "That needs more equations than unknowns. Did you count $b$?",
        one: "That needs as many unknowns as equations. Did you count $b$?",
        many: "That needs more unknowns than equations. Each coating gives one equation.",
    }, shuffle=False)
    p.number("How few *random* features would be enough for a perfect fit?", threshold, wrong={
        "$b$ is an unknown too, so fewer are enough.": m,
        "$b$ adds an unknown, and not an equation.": m + 1,
    })
    found = count.lower()
    p.solution("""
        There are @m equations and $@n + 1 = @unknowns$ unknowns, so the answer is "@found".
        With $b$, @threshold random columns give @m unknowns, and fit any targets.
        So a perfect fit says nothing about the features.
    """)


@problem("13#the-minimum-norm-fit", minutes=4)
def shortest_weights(p: Draft) -> None:
    """The shortest perfect fit."""
    x1, x2, a = p.integer(2, 6), p.integer(2, 7), p.integer(2, 5)
    square = x1**2 + x2**2
    y, w2 = a * square, a * x2
    p.text(r"A model without $b$ has one example: $\mathbf{x} = (@x1, @x2)$ and $y = @y$.")
    p.formula("For any $w_1$, which $w_2$ gives a perfect fit?", "(@y - @x1 w1)/@x2", wrong={
        "In the prediction, $w_2$ is multiplied by $x_2$.": "@y - @x1 w1",
        "A larger $w_1$ leaves less for $w_2$ to explain.": "(@y + @x1 w1)/@x2",
    }, symbols="w1")
    p.number("What is $w_2$ in the minimum-norm fit?", float(w2), wrong={
        "Equal weights are shortest only if the features are equal.": y / (x1 + x2),
        "With all the weight on one feature, the vector is longer than it need be.": y / x2,
        "This is $w_1$.": a * x1,
    })
    p.solution(r"""
        A perfect fit has $@x1 w_1 + @x2 w_2 = @y$, so $w_2 = (@y - @x1 w_1)/@x2$. The shortest one
        is a multiple of the example, $\mathbf{w} = a\,(@x1, @x2)$. Then $@square a = @y$, so
        $a = @a$ and $w_2 = @w2$.
    """)


@problem("13#double-descent", minutes=2, judgement=True)
def move_the_peak(p: Draft) -> None:
    """Which study is in danger?"""
    base = 10 * p.integer(3, 9)
    study, order = ["A", "B", "C"], p.rng.permutation(3)
    m = (base * np.array([p.pick(1, 2, 3), 2, 1]))[order]
    n = m * np.array([1, 0.2, 8])[order] - (order == 0)
    danger, below, above = (study[k] for k in order.argsort())
    p.text("""
        Three studies predict a noisy property from spectra of the same kind. None uses a penalty.
        Where there are many perfect fits, they take the one of minimum norm.
    """)
    p.table(study="study", m="specimens $m$", n="channels $n$")
    p.choice("Which do you expect to have the worst test error?", "Study @danger", wrong={
        "Study @below": "With far more specimens than channels, least squares is stable.",
        "Study @above": "Far past the threshold, the minimum-norm fit has small weights again.",
    }, shuffle=False)
    p.choice("What is the main fault of that model?", "Variance: its weights are huge", wrong={
        "Bias: it is too simple": "It passes through every training example.",
        "Rounding errors in the computer": "The fault is there in exact arithmetic too.",
    })
    p.solution("""
        Study @danger has $n + 1 = m$, so it is at the interpolation threshold. Its one perfect fit
        must use a direction with almost no spread, which magnifies the noise. Study @below is far
        below the threshold, and study @above is far above it.
    """)


@problem("13#a-tuned-removes-the-peak", minutes=3)
def tame_the_weak_direction(p: Draft) -> None:
    """Switch off the weak direction."""
    s, sigma, lambda_ = p.pick(0.02, 0.05, 0.1, 0.2), p.integer(3, 9) / 10, p.pick(0.5, 1, 2, 4)
    free, factor, strong = sigma / s, s**2 / (s**2 + lambda_), 100 / (100 + lambda_)
    tamed = factor * free
    p.text(r"""
        At the interpolation threshold, your data has the singular value $s = @s$ in its weakest
        direction. The noise has $\sigma = @sigma$.
    """)
    p.number("With no penalty, about how far does noise move the weights along it?", free, wrong={
        "A small singular value magnifies the noise, so divide.": sigma * s,
        "Divide by $s$, and not by $s^2$.": sigma / s**2,
    })
    p.number(r"And how far with $\lambda = @lambda_$?", tamed, wrong={
        "This is the shrinkage factor. Apply it to your first answer.": factor,
        "The shrinkage factor uses $s^2$, and not $s$.": free * s / (s + lambda_),
        "This is the part that the penalty removes.": free - tamed,
    })
    p.solution(r"""
        With no penalty it is $\sigma/s = @free$. The penalty multiplies this by
        $@s^2/(@s^2 + @lambda_) = @factor$, which leaves @tamed. A direction with $s = 10$ keeps
        @strong of its size. So the penalty removes the peak at little cost.
    """)
