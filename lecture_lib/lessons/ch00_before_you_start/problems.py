"""Problems for "Before you start"."""

import numpy as np

from lecture_lib.problems.authoring import Draft, problem


@problem("0#a-model-with-one-feature", minutes=1)
def one_error(p: Draft) -> None:
    """The error of one example."""
    w, b, x, miss = 10 * p.integer(2, 6), 10 * p.integer(8, 15), p.integer(2, 6), p.integer(-6, 6)
    f, error = w * x + b, 5 * miss
    y = f - error
    p.text("""
        The model $f = @w x + @b$ predicts the hardness of a steel, in HV, from its chromium
        content $x$, in percent. A specimen with $x = @x$ has a hardness of @y HV.
    """)
    p.number("What is the error of this example?", error, wrong={
        "The order matters: the error is the prediction minus the target.": -error,
        "The prediction includes the bias.": error - b,
        "The cost squares the error. The error itself keeps its sign.": error**2,
    })
    side = "high" if error > 0 else "low"
    p.solution(r"""
        The prediction is $f = @w \cdot @x + @b = @f$. The error is $f - y = @f - @y = @error$, so
        the prediction is too @side.
    """)


@problem("0#the-squared-error-cost", minutes=3, judgement=True)
def better_line(p: Draft) -> None:
    """Which line is better?"""
    y, a, b = p.integers(10, 20, 3), p.integers(-4, 4, 3), p.integers(-4, 4, 3)
    squares_a, squares_b = a @ a, b @ b
    p.require(squares_a != squares_b and abs(a.sum()) != abs(b.sum()))
    f_a, f_b, cost_a, cost_b = y + a, y + b, squares_a / 6, squares_b / 6
    p.text("Two lines, A and B, predict the same three targets.")
    p.table(y="target $y$", f_a="line A", f_b="line B")
    p.number("What is the cost $J$ of line A?", cost_a, wrong={
        "Divide the sum by $2m$, and not by $m$.": 2 * cost_a,
        "Square each error before you add.": a.sum() ** 2 / 6,
        "This is the sum of the squared errors. Divide it by $2m$.": squares_a,
    })
    winner = "A" if cost_a < cost_b else "B"
    why = "Compare the squared errors. Errors of opposite sign must not cancel."
    p.choice("Which line fits better, by this cost?", f"Line {winner}",
             wrong={"Line A": why, "Line B": why}, shuffle=False)
    p.solution(r"""
        Line A has the errors @a, so $J = @squares_a / 6 = @cost_a$. Line B has the errors @b, so
        $J = @squares_b / 6 = @cost_b$. Line @winner has the lower cost.
    """)


@problem("0#gradient-descent", minutes=4)
def one_step(p: Draft) -> None:
    """One step downhill."""
    x, y, w0, b0 = p.integer(2, 4), p.integer(3, 15), p.integer(1, 4), p.integer(1, 4)
    alpha, error = p.pick(0.01, 0.02, 0.05), w0 * x + b0 - y
    slope = error * x
    new = w0 - alpha * slope
    p.text(r"""
        A training set has one example, $x = @x$ and $y = @y$. So its cost is
        $J = \frac{1}{2} (@x w + b - @y)^2$.
    """)
    p.formula(r"What is $\partial J / \partial w$?", "@x (@x w + b - @y)", symbols="w b", wrong={
        "This is the slope for $b$. The chain rule gives one more factor.": "@x w + b - @y",
        r"The 2 from the square cancels the $\frac{1}{2}$.": "2 * @x (@x w + b - @y)",
        "The error is the prediction minus the target.": "@x (@y - @x w - b)",
    })
    prompt = r"Start at $w = @w0$ and $b = @b0$. What is $w$ after one step with $\alpha = @alpha$?"
    p.number(prompt, new, decimals=2, wrong={
        "This goes uphill. A parameter moves against its slope.": w0 + alpha * slope,
        r"Multiply the slope by $\alpha$ first.": w0 - slope,
        "The slope for $w$ is the error times $x$.": w0 - alpha * error,
    })
    p.solution(r"""
        By the chain rule, the slope is the error times $x$, which is $@x (@x w + b - @y)$. At the
        start the error is @error, so the slope is @slope.

        $$w \leftarrow @w0 - @alpha \cdot @(slope) = @new$$
    """)


