"""Problems for the chapter on vectorization."""

import numpy as np

from lecture_lib.problems.authoring import Draft, problem


@problem("7#counting-from-1-and-from-0", minutes=1)
def from_formula_to_index(p: Draft) -> None:
    """From the formula to the index."""
    i, j = p.integer(2, 20), p.integer(2, 9)
    p.require(abs(i - j) > 1)
    row, column = i - 1, j - 1
    p.text("The array `X` has one specimen in each row, and one feature in each column.")
    p.choice("Which entry is $x_@j^{(@i)}$?", "`X[@row, @column]`", wrong={
        "`X[@i, @j]`": "Mathematics counts from 1, and Python from 0.",
        "`X[@column, @row]`": "The row comes first, and the upper index chooses it.",
        "`X[@row, @j]`": "Python counts the columns from 0 too. Column 0 is not the bias.",
    })
    p.solution("It is feature @j of specimen @i. Subtract 1 from each: `X[@row, @column]`.")


@problem("7#three-ways-to-write-a-prediction", minutes=3, judgement=True)
def find_the_slip(p: Draft) -> None:
    """What is wrong with the loop?"""
    w, x, b = p.integers(-4, 5, 3), p.integers(1, 6, 3), p.integer(2, 9)
    terms, f = w * x, int(w @ x + b)
    results = {
        "It skips the first feature": f - terms[0],
        "It adds `b` inside the loop": f + 2 * b,
        "It keeps only the last product": terms[2] + b,
        "It never adds `b`": f - b,
    }
    p.require(len({f, *results.values()}) == 5)
    slip, printed = p.pick(*results.items())
    p.text("""
        A loop should compute the prediction for `w = @w`, `x = @x` and `b = @b`. It has one
        mistake, and it gives @printed.
    """)
    p.number("What is the right prediction?", f, wrong={"Add the bias, once.": f - b})
    p.choice("What does the loop do?", slip, wrong={
        option: f"Then it would give {result}.".replace("-", "−")
        for option, result in results.items()
    })
    p.solution("""
        The products are @terms. With the bias, they add up to @f. Try each mistake on these
        numbers: only one gives @printed. @slip.
    """)


@problem("7#why-the-vector-form-is-faster", minutes=3)
def where_the_time_goes(p: Draft) -> None:
    """Where does the time go?"""
    wait, work = 10 * p.integer(4, 30), p.pick(2, 4, 5)
    both = wait + work
    gain = both / work
    p.text("""
        In a simple model of a computer, the interpreter needs @wait ns for each line that it runs.
        The arithmetic for one weight needs @work ns, with no SIMD. A loop runs one line for each of
        $n$ weights. The vectorized form is a single line.
    """)
    p.formula("How many ns does the vectorized form need?", "@wait + @work n", positive="n", wrong={
        "This is the loop, which waits for the interpreter $n$ times.": "@both n",
        "This would be one parallel step. The arithmetic is still done $n$ times.": "@both",
        "The interpreter still runs one line.": "@work n",
    })
    p.number("For a huge $n$, what is the loop's time divided by this time?", gain, wrong={
        "The loop does the arithmetic too.": wait / work,
        "This is the loop's time for one weight. Divide by the vectorized time.": both,
    })
    p.solution("""
        The loop needs $@both n$ ns, and the vectorized form $@wait + @work n$. For a large $n$ the
        one wait no longer matters, so the ratio approaches $@both / @work = @gain$. It does not
        grow for ever.
    """)


@problem("7#the-whole-data-set-at-once", minutes=3)
def two_products(p: Draft) -> None:
    """A gradient as a matrix product."""
    X, e, j = p.integers(-2, 4, 3, 2), p.integers(-3, 3, 3), p.pick(1, 2)
    column, products = X[:, j - 1], X.T @ e
    total = products[j - 1]
    slope = total / 3
    p.text(r"""
        A linear model has no penalty. Here are its features, with one example in each row, and its
        errors $f - y$.

        $$X = @X, \quad \mathbf{e} = @e$$
    """)
    p.choice("Which expression gives the slopes for all the weights?", "`X.T @ e / 3`", wrong={
        "`X @ e / 3`": "A row of `X` has 2 entries and `e` has 3, so this is an error.",
        "`X.T * e / 3`": "This multiplies, but it does not add over the examples.",
        "`X.T @ e / 2`": "Divide by the number of examples, and not of features.",
    })
    p.number(r"What is $\partial J / \partial w_@j$?", slope, decimals=2, wrong={
        "Divide by $m$.": total,
        "This is the slope for the other weight.": products[2 - j] / 3,
    })
    p.solution(r"""
        Row @j of $X^\top$ is column @j of $X$, which is @column. Its dot product with the errors is
        @total. Divide by $m = 3$ to get @slope. `X.T @ e / 3` does this for both columns.
    """)


@problem("7#measuring-the-gain", minutes=2, judgement=True)
def read_the_timing(p: Draft) -> None:
    """How long will it take?"""
    start, each, times = 10 * p.integer(2, 6), p.integer(1, 4) / 100, p.pick(3, 4, 5, 10)
    rows = np.array([10, 100, 100_000, 1_000_000])
    micros = np.round(start + each * rows)
    last = micros[-1] / 1000
    expected = times * last
    p.text("You time a vectorized gradient on more and more examples. 1000 µs is 1 ms.")
    p.table(rows="examples", micros="time (µs)")
    prompt = "About how many ms do you expect for @times million examples?"
    p.number(prompt, expected, within=5, wrong={
        "That would need one parallel step. Compare the last two rows.": last,
        "The work grows with $m$, and not with its square.": times**2 * last,
    })
    prompt = "Why are the first two times almost equal?"
    p.choice(prompt, "Starting the call takes most of the time", wrong={
        "Up to 100 examples are computed in one step": "An instruction handles only a few numbers.",
        "NumPy skips some of the examples": "It does all the arithmetic that a loop would do.",
    })
    p.solution(r"""
        Each call needs about @start µs to start, which hides the work on a few examples. In the
        last two rows, the time is proportional to $m$. So expect
        $@times \cdot @last = @expected$ ms.
    """)


@problem("7#the-broadcasting-trap", minutes=2, judgement=True)
def what_shape(p: Draft) -> None:
    """What shape comes out?"""
    m, n = p.pick(20, 50, 80), p.integer(3, 6)
    flat, square, whole, error = f"`({m},)`", f"`({m}, {m})`", f"`({m}, {n})`", "An error"
    code, shape, why = p.pick(
        ("X @ w - y", square, "The product is flat and `y` is a column, so all pairs meet"),
        ("X @ w - y.ravel()", flat, "The product is flat, and `ravel` makes `y` flat too"),
        ("X[:, 0] - y", square, "`X[:, 0]` is flat and `y` is a column, so all pairs meet"),
        ("X * w - y", whole, "`*` keeps the shape of `X`, and `y` is used for every column"),
        ("X - y.ravel()", error, "The two last lengths differ, and neither is 1"),
    )
    p.text("`X` has the shape `(@m, @n)`, `w` has `(@n,)`, and `y` has `(@m, 1)`.")
    p.choice("What is the shape of `@code`?", shape, wrong={
        flat: "That needs two flat vectors. Find the shape on each side of the minus sign.",
        square: "That needs a flat vector on one side, and a column on the other.",
        whole: "Is a whole table left on one side? If so, do the last lengths match?",
        error: "Align the shapes on the right. A length of 1, or a missing one, always matches.",
    })
    result = shape.lower()
    p.solution("Align the two shapes on the right. @why. The result is @result.")
