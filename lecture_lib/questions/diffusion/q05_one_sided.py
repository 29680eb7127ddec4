"""Question 5: Too large is not the opposite of too small."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.diffusion.opening import assignment
from lecture_lib.questions.mistakes import common, inputs

BACKWARDS = common.FEATURES_SWAPPED.worded(
    "Your two halves are exchanged. The difference is solute minus host, and its positive part "
    "comes first."
)
STILL_NEGATIVE = common.WRONG_SIGN.worded(
    "Your second half is negative. It should say by how much the solute is smaller."
)
NOT_CUT = Mistake("not-cut-at-zero", "Your columns keep their negative values. Replace those by 0.")
BOTH_SIDES = Mistake("sides-merged", "You use absolute values, so both halves are the same.")
ONLY_SIDE = Mistake("side-without-size", "You give 0 or 1 for the side. Give the amount too.")
ALTERNATING = Mistake(
    "sides-alternate", "Your columns alternate between the sides. Put all of the first kind first."
)
NEIGHBOURS = Mistake(
    "columns-paired-wrongly",
    "You subtract neighbouring columns. The host has the first half, and the solute the second.",
)
RELATIVE = Mistake("relative-difference", "You divide by the host's value. Leave that out.")


def pairs(rng: Rng) -> Iterator[Case]:
    for m, k, when in (5, 3, ""), (4, 2, ""), (1, 3, "there is only one row"), (6, 1, "k is 1"):
        host = 4 + inputs.numbers(rng, m, k)
        sides = (-1) ** np.arange(m * k).reshape(m, k)
        yield Case(np.hstack([host, host + sides * abs(inputs.numbers(rng, m, k))]), when=when)


def flawed_sides(slip: Slips, X: Array) -> Array:
    host, solute = (X[:, ::2], X[:, 1::2]) if slip(NEIGHBOURS) else np.hsplit(X, 2)
    d = (solute - host) * (-1 if slip(BACKWARDS) else 1) / (host if slip(RELATIVE) else 1)
    cuts = {NOT_CUT: np.positive, BOTH_SIDES: np.abs, ONLY_SIDE: lambda d: 1.0 * (d > 0)}
    cut = slip.pick(lambda d: np.maximum(d, 0), cuts)
    halves = [cut(d), -cut(-d) if slip(STILL_NEGATIVE) else cut(-d)]
    return np.dstack(halves).reshape(len(X), -1) if slip(ALTERNATING) else np.hstack(halves)


@assignment.function(
    title="Too large is not the opposite of too small",
    points=2,
    section="18#five-features-from-physics",
    text=r"""
    Each row of `X` is a pair. Its first k columns are properties of the host. Its last k columns
    are the same properties of the solute. Let $d$ be solute minus host, for one property.

    With one weight for $d$, a solute that is too large must have the opposite effect of one that
    is too small. Nature need not agree. So we split $d$ into two features, each with its own
    weight: $\max(d, 0)$ and $\max(-d, 0)$. The model can then bend at $d = 0$. Far away it stays
    a straight line, which is calmer than a square.

    Return $\max(d, 0)$ for all k properties, followed by $\max(-d, 0)$ for all k properties.
    """,
    hints=(
        "k is `X.shape[1] // 2`. The host's columns are `X[:, :k]`.",
        "`np.maximum(d, 0)` works on each entry. `np.hstack` puts two tables side by side.",
    ),
    inputs=pairs,
    example=Case(np.array([[900.0, 140, 1400, 125]])),
    flawed=flawed_sides,
)
def one_sided(X: Array) -> Array:
    """Return an array with the shape of X, which is (m, 2k). X must stay unchanged."""
    k = X.shape[1] // 2
    d = X[:, k:] - X[:, :k]
    return np.hstack([np.maximum(d, 0), np.maximum(-d, 0)])


assignment.text(
    """
    ## A workbench

    From here on, the data is real. The energies were calculated, as chapter 18 describes. We keep
    three properties: melting point (K), atomic radius (pm) and elastic modulus (GPa). Columns 0
    to 2 belong to the host, and columns 3 to 5 to the solute.

    Do your experiments in this cell, and add your own tables to its list. It uses only the eight
    known hosts, and gives each of them one vote.
    """
)
assignment.code(
    """
    data = datasets.diffusion()
    columns = []
    for role in "host_", "solute_":
        for name in "MeltingT", "MiracleRadius", "ElasticModulus":
            columns.append(data.features.index(role + name))
    known = np.isin(data.groups, "Al Fe Ir Mo Ni Pt W Zr".split())
    pairs, energies = data.X[known][:, columns], data.y[known]
    metals = np.unique(data.groups[known], return_inverse=True)[1]  # 0 to 7.

    def rmse_by_host(table, lambda_):
        e = np.array(host_residuals(table, energies, metals, lambda_))
        return np.mean(np.bincount(metals, e**2) / np.bincount(metals)) ** 0.5

    print("RMSE (eV), λ:     1    100  10000")
    for name, table in [
        ("six columns", pairs),
        ("differences", pairs[:, 3:] - pairs[:, :3]),
        ("one_sided", np.array(one_sided(pairs))),
    ]:
        line = f"{name:<12}"
        for lambda_ in 1, 100, 10_000:
            line += f"{rmse_by_host(table, lambda_):7.2f}"
        print(line)
    """,
    needs=["host_residuals", "one_sided"],
)
