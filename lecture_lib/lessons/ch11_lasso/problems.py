"""Problems for the chapter on the lasso."""

import numpy as np

from lecture_lib.lessons.ch11_lasso import figures
from lecture_lib.problems.authoring import Draft, problem


@problem("11#the-lasso-cost", minutes=2)
def lasso_penalty(p: Draft) -> None:
    """The lasso penalty by hand."""
    m, lambda_, w, b = p.pick(10, 20, 50), p.integer(2, 8), p.integers(-6, 6, 4), p.integer(2, 9)
    size, rate = abs(w).sum(), lambda_ / m
    penalty = rate * size
    p.text(r"A lasso model has $\mathbf{w} = @w$ and $b = @b$. It was fitted to $m = @m$ alloys.")
    p.number(r"What is its penalty, with $\lambda = @lambda_$?", penalty, wrong={
        "A negative weight costs as much as a positive one.": rate * w.sum(),
        "The lasso penalty is divided by $m$, and not by $2m$.": penalty / 2,
        "The lasso does not penalize $b$ either.": penalty + rate * b,
        "This is the L2 penalty. The lasso squares nothing.": rate * (w @ w) / 2,
    })
    p.solution(r"""
        The absolute values of the weights add up to @size, and $b$ is left out. So the penalty is
        $\frac{@lambda_}{@m} \cdot @size = @penalty$.
    """)


@problem("11#circle-and-diamond", minutes=4, judgement=True)
def spend_the_budget(p: Draft) -> None:
    """Corner or edge?"""
    second, lead = p.integer(2, 5), p.integer(2, 6)
    first = second + lead
    budget = p.pick(p.integer(1, lead - 1), lead + p.integer(1, 3))
    corner, edge = "At a corner: one weight is 0", "On an edge: neither weight is 0"
    w1 = min(budget, (budget + lead) / 2)
    w2 = budget - w1
    p.text(r"""
        The contours of a fit term are circles around the least-squares weights $(@first, @second)$.
        So the best fit within a budget is the allowed point that is closest to them.
        Sketch the diamond $|w_1| + |w_2| \le @budget$.
    """)
    p.choice("Where is the best fit?", edge if w2 else corner, wrong={
        corner: "Move from the corner a little way along the edge. Do you get closer?",
        edge: "Move along the edge towards the corner. Do you ever stop getting closer?",
        "Inside the diamond": "From a point inside, you can still move closer.",
    }, shuffle=False)
    p.number("What is $w_1$ there?", float(w1), wrong={
        "This keeps the ratio of the weights, as ridge does.": budget * first / (first + second),
        "The least-squares weights are over the budget.": first,
    })
    level, place = (budget + lead) / 2, "on the edge" if w2 else "past the corner"
    p.solution(r"""
        On the edge, $w_2 = @budget - w_1$. The squared distance is
        $(w_1 - @first)^2 + (@budget - w_1 - @second)^2$, which is lowest at $w_1 = @level$.
        The edge ends in the corner at $w_1 = @budget$, so that point is @place.
        The best fit is $(@w1, @w2)$.
    """)


@problem("11#soft-thresholding", minutes=3)
def subtract_or_divide(p: Draft) -> None:
    """Subtract or divide."""
    q, sign, size, lambda_ = p.pick(4, 5, 10), p.pick(-1, 1), p.integer(4, 30), p.integer(3, 20)
    pull = sign * size
    moved = sign * max(size - lambda_, 0)
    lasso, ridge = moved / q, pull / (q + lambda_)
    slip = (
        {"A large pull also moves towards zero.": pull / q} if moved
        else {"The move stops at zero. It does not pass through.": sign * (size - lambda_) / q}
    )
    p.text(r"""
        A model has one centred feature, with $\mathbf{x} \cdot \mathbf{x} = @q$ and
        $\mathbf{x} \cdot \mathbf{y} = @pull$. Take $\lambda = @lambda_$.
    """)
    p.number("What is the lasso weight?", lasso, wrong=slip | {
        "The penalty moves the pull towards zero, and not away.": sign * (size + lambda_) / q,
        "This is the ridge weight. The lasso subtracts.": ridge,
    })
    p.number("What is the ridge weight?", ridge, wrong={
        "This is the weight with no penalty.": pull / q,
        "This is the lasso weight. Ridge divides.": lasso,
    })
    p.solution(r"""
        The lasso moves the pull towards zero by @lambda_, and stops at zero:
        $S(@pull, @lambda_) = @moved$. So $w = @moved / @q = @lasso$.
        Ridge gives $w = @pull / (@q + @lambda_) = @ridge$.
    """)


