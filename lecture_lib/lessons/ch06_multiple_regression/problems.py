"""Problems for the chapter on multiple linear regression."""

import numpy as np

from lecture_lib.lessons.ch06_multiple_regression import figures
from lecture_lib.problems.authoring import Draft, problem


@problem("6#from-one-feature-to-many", minutes=2)
def read_the_table(p: Draft) -> None:
    """Read the notation."""
    chromium, nickel, hours = p.integers(12, 25, 5), p.integers(6, 11, 5), p.integers(1, 5, 5)
    hardness = 10 * p.integers(15, 30, 5)
    X, (i, j) = np.column_stack([chromium, nickel, hours]), p.rng.permutation(3)[:2] + 1
    value = int(X[i - 1, j - 1])
    p.text("A linear model predicts the hardness of a steel from the other columns of this table.")
    p.table(chromium="Cr (g/kg)", nickel="Ni (g/kg)", hours="time (h)", hardness="hardness (HV)")
    p.number("What is $x_@j^{(@i)}$?", value, wrong={
        "The upper index chooses the row, and the lower one the column.": X[j - 1, i - 1],
        "Mathematics counts the rows from 1.": X[i, j - 1],
    })
    p.number("How many parameters does the model have?", 4, wrong={
        "The bias is a parameter too.": 3,
        "The target has no weight, and the number of examples does not matter.": 5,
    })
    p.solution("Row @i and column @j hold @value. The model has three weights and one bias.")


@problem("6#reading-a-model-term-by-term", minutes=3, judgement=True)
def steel_model(p: Draft) -> None:
    """A model for steel."""
    w1, w2, b = p.pick(300, 400, 500), p.pick(-2, -3, -4), p.pick(250, 300)
    carbon, finer = p.pick(0.1, 0.2), p.pick(5, 10, 15)
    change, per_mm = w1 * carbon - w2 * finer, 1000 * w2
    p.text("""
        An invented model gives the yield strength of a steel, in MPa, as
        $f = @w1 x_1 @+w2 x_2 + @b$. Here $x_1$ is the carbon content in %, and $x_2$ is the grain
        size in µm.
    """)
    prompt = "You raise $x_1$ by @carbon, and lower $x_2$ by @finer. How much does $f$ rise?"
    p.number(prompt, change, wrong={
        "The bias is in both predictions, so it cancels.": change + b,
        "The grain size falls, and its weight is negative.": w1 * carbon + w2 * finer,
    })
    p.number("You now measure grains in mm. Which $w_2$ gives the same model?", per_mm, wrong={
        "The feature's numbers become smaller, and the product must stay the same.": w2 / 1000,
        "The same weight would now multiply much smaller numbers.": w2,
    })
    p.choice("Which feature matters more?", "The weights alone cannot tell", wrong={
        "Carbon, because its weight was larger": "That was true only with grains in µm.",
        "Grain size, because its weight is now larger": "A new unit changes no prediction.",
    })
    p.solution(r"""
        The change is $@w1 \cdot @carbon + @(w2) \cdot (-@finer) = @change$ MPa. In mm, $x_2$ is
        1000 times smaller, so $w_2 = @per_mm$. The size of a weight depends on its unit. To compare
        two features, you must also know how much each one varies.
    """)


@problem("6#the-dot-product", minutes=2, judgement=True)
def multiply_or_dot(p: Draft) -> None:
    """One number, or three?"""
    w, x, b = p.integers(-4, 4, 3), p.integers(1, 5, 3), p.integer(2, 9)
    p.require(w.all())
    terms, f = w * x, int(w @ x + b)
    each, twice = terms + b, f + 2 * b
    code, printed, why = p.pick(
        ("w * x + b", "The array `@each`", "`*` does not add the terms, so each one gets the bias"),
        ("w @ x + b", "The number @f", "the dot product adds the terms, and the bias follows once"),
        ("np.sum(w * x + b)", "The number @twice", "the bias is added to each term before the sum"),
    )
    p.text("`w` is the NumPy array `@w`, `x` is the array `@x`, and `b` is @b.")
    p.choice("What is `@code`?", printed, wrong={
        "The array `@each`": "Does anything in this expression add the three terms?",
        "The number @f": "This is the model's prediction. Does this expression compute it?",
        "The number @twice": "This adds the terms, and the bias three times. Does the expression?",
        "The array `@terms`": "These are the three products alone.",
    })
    p.solution("The products are @terms, and the prediction should be @f. In `@code`, @why.")


