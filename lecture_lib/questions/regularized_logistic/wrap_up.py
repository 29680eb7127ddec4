"""The last step, without points: the answers at work on real data."""

from lecture_lib.questions.regularized_logistic.opening import assignment

assignment.text(
    """
    ## Your functions on real cells

    This step has no points. It takes 80 real cells for training, and judges the model on the other
    1,939. The library's `gradient_descent` runs your own cost and gradient.

    Before you run the cell, predict: which λ gives the lowest loss on the 80 marked cells? Will it
    beat 0.693, the loss of knowing nothing, on the new ones?
    """
)
assignment.code(
    """
    from lecture_lib import datasets, features, gradient_descent

    cells, outlines = datasets.cells()
    order = np.random.default_rng(0).permutation(len(outlines))
    marked, new = order[:80], order[80:]
    Z = features.Standardizer().fit(cells[marked]).transform(cells)
    known, unseen = (Z[marked], outlines[marked]), (Z[new], outlines[new])

    def report(name, w, b):
        losses = np.ravel([logistic_cost(*data, w, b, 0) for data in (known, unseen)])
        missed, false_alarms = count_errors(*unseen, w, b, 0.5)
        print(f"{name:<12}{losses[0]:7.3f}{losses[1]:7.3f}{missed:8}{false_alarms:8}")

    print("                    loss     on new cells")
    print("λ            marked    new  missed  alarms")
    for strength in [0, 1, 10, 100, 400]:
        run = gradient_descent(
            logistic_cost, logistic_gradient, *known, 0.2, 3000, lambda_=strength
        )
        report(strength, run.w, run.b)

    fourfold = np.where(outlines[marked] == 1, 4, 1)
    w_fit, b_fit = np.zeros(56), 0.0
    for _ in range(3000):
        slopes = counted_gradient(*known, w_fit, b_fit, 10, fourfold)
        w_fit, b_fit = w_fit - 0.2 * np.array(slopes[0]), b_fit - 0.2 * slopes[1]
    report("10, bad × 4", w_fit, b_fit)
    """,
    needs=["logistic_cost", "logistic_gradient", "count_errors", "counted_gradient"],
)
assignment.text(
    """
    With λ = 0, the loss on the marked cells is near 0, but on new cells it is worse than knowing
    nothing. That model is sure and wrong, as in question 2. A moderate λ gives the best
    probabilities. A very large λ underfits: it drifts towards one answer for all cells.

    The last row misses fewer bad outlines than the plain model with the same λ, and pays with more
    false alarms. No formula says which is better. That depends on what each error costs the lab.
    """
)
