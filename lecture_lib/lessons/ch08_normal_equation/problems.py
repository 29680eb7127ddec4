"""Problems for the chapter on the normal equation."""

import numpy as np

from lecture_lib.problems.authoring import Draft, problem


@problem("8#the-column-of-ones-and", minutes=2)
def read_theta(p: Draft) -> None:
    """From θ to a prediction."""
    theta, x = p.integers(-5, 9, 3), p.integers(2, 6, 2)
    row = np.append(1, x)
    h, b = int(theta @ row), theta[0]
    p.text("""
        A program fits a model with a design matrix, whose first column is the ones. It returns
        `theta = @theta`.
    """)
    p.number("What does it predict for the features @x?", h, wrong={
        r"The bias is the first entry of $\boldsymbol\theta$, and not the last.": theta @ [*x, 1],
        r"$\theta_0$ counts too: its feature is always 1.": h - b,
    })
    p.solution("Put a 1 in front of the features: @row. Its dot product with @theta is @h.")


@problem("8#deriving-the-normal-equation", minutes=5)
def solve_by_hand(p: Draft) -> None:
    """The normal equation by hand."""
    x, y = np.sort(p.rng.permutation(5)[:3]), p.integers(0, 7, 3)
    sx, sxx, sy, sxy = x.sum(), x @ x, y.sum(), x @ y
    p.require(sxy > 0)  # With a right side of 0, any multiple of the row would be right.
    w = (3 * sxy - sx * sy) / (3 * sxx - sx**2)
    b = (sy - sx * w) / 3
    p.text(r"You fit $h = \theta_0 + \theta_1 x$ to these three examples, with no penalty.")
    p.table(x="$x$", y="$y$")
    prompt = r"""
        The second row of the normal equation is $\ldots = @sxy$. What is its left side? Write $b$
        for $\theta_0$ and $w$ for $\theta_1$.
    """
    p.formula(prompt, "@sx b + @sxx w", symbols="b w", wrong={
        "This is the first row, which belongs to the column of ones.": "3 b + @sx w",
        "Add the squares of $x$. Do not square the sum.": "@sx b + @sx^2 w",
        "The column of ones has a dot product with $x$ too.": "@sxx w",
    })
    p.number(r"Solve both rows. What is $\theta_1$?", w, decimals=2, wrong={
        "This is a line through the origin. Keep the bias.": sxy / sxx,
        r"This is $\theta_0$.": b,
    })
    p.solution(r"""
        The dot products of the columns give

        $$\begin{aligned} 3\theta_0 + @sx \theta_1 &= @sy \\
        @sx \theta_0 + @sxx \theta_1 &= @sxy \end{aligned}$$

        Subtract $@sx/3$ times the first row from the second. This gives $\theta_1 = @w$, and then
        $\theta_0 = @b$.
    """)


@problem("8#adding-the-penalty", minutes=4)
def any_lambda(p: Draft) -> None:
    """Solve it for every λ."""
    a, y = p.integer(1, 3), p.integers(1, 9, 3)
    x = np.array([-a, 0, a])
    sxx, sy, sxy = x @ x, y.sum(), x @ y
    p.require(sxy > 0 and sy % 3 == 0)  # A formula must be exact, so 5.67 would fail for 17/3.
    p.text(r"You fit $h = \theta_0 + \theta_1 x$ to these examples, with the penalty $\lambda$.")
    p.table(x="$x$", y="$y$")
    p.formula(r"What is $\theta_1$?", "@sxy / (@sxx + lambda)", positive="lambda", wrong={
        "The factor $1/m$ is in both terms, so it cancels.": "@sxy / (@sxx + lambda/3)",
        r"The penalty adds $\lambda$ to the diagonal.": "@sxy / @sxx",
        r"$\lambda$ goes into the matrix, and not to the right side.": "(@sxy - lambda) / @sxx",
    })
    p.formula(r"What is $\theta_0$?", "@sy / 3", positive="lambda", wrong={
        r"This uses $\lambda I$, which penalizes the bias.": "@sy / (3 + lambda)",
        "The column of ones has the dot product $m$ with itself.": "@sy",
    })
    p.solution(r"""
        Here $\sum x = 0$, so each row has only one unknown:

        $$\begin{aligned} 3\theta_0 &= @sy \\ (@sxx + \lambda)\,\theta_1 &= @sxy \end{aligned}$$

        So $\theta_1 = @sxy/(@sxx + \lambda)$. The bias is $@sy/3$, the mean target, for every
        $\lambda$.
    """)


