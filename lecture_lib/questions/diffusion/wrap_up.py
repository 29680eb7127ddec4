"""The last step, without points: what the answer is good for, metal by metal."""

from lecture_lib.questions.diffusion.opening import assignment

assignment.text(
    """
    ## Before you deliver: one number hides seven metals

    This step has no points, and it uses the new hosts' energies. So run it only when your function
    is final. For each new metal it shows the RMSE and the mean residual. It also shows the solute
    that you predict to have the highest energy, and that solute's true place in the order.

    Before you run the cell, predict: will the error be about the same for every metal?
    """
)
assignment.code(
    """
    print("host rows  RMSE   mean  your highest")
    for metal in np.unique(data.groups[~known]):
        rows = np.flatnonzero(data.groups == metal)
        new, truth = data.X[rows][:, columns], data.y[rows]
        f = np.array(activation_energy(pairs, energies, metals, new))
        error, top = f - truth, f.argmax()
        solute = data.row_names[rows[top]].split()[0]
        print(
            f"{metal:<4}{len(rows):5}{np.mean(error**2) ** 0.5:6.2f}{error.mean():+7.2f}",
            f" {solute:<2} is no. {np.sum(truth >= truth[top])}",
        )
    """,
    needs=["host_residuals", "one_sided", "activation_energy"],
)
assignment.text(
    """
    Your numbers depend on your model. With ours, the worst metal has more than twice the error of
    the best. Yet it often puts the solutes in a useful order. Trust that least where there are few.

    So decide what to tell the group: the error to expect in a new metal, how much that
    error varies between metals, and one decision for which your model is good enough.
    """
)
