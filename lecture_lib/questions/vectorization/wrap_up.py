"""The last step, without points: the answers at work on real data."""

from lecture_lib.questions.vectorization.opening import assignment

assignment.text(
    """
    ## Your functions on real spectra

    This step has no points. The data is 193 real spectra of meat, with the fat content of each.
    We hold out a quarter of them. Your functions standardize each row, and train six models for
    5,000 steps. The columns are standardized too, with the training statistics.

    The cell also times one gradient with the old kind of loops. Before you run it, guess: how long
    would those loops need for the whole job?
    """
)
assignment.code(
    """
    import time
    from lecture_lib import datasets, features, loops, selection

    spectra, fat = datasets.meats()
    once = np.unique(spectra, axis=0, return_index=True)[1]  # Some rows are repeated.
    spectra, fat = spectra[once], fat[once]
    train, test = selection.split(len(fat), 0.25)
    S = np.array(standardize_rows(spectra))
    Z = features.Standardizer().fit(S[train]).transform(S)
    strengths = np.array([0, 10, 30, 100, 1000, 10_000])

    start = time.perf_counter()
    W_all, b_all = descend_together(Z[train], fat[train], strengths, 0.01, 5000)
    middle = time.perf_counter()
    W_all, b_all = np.array(W_all), np.array(b_all)
    loops.gradient(Z[train], fat[train], W_all[0], b_all[0])
    one_gradient = time.perf_counter() - middle
    print(f"your code: {middle - start:.1f} s")
    print(f"loops:     {one_gradient * 6 * 5000:.0f} s (estimated)")

    print("\\nRMSE in % of fat")
    print("     λ  training  held-out")
    errors = [model_errors(Z[rows], fat[rows], W_all, b_all) for rows in (train, test)]
    for row in zip(strengths, *errors):
        print(f"{row[0]:6}{row[1]:10.1f}{row[2]:10.1f}")

    w_line, b_line = raw_parameters(S[train], W_all[1], b_all[1])
    print("\\nFive held-out samples, with λ = 10")
    readings = fat_predictions(S[test[:5]], np.array(w_line), b_line)
    print("instrument:", np.round(readings, 1))
    print("laboratory:", fat[test[:5]])
    """,
    needs=[
        "fat_predictions",
        "standardize_rows",
        "raw_parameters",
        "model_errors",
        "descend_together",
    ],
)
assignment.text(
    """
    Your times will differ from anyone else's, but the loops need minutes where your code needs
    seconds at most. The arithmetic is the same. Because it is now cheap, you can try six models
    as easily as one.

    With a small λ, the instrument finds the fat content to within about 2 percentage points, on
    samples that it has not seen. A large λ underfits.

    Why does λ = 0 not overfit, with 100 features and only 145 training samples? Its descent is
    still far from the minimum. Neighbouring wavelengths are almost the same feature, which makes
    the cost a very narrow valley. The exact minimum does overfit: its training error is 0.7, and
    its held-out error is 4.2. Chapter 8 finds that minimum with no steps at all, and chapter 15
    returns to these spectra.
    """
)
