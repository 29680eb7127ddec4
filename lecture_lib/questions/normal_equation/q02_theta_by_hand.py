"""Question 2: Two equations by hand."""

from lecture_lib.checks import kinds
from lecture_lib.questions.mistakes import cost, normal
from lecture_lib.questions.normal_equation.opening import assignment

assignment.number(
    "theta_by_hand",
    title="Two equations by hand",
    points=2,
    section="8#adding-the-penalty",
    text=r"""
    Setting the gradient of the regularized cost to zero gives the normal equation:

    $$
    \left(A^\top A + \lambda L\right) \boldsymbol\theta = A^\top \mathbf{y}
    $$

    where $L$ is a diagonal matrix that says which parameters are penalized. Three samples have the
    absorbances $x = 1, 2, 3$ and the fat contents $y = 2, 3, 7$. Take $\lambda = 2$. Write out the
    two equations and solve them on paper. Answer with a list, `[b, w]`.
    """,
    hints=(
        r"$A^\top A$ has the rows $(m, \sum x)$ and $(\sum x, \sum x^2)$. "
        r"$A^\top \mathbf{y}$ is $(\sum y, \sum xy)$.",
        "λ is added to only one of the four entries. Which parameter is penalized?",
    ),
    answer=[1.5, 1.25],
    tolerance=5e-3,
    wrong=[
        (
            [1.25, 1.5],
            kinds.WRONG_ORDER.worded(
                "Check the order of your list: b comes first.",
                "8#the-column-of-ones-and",
            ),
        ),
        ([-1, 2.5], cost.NO_PENALTY),
        ([9 / 22, 73 / 44], normal.LAMBDA_I),
        ([-3 / 17, 73 / 34], normal.ZERO_MISPLACED),
        ([2.75, 0.625], normal.TIMES_M),
        ([0.25, 1.875], normal.OVER_M),
        ([2 / 3, 5 / 3], normal.HALVED),
        ([4, 1.25], normal.CENTRED_BIAS),
    ],
)