@problem("0#the-sigmoid", minutes=2)
def will_it_crack(p: Draft) -> None:
    """Will it crack?"""
    w, boundary, offset = p.pick(0.5, 1.5, 2, 3), p.integer(3, 12), p.pick(-2, -1, 1, 2)
    b, x, z = -w * boundary, boundary + offset, w * offset
    p.require(abs(z) <= 3)
    f = 1 / (1 + np.exp(-z))
    p.text("""
        Under a load of $x$ kN, a bar cracks with the probability $g(@w x @+b)$, where $g$ is the
        sigmoid.
    """)
    p.number("At which load is the decision boundary?", boundary, wrong={
        "Check the sign when you solve $z = 0$.": -boundary,
        "The *probability* is 0.5 on the boundary. What is the score there?": (0.5 - b) / w,
    })
    p.number("What is the probability of a crack at $x = @x$?", f, decimals=2, wrong={
        "This is the score. Pass it through the sigmoid.": z,
        "This is the probability of no crack. The sigmoid has $e^{-z}$.": 1 - f,
    })
    p.solution(r"""
        The score $@w x @+b$ is 0 at $x = @boundary$. At $x = @x$ it is $z = @z$, so the
        probability is $1/(1 + e^{-z}) = @f$.
    """)


@problem("0#the-numpy-you-need", minutes=1, judgement=True)
def which_shape(p: Draft) -> None:
    """Which shape?"""
    m, n = p.pick(20, 30, 50, 80), p.integer(3, 6)
    rows, columns, whole, square = f"({m},)", f"({n},)", f"({m}, {n})", f"({m}, {m})"
    code, shape, reason = p.pick(
        ("X @ w - y", rows, "`X @ w` has one dot product for each row, like `y`."),
        ("X * w", whole, "`*` multiplies each row by `w`, and adds nothing."),
        ("X.mean(axis=0)", columns, "`axis=0` works down the rows, and leaves the columns."),
        ("X[0] * w", columns, "`X[0]` is one row, and `*` multiplies entry by entry."),
        ("X @ w - y.reshape(-1, 1)", square, "A flat array minus a column becomes a table."),
    )
    p.text("`X` has shape (@m, @n), `w` has shape (@n,) and `y` has shape (@m,).")
    p.choice("What is the shape of `@code`?", shape, wrong={
        rows: "This is one number for each example. Find the shape of each part first.",
        columns: "This is one number for each feature. Find the shape of each part first.",
        whole: "This is the shape of `X`. Does the expression keep every entry of it?",
        square: "This needs a column together with a flat array.",
    })
    p.solution("@reason The shape is @shape.")


@problem("0#the-python-you-need", minutes=2)
def read_the_code(p: Draft) -> None:
    """Read the code."""
    first, second, default, given = p.integer(1, 9), p.integer(1, 9), p.pick(2, 3), p.pick(4, 5)
    p.text("""
        ```python
        def mix(a, b, k=@default):
            return b, a + k * b

        a, b = @first, @second
        a, b = mix(b, a, k=@given)
        print(b)
        ```
    """)
    result = second + given * first
    p.number("What does this code print?", result, wrong={
        "The call gives `k` a value, so the default is not used.": second + default * first,
        "Arguments go by position, whatever their names are outside.": first + given * second,
        "This is the first of the two results, which goes into `a`.": first,
    })
    p.solution(r"""
        The call is `mix(@second, @first, k=@given)`. Its second result is
        $@second + @given \cdot @first = @result$, and that goes into `b`.
    """)
