"""The introduction, and what several questions share."""

from lecture_lib.checks.authoring import Assignment, Mistake

assignment = Assignment(
    "bias-variance",
    "Bias and variance",
    """
    A laboratory predicts the strength of concrete from its recipe, and the error is too high. The
    technician wants a better testing machine. The engineer wants a more flexible model. The
    manager wants more specimens. There is money for only one of these.

    They blame three different things: noise, bias and variance. You will build a tool to measure
    each, and then settle the argument on real concrete.

    This assignment follows chapter 10, and takes about 90 minutes. "Error" always means the mean
    squared error, with no ½ and no penalty. Where you need a ridge fit, call
    `w, b = linear.fit(X, y, lambda_=lambda_)` on the features as they are given.
    """,
)
assignment.code("from lecture_lib import linear")
FITTING = ("lecture_lib.linear", "sklearn.metrics")
SIGMA = Mistake("sigma-not-squared", "You use σ. A variance needs σ².", "10#the-decomposition")
