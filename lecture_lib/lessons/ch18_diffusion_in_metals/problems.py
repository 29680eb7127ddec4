"""Problems for the chapter on diffusion in metals."""

import numpy as np

from lecture_lib.datasets.simulations import BOLTZMANN
from lecture_lib.problems.authoring import Draft, problem


@problem("18#a-law-against-a-polynomial", minutes=4)
def law_as_a_line(p: Draft) -> None:
    """The Arrhenius law as a line."""
    w, b, T = -p.integer(12, 28) / 10, -p.integer(8, 13), p.pick(600, 700, 800, 900)
    Q, x = -w, 1 / (BOLTZMANN * T)
    cold = w * x + b
    p.text(r"""
        The Arrhenius law is $D = D_0 \exp(-Q / k_B T)$, with $k_B = 8.617 \times 10^{-5}$ eV/K.
        You fit $\ln D$ with the one feature $x = 1 / k_B T$, and get $w = @w$ and $b = @b$.
    """)
    p.number("What is the activation energy $Q$, in eV?", Q, wrong={
        "This is the weight. Take the logarithm of the law, and look at the signs.": w,
        "The bias gives $D_0$. The energy is in the slope.": -b,
    })
    p.number(r"What $\ln D$ does the model predict at @T K?", cold, wrong={
        "Add the bias too.": w * x,
        r"A colder metal has a lower $D$. Use the weight with its sign.": Q * x + b,
        r"The feature is $1 / k_B T$. You have left out $k_B$.": w / T + b,
    })
    p.solution(r"""
        The logarithm of the law is $\ln D = -Q x + \ln D_0$. So $Q = -w = @Q$ eV.
        At @T K the feature is $x = @x$, and $\ln D = @w \cdot @x @+b = @cold$.
    """)


@problem("18#a-law-against-a-polynomial", minutes=3, judgement=True)
def hall_petch(p: Draft) -> None:
    """Another law, another feature."""
    base, slope = 10 * p.integer(5, 15), 100 * p.integer(3, 8)
    low, high, size = p.pick((16, 100, 4), (25, 144, 9), (9, 100, 25), (16, 144, 64), (9, 64, 1))
    inside, strength = low < size < high, base + slope / size**0.5
    place = "inside" if inside else "outside"
    p.text(r"""
        The Hall–Petch law gives the yield strength of a metal from its grain size $d$:
        $\sigma = \sigma_0 + k / \sqrt{d}$, with $\sigma$ in MPa and $d$ in µm. You have data from
        $d = @low$ to @high µm.
    """)
    prompt = "Which feature $x$ makes the law a linear model, whose weight is $k$?"
    p.formula(prompt, "1/sqrt(d)", positive="d", wrong={
        "The strength is not a straight line in $d$. What does $k$ multiply?": "d",
        "The law divides by the root.": "sqrt(d)",
        "That is the form for the temperature in the Arrhenius law. This law has a root.": "1/d",
    })
    p.number(r"The fit gives $w = @slope$, $b = @base$. Predict $\sigma$ at @size µm.", strength, {
        "Add the bias too.": strength - base,
        "Subtracting is wrong: smaller grains make the metal stronger.": 2 * base - strength,
    })
    yes, no = "Yes: it held out sizes like this one", "No: it held out no size like this one"
    p.choice("Does cross-validation measure the error there?", yes if inside else no, wrong={
        yes: "Compare this size with the range of your data.",
        no: "Compare this size with the two ends of your data.",
    }, shuffle=False)
    p.solution(r"""
        With $x = 1/\sqrt{d}$, the law is $\sigma = kx + \sigma_0$. So the prediction is
        $@slope / \sqrt{@size} + @base = @strength$. This size is @place the range of the data.
        Cross-validation speaks only for the inside. Outside, you rely on the law.
    """)


@problem("18#activation-energies-for-408-pairs", minutes=3)
def error_as_a_factor(p: Draft) -> None:
    """What does the error mean for D?"""
    error, celsius = p.pick(0.1, 0.15, 0.2, 0.25, 0.3), p.pick(527, 627, 727, 827, 927)
    T = celsius + 273
    energy = BOLTZMANN * T
    factor = np.exp(error / energy)
    side = p.pick("high", "low")
    result = "low" if side == "high" else "high"
    p.text(r"""
        Diffusion follows $D = D_0 \exp(-Q / k_B T)$, with $k_B = 8.617 \times 10^{-5}$ eV/K.
        Your $D_0$ is right, but your predicted $Q$ is @error eV too @side. The metal is at
        @celsius °C, which is @T K.
    """)
    p.choice("Is your $D$ too high or too low?", "Too @result", shuffle=False, wrong={
        "Too @side": "A higher barrier is crossed less often. Look at the sign in the exponent.",
    })
    p.number("By what factor? Give a number above 1.", factor, wrong={
        "The law needs the temperature in kelvin.": np.exp(error / (BOLTZMANN * celsius)),
        "This is the exponent. The factor is $e$ to that power.": error / energy,
        "The law has the base $e$, and not 10.": 10 ** (error / energy),
    })
    p.solution(r"""
        At @T K, $k_B T = @energy$ eV. The factor is $\exp(@error / @energy) = @factor$.
        The exponent has a minus sign, so a $Q$ that is too @side makes $D$ too @result.
    """)


