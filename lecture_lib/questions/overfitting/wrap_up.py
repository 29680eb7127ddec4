"""The last step, without points: the answers at work on real data."""

from lecture_lib.questions.overfitting.opening import assignment

assignment.text(
    """
    ## Your functions on real concrete

    This step has no points. We use real tests of concrete that is 28 days old, one for each mix.
    The feature is the mass of water divided by the mass of binder (cement, slag and fly ash).
    The engineer gets 14 of the tests, and 100 others are held out.

    Before you run the cell, predict: which degree has the lowest training error, and which has
    the lowest test error?
    """
)
assignment.code(
    """
    concrete = datasets.concrete()
    day_28 = np.flatnonzero(concrete.X[:, 7] == 28)
    rows = day_28[np.unique(concrete.groups[day_28], return_index=True)[1]]
    rows = np.random.default_rng(9).permutation(rows)  # Try other seeds too.
    ratio = concrete.X[rows, 3] / concrete.X[rows, :3].sum(axis=1)
    strength = concrete.y[rows]
    few, many = (ratio[:14], strength[:14]), (ratio[:-100], strength[:-100])
    unseen = ratio[-100:], strength[-100:]

    print("RMSE in MPa")
    print("degree  training      test")
    for degree, errors in enumerate(zip(*errors_by_degree(*few, *unseen, 8)), 1):
        print(f"{degree:6}{errors[0]:10.1f}{errors[1]:10.1f}")
    """,
    needs=["errors_by_degree"],
)
assignment.text(
    """
    The colleague is right about one thing: degree 8 has the lowest training error, 4.5 MPa. But its
    test error is in the thousands, and no concrete here is stronger than 100 MPa. Some new
    mixes lie outside the range of the 14 tests, and there the high powers grow very quickly.
    Degrees 1 to 3 all have a test error near 10 MPa.

    Now try each remedy on the colleague's model, the one of degree 8.
    """
)
assignment.code(
    """
    def report(name, predictions):
        print(f"{name:<24}{np.mean((predictions - unseen[1]) ** 2) ** 0.5:9.1f}")

    print("Test RMSE in MPa")
    report("always the mean", few[1].mean())
    report("no remedy", penalized_predictions(*few, unseen[0], 8, 0))
    report(f"{len(many[1])} tests", penalized_predictions(*many, unseen[0], 8, 0))
    w_kept, b_kept = fit_kept_features(np.array(power_columns(few[0], 8)), few[1], [0, 1])
    report("keep x and x²", np.dot(power_columns(unseen[0], 8), w_kept) + b_kept)
    for penalty in [0.1, 1, 1000]:
        report(f"λ = {penalty}", penalized_predictions(*few, unseen[0], 8, penalty))
    """,
    needs=["power_columns", "errors_by_degree", "fit_kept_features", "penalized_predictions"],
)
assignment.text(
    """
    All three remedies bring the test error below 11 MPa, and so beat the 15.0 of a model that
    ignores the water. More data is the best, with 8.3, but it needs 190 more tests. The other two
    come close with the 14 that she has. With λ = 1000 the curve is almost flat, and it underfits.
    With some other seeds a remedy fails, because one new mix lies far outside the training range.

    No remedy comes near 0, because strength also depends on things that this one feature does not
    measure. Chapter 6 uses several measurements at once. First, chapter 3 shows how the penalty
    works.
    """
)