@problem("8#when-there-is-no-single-answer", minutes=2, judgement=True)
def is_it_singular(p: Draft) -> None:
    """Is there one answer?"""
    few, many = p.integer(4, 15), 50 * p.integer(4, 19)
    fine, scarce = "Yes", "No, but more alloys would repair that"
    redundant = "No, and more alloys would not help"
    answer, m, columns, why = p.pick(
        (redundant, many, "the fractions of Fe, Cr and Ni", "The three fractions add up to 1"),
        (fine, many, "the fractions of Cr and Ni", "Without Fe, no column follows from the others"),
        (redundant, many, "the annealing temperature in °C and in K",
         "The column in K is the column in °C plus 273.15 times the ones"),
        (fine, many, "the annealing temperature and its square",
         "No multiple of the temperature, plus a constant, gives its square"),
        (scarce, few, f"{few} unrelated measurements", "With the bias, there are too few alloys"),
    )
    p.text(r"""
        You have @m different alloys, made only of Fe, Cr and Ni, in varied amounts and with varied
        heat treatments. You predict their hardness from @columns, with a bias and $\lambda = 0$.
    """)
    p.choice("Does the normal equation have exactly one solution?", answer, wrong={
        fine: "Count the parameters. Then try to build one column from the others and the ones.",
        scarce: "Are there fewer alloys than parameters?",
        redundant: "That needs a column that is always a sum of multiples of the others.",
    }, shuffle=False)
    p.solution(r"""
        The solution is unique unless one column can be built from the others and the ones, or there
        are fewer examples than parameters. @why. So the answer is "@answer". With $\lambda > 0$
        there is always one solution.
    """)


@problem("8#normal-equation-or-gradient-descent", minutes=3, judgement=True)
def which_is_less_work(p: Draft) -> None:
    """Which is less work?"""
    m, n = p.pick((1_000_000, 20), (200_000, 50), (50_000, 100), (20_000, 20_000), (5000, 50_000))
    steps = 100 * p.integer(5, 25)
    even = round(n + n**2 / m)
    winner = "The normal equation" if even < steps else "Gradient descent"
    p.text("""
        Count $mn^2 + n^3$ operations for the normal equation, and $mn$ for one step of gradient
        descent.
    """)
    prompt = "How many steps cost as much as the normal equation?"
    p.formula(prompt, "n + n^2/m", positive="m n", wrong={
        r"This counts only the work to form $X^\top X$.": "n",
        "This counts only the elimination.": "n^2/m",
        "Divide by the work of one step.": "m n^2 + n^3",
    })
    prompt = "You have @m examples and @n features. Descent needs @steps steps. Which is less work?"
    p.choice(prompt, winner, wrong={
        "The normal equation": "Put $m$ and $n$ into your formula. Many features are expensive.",
        "Gradient descent": "Put $m$ and $n$ into your formula. Many examples slow both methods.",
    }, shuffle=False)
    p.solution("""
        Divide $mn^2 + n^3$ by $mn$ to get $n + n^2/m$. Here that is about @even steps, and descent
        needs @steps. @winner is less work.
    """)


@problem("8#why-not-the-inverse", minutes=2, judgement=True)
def digits_left(p: Draft) -> None:
    """How many digits are left?"""
    digits, power, needed = p.pick(7, 16), p.integer(1, 7), p.integer(2, 12)
    squared = 2 * power
    left, direct = digits - squared, digits - power
    p.require(left > 0 and left != needed and needed <= direct)
    enough, avoid = "Yes", r"No: use a method that never forms $X^\top X$"
    p.text("""
        Your design matrix $X$ holds powers of a temperature, and its condition number is
        $10^{@power}$. Your program computes with @digits digits. You need @needed correct digits in
        the weights.
    """)
    p.number("How many digits can you rely on after solving the normal equation?", left, wrong={
        r"This counts the loss for $X$. The equation uses $X^\top X$.": direct,
        "This is the number of digits that you can lose.": squared,
    })
    p.choice("Is that enough?", enough if left >= needed else avoid, wrong={
        enough: "Compare the digits that are left with those that you need.",
        avoid: "Compare the digits that are left with those that you need.",
        r"No: compute the inverse of $X^\top X$": "The inverse starts from the same matrix.",
    }, shuffle=False)
    p.solution(r"""
        $X^\top X$ has the condition number $10^{@squared}$, so you keep
        $@digits - @squared = @left$ of the digits, and you need @needed. A method that works on $X$
        itself can keep about @direct.
    """)
