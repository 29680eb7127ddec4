"""Question 3: Let the shapes guide you."""

from lecture_lib.checks import kinds
from lecture_lib.questions.mistakes import common
from lecture_lib.questions.vectorization.opening import assignment

assignment.choice(
    "gradient_shapes",
    title="Let the shapes guide you",
    points=1,
    section="7#the-whole-data-set-at-once",
    text=r"""
    `X` has shape (160, 100), and the errors `e` have shape (160,). The gradient needs the sum
    $\sum_i e^{(i)} x_j^{(i)}$ for each feature $j$. Which expression gives all these sums?
    Decide on paper, from the shapes.
    """,
    hints=(
        "The result has one entry for each feature. Which length must be summed away?",
        "`@` needs equal inner lengths. For `*`, align the two shapes on the right.",
    ),
    options={
        "`X @ e`": common.TRANSPOSE_MISSING.worded(
            "A row of X has 100 entries and e has 160. Can they be paired?"
        ),
        "`np.sum(X.T * e, axis=1)`": None,
        "`np.sum(X * e, axis=0)`": common.BROADCAST_ALIGNMENT.worded(
            "Align (160, 100) and (160,) on the right. Which two lengths meet?",
            "7#the-broadcasting-trap",
        ),
        "`X.T * e`": kinds.STAR_FOR_MATMUL.worded("That makes all the products. What adds them?"),
        "`np.sum(X.T * e, axis=0)`": common.WRONG_AXIS.worded(
            "The products have shape (100, 160). Which length does `axis=0` remove?"
        ),
    },
)