@problem("6#gradient-descent-with-n-features", minutes=4)
def one_step(p: Draft) -> None:
    """One step with two features."""
    x1, x2, y, alpha = p.integers(0, 4, 2), p.integers(0, 4, 2), p.integers(1, 6, 2), 0.1
    j = p.pick(1, 2)
    p.require(x1[0] != x1[1])
    own, other = (x1, x2) if j == 1 else (x2, x1)
    row, error = np.array([x1[j - 1], x2[j - 1]]), -y
    slope = error @ own / 2
    new = -alpha * slope
    p.text(r"""
        Start with both weights and the bias at 0. Take one step of gradient descent on these two
        examples, with $\alpha = @alpha$ and no penalty.
    """)
    p.table(x1="$x_1$", x2="$x_2$", y="$y$")
    p.number("What is the new $w_@j$?", new, decimals=2, wrong={
        "Each weight uses its own column.": alpha * y @ other / 2,
        "Multiply the errors by a column of the table, and not by a row.": alpha * y @ row / 2,
        "Divide the sum by $m$.": 2 * new,
        "The error is $f - y$, and the step goes against the slope.": -new,
    })
    p.solution(r"""
        Both predictions are 0, so the errors are @error. Their dot product with the column @own,
        divided by $m = 2$, is @slope. So $w_@j = 0 - @alpha \cdot @(slope) = @new$.
    """)


@problem("6#fitting-real-house-sales", minutes=2, judgement=True)
def judge_the_model(p: Draft) -> None:
    """Is the model any good?"""
    baseline, low, gap = p.integer(60, 90), p.integer(15, 25), p.integer(1, 3)
    good, over = "It is useful, with no sign of overfitting", "It overfits"
    weak, high = "It underfits: it needs better features", baseline - gap
    verdict, train, test, why = p.pick(
        (good, low, low + gap, "far below the baseline's, and close to the training error"),
        (over, low, high, "far above the training error"),
        (weak, high - gap, high, "near the baseline's, like the training error"),
    )
    p.text("""
        A linear model with no penalty predicts the strength of an alloy. Its RMSE is @train MPa on
        the training set and @test MPa on the test set. Always predicting the training mean has a
        test RMSE of @baseline MPa.
    """)
    p.choice("What do you conclude about the model?", verdict, wrong={
        good: "Compare its test error with the baseline's.",
        over: "A test error is usually a little above the training error. Is this one far above?",
        weak: "Then even the training error would be near the baseline's.",
    })
    p.solution("The test error, @test MPa, is @why. @verdict.")


@problem("6#feature-scaling", minutes=2, judgement=True)
def read_the_valley(p: Draft) -> None:
    """Read the valley."""
    narrow, wide, j = p.integer(2, 5) / 2, p.integer(8, 12) / 2, p.pick(1, 2)
    reach, k = np.where(np.arange(1, 3) == j, narrow, wide), 3 - j
    p.text("""
        The figure shows two contours of the cost, for two unrelated features with mean 0. One
        feature has a larger standard deviation than the other.
    """)
    alt = "Along w₁ and w₂, the outer ring reaches @reach from its centre."
    p.figure(figures.valley, alt, reach=reach)
    p.choice("Which feature has the larger standard deviation?", "Feature @j", wrong={
        f"Feature {k}": "With large feature values, a small change in the weight costs a lot.",
    }, shuffle=False)
    p.choice("Which weight will gradient descent find more slowly?", "$w_@k$", wrong={
        f"$w_{j}$": "The cost is steep along this weight, so its steps are large.",
        r"Neither: they share one $\alpha$": "The slopes differ, so the steps do too.",
    }, shuffle=False)
    p.solution(r"""
        The rings are narrow along $w_@j$: a small change in it moves the predictions far. So
        feature @j has the larger values. This steep direction limits $\alpha$, and then $w_@k$
        moves slowly along the flat one.
    """)


@problem("6#feature-scaling", minutes=3)
def original_units(p: Draft) -> None:
    """Back to the original units."""
    w, b = 10 * p.integer(2, 6), 10 * p.integer(15, 30)
    p.text(r"""
        A furnace temperature $x$ is standardized as $x' = (x - \mu)/\sigma$. The fitted hardness is
        $f = @w x' + @b$. You want the same model in the form $f = wx + b$.
    """)
    p.formula("What is $w$?", "@w / sigma", positive="mu sigma", wrong={
        r"One degree is only $1/\sigma$ of a standard deviation.": "@w sigma",
        "This is the weight for one standard deviation, and not for one degree.": "@w",
    })
    p.formula("What is $b$?", "@b - @w mu / sigma", positive="mu sigma", wrong={
        r"This is the prediction at $x = \mu$. The bias is the one at $x = 0$.": "@b",
        r"The mean is divided by $\sigma$ too.": "@b - @w mu",
        "The mean is subtracted.": "@b + @w mu / sigma",
    })
    p.solution(r"""
        Put in the definition of $x'$, and collect the terms:

        $$f = \frac{@w}{\sigma} x + \Big(@b - \frac{@w \mu}{\sigma}\Big)$$
    """)
