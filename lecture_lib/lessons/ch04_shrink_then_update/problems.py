"""Problems for the chapter on gradient descent with the penalty."""

import numpy as np

from lecture_lib.lessons.ch04_shrink_then_update import figures
from lecture_lib.problems.authoring import Draft, problem


@problem("4#the-gradient-line-by-line", minutes=4)
def derive_a_slope(p: Draft) -> None:
    """Derive a slope."""
    x1, x2, y, j = p.integer(2, 6), p.integer(2, 6), p.integer(3, 12), p.pick(1, 2)
    own, other = (x1, x2) if j == 1 else (x2, x1)
    e, w = f"({x1} w1 + {x2} w2 + b - {y})", f"w{j}"
    p.text(r"""
        A training set has one example, so $m = 1$. Its error is $e = @x1 w_1 + @x2 w_2 + b - @y$,
        and the cost is

        $$J = \frac{1}{2} e^2 + \frac{\lambda}{2} \left(w_1^2 + w_2^2\right)$$
    """)
    prompt = r"What is $\partial J / \partial w_@j$? Write $e$ out in full."
    p.formula(prompt, "@own @e + lambda @w", symbols="w1 w2 b", positive="lambda", wrong={
        "Replace $e$ by its formula, as the question asks.": "@own e + lambda @w",
        "The penalty has a slope too.": "@own @e",
        "The chain rule multiplies the error by this weight's feature.": "@e + lambda @w",
        "The slope for weight $j$ uses feature $j$.": "@other @e + lambda @w",
        "The 2 from the square cancels the 2 in the penalty too.": "@own @e + lambda @w / 2",
        "Only one term of the penalty contains this weight.": "@own @e + lambda (w1 + w2)",
    })
    p.solution(r"""
        The slope of $e$ for $w_@j$ is @own, so $\frac{1}{2} e^2$ gives $@own e$. In the penalty,
        only $\frac{\lambda}{2} w_@j^2$ changes, and it gives $\lambda w_@j$. The slope is

        $$@own (@x1 w_1 + @x2 w_2 + b - @y) + \lambda w_@j$$
    """)


@problem("4#the-gradient-line-by-line", minutes=4)
def gradient_by_hand(p: Draft) -> None:
    """A gradient by hand."""
    w, b, lambda_ = p.pick(-3, -2, 2, 3), p.integer(1, 4), p.pick(2, 4, 6)
    x, error = p.rng.permutation(5)[:4] - 1, p.integers(-3, 3, 4)
    y, products, total = w * x + b - error, error @ x, error.sum()
    pull = lambda_ * w / 4
    dj_dw, dj_db = products / 4 + pull, total / 4
    p.text(r"A model has $w = @w$ and $b = @b$, and $\lambda = @lambda_$. Here is all its data.")
    p.table(x="$x$", y="$y$")
    p.number(r"What is $\partial J / \partial w$?", dj_dw, wrong={
        r"The penalty adds $\frac{\lambda}{m} w$.": dj_dw - pull,
        "The 2 in $2m$ cancels when you differentiate $w^2$.": dj_dw - pull / 2,
        "The penalty's term stands outside the sum, and is divided by $m$.": dj_dw + 3 * pull,
        "The error is $f - y$, and not $y - f$.": pull - products / 4,
    })
    p.number(r"What is $\partial J / \partial b$?", dj_db, wrong={
        "The bias is not penalized. See [[3#why-b-is-left-out]].": dj_db + lambda_ * b / 4,
        "Divide the sum by $m$.": total,
    })
    p.solution(r"""
        The errors $f - y$ are @error. They add up to @total, and their products with $x$ add up to
        @products.

        $$\frac{\partial J}{\partial w} = \frac{@products}{4} + \frac{@lambda_}{4} \cdot @(w)
        = @dj_dw$$

        $$\frac{\partial J}{\partial b} = \frac{@total}{4} = @dj_db$$
    """)


