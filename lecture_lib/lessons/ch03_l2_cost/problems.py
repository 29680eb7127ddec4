"""Problems for the chapter on the L2 cost."""

import numpy as np

from lecture_lib.lessons.ch03_l2_cost import figures
from lecture_lib.problems.authoring import Draft, problem


@problem("3#a-price-on-two-weights", minutes=3)
def lowest_total(p: Draft) -> None:
    """Where is the total lowest?"""
    free, price = p.integer(2, 12), p.integer(2, 9)
    best, twice = free / (1 + price), 2 * price
    p.text("A model has one weight. With a penalty, its cost is $J = (w - @free)^2 + @price w^2$.")
    p.formula("What is the slope $dJ/dw$?", "2(w - @free) + @twice w", symbols="w", wrong={
        "This is the slope of the first term alone. The penalty has a slope too.": "2(w - @free)",
        "The slope of $w^2$ is $2w$, in the penalty too.": "2(w - @free) + @price w",
        "The penalty is added, so its slope is added too.": "2(w - @free) - @twice w",
    })
    p.number("Which $w$ has the lowest cost?", best, wrong={
        "This is best for the first term alone. The penalty moves it.": free,
        "This is best for the penalty alone. The first term pulls the other way.": 0,
        "Both terms of the slope contain $w$. Collect them before you divide.": free / price,
    })
    p.solution(r"""
        The slope is $2(w - @free) + @twice w$. It is 0 when $(1 + @price) w = @free$, so
        $w = @best$. The penalty has moved the weight from @free towards 0, but not to 0.
    """)


@problem("3#the-regularized-cost", minutes=4)
def cost_by_hand(p: Draft) -> None:
    """A cost by hand."""
    m, lambda_, w, b = p.pick(4, 5), p.integer(2, 6), p.integers(-4, 4, 2), p.integer(1, 5)
    y, error = p.integers(3, 9, m), p.integers(-3, 3, m)
    f, errors, weights = y + error, error @ error, w @ w
    fit, penalty = errors / (2 * m), lambda_ * weights / (2 * m)
    p.text(r"A model has $\mathbf{w} = @w$ and $b = @b$. Here is its whole training set.")
    p.table(f="prediction $f$", y="target $y$")
    p.number("What is the fit term?", fit, wrong={
        "Divide the sum by $2m$, and not by $m$.": 2 * fit,
        "Square each error before you add.": abs(error).sum() / (2 * m),
    })
    p.number(r"What is the penalty, with $\lambda = @lambda_$?", penalty, wrong={
        "Is $b$ in your penalty? See [[3#why-b-is-left-out]].": penalty + lambda_ * b**2 / (2 * m),
        "Square each weight before you add.": lambda_ * abs(w).sum() / (2 * m),
        "$m$ counts the examples, and not the weights.": lambda_ * weights / 4,
        "The penalty is divided by $2m$ too.": lambda_ * weights,
    })
    p.solution(r"""
        There are $m = @m$ examples. The errors $f - y$ are @error, and their squares add up to
        @errors. The squared weights add up to @weights; $b$ is left out.

        $$\text{fit term} = \frac{@errors}{2 \cdot @m} = @fit$$

        $$\text{penalty} = \frac{@lambda_}{2 \cdot @m} \cdot @weights = @penalty$$
    """)


@problem("3#the-regularized-cost", minutes=4, judgement=True)
def cheaper_model(p: Draft) -> None:
    """Which model is cheaper?"""
    m, w_a, w_b = p.pick(5, 10, 20), p.integers(-8, 8, 2), p.integers(-8, 8, 2)
    fit_a, fit_b, b_a, b_b = p.integer(1, 6), p.integer(1, 6), p.integer(1, 9), p.integer(1, 9)
    size_a, size_b = w_a @ w_a, w_b @ w_b
    p.require((fit_b - fit_a) * (size_a - size_b) > 0)
    equal = 2 * m * (fit_b - fit_a) / (size_a - size_b)
    winner = "A" if size_a < size_b else "B"
    p.text(r"""
        Two models are compared on $m = @m$ examples. Model A has $\mathbf{w} = @w_a$, $b = @b_a$
        and a fit term of @fit_a. Model B has $\mathbf{w} = @w_b$, $b = @b_b$ and a fit term of
        @fit_b.
    """)
    other = "B" if winner == "A" else "A"
    p.choice(r"Which has the lower cost when $\lambda$ is very large?", "Model @winner", wrong={
        "Model @other": r"It fits better, but which term decides when $\lambda$ is large?",
        "Neither: their costs become equal": "The weights are fixed, so the penalties move apart.",
    }, shuffle=False)
    p.number(r"At which $\lambda$ are their costs equal?", equal, wrong={
        "The penalty is divided by $2m$, and not by $m$.": equal / 2,
        "The penalty is divided by $2m$.": equal / (2 * m),
    })
    p.solution(r"""
        The biases play no part. The squared weights add up to @size_a for A and @size_b for B, so

        $$J_A = @fit_a + \frac{@size_a}{2 \cdot @m} \lambda$$

        $$J_B = @fit_b + \frac{@size_b}{2 \cdot @m} \lambda$$

        These are equal at $\lambda = @equal$. Above that, the smaller weights of model @winner win.
    """)