@problem("11#soft-thresholding", minutes=4)
def both_penalties(p: Draft) -> None:
    """Both penalties at once."""
    q, size, sign = p.integer(2, 9), p.integer(10, 30), p.pick(-1, 1)
    pull, side = sign * size, "positive" if sign > 0 else "negative"
    linear, towards, away = -pull, "-" if sign > 0 else "+", "+" if sign > 0 else "-"
    p.text(r"""
        One weight has an L1 penalty of strength $\lambda$, and an L2 penalty of strength $\mu$:

        $$mJ = \frac{@q}{2} w^2 @+linear w + \lambda |w| + \frac{\mu}{2} w^2$$
    """)
    key = "(@pull @towards lambda)/(@q + mu)"
    p.formula(r"For a small $\lambda$, the best $w$ is @side. What is it?", key, wrong={
        "What is the slope of $|w|$ on this side of 0?": "(@pull @away lambda)/(@q + mu)",
        r"The slope of $\frac{\mu}{2} w^2$ is $\mu w$.": "(@pull @towards lambda)/(@q + 2mu)",
        "The slope of $|w|$ does not grow with $w$.": "@pull/(@q + mu + lambda)",
    }, positive="lambda mu")
    p.solution(r"""
        For a @side $w$, the slope is $@q w @+linear @away \lambda + \mu w$. It is 0 at

        $$w = \frac{@pull @towards \lambda}{@q + \mu}$$

        The L1 penalty subtracts, and the L2 penalty divides. From $\lambda = @size$ on, $w$ is 0.
    """)


@problem("11#coordinate-descent", minutes=4)
def one_sweep(p: Draft) -> None:
    """One sweep by hand."""
    overlap, lambda_, w1 = p.integer(2, 8), p.integer(2, 9), p.integer(2, 4)
    first, second = 10 * w1 + lambda_, p.integer(12, 40)
    pull = second - overlap * w1
    p.require(pull >= -lambda_)
    moved = max(pull - lambda_, 0)
    w2 = moved / 10
    p.text(r"""
        Two centred features have $\mathbf{x}_1 \cdot \mathbf{x}_1 = 10$,
        $\mathbf{x}_2 \cdot \mathbf{x}_2 = 10$ and $\mathbf{x}_1 \cdot \mathbf{x}_2 = @overlap$.
        Also, $\mathbf{x}_1 \cdot \mathbf{y} = @first$ and
        $\mathbf{x}_2 \cdot \mathbf{y} = @second$. Start at $\mathbf{w} = (0, 0)$, and make one
        sweep of coordinate descent for the lasso with $\lambda = @lambda_$. Update $w_1$ first.
    """)
    p.number("What is $w_1$?", float(w1), wrong={
        "Apply the soft threshold before you divide.": first / 10,
        r"Divide by $\mathbf{x}_1 \cdot \mathbf{x}_1$.": first - lambda_,
    })
    p.number("What is $w_2$?", w2, wrong={
        "Use the new $w_1$, which already explains a part of $y$.": (second - lambda_) / 10,
        "The second pull needs the soft threshold too.": pull / 10,
    })
    p.solution(r"""
        First, $w_1 = S(@first, @lambda_)/10 = @w1$. The pull on $w_2$ is what this leaves:
        $@second - @overlap \cdot @w1 = @pull$. So $w_2 = S(@pull, @lambda_)/10 = @w2$.
    """)