@problem("4#checking-a-gradient-with-finite-differences", minutes=4, judgement=True)
def failed_check(p: Draft) -> None:
    """What does the check say?"""
    slopes, pull, h = p.integers(-9, 9, 2), p.pick(1, 2, 3), p.pick(0.1, 0.01)
    names, slope_w, slope_b = ["$w$", "$b$"], slopes[0], slopes[1]
    middle = p.integer(10, 30)
    up, down = middle + h * slopes, middle - h * slopes
    sound, on_b = "Nothing: it passes the check", "It penalizes $b$"
    on_w, sign = "Its penalty term for $w$ is wrong", "It computes the errors wrongly"
    fault, off = p.pick((sound, [0, 0]), (on_b, [0, 1]), (on_w, [-1, 0]), (sign, [2, 3]))
    coded = slopes + pull * np.array(off)
    p.text("""
        You check your gradient code on a model with one weight. You move each parameter up and
        down by $h = @h$, and compute the cost.
    """)
    p.table(names="moved", up="$J$, up", down="$J$, down", coded="your code's slope")
    p.number("What is the finite difference for $w$?", float(slope_w), wrong={
        "The two points are $2h$ apart.": 2 * slope_w,
        "Subtract the cost at $w - h$ from the cost at $w + h$.": -slope_w,
        "This is the change in the cost. Divide it by the change in $w$.": 2 * h * slope_w,
    })
    p.choice("Your code has at most one mistake. What is wrong with it?", fault, wrong={
        sound: "Compute the finite difference for both rows, and compare.",
        on_b: "Then only the slope for $b$ would disagree.",
        on_w: "Then only the slope for $w$ would disagree.",
        sign: "The errors enter every slope, so both would disagree.",
    })
    p.solution(r"""
        Divide each change in the cost by $2h$. This gives @slope_w for $w$ and @slope_b for $b$.
        Your code gives @coded. A wrong penalty term spoils only its own slope, and wrong errors
        spoil both. So the answer is "@fault".
    """)


@problem("4#the-simultaneous-update", minutes=4)
def two_updates(p: Draft) -> None:
    """One step, in the right order."""
    w, b, x, y = p.integer(1, 4), p.integer(1, 5), p.pick(2, 3), p.integer(2, 20)
    alpha, lambda_, error = 0.1, p.pick(1, 2), w * x + b - y
    dj_dw = error * x + lambda_ * w
    new_w, new_b = w - alpha * dj_dw, b - alpha * error
    p.text(r"""
        A training set has one example, $x = @x$ and $y = @y$. Start at $w = @w$ and $b = @b$, and
        take one step of gradient descent with $\alpha = @alpha$ and $\lambda = @lambda_$.
    """)
    p.number("What is the new $w$?", new_w, decimals=2, wrong={
        "The slope includes the penalty's term.": w - alpha * error * x,
        "A parameter moves against its slope.": w + alpha * dj_dw,
    })
    p.number("What is the new $b$?", new_b, decimals=2, wrong={
        "This slope uses the new $w$. Compute both slopes first.": b - alpha * (new_w * x + b - y),
        "The bias is not penalized.": new_b - alpha * lambda_ * b,
    })
    p.solution(r"""
        Both slopes use the old error, $@w \cdot @x + @b - @y = @error$. With $m = 1$, the slope for
        $w$ is $@error \cdot @x + @lambda_ \cdot @w = @dj_dw$, and the slope for $b$ is @error.

        $$w \leftarrow @w - @alpha \cdot @(dj_dw) = @new_w$$

        $$b \leftarrow @b - @alpha \cdot @(error) = @new_b$$
    """)


@problem("4#the-shrink-factor", minutes=4)
def shrink_factor(p: Draft) -> None:
    """Shrink, then update."""
    alpha, lambda_, m = p.pick(0.1, 0.2, 0.5), p.pick(2, 4, 8), p.pick(10, 20, 40)
    w, d = p.integer(3, 9), p.pick(-4, -3, -2, 2, 3)
    factor = 1 - alpha * lambda_ / m
    new, rest = w * factor - alpha * d, -lambda_ * w / m
    p.text(r"""
        A step of regularized gradient descent can be written as $w \leftarrow s w - \alpha d$,
        where $d$ is the usual gradient, without the penalty.
    """)
    p.formula("What is $s$?", "1 - alpha lambda/m", positive="alpha lambda m", wrong={
        "This is the fraction that is removed. What remains?": "alpha lambda/m",
        "The 2 cancels when you differentiate $w^2$.": "1 - alpha lambda/(2m)",
        r"The step multiplies the penalty's slope by $\alpha$ too.": "1 - lambda/m",
        "The step goes against the slope.": "1 + alpha lambda/m",
    })
    prompt = r"""
        Take $\alpha = @alpha$, $\lambda = @lambda_$, $m = @m$, $w = @w$ and $d = @d$. What is the
        new $w$?
    """
    p.number(prompt, new, decimals=3, wrong={
        "This is the usual update alone. Shrink the weight first.": w - alpha * d,
        "This is the shrink alone. The usual update follows it.": w * factor,
        "Only the old weight is shrunk, and not the update.": (w - alpha * d) * factor,
    })
    p.number("Which $d$ would leave this weight unchanged?", rest, wrong={
        "Then the shrink would still make the weight smaller.": 0,
        r"The update is $-\alpha d$, and it must put back what the shrink removes.": -rest,
    })
    p.solution(r"""
        The full slope is $d + \frac{\lambda}{m} w$, so $s = 1 - \alpha\lambda/m = @factor$.

        $$w \leftarrow @factor \cdot @w - @alpha \cdot @(d) = @new$$

        The weight stays where the full slope is 0, at $d = -\frac{\lambda}{m} w = @rest$.
    """)