@problem("18#two-kinds-of-validation", minutes=3, judgement=True)
def which_folds(p: Draft) -> None:
    """Which λ, and which promise?"""
    lambdas = np.array([1, 10, 100, 1000, 10000])
    shift, rise = p.integer(0, 6), p.integer(8, 16)
    at_random = (np.array([20, 16, 19, 25, 34]) + shift) / 100
    by_host = (np.array([52, 40, 31, 24, 30]) + shift + rise) / 100
    use, is_new = p.pick(
        ("a solute that is missing from the rows of nickel", False),
        ("the missing solutes of the same hosts", False),
        ("solutes in cobalt, which is not among the hosts", True),
        ("solutes in metals that nobody has calculated", True),
    )
    right, other = (by_host, at_random) if is_new else (at_random, by_host)
    best, error = int(lambdas[right.argmin()]), right.min()
    kind = "folds by host" if is_new else "random folds"
    p.text("""
        A data set has many solutes in each of ten host metals, nickel among them. Here are the
        held-out RMSEs of ridge regression, in eV. You want to predict @use.
    """)
    p.table(lambdas=r"$\lambda$", at_random="random folds", by_host="folds by host")
    p.number(r"Which $\lambda$ do you choose?", best, wrong={
        "These folds answer another question. Is your host in training?": lambdas[other.argmin()],
    })
    p.number("Which RMSE in the table best predicts yours?", error, decimals=2, wrong={
        "This is the best error for the other question.": other.min(),
        r"This is the right $\lambda$, but the wrong column.": other[right.argmin()],
    })
    p.solution(r"""
        Random folds hold out pairs in known hosts. Folds by host hold out a new metal. Your use
        is like the @kind, so read only that column. It is lowest at $\lambda = @best$, with
        @error eV.
    """)


@problem("18#two-kinds-of-validation", minutes=2, judgement=True)
def count_examples(p: Draft) -> None:
    """How many examples are there?"""
    hosts, solutes, columns = p.integer(5, 14), p.pick(20, 25, 30, 40), p.pick(3, 30, 45)
    rows, left = hosts * solutes, hosts - 1
    p.require(abs(columns - left) > 2)
    p.text("""
        A table has @solutes solutes in each of @hosts host metals, so @rows rows. Of its features,
        @columns describe only the host. You leave out one host, and fit the other rows.
        Call the mean target of a host its *level*.
    """)
    p.number("Look only at the host features. How many different rows does the fit see?", left, {
        "All the rows of one host have the same host features.": rows - solutes,
        "One host is left out.": hosts,
        "These features do not change with the solute.": solutes,
    })
    can, cannot = "Yes, whatever the levels are", "No, only if the levels follow the features"
    verdict = "enough" if columns > left else "too few"
    p.choice(
        "With no penalty, can these features give every fitted host exactly its own level?",
        can if columns > left else cannot,
        wrong={
            can: "Each host is one equation. Are there enough weights to solve them all?",
            cannot: "Each host is one equation. Compare their number with that of the weights.",
        },
        shuffle=False,
    )
    p.solution("""
        The fit sees @left hosts, and each gives one row of host features. So there are @left
        equations for the levels. The @columns weights and $b$ are @verdict for that. If a model
        can fit any levels exactly, a good fit proves nothing about a new host.
    """)


@problem("18#one-look-at-the-test-hosts", minutes=3)
def one_vote_each(p: Draft) -> None:
    """One vote for each row, or for each host?"""
    counts = np.array([p.pick(30, 40, 60, 80, 180), 10, 10])
    errors = np.array([p.integer(1, 2), p.integer(3, 5), p.integer(6, 9)]) / 10
    hosts, squares, total = np.array([1, 2, 3]), errors**2, counts.sum()
    added = counts @ squares
    by_row, by_host = np.sqrt(added / total), np.sqrt(squares.mean())
    p.text("A model is tested on three new host metals.")
    p.table(hosts="host", counts="rows", errors="RMSE (eV)")
    p.number("What is the RMSE over all the rows together?", by_row, wrong={
        "Average the squared errors, and take the root last.": counts @ errors / total,
        "This gives each host one vote. Here each row has one.": by_host,
        "This is the mean squared error. Take its root.": added / total,
    })
    p.number("What would it be if every host had equally many rows?", by_host, wrong={
        "Average the squared errors, and take the root last.": errors.mean(),
        "This gives the first host most of the votes.": by_row,
    })
    p.solution(r"""
        The mean squared errors are @squares. Multiplied by the numbers of rows, they add up to
        @added, so the RMSE over all rows is $\sqrt{@added / @total} = @by_row$ eV. The root of
        their plain mean is @by_host eV. One large, easy host makes the first number look good.
        So report the hosts one by one too.
    """)
