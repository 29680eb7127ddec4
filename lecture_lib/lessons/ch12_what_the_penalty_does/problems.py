"""Problems for the chapter on what the penalty does."""

import numpy as np

from lecture_lib.lessons.ch12_what_the_penalty_does import figures
from lecture_lib.problems.authoring import Draft, problem


@problem("12#shrinkage-along-singular-directions", minutes=2, judgement=True)
def what_is_well_measured(p: Draft) -> None:
    """What does this data measure well?"""
    sign, length = p.pick(-1, 1), p.integer(2, 4)
    along = length * np.linspace(-1, 1, 9)
    across = p.rng.permutation([-0.3, -0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.3])
    x1, x2 = np.round(along + across, 1), np.round(sign * (along - across), 1)
    total, difference = "The sum $w_1 + w_2$", "The difference $w_1 - w_2$"
    p.text("""
        The figure shows the centred chromium and nickel contents of nine steels. You fit
        $f = w_1 x_1 + w_2 x_2 + b$ to their noisy strengths, by least squares.
    """)
    p.figure(figures.two_contents, "The contents are x₁ = @x1 and x₂ = @x2.", x1=x1, x2=x2)
    precise, noisy = (total, difference) if sign > 0 else (difference, total)
    p.choice("Which will change least if you measure the strengths again?", precise, wrong={
        noisy: "Do the steels spread much or little in the direction that this one needs?",
        "$w_1$ alone": "The two contents change together, so their effects are hard to separate.",
    })
    p.choice("Which will a small L2 penalty shrink by the larger fraction?", noisy, wrong={
        precise: "The penalty shrinks most where the singular value is smallest.",
        "Both by the same fraction": "Each direction has its own shrinkage factor.",
    })
    named, other = precise.lower(), noisy.lower()
    p.solution("""
        The steels spread far along the direction $(1, @sign)$. The part of the weights along it is
        @named, so that is well measured. Across it they hardly spread. So @other is noisy, and
        the penalty shrinks it most.
    """)


@problem("12#shrinkage-along-singular-directions", minutes=4)
def shrink_each_direction(p: Draft) -> None:
    """Shrink each direction."""
    lambda_, along, across = p.pick(3, 6, 12), p.integer(2, 6), p.integer(2, 9)
    strong, weak = lambda_ * p.pick(3, 4, 9), lambda_ // p.pick(1, 3)
    first, second = strong / (strong + lambda_), weak / (weak + lambda_)
    free = np.array([along + across, along - across])
    w2 = first * along - second * across
    p.text(r"""
        Centred data has $s_1^2 = @strong$ along the direction $(1, 1)$, and $s_2^2 = @weak$ along
        $(1, -1)$. The least-squares weights are $\mathbf{w} = @free$. Take $\lambda = @lambda_$.
    """)
    p.number("What is the shrinkage factor of the first direction?", first, wrong={
        "This is the fraction that is removed. The factor is the fraction kept.": 1 - first,
        "The value given is already squared.": strong**2 / (strong**2 + lambda_),
    })
    p.number("What is the ridge weight $w_2$?", w2, wrong={
        "The factors belong to directions, and not to single weights.": second * free[1],
        "The direction with less spread gets the smaller factor.": second * along - first * across,
        "This is $w_1$.": first * along + second * across,
    })
    p.solution(r"""
        The factors are $@strong/(@strong + @lambda_) = @first$ and
        $@weak/(@weak + @lambda_) = @second$. Split the weights into
        $@along\,(1, 1) + @across\,(1, -1)$, and shrink each part:

        $$w_2 = @first \cdot @along - @second \cdot @across = @w2$$
    """)


@problem("12#effective-degrees-of-freedom", minutes=4)
def correct_the_training_error(p: Draft) -> None:
    """How much does the training error flatter?"""
    lambda_, m, sigma = p.pick(4, 8, 12), p.pick(10, 20, 25), p.integer(3, 6)
    squares = lambda_ * np.array([p.pick(9, 19), p.pick(1, 3, 4), 0.25])
    factors, train = squares / (squares + lambda_), sigma**2 - p.integer(1, 3)
    df = 1 + factors.sum()
    gap = 2 * sigma**2 * df / m
    expected = train + gap
    p.text(r"""
        A ridge model has three weights and $b$. The values of $s_k^2$ are @squares, and
        $\lambda = @lambda_$. On its $m = @m$ specimens, its mean squared error is @train.
        The noise has $\sigma = @sigma$.
    """)
    p.number("What are its effective degrees of freedom?", df, wrong={
        "Add 1 for $b$, which is never shrunk.": df - 1,
        "This counts the parameters. A shrunk direction counts as less than 1.": 4,
    })
    p.number("Estimate its error on new measurements of the same specimens.", expected, wrong={
        "This is the gap. Add it to the training error.": gap,
        "The gap has a factor of 2.": train + gap / 2,
        "Use the effective degrees of freedom, and not the count.": train + 8 * sigma**2 / m,
    })
    p.solution(r"""
        The shrinkage factors are @factors. With 1 for $b$, they add up to $\mathrm{df} = @df$.
        The new error is about

        $$@train + \frac{2 \cdot @sigma^2}{@m} \cdot @df = @expected$$
    """)