@problem("11#paths", minutes=2, judgement=True)
def read_the_path(p: Draft) -> None:
    """Read a path."""
    names = ["Cr", "Ni", "Mo", "V"]
    sizes = p.rng.choice([20, 40, 60, 80, 100], 4, replace=False)
    pulls, used = sizes * p.rng.choice([-1, 1], 4), p.pick(30, 50, 70, 90)
    kept, top, strongest = int(np.sum(sizes > used)), sizes.max(), names[sizes.argmax()]
    p.require(kept > 0)
    lambdas = np.arange(0, 121, 20)
    W = np.sign(pulls) * np.maximum(sizes - lambdas[:, None], 0) / 10
    free = W[0]
    p.text("This lasso path belongs to a model of strength with four alloying elements.")
    alt = "The weights of @names start at @free, and reach zero at λ = @sizes."
    p.figure(figures.named_paths, alt, names=names, lambdas=lambdas, W=W)
    p.number(r"How many elements does the model keep at $\lambda = @used$?", kept, wrong={
        "A line that lies at zero belongs to a dropped element.": 4,
        "An element with a negative weight is kept too.": np.sum(pulls > used),
    })
    p.number(r"From which $\lambda$ on does it predict one value for all alloys?", top, wrong={
        "Here the first weight reaches zero. The others still act.": sizes.min(),
    }, within=5)
    p.solution(r"""
        Count the lines that are not at zero at $\lambda = @used$, above or below: @kept.
        The last to reach zero is @strongest, at $\lambda_{\max} = @top$. From there on,
        the model predicts the mean strength.
    """)


@problem("11#forward-selection", minutes=3, judgement=True)
def greedy_pair(p: Draft) -> None:
    """Does the greedy search find the best pair?"""
    sets = ["C", "Mn", "Si", "C, Mn", "C, Si", "Mn, Si"]
    errors = np.r_[p.integers(50, 90, 3), p.integers(10, 45, 3)]
    p.require(len(set(errors)) == 6)
    first = sets[errors[:3].argmin()]
    by_error = [sets[3 + k] for k in errors[3:].argsort()]
    found, best = next(pair for pair in by_error if first in pair), by_error[0]
    p.require(found != best or p.pick(True, False))
    p.text("These are the training errors of least squares, for each set of one or two features.")
    p.table(sets="features", errors="error")
    p.choice("Which pair does forward selection have after two steps?", found, wrong={
        pair: "The search keeps its first feature, and adds the best partner for it."
        if first in pair else "Which feature does the first step take? It is never given up."
        for pair in by_error
    }, shuffle=False)
    verdict = "is also the best pair" if found == best else f"misses the best pair, ({best})"
    p.solution("""
        The best single feature is @first. The second step tries only the pairs that contain it,
        and takes (@found). This @verdict. A greedy search does not promise the best pair.
    """)


@problem("11#when-each-method-wins", minutes=3, judgement=True)
def twin_sensors(p: Draft) -> None:
    """Two sensors that agree."""
    total = 2 * p.integer(2, 40)
    half, square, shared = total // 2, total**2, total**2 // 2
    method = p.pick("the lasso", "ridge")
    alone, split, tie = f"$({total}, 0)$", f"$({half}, {half})$", "Neither: it is a tie"
    p.text("""
        Two sensors give exactly the same readings. So the weights $(@total, 0)$ and
        $(@half, @half)$ make the same predictions.
    """)
    p.choice("Which of them does the penalty of @method prefer?",
             split if method == "ridge" else tie, wrong={
        alone: "A penalty does not count the zeros. Compute it for both.",
        split: "That is true for a sum of squares. Which sum does this method use?",
        tie: "That is true for a sum of absolute values. Which sum does this method use?",
    })
    p.choice("A lasso program returns $(@total, 0)$. What may you conclude?",
             "Given sensor 1, sensor 2 adds nothing", wrong={
        "Sensor 2 is unrelated to the target": "It gives the same readings as sensor 1.",
        "Sensor 1 is the better instrument": "The data cannot tell the two sensors apart.",
    })
    p.solution("""
        The absolute values add up to @total in both cases, so the lasso has no preference, and its
        choice is an accident. The squares add up to @square and @shared, so ridge shares the
        weight. A zero only says that a feature adds little *to the features that were kept*.
    """)
