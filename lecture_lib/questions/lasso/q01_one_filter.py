"""Question 1: One filter by hand."""

from lecture_lib.questions.lasso.opening import assignment
from lecture_lib.questions.mistakes import common, sparse

assignment.number(
    "one_filter",
    title="One filter by hand",
    points=1,
    section="11#soft-thresholding",
    text=r"""
    One filter reads $x = (1, 2, 3, 6)$ on four samples whose fat is $y = (9, 7, 6, 2)$. Find the
    lasso weight $w$ for $\lambda = 0.8$. The model has a bias $b$. Do not rescale $x$.
    """,
    hints=(
        "The formula of soft thresholding is for centred columns. These are not centred yet.",
        "Find $p$ and $q$. The pull is negative here: which way does thresholding move it?",
    ),
    answer=-1.3,
    wrong=[
        (-19 / 14.8, sparse.DIVIDES),
        (-19.8 / 14, sparse.AWAY),
        (-18.2, sparse.NO_Q),
        (-18.2 / 4, sparse.Q_IS_M),
        (52.2 / 50, common.NOT_CENTRED.worded("You have not subtracted the means of x and y.")),
        (-18.2 / 50, common.NOT_CENTRED.worded("Your q comes from x before it was centred.")),
        (-18.8 / 14, sparse.BY_M),
        (-18.6 / 14, sparse.HALF),
        (-15.8 / 14, sparse.TIMES_M),
        (-19 / 14 + 0.8, sparse.DIVIDED_FIRST),
        (-19 / 14, sparse.NO_THRESHOLD._replace(message="That is the weight with no penalty.")),
        (1.3, sparse.SIGN_LOST),
        (0, sparse.ONE_SIDED),
    ],
)
