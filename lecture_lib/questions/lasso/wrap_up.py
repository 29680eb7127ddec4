"""The last step, without points: the answers at work on real data."""

from lecture_lib.questions.lasso.opening import assignment

assignment.text(
    """
    ## Choose the filters from real spectra

    This step has no points. We average 100 real channels into 20 bands, one for each possible
    filter. The instrument corrects for overall brightness, so we keep only the shape of each
    spectrum. Each method gets the same 60 training samples, and is tested on the others.

    Before you run the cell, predict: at the same λ₁, does the elastic net keep more filters than
    the lasso, or fewer? Will your two lasso solvers agree?
    """
)
assignment.code(
    """
    from lecture_lib import datasets, features

    spectra, fat = datasets.meats()
    distinct = np.unique(spectra, axis=0, return_index=True)[1]
    order = np.random.default_rng(0).permutation(distinct)
    known, future = order[:60], order[60:]
    bands = spectra.reshape(-1, 20, 5).mean(axis=2)
    bands = (bands - bands.mean(axis=1)[:, None]) / bands.std(axis=1)[:, None]
    Z = features.Standardizer().fit(bands[known]).transform(bands)
    level = fat[known].mean()
    Z_known, y_known = Z[known], fat[known] - level

    def report(name, w):
        rmse = np.mean((Z[future] @ w + level - fat[future]) ** 2) ** 0.5
        print(f"{name:<12}{rmse:5.1f}  {np.flatnonzero(w)}")

    def solve(step, limit):
        w = np.zeros(20)
        for taken in range(1, limit + 1):
            w = np.array(step(w))
            if np.max(optimality_gaps(Z_known, y_known, w, 0.0, 30)) < 0.1:
                break
        return w, taken

    print("method       RMSE  filters")
    w, sweeps = solve(lambda w: repaired_sweep(Z_known, y_known, w, 30), 5000)
    report("sweeps", w)
    w, steps = solve(
        lambda w: proximal_step(Z_known, y_known, w, 0.0, 0.1, 30)[0], 50_000
    )
    report("proximal", w)
    filters = np.count_nonzero(w)
    for _ in range(300):
        w = np.array(elastic_sweep(Z_known, y_known, w, 30, 5))
    report("elastic net", w)
    # The 20 bands of a shape add up to 0, so least squares can use only 19.
    kept = np.delete(np.arange(19), backward_elimination(Z_known[:, :19], y_known, filters))
    w = np.zeros(20)
    w[kept] = linear.fit(Z_known[:, kept], y_known)[0]
    report("backward", w)
    print(f"Sweeps: {sweeps}. Proximal steps: {steps}.")
    """,
    needs=[
        "repaired_sweep",
        "optimality_gaps",
        "proximal_step",
        "elastic_sweep",
        "backward_elimination",
    ],
)
assignment.text(
    """
    Two different methods closed their gaps and chose the same filters. That is good evidence that
    both are right. Both needed many passes, because neighbouring bands are almost equal, so a fixed
    small number of sweeps would have been a poor guess.

    The elastic net keeps more filters: it shares the weight between neighbours, which this company
    would have to pay for. Backward elimination reaches about the same error as the lasso, with a
    partly different list. So the data does not point to one true set of filters. Several sets work,
    and the company can choose among them by price.

    We fixed λ₁ = 30 to get a short list. Before ordering filters, cross-validate the whole
    selection, as in section [[11#forward-selection]].
    """
)
