"""Question 4: When a perfect fit means nothing."""

from lecture_lib.checks.authoring import Credit, Mistake
from lecture_lib.questions.overfitting.opening import assignment

ONE_FEATURE = Mistake(
    "one-feature", "That count is for one feature. With two, each degree adds several weights."
)
NO_PRODUCTS = Mistake("no-products", "You count powers, but not products such as x₁x₂².")

assignment.number(
    "exact_fit_degree",
    title="When a perfect fit means nothing",
    points=1,
    section="1#overfitting-in-classification",
    text="""
    Another team fits 45 strength tests with a polynomial in **two** features, water and
    cement. The model has a weight for every power and product up to its degree, and a bias. The
    team is proud that its training error is 0.

    But a model with as many parameters as examples can usually fit any targets exactly, even
    random ones. What is the lowest degree at which this model has at least 45 parameters?
    """,
    hints=(
        "List the products with exactly 1, 2 and 3 factors. How does their number grow?",
        "Degree 2 has 2 + 3 weights and b, so 6 parameters. Keep adding degrees.",
    ),
    answer=8,
    credit=Credit(slip=0),  # These wrong values miss the point of the question.
    wrong=[
        (
            9,
            Mistake(
                "bias-not-counted",
                "Did you count the bias b? It is a parameter too.",
                "1#polynomial-features",
            ),
        ),
        (7, Mistake("too-few", "Count the parameters of that degree again. Are there enough?")),
        (44, ONE_FEATURE),
        (45, ONE_FEATURE),
        (43, Mistake("top-degree-only", "The model also keeps the terms of all lower degrees.")),
        (22, NO_PRODUCTS),
        (23, NO_PRODUCTS),
        (6, Mistake("degree-of-product", "Count factors: x₁²x₂² has degree 4, and not 2.")),
        (5, Mistake("products-twice", "x₁x₂ and x₂x₁ are the same feature. Count it once.")),
    ],
)
