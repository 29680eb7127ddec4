"""Problems for the chapter on the three remedies."""

import numpy as np

from lecture_lib.lessons.ch02_three_remedies import figures
from lecture_lib.problems.authoring import Draft, problem


@problem("2#collect-more-data", minutes=2, judgement=True)
def more_specimens(p: Draft) -> None:
    """Are more specimens worth it?"""
    noise, counts, overfits = p.integer(15, 25), np.array([10, 20, 30, 40, 50]), p.pick(True, False)
    level = noise if overfits else noise + p.integer(25, 40)
    gap = (p.integer(55, 70) * (10 / counts) ** 0.5) if overfits else 25 * (10 / counts) ** 2
    train = np.round(level * (1 - 8 / counts) if overfits else level - gap / 2)
    test = np.round(level + gap / (1 if overfits else 2))
    seen, unseen = train[-1], test[-1]
    p.text("""
        A model of fatigue strength was fitted to more and more specimens. You now have 50.
        Repeated tests of one material have a standard deviation of @noise MPa.
    """)
    alt = "For 10, 20, 30, 40 and 50 specimens, the training errors are @train, test errors @test."
    p.figure(figures.errors_by_count, alt, counts=counts, train=train, test=test)
    yes, no = "Yes: the model overfits", "No: the model underfits"
    p.choice("Would many more specimens lower the test error much?", yes if overfits else no, {
        yes: "Then the test error would still be far above the training error. Is it?",
        no: "Then the training error would be far above the noise. Is it?",
        "Yes: the model underfits": "More data does not repair underfitting.",
        "No: the model overfits": "More data is a remedy for overfitting.",
    }, shuffle=False)
    if overfits:
        other = {"This is today's test error. The two curves have not met yet.": unseen}
        reason = "The gap is wide, so more data helps. Both errors will come near the noise"
    else:
        other = {"This is the noise. Can this model reach it, even on its training set?": noise}
        reason = "The curves have met far above the noise, so the model underfits. They will stay"
    p.number("What test error do you expect with 5000 specimens?", level, within=5, wrong={
        "New specimens have noise, which no model can predict.": 0,
        **other,
    })
    p.solution("""
        With 50 specimens the training error is @seen, and the test error is @unseen. @reason, at
        about @level MPa.
    """)


@problem("2#select-features", minutes=2, judgement=True)
def which_features(p: Draft) -> None:
    """Which features to keep?"""
    n, kept, best = p.integer(9, 12), p.pick(2, 3, 5), p.integer(12, 20)
    counts = np.array([1, 2, 3, 5, n])
    missing, extra = np.maximum(kept - counts, 0), np.maximum(counts - kept, 0)
    train = best - 2 + p.integer(6, 9) * missing - extra
    test = best + p.integer(9, 11) * missing + p.integer(3, 5) * extra
    dropped = n - kept
    p.text("""
        You know @n properties of each of 15 glasses, and you predict their density. You fit five
        models. Each keeps the features of the one before, and adds more.
    """)
    p.table(counts="features kept", train="training error", test="test error")
    p.number("How many features should you keep?", kept, wrong={
        "More features always lower the training error. Which column matters?": n,
        "Fewer features are not always safer. This model underfits.": 1,
    })
    prompt = "Write that model with all @n features. How many of its weights are 0?"
    p.number(prompt, dropped, wrong={
        "These are the weights that stay free.": kept,
        "Dropping a feature is the same as fixing its weight at 0.": 0,
    })
    p.solution("""
        The test error is lowest, @best, with @kept features. With fewer the model underfits, and
        with more it overfits. The other $@n - @kept = @dropped$ weights are fixed at 0.
    """)


@problem("2#make-the-weights-smaller", minutes=2, judgement=True)
def two_thermocouples(p: Draft) -> None:
    """Two thermocouples."""
    half, large, drift = p.integer(1, 4), 10 * p.integer(2, 6), p.integer(2, 5)
    total = 2 * half
    opposite, calm = total - large, p.pick("A", "B")
    wild = "B" if calm == "A" else "A"
    weights = {calm: [half, half], wild: [large, opposite]}
    w_a, w_b = weights["A"], weights["B"]
    change, gentle = large * drift, half * drift
    p.text(r"""
        Two thermocouples, $x_1$ and $x_2$, read the same furnace. In the training set they always
        agree. Model A has $\mathbf{w} = @w_a$, and model B has $\mathbf{w} = @w_b$. They have the
        same bias.
    """)
    p.choice("Which model fits the training set better?", "They fit equally well", wrong={
        "Model A": "Put $x_1 = x_2$ into both models, and compare them.",
        "Model B": "Put $x_1 = x_2$ into both models, and compare them.",
    }, shuffle=False)
    prompt = "Later, $x_1$ reads @drift °C too high. How far does model @wild's prediction move?"
    p.number(prompt, change, wrong={
        "Only $x_1$ has changed, so the two weights no longer cancel.": total * drift,
        "This is the change for the other model.": gentle,
        "The weight multiplies the change in its feature.": drift,
    })
    p.solution(r"""
        When $x_1 = x_2$, both models predict $@total x_1 + b$. The training set cannot tell them
        apart. But model @wild moves by $@large \cdot @drift = @change$, and model @calm by only
        @gentle. Large weights that cancel make a model fragile. A penalty would choose model @calm.
    """)


