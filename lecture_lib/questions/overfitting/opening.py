"""The introduction, and what several questions share."""

from lecture_lib.checks.authoring import Array, Assignment

assignment = Assignment(
    "overfitting",
    "Overfitting",
    """
    A laboratory tests concrete. Each test takes 28 days, so the engineer has only 14 results. She
    wants a curve that predicts the strength of a new mix from the amount of water in it. Her
    colleague offers a polynomial of degree 8, because it fits the 14 results better than any
    lower degree. Should she trust it?

    You will build the tools that answer this question, and then the tools that repair the model.
    At the end, your own functions work on real strength tests.

    This assignment follows chapters 1 and 2, and takes about 90 minutes. A capital `X` is a table
    of shape (m, n): m examples and n features. A small `x` is one feature, a flat array of shape
    (m,). The targets `y` have shape (m,), the weights `w` have shape (n,), and `b` is a number.
    No function may change the arrays that it is given.
    """,
)
assignment.code("from lecture_lib import datasets, features, linear")

FITTING = ("lecture_lib.linear", "lecture_lib.features", "sklearn")
Pair = tuple[Array, Array]
