"""The introduction, and what several questions share."""

from lecture_lib.checks.authoring import Assignment

assignment = Assignment(
    "choosing-lambda",
    "Choosing λ",
    """
    A concrete supplier wants to predict the strength of a mix that it has never made. It has
    records of 60 mixes, and many of them were tested at several ages. A consultant has fitted a
    flexible model and reports a very small error. The supplier asks you two questions. Which λ
    should the model use? And how wrong will it really be on a new mix?

    You will write cross-validation yourself, and keep every leak out of it. At the end, your own
    functions answer both questions on real tests.

    This assignment follows chapter 9, and takes about 90 minutes. Questions 6 and 7 need the
    optional section [[9#leave-one-out-in-closed-form]]. `X` has shape (m, n), with no column of
    ones, and `y` has shape (m,). "Error" means the mean squared error, with no ½ and no penalty.
    You may use `linear.fit(X, y, lambda_=...)`, `selection.ridge_path` and `features.Standardizer`,
    but not the library's folds or its cross-validation. No function may change the arrays that it
    is given.
    """,
)
assignment.code("from lecture_lib import datasets, features, linear, selection")

FITTING = (
    "lecture_lib.linear",
    "lecture_lib.features",
    "lecture_lib.selection.validation.ridge_path",
    "sklearn.base",
    "sklearn.linear_model.LinearModel",
    "sklearn.linear_model.Ridge",
    "sklearn.metrics",
    "sklearn.pipeline",
    "sklearn.preprocessing",
    "sklearn.utils",
)