@problem("2#standardize-the-features-first", minutes=3, judgement=True)
def which_matters_more(p: Draft) -> None:
    """Which feature matters more?"""
    w1, w2 = 100 * p.integer(4, 9), p.pick(-0.4, -0.5, -0.8)
    sigma1, sigma2 = p.pick(0.05, 0.1, 0.2), p.pick(50, 100, 150)
    carbon, heat = w1 * sigma1, w2 * sigma2
    p.require(max(carbon / -heat, -heat / carbon) > 1.3)
    p.text("""
        The strength of a steel, in MPa, is $f = @w1 x_1 @+w2 x_2 + 700$. The carbon content $x_1$
        has a standard deviation of @sigma1, in percent. The tempering temperature $x_2$ has one
        of @sigma2 °C. You standardize both features, and fit again with no penalty.
    """)
    prompt = r"What does a weight $w$ become, if its feature had the standard deviation $\sigma$?"
    p.formula(prompt, "w sigma", symbols="w", positive="sigma", wrong={
        r"The *feature* is divided by $\sigma$. The weight must undo that.": "w/sigma",
        "The feature's values change, so the same predictions need another weight.": "w",
    })
    winner = "carbon" if carbon > -heat else "temperature"
    p.choice("Which feature changes the prediction more, in this data?", f"The {winner}", wrong={
        "The carbon": "Its raw weight is larger, but how much does it vary?",
        "The temperature": "It varies by more units, but how much does each unit count?",
    }, shuffle=False)
    p.solution(r"""
        One standard deviation changes the prediction by $w \sigma$, so that is the new weight. It
        is $@w1 \cdot @sigma1 = @carbon$ for carbon, and $@w2 \cdot @sigma2 = @heat$ for
        temperature. Compare their sizes: the @winner matters more. The raw weights cannot show it.
    """)


@problem("2#standardize-the-features-first", minutes=3)
def standardize_by_hand(p: Draft) -> None:
    """Standardize by hand."""
    mean, sigma = 50 * p.integer(8, 14), p.pick(20, 40, 50, 100)
    low, high = mean - sigma, mean + sigma
    new = mean + sigma * p.pick(-2.5, -2, -0.5, 0.5, 1.5, 2, 2.5)
    other, z = new + p.pick(30, 60), (new - mean) / sigma
    p.text("""
        The four training specimens were annealed at @low, @low, @high and @high °C. The two test
        specimens were annealed at @new and @other °C.
    """)
    p.number("What is the standardized temperature of the first test specimen?", z, wrong={
        "This uses the test set's own statistics. Use those of the training set.": -1,
        "Subtract the mean before you divide.": new / sigma,
        "Divide by the standard deviation, and not by the range.": z / 2,
        r"This book's $\sigma$ divides the sum of squares by $m$, not $m - 1$.": z * 0.75**0.5,
    })
    p.solution(r"""
        The training mean is $\mu = @mean$. Every training value is @sigma away from it, so
        $\sigma = @sigma$. The test specimen uses the same two numbers:

        $$\frac{@new - @mean}{@sigma} = @z$$
    """)


@problem("2#the-remedies-side-by-side", minutes=2, judgement=True)
def choose_a_remedy(p: Draft) -> None:
    """Choose a remedy."""
    data, select = "Collect more examples", "Keep only a few features"
    penalize, enrich = "Standardize, and add a penalty", "Add better features"
    situation, remedy = p.pick(
        ("A robot can make and test 500 more coatings overnight, at almost no cost.", data),
        ("No more coatings can be made. Each feature needs its own costly test in production, "
         "and theory says that only three of them matter.", select),
        ("No more coatings can be made. The features are the channels of one spectrum, and each "
         "carries a little information.", penalize),
    )
    n, noise, underfits = p.integer(20, 30), p.integer(5, 9), p.integer(1, 4) == 1
    m, train = (20 * n, 5 * noise) if underfits else (n + p.integer(3, 8), p.integer(2, 3))
    test = 5 * noise + p.integer(1, 4)
    p.text("""
        You predict the wear of a coating from @n features, with @m examples and no penalty. The
        training error is @train, the test error is @test, and the noise is about @noise. @situation
    """)
    first = "Diagnose first. This lowers the variance, but is the variance high?"
    p.choice("What should you try first?", enrich if underfits else remedy, wrong={
        data: first if underfits else "That would help, but can you get them?",
        select: first if underfits else "This throws information away. Is there a reason to?",
        penalize: first if underfits else "That would help, but here another remedy offers more.",
        enrich: "That is the remedy for underfitting. Compare the two errors.",
    })
    reason = {
        data: "More data adds no bias, and here it is cheap",
        select: "Dropping the features that do not matter also saves their tests",
        penalize: "A penalty needs no new data, and keeps a little of every channel",
    }[remedy]
    if underfits:
        p.solution("""
            Both errors are far above the noise, so the model underfits. All three remedies lower
            the variance, so none of them helps. The model needs better features.
        """)
    else:
        p.solution("The test error is far above the training error: the model overfits. @reason.")