@problem("4#when-the-step-is-too-large", minutes=2, judgement=True)
def read_the_shrink(p: Draft) -> None:
    """Read the shrink."""
    start, factor = p.pick(2, 4, 5, 8, 10, 20), p.pick(0.8, 0.6, 0.4, -0.4, -0.6, -0.8, -1.2)
    weights, cut = start * factor ** np.arange(5), 1 - factor
    second = weights[1]
    p.text("""
        The figure follows a weight whose usual gradient is always 0, so that only the shrink acts
        on it. It starts at @start.
    """)
    p.figure(figures.weight_history, "At steps 0 to 4, the weight is @weights.", weights=weights)
    p.number(r"What is $\alpha\lambda/m$?", cut, within=0.1, wrong={
        "This is the shrink factor. Which fraction does a step remove?": factor,
        "Check the sign of the factor.": 1 + factor,
    })
    fate = "settles at 0" if abs(factor) < 1 else "grows without limit"
    p.choice("What happens after many more steps?", f"The weight {fate}", wrong={
        "The weight settles at 0": "Compare the size of the weight from one step to the next.",
        "The weight grows without limit": "Does the *size* of the weight grow at each step?",
        "The weight keeps a constant size": "That needs a factor of exactly 1 or −1.",
    })
    p.solution(r"""
        The first step goes from @start to @second, so the factor is $@second / @start = @factor$.
        It equals $1 - \alpha\lambda/m$, so $\alpha\lambda/m = @cut$. The weight @fate, because only
        a factor between −1 and 1 makes its size fall.
    """)


@problem("4#when-the-step-is-too-large", minutes=2, judgement=True)
def safe_rate(p: Draft) -> None:
    """Is the learning rate still safe?"""
    m, ratio, alpha = p.pick(20, 40, 50), p.pick(1, 3, 4, 7, 9), p.pick(0.15, 0.3, 0.45, 0.6, 1.2)
    lambda_, limit = m * ratio, 2 / (1 + ratio)
    p.text(r"""
        A model has one standardized feature and $m = @m$. Gradient descent converged with
        $\alpha = @alpha$ and no penalty. You now set $\lambda = @lambda_$.
    """)
    p.number(r"Above which $\alpha$ does the run diverge?", limit, wrong={
        "This is the limit for the shrink alone. The usual update adds to it.": 2 / ratio,
        r"Divide $\lambda$ by $m$.": 2 / (1 + lambda_),
    })
    fate = "converges" if alpha < limit else "diverges"
    p.choice(r"What does your run do with the old $\alpha$?", f"It {fate}", wrong={
        "It converges": r"A penalty lowers the limit. Compare your $\alpha$ with the new one.",
        "It diverges": r"Compare your $\alpha$ with the limit.",
    }, shuffle=False)
    p.solution(r"""
        The limit is $2/(1 + \lambda/m) = 2/(1 + @ratio) = @limit$. So with $\alpha = @alpha$ the
        run @fate.
    """)


@problem("4#has-it-converged", minutes=3, judgement=True)
def which_run_is_closer(p: Draft) -> None:
    """Which run is closer?"""
    names, alphas = ["A", "B"], p.rng.permutation([p.pick(0.0001, 0.001), p.pick(0.1, 0.5)])
    slopes = p.rng.permutation([p.pick(0.2, 0.4, 0.8), p.pick(0.01, 0.02, 0.05)])
    moves = alphas * slopes
    move, alpha, slope_a, slope_b = moves[0], alphas[0], slopes[0], slopes[1]
    p.require(moves.max() < 0.03 and not np.isclose(*moves))
    winner = names[slopes.argmin()]
    p.text("""
        Two runs minimize the same squared-error cost, which has one parameter, $w$. Both cost
        curves look flat. The table shows how far each run moved in its last step.
    """)
    p.table(names="run", alphas=r"$\alpha$", moves="last change in $w$")
    p.number("How large was the slope in run A's last step, without its sign?", slope_a, wrong={
        r"This is the step, which is $\alpha$ times the slope.": move,
    })
    why = r"Compare the slopes. A small $\alpha$ makes a step small, even far from the optimum."
    p.choice("Which run was closer to the optimum at that step?", f"Run {winner}", wrong={
        "Run A": why,
        "Run B": why,
        "Both had arrived": "A flat cost curve does not prove that. Are the slopes 0?",
    }, shuffle=False)
    p.solution(r"""
        A step is $\alpha$ times the slope. So run A's slope has the size
        $@move / @alpha = @slope_a$, and run B's has the size @slope_b. The cost is a parabola, so
        the smaller slope is closer to its lowest point. That is run @winner.
    """)
