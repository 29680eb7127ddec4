"""The last step, without points: the answers at work on real data."""

from lecture_lib.questions.bias_variance.opening import assignment

assignment.text(
    """
    ## Settle the argument on real concrete

    This step has no points. The records hold 1,030 real strength tests. A few recipes were tested
    more than once at the same age, which gives a rough value for the noise. (We first remove rows
    that are exact copies.) For the models we keep the tests at 28 days, one for each mix. The
    laboratory owns 120 of these, and the others stand for its future work.

    We try a linear model and a quadratic one. Before you run the cell, predict: which part is the
    largest for each? For which one will more specimens help?
    """
)
assignment.code(
    """
    from lecture_lib import datasets, features

    records = np.unique(np.column_stack(list(datasets.concrete())), axis=0)
    same = np.unique(records[:, :8], axis=0, return_inverse=True)[1].ravel()
    noise = np.squeeze(noise_variance(records[:, 8], same))
    print(f"noise {noise:.0f}, from {len(same) - len(set(same))} repeats")

    rng = np.random.default_rng(0)
    tests = records[np.unique(same, return_index=True)[1]]
    tests = rng.permutation(tests[tests[:, 7] == 28])
    recipes, strength = tests[:, :7], tests[:, 8]
    Z = features.Standardizer().fit(recipes[:120]).transform(recipes)
    draws = rng.integers(120, size=(60, 120))

    print("degree    λ  variance  out of bag  error with 60, 120, 300")
    for degree, penalty in [(1, 1), (2, 0.01), (2, 10)]:
        P = features.polynomial(Z, degree)
        F = np.array(bootstrap_bundle(P[:120], strength[:120], draws, penalty))
        variance = np.squeeze(bundle_parts(F, strength[:120])[1])
        bagged = np.squeeze(out_of_bag_error(F, strength[:120], draws))
        held = learning_errors(
            P[:300], strength[:300], P[300:], strength[300:], [60, 120, 300], penalty
        )[1]
        curve = "".join(f"{error:6.0f}" for error in held)
        print(f"{degree:6}{penalty:5}{variance:10.0f}{bagged:12.0f}      {curve}")
    """,
    needs=[
        "bundle_parts",
        "noise_variance",
        "bootstrap_bundle",
        "out_of_bag_error",
        "learning_errors",
    ],
)
assignment.text(
    """
    The linear model has almost no variance, and its learning curve is flat. Its error is bias and
    noise, so more specimens would be wasted on it. The quadratic model with the small λ has about
    eight times the variance. With 120 specimens it loses to the linear model, and with 300 it
    wins. So the engineer and the manager are right only *together*: the flexible model needs the
    extra specimens, and the extra specimens need the flexible model.

    And the technician? Our estimate of the noise is larger than several of the held-out errors.
    No model can stay below the true noise floor, so this estimate is probably too high. It rests
    on only 13 repeats. The cheapest useful experiment is therefore one that nobody proposed: test
    the same batch several times, and find out how much room for improvement there is.
    """
)