@problem("3#how-balances-the-two-terms", minutes=2)
def shrunk_weight(p: Draft) -> None:
    """How much of a weight is left?"""
    m, lambda_, free = p.pick(10, 20, 30, 40, 60), p.pick(5, 10, 20, 40), p.integer(4, 30)
    w = free * m / (m + lambda_)
    p.text("A model has one standardized feature and $m = @m$. With no penalty, $w = @free$.")
    p.number(r"What is $w$ with $\lambda = @lambda_$?", w, wrong={
        "This is the part that the weight loses.": free - w,
        "The penalty multiplies a weight by a fraction. It subtracts nothing.": free - lambda_,
        "The L2 penalty shrinks a weight, but never to 0.": 0,
    })
    p.solution(r"""
        The weight keeps the fraction $m/(m + \lambda)$:

        $$w = \frac{@m}{@m + @lambda_} \cdot @free = @w$$
    """)


@problem("3#how-balances-the-two-terms", minutes=2, judgement=True)
def read_the_errors(p: Draft) -> None:
    """Too much penalty, or too little?"""
    powers, centre, noise = np.arange(-4, 5), p.integer(-1, 1), p.integer(15, 30)
    rise = 1 / (1 + 5.0 ** (centre + 2 - powers))
    fall = 1 / (1 + 5.0 ** (powers - centre + 2))
    train = np.round(noise * (1 - 0.8 * fall) + p.integer(35, 50) * rise)
    test = np.round(train + 3 + p.integer(45, 60) * fall)
    lowest, best = test.min(), 10.0 ** powers[test.argmin()]
    k = p.pick(0, 1, 7, 8)
    used, seen, unseen = 10.0 ** powers[k], train[k], test[k]
    p.text(r"A model was fitted with nine values of $\lambda$. You now use $\lambda = @used$.")
    alt = "For λ = 0.0001, 0.001, … 10,000, the training errors are @train, the test errors @test."
    p.figure(figures.errors_by_lambda, alt, lambdas=10.0**powers, train=train, test=test)
    overfits, underfits = r"It overfits: raise $\lambda$", r"It underfits: lower $\lambda$"
    p.choice("What is wrong with your model?", overfits if used < best else underfits, wrong={
        overfits: "A model that overfits has a low training error. Is yours low?",
        underfits: "A model that underfits has a high training error. Is yours high?",
        r"It overfits: lower $\lambda$": r"A lower $\lambda$ frees the weights to overfit more.",
        r"It underfits: raise $\lambda$": r"A higher $\lambda$ flattens the model further.",
    }, shuffle=False)
    p.number(r"What test error does the best $\lambda$ give?", lowest, within=3, wrong={
        "This is the lowest training error. Read the other curve.": train.min(),
    })
    fault = "low, so the model overfits" if used < best else "high too, so the model underfits"
    p.solution(r"""
        At $\lambda = @used$ the test error is @unseen. The training error, @seen, is @fault.
        The test error is lowest near $\lambda = @best$, where it is @lowest.
    """)


