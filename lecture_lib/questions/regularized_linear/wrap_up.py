"""The last step, without points: the answers at work on real data."""

from lecture_lib.questions.regularized_linear.opening import assignment

assignment.text(
    """
    ## Your functions on real houses

    This step has no points. The agent's records are 40 real sales from Ames, with size, bedrooms,
    floors and age. All products of these up to degree 3 give 34 features. The other sales stand
    for the houses that she will price in the future.

    Before you run the cell, predict: as λ grows, what happens to the error on her 40 houses, to
    the error on the others, and to the number of steps?
    """
)
assignment.code(
    """
    from lecture_lib import datasets, features

    houses, prices = datasets.ames()
    order = np.random.default_rng(0).permutation(len(prices))
    known, future = order[:40], order[40:]
    scaled = features.Standardizer().fit(houses[known]).transform(houses)
    powers = features.polynomial(scaled, 3)
    Z = features.Standardizer().fit(powers[known]).transform(powers)
    X_known, y_known = Z[known], prices[known]

    def fit_and_report(name, gradient, penalty):
        def slope(w, b):
            dj_dw, dj_db = gradient(X_known, y_known, np.array(w), b, penalty)
            return np.array(dj_dw), dj_db

        w, b, taken = descend_until_flat(slope, np.zeros(34), 0.0, 0.03, 0.02, 20_000)
        w = np.array(w)
        J = np.squeeze(linear_cost(X_known, y_known, w, b, 0))
        J_future = np.squeeze(linear_cost(Z[future], prices[future], w, b, 0))
        print(f"{name:<13}{(2 * J)**0.5:7.1f}{(2 * J_future)**0.5:8.1f}{taken:7}")

    print("Root mean squared error, in thousands of dollars")
    print("λ              known  future  steps")
    for strength in [0, 1, 100, 500, 2000]:
        fit_and_report(strength, linear_gradient, strength)
    strengths = np.repeat([1.0, 1000.0], [4, 30])  # plain features first
    fit_and_report("1, then 1000", per_weight_gradient, strengths)
    """,
    needs=["linear_cost", "linear_gradient", "descend_until_flat", "per_weight_gradient"],
)
assignment.text(
    """
    The error on the known houses only rises with λ. The error on the future houses first falls
    and then rises: that is overfitting at one end and underfitting at the other. A penalty also
    makes the cost a rounder bowl, so descent needs far fewer steps. With λ = 0 it is still not
    flat when it reaches the limit.

    The last row is the best. Knowing which features to trust is worth more than any single λ.
    We looked at the future houses to see this, which the agent cannot do. Chapter 9 shows how to
    choose λ from the known houses alone.
    """
)
