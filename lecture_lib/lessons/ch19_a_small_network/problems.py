"""Problems for the chapter on a small network."""

import numpy as np

from lecture_lib.problems.authoring import Draft, problem


@problem("19#features-that-are-learned", minutes=3)
def forward_by_hand(p: Draft) -> None:
    """A prediction by hand."""
    x, u, c = p.pick(-2, 2, 3), p.integers(-4, 4, 2) / 2, p.integers(-2, 2, 2)
    w, b = p.integers(-4, 4, 2), p.integer(1, 5)
    z = u * x + c
    a = np.tanh(z)
    f = w @ a + b
    p.require(bool(np.all(abs(z) <= 2) and np.all(z * w != 0)))
    p.text(r"""
        A network has one feature and two hidden units, $a_k = \tanh(u_k x + c_k)$. It predicts
        $f = w_1 a_1 + w_2 a_2 + b$. Here $\mathbf{u} = @u$, $\mathbf{c} = @c$, $\mathbf{w} = @w$
        and $b = @b$.
    """)
    p.number("What is $f$ at $x = @x$?", f, decimals=2, wrong={
        "Each unit passes its input through tanh.": w @ z + b,
        "The bias $c_k$ belongs inside the tanh.": w @ (np.tanh(u * x) + c) + b,
        "Add the bias $b$ too.": f - b,
    })
    p.solution(r"""
        The inputs $u_k x + c_k$ of the two units are @z. Their tanh values are
        $\mathbf{a} = @a$. So $f = \mathbf{w} \cdot \mathbf{a} + @b = @f$.
    """)


@problem("19#features-that-are-learned", minutes=2)
def count_parameters(p: Draft) -> None:
    """How many parameters?"""
    n, K = p.integer(3, 12), p.pick(5, 10, 16, 30, 50)
    first = n * K
    total = first + 2 * K + 1
    p.text("A network has $n = @n$ features, one hidden layer of $K = @K$ units, and one output.")
    p.number("How many parameters does it have, with the biases?", total, wrong={
        "These are the weights. Count the biases too.": first + K,
        "Each hidden unit has both its own bias and a weight in the output.": first + K + 1,
        "The output has a bias too.": total - 1,
    })
    p.solution(r"""
        Each unit has @n weights, which makes @first. Each also has a bias $c_k$ and an output
        weight $w_k$. With $b$, the total is $@first + @K + @K + 1 = @total$.
    """)


@problem("19#the-gradient-and-a-check", minutes=4)
def slope_passed_back(p: Draft) -> None:
    """Pass an error back."""
    x, a = p.pick(-3, -2, 2, 3, 4), p.pick(-0.8, -0.6, -0.5, 0.2, 0.5, 0.6, 0.8)
    w, b, y = p.pick(-3, -2, 2, 4, 5), p.integer(1, 3), p.integer(-2, 6)
    f = w * a + b
    e, bend = f - y, 1 - a**2
    for_w, for_u = e * a, e * w * bend * x
    p.text(r"""
        A network has one unit, $a = \tanh(ux + c)$, and predicts $f = wa + b$. For one example,
        its cost is $J = \frac{1}{2}(f - y)^2$. Now $x = @x$, $a = @a$, $w = @w$, $b = @b$ and
        $y = @y$. The slope of $\tanh z$ is $1 - \tanh^2 z$.
    """)
    p.number(r"What is $\partial J / \partial w$?", for_w, wrong={
        "The feature that $w$ multiplies is $a$, and not $x$.": e * x,
        "The error is $f - y$.": -for_w,
    })
    p.number(r"What is $\partial J / \partial u$?", for_u, wrong={
        "The change passes through tanh. Multiply by its slope.": e * w * x,
        "The change reaches $f$ through $w$. Multiply by it.": e * bend * x,
        "This is the slope for $c$. The weight $u$ multiplies $x$.": e * w * bend,
        "$a$ is already the tanh. Do not take it again.": e * w * (1 - np.tanh(a) ** 2) * x,
    })
    p.solution(r"""
        The prediction is $f = @f$, so $e = f - y = @e$. The slope for $w$ is $ea = @for_w$.
        The slope for $u$ is $e \, w \, (1 - a^2) \, x$:

        $$@e \cdot @(w) \cdot @bend \cdot @(x) = @for_u$$
    """)


@problem("19#overfitting-and-early-stopping", minutes=2, judgement=True)
def when_to_stop(p: Draft) -> None:
    """Which network do you keep?"""
    steps, turn = np.array([100, 300, 1000, 3000, 10000]), p.integer(1, 4)
    training = (p.integer(70, 90) - np.cumsum(p.integers(6, 12, 5))) / 10
    validation = (p.integer(86, 95) + p.integer(4, 9) * abs(np.arange(5) - turn)) / 10
    best = int(steps[turn])
    overfits, unfinished = "It overfits in the later steps", "It may gain from more steps"
    p.text("You saved a network five times during training. These are its RMSEs.")
    p.table(steps="step", training="training", validation="validation")
    mistakes = {"This network has learned too little. Read the last column.": 100}
    if turn < 4:
        mistakes["The training error always prefers the last step."] = 10000
    p.number("Which network do you keep? Give its step.", best, wrong=mistakes)
    p.choice("What does the table show?", overfits if turn < 4 else unfinished, wrong={
        overfits: "A gap between the errors is normal. Does the validation error rise?",
        unfinished: "The training error still falls, but does the validation error?",
        "The learning rate is too large": "Then the training error would not fall steadily.",
    })
    after = "It rises after that" if turn < 4 else "It has not turned yet, so try a longer run"
    p.solution("Only the validation error counts. It is lowest at step @best. @after.")