@problem("12#the-penalty-as-a-prior-belief", minutes=4)
def top_of_the_posterior(p: Draft) -> None:
    """Belief meets measurement."""
    y, sigma, tau = p.integer(3, 12), p.pick(2, 3, 4, 6), p.pick(0.5, 2, 4)
    lambda_ = sigma**2 / tau**2
    p.text(r"""
        The model is $f = wx$. Your prior for $w$ is a bell curve around 0, of width $\tau$.
        You measure $y = @y$ at $x = 1$, with noise of width $\sigma$. The posterior is highest
        where this is lowest:

        $$C = \frac{(w - @y)^2}{2\sigma^2} + \frac{w^2}{2\tau^2}$$
    """)
    p.formula("Which $w$ is that?", "@y tau^2/(tau^2 + sigma^2)", positive="sigma tau", wrong={
        "More noise should move $w$ towards the prior's 0.": "@y sigma^2/(tau^2 + sigma^2)",
        "The widths are squared in $C$, and stay squared.": "@y tau/(tau + sigma)",
        "This is the top of the likelihood alone.": "@y",
    })
    p.number(r"Which ridge $\lambda$ matches $\sigma = @sigma$ and $\tau = @tau$?", lambda_, wrong={
        r"More noise needs a larger $\lambda$, and not a smaller one.": 1 / lambda_,
        "Both widths are squared.": sigma / tau,
    })
    p.solution(r"""
        The slope is $(w - @y)/\sigma^2 + w/\tau^2$. It is 0 at

        $$w = \frac{@y \tau^2}{\tau^2 + \sigma^2} = \frac{@y}{1 + \sigma^2/\tau^2}$$

        This is ridge with $\lambda = \sigma^2/\tau^2$, here $@sigma^2/@tau^2 = @lambda_$.
    """)


@problem("12#early-stopping", minutes=4)
def stop_early(p: Draft) -> None:
    """How far has the descent come?"""
    m, alpha, rate = p.pick(20, 40, 100), p.pick(0.1, 0.2, 0.5), p.pick(0.01, 0.02, 0.05, 0.1)
    square, steps = round(rate * m / alpha, 1), p.pick(25, 50, 200)
    left, lambda_ = 1 - rate, m / (alpha * steps)
    p.text(r"""
        Gradient descent starts at $\mathbf{w} = 0$, with no penalty, $\alpha = @alpha$ and
        $m = @m$. One singular direction has $s^2 = @square$.
    """)
    prompt = "What fraction of its final value does the weight along it have after $t$ steps?"
    p.formula(prompt, "1 - @left^t", ranges={"t": (1, 50)}, wrong={
        "This is the fraction of the distance that remains.": "@left^t",
        "Each step covers a part of the *remaining* distance, so the steps get shorter.": "@rate t",
        r"Each step covers the fraction $\alpha s^2/m$. What does it leave?": "1 - @rate^t",
    })
    prompt = r"""
        You stop after @steps steps. Which $\lambda$ has the same effect on the other directions,
        whose $s$ is very small?
    """
    p.number(prompt, lambda_, wrong={
        r"More steps act like a smaller $\lambda$.": 1 / lambda_,
        r"A step's length depends on $\alpha$ too.": m / steps,
        r"Our cost divides $\lambda$ by $m$, so $m$ is needed here.": lambda_ / m,
    })
    p.solution(r"""
        Each step covers $@alpha \cdot @square / @m = @rate$ of the remaining distance. After $t$
        steps, $@left^t$ of it remains, so the direction has $1 - @left^t$ of its value.
        For a small $s$, the matching penalty is $\lambda \approx m/(\alpha t) = @lambda_$.
    """)
