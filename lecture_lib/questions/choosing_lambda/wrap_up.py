"""The last step, without points: the answers at work on real data."""

from lecture_lib.questions.choosing_lambda.opening import assignment

assignment.text(
    """
    Try your repaired program on pure noise. These targets have variance 1 and nothing to do with
    the features, so no model can have a true error below 1. An honest estimate is near 1 or above.
    """
)
assignment.code(
    """
    rng = np.random.default_rng(0)
    X_noise, y_noise = rng.normal(size=(40, 2000)), rng.normal(size=40)
    five = np.arange(40) % 5
    peeked = X_noise[:, strongest(X_noise, y_noise, 10)]
    for name, table in [("on all rows: ", peeked), ("in each fold:", X_noise)]:
        error = np.squeeze(screened_error(table, y_noise, five, 10, 1))
        print(f"selected {name} {error:.2f}")
    """,
    needs=["screened_error"],
)
assignment.text(
    """
    ## Your functions on real concrete

    This step has no points. The supplier's records are the real tests of 60 mixes. The inputs are
    seven ingredients and the logarithm of the age. All their products up to degree 3 give 164
    features. The tests of all the other mixes are our test set.

    We choose λ in three ways. The consultant's folds ignore the mixes, and so does leave-one-out.
    Your folds keep each mix together. Before you run the cell, predict: which way promises the
    lowest error, and which promise will be nearest to the truth?
    """
)
assignment.code(
    """
    seed = 0  # Chooses the 60 mixes.
    concrete = datasets.concrete()
    mix, strength = concrete.groups, concrete.y
    measured = np.column_stack([concrete.X[:, :7], np.log(concrete.X[:, 7])])
    known = np.isin(mix, np.random.default_rng(seed).permutation(mix.max() + 1)[:60])
    powers = features.polynomial(measured, 3)
    Z = features.Standardizer().fit(powers[known]).transform(powers)
    X_known, y_known = powers[known], strength[known]
    grid = np.logspace(-3, 3, 13)

    def report(name, errors, chosen):
        errors, chosen = np.ravel(errors), np.ravel(chosen)[0]
        w, b = linear.fit(Z[known], y_known, lambda_=chosen)
        true = np.mean((Z[~known] @ w + b - strength[~known]) ** 2)
        promised = errors[list(grid).index(chosen)]
        print(f"{name:<15}{chosen:7.3g}{promised:10.0f}{true:7.0f}")

    print("Mean squared error, in MPa²")
    print("folds                λ  promised   test")
    by_row = np.random.default_rng(seed).permutation(len(y_known)) % 5
    table = np.array(fold_error_table(X_known, y_known, by_row, grid))
    report("random rows", table.mean(axis=0), one_se_choice(table, grid)[0])
    loo = [leave_one_out_error(Z[known], y_known, value)[1] for value in grid]
    report("leave-one-out", loo, grid[np.argmin(loo)])
    by_mix = np.array(folds_by_mix(mix[known], 5), dtype=int)
    table = np.array(fold_error_table(X_known, y_known, by_mix, grid))
    best, limit, one_se = one_se_choice(table, grid)
    report("by mix", table.mean(axis=0), best)
    report("by mix, one SE", table.mean(axis=0), one_se)
    """,
    needs=["folds_by_mix", "fold_error_table", "one_se_choice", "leave_one_out_error"],
)
assignment.text(
    """
    Random rows and leave-one-out promise an error below 20, and choose a small λ. On new mixes,
    their models have errors above 500. Their held-out rows were not really new: the same mix, at
    another age, was in the training set. So they rewarded a model that remembers mixes. This
    sample is a severe case. With the seeds 1 to 4 the damage is smaller, but these two methods
    promise too little every time.

    Folds by mix promise more error, 60, and choose λ = 100. That model has a test error of 60, or
    about 8 MPa as an RMSE. Give the supplier this λ and this test error. The
    one-standard-error rule gives a smoother model that is almost as good.

    With the other seeds, even this promise is a little too hopeful. It is the lowest of 13
    estimates, and a small sample can miss unusual mixes.
    That is why we keep a test set. We looked at it four times here, to
    compare the methods. In your own work, decide on the method first, and look once.
    """
)