@problem("19#weight-decay", minutes=3)
def decay_of_an_idle_unit(p: Draft) -> None:
    """What does weight decay leave?"""
    alpha, lambda_, m = p.pick(0.1, 0.2, 0.5), p.pick(2, 4, 5), p.pick(100, 200, 500)
    steps, start = p.pick(100, 200, 300), p.integer(2, 6)
    rate = alpha * lambda_ / m
    factor = 1 - rate
    end = start * factor**steps
    p.require(0.2 < rate * steps < 3)
    p.text(r"""
        A network is trained with weight decay: $\alpha = @alpha$, $\lambda = @lambda_$ and
        $m = @m$. One weight $u$ and one bias $c$ both start at @start. Suppose that the slope of
        the fit term stays 0 for both.
    """)
    p.number("What is $u$ after @steps steps?", end, wrong={
        "This is one step. The factor acts in every step.": start * factor,
        "Each step multiplies, so each removes a little less.": start * (1 - rate * steps),
        r"The factor is $1 - \alpha\lambda/m$, with no 2.": start * (1 - rate / 2) ** steps,
    })
    p.number("What is $c$ then?", start, wrong={"Biases are not shrunk.": end})
    p.solution(r"""
        Each step multiplies $u$ by $1 - \alpha\lambda/m = 1 - @rate$. So it ends at
        $@start \cdot (1 - @rate)^{@steps} = @end$. A bias is not penalized, so $c$ stays at @start.
    """)


@problem("19#dropout", minutes=3)
def dropout_by_hand(p: Draft) -> None:
    """One step with dropout."""
    chance, off = p.pick(0.2, 0.25, 0.5, 0.6), p.integer(1, 3)
    a, w, b = p.integers(-9, 9, 3) / 10, p.integers(1, 5, 3), p.integer(1, 4)
    whole = round(w @ a, 1)
    kept = round(whole - w[off - 1] * a[off - 1], 1)
    training, final = round(kept / (1 - chance) + b, 9), whole + b
    p.text(r"""
        In training, dropout switches off each unit with the probability $p = @chance$. The units
        that stay are scaled so that their average is unchanged. For one example, the hidden units
        give $\mathbf{a} = @a$. The output has $\mathbf{w} = @w$ and $b = @b$.
    """)
    p.number("In one training step, only unit @off is switched off. What is $f$?", training, {
        "The units that stay are divided by $1 - p$.": kept + b,
        "Only the units are scaled, and not the bias.": (kept + b) / (1 - chance),
        "One unit is switched off. Leave it out.": whole / (1 - chance) + b,
    }, decimals=2)
    p.number("What is $f$ when the network is used to predict?", final, decimals=2, wrong={
        "No unit is switched off in use, so none is scaled.": whole / (1 - chance) + b,
        "The scaling was done in training. No correction is left.": whole * (1 - chance) + b,
    })
    p.solution(r"""
        Without unit @off, the sum of $w_k a_k$ is @kept. Divide it by $1 - @chance$ and add $b$, to
        get @training. To predict, use all the units as they are: $@whole + @b = @final$.
    """)


@problem("19#weight-decay-and-adam", minutes=4, judgement=True)
def penalty_under_adam(p: Draft) -> None:
    """Which method shrinks it faster?"""
    alpha, r, w = p.pick(0.05, 0.1, 0.2), p.pick(0.01, 0.02, 0.05), p.integer(2, 6)
    size = p.pick(0.2, 0.25, 4, 20)
    p.require(r * w < size / 2)  # Otherwise the penalty would change the typical size.
    separate = alpha * r * w
    inside = separate / size
    p.text(r"""
        A useless weight is $w = @w$, and its gradient from the fit term is 0 on average. Adam
        divides this weight's gradient by its typical size, which is @size for both methods below.
        Take $\alpha = @alpha$, and the decay rate $r = @r$.
    """)
    prompt = "Adam with L2 adds $rw$ to the gradient. How far does $w$ fall in an average step?"
    p.number(prompt, inside, wrong={
        "The penalty is now a part of the gradient, so Adam divides it too.": separate,
        "Adam divides by the typical size, and does not multiply.": separate * size,
        r"The step is also multiplied by $\alpha$.": inside / alpha,
    })
    with_l2, with_decay = "Adam with L2", "AdamW"
    faster = with_l2 if size < 1 else with_decay
    why = "AdamW's shrinking is not divided by anything. Does dividing by @size make more or less?"
    prompt = r"AdamW multiplies $w$ by $1 - \alpha r$ instead. Which shrinks this weight faster?"
    p.choice(prompt, faster, shuffle=False, wrong={
        with_l2: why,
        with_decay: why,
        "Both equally": "That holds for plain gradient descent, which divides by nothing.",
    })
    p.solution(r"""
        AdamW removes $\alpha r w = @separate$ in each step. With L2, this amount is divided by the
        typical size: $@separate / @size = @inside$. So @faster is faster here. With L2, the
        weights with the largest gradients are regularized least.
    """)