@problem("3#why-b-is-left-out", minutes=3, judgement=True)
def suspect_bias(p: Draft) -> None:
    """Can you trust this program?"""
    m, lambda_ = p.pick((10, 10), (15, 5), (20, 5), (30, 10), (40, 10), (45, 5))
    mean, shift = 20 * p.integer(2, 15), p.pick(100, 200, 500)
    kept = m / (m + lambda_)
    sound, penalized = "Nothing: this $b$ is right", "Its penalty includes $b$"
    state, b = p.pick((sound, mean), (penalized, kept * mean))
    shifted, shrunk = mean + shift, kept * mean
    p.text(r"""
        A program fits ridge regression to $m = @m$ examples, with standardized features and
        $\lambda = @lambda_$. The mean of the targets is @mean. The program reports $b = @b$.
    """)
    p.choice("Judging by this $b$, what is wrong with the program?", state, wrong={
        sound: "With standardized features, the mean prediction is $b$. What should that be?",
        penalized: "That would pull $b$ away from the mean of the targets, towards 0.",
        "Its penalty is too strong": r"A right program gives the same $b$ for every $\lambda$.",
    })
    p.number("You add @shift to every target. What $b$ does a right program give?", shifted, wrong={
        "The weights stay the same, but something must absorb the shift.": mean,
        "This is what a penalty on $b$ would give.": kept * shifted,
        "Start from the right $b$, which the penalty does not shrink.": shrunk + shift,
    })
    p.solution(r"""
        The features have mean 0 and $b$ is free, so the right $b$ is the mean of the targets,
        @mean. A penalty on $b$ would leave $m/(m + \lambda) = @kept$ of that, which is @shrunk.
        The program reports @b. After the shift, the right $b$ is $@mean + @shift = @shifted$.
    """)


@problem("3#why-divide-by-2m", minutes=4)
def other_scaling(p: Draft) -> None:
    """Another book's cost."""
    m, lambda_ = p.pick(20, 50, 100, 200), p.pick(2, 4, 5, 10)
    under, strength, key, share = p.pick(
        ("m", "a", "lambda/m", 1), ("m", r"\frac{a}{2}", "2lambda/m", 2),
        ("2m", "a", "lambda/2m", 0.5), ("2m", r"\frac{a}{2}", "lambda/m", 1),
    )
    a = share * lambda_ / m
    p.text(r"""
        Another book minimizes this cost, with a number $a$ in place of our $\lambda$:

        $$\frac{1}{@under} \sum_i \left(f^{(i)} - y^{(i)}\right)^2 + @strength \sum_j w_j^2$$
    """)
    p.formula(r"Which $a$ gives the same weights as our $\lambda$?", key, wrong={
        "The two costs scale their terms differently, so the value cannot be copied.": "lambda",
        "Their penalty is not divided by $m$. Must $a$ be larger or smaller?": "@share m lambda",
        "Compare the 2s in the two costs again.": "lambda/2m" if share == 1 else "lambda/m",
    }, positive="lambda m")
    p.number(r"What is $a$ for $\lambda = @lambda_$ and $m = @m$?", a, wrong={
        "The value cannot be copied from one cost to the other.": lambda_,
    })
    p.solution(r"""
        Multiplying a cost by a positive number does not move its lowest point. Only the ratio of
        the two factors matters. In our cost, the penalty's factor is $\lambda$ times the fit
        term's. So we need $@strength = \frac{\lambda}{@under}$. With $\lambda = @lambda_$ and
        $m = @m$, this gives $a = @a$.
    """)


@problem("3#the-penalty-depends-on-units", minutes=3, judgement=True)
def change_of_unit(p: Draft) -> None:
    """A change of unit."""
    old, new, factor = p.pick(
        ("centimetres", "millimetres", 10), ("millimetres", "centimetres", 0.1),
        ("metres", "centimetres", 100), ("centimetres", "metres", 0.01),
    )
    lambda_ = p.integer(2, 9) * p.pick(1, 10, 100)
    more, less = "The penalty restrains it more", "The penalty restrains it less"
    same, effect = lambda_ * float(factor) ** 2, "less" if factor > 1 else "more"
    p.text(r"""
        A model's only feature is a length in @old, which is not standardized. You have chosen
        $\lambda = @lambda_$. Then you convert the lengths to @new, and fit again.
    """)
    p.choice(r"With the same $\lambda$, what happens to the line?", less if factor > 1 else more, {
        more: "The feature's numbers grow. What happens to the weight that gives the same line?",
        less: "The feature's numbers shrink. What happens to the weight that gives the same line?",
        "Nothing: it predicts the same": r"That is true only at $\lambda = 0$.",
    }, shuffle=False)
    p.number(r"Which $\lambda$ gives the same predictions as before?", same, wrong={
        "The penalty squares the weight.": lambda_ * factor,
        "This goes the wrong way. Does the weight grow or shrink?": lambda_ / factor**2,
        "The same line now has another weight, and so another penalty.": lambda_,
    })
    p.solution(r"""
        Every length is multiplied by @factor, so the same line needs the weight $w / @factor$.
        Its penalty is divided by $@factor^2$, so the penalty restrains the line @effect.
        To undo this, take $\lambda = @lambda_ \cdot @factor^2 = @same$.
    """)
