"""Problems for the chapter on judging a classifier."""

import numpy as np

from lecture_lib import logistic
from lecture_lib.lessons.ch16_classifying_cells import figures
from lecture_lib.problems.authoring import Draft, problem


@problem("16#the-cells-and-a-baseline", minutes=3, judgement=True)
def beat_the_baseline(p: Draft) -> None:
    """Does it beat the baseline?"""
    percent = p.integer(5, 25)
    q, accuracy = percent / 100, 100 - percent
    porous, sound = -np.log(q), -np.log(1 - q)
    baseline = q * porous + (1 - q) * sound
    loss = round(baseline * p.pick(0.75, 0.85, 1.2, 1.4), 2)
    p.text("""
        In a foundry, @percent% of the castings are porous ($y = 1$). On held-out castings, a
        classifier has an accuracy of @accuracy% and a log loss of @loss.
    """)
    prompt = "The baseline gives every casting the probability @q. What is its log loss?"
    p.number(prompt, baseline, wrong={
        "This is the loss of the probability 0.5. The baseline knows the share.": np.log(2),
        "The sound castings have a loss too.": q * porous,
        "The two classes are not equally common.": (porous + sound) / 2,
        "Use the natural logarithm.": baseline / np.log(10),
    })
    better, worse = "Better than the baseline's", "Worse than the baseline's"
    verdict = better if loss < baseline else worse
    why = "Compare the two log losses. The lower one is better."
    p.choice("How good are the classifier's probabilities?", verdict, shuffle=False, wrong={
        better: why,
        worse: why,
        "The same as the baseline's": "The accuracies are equal, but accuracy sees only which side "
        "of 0.5 a probability is on.",
    })
    p.solution(r"""
        A porous casting has the loss $-\log @q = @porous$, and a sound one has @sound. Weighted by
        their shares, the mean is @baseline. Calling every casting sound is also right @accuracy%
        of the time, so only the log loss of @loss tells the two apart. @verdict.
    """)


@problem("16#calibration", minutes=2, judgement=True)
def read_the_calibration(p: Draft) -> None:
    """Read a calibration curve."""
    fine, sure = "It is calibrated", r"It is too sure: raise $\lambda$"
    shy, high = r"It is not sure enough: lower $\lambda$", "All its probabilities are too high"
    finding, stretch, shift = p.pick((fine, 1, 0), (sure, 2.4, 0), (shy, 0.35, 0), (high, 1, 1.2))
    z = np.linspace(-1, 1, 5) * p.pick(1.4, 1.6, 1.8) + p.pick(-0.2, 0, 0.2)
    said = logistic.sigmoid(stretch * z + shift).round(2)
    seen = (logistic.sigmoid(z) + p.integers(-1, 1, 5) / 100).round(2)
    p.text("""
        A classifier gives the probability that the outline of a grain is poor. You sort 2,000
        held-out grains by this probability, and cut them into five equal groups.
    """)
    alt = "The groups have the mean probabilities @said, and the shares of poor outlines @seen."
    p.figure(figures.calibration_curve, alt, said=said, seen=seen)
    p.choice("What does the curve say about the classifier?", finding, wrong={
        fine: "Then every point would lie close to the diagonal.",
        sure: "Then the probabilities would be nearer to 0 and 1 than the shares, at both ends.",
        shy: "Then the probabilities would be nearer to 0.5 than the shares, at both ends.",
        high: "Then every point would lie below the diagonal.",
    })
    first, last, first_seen, last_seen = said[0], said[-1], seen[0], seen[-1]
    p.solution("""
        Compare the two ends. Where the model says @first, the share is @first_seen. Where it says
        @last, the share is @last_seen. @finding.
    """)


@problem("16#the-confusion-matrix-and-the-threshold", minutes=4)
def rare_cracks(p: Draft) -> None:
    """Rare cracks."""
    cracked, false_alarms = p.pick(20, 40, 60), p.pick(25, 30, 45, 70)
    found = cracked * p.pick(12, 15, 16, 18) // 20
    misses, alarms = cracked - found, found + false_alarms
    recall, precision = 100 * found / cracked, 100 * found / alarms
    accuracy, silent = 100 - (misses + false_alarms) / 10, 100 - cracked / 10
    p.text("""
        Of 1,000 welds, @cracked are cracked. A model raises an alarm for @found cracked welds and
        for @false_alarms sound ones.
    """)
    p.number("What is its recall, in percent?", recall, wrong={
        "This is the precision. Recall starts from the welds that are really cracked.": precision,
        "This is the accuracy, which mostly counts sound welds.": accuracy,
        "This is the share of the cracks that it misses.": 100 - recall,
        "Give it in percent.": recall / 100,
    })
    p.number("What is its precision, in percent?", precision, wrong={
        "This is the recall. Precision starts from the alarms.": recall,
        "Divide by all the alarms, both true and false.": 100 * found / false_alarms,
        "Give it in percent.": precision / 100,
    })
    p.solution("""
        It finds @found of the @cracked cracks, so the recall is @recall%. Of its @alarms alarms,
        @found are true, so the precision is @precision%. Its accuracy of @accuracy% says little:
        never raising an alarm has @silent%, and finds no crack.
    """)


@problem("16#the-confusion-matrix-and-the-threshold", minutes=4, judgement=True)
def scrap_or_ship(p: Draft) -> None:
    """Scrap it, or ship it?"""
    scrap, failure = p.pick(20, 50, 100), p.pick(200, 400, 900)
    chance, t = p.pick(0.01, 0.03, 0.08, 0.15, 0.3, 0.4), scrap / (scrap + failure)
    p.require(abs(chance - t) > 0.01)
    p.text("""
        A calibrated model gives the probability $p$ that a turbine blade is cracked. Scrapping a
        sound blade costs $a$, and shipping a cracked one costs $c$. A right decision costs nothing.
    """)
    prompt = "Above which $p$ is scrapping cheaper, on average?"
    p.formula(prompt, "a/(a + c)", positive="a c", wrong={
        "A costlier miss must lower the threshold.": "c/(a + c)",
        "Scrapping is a mistake only if the blade is sound, with probability $1 - p$.": "a/c",
        "This holds only if a false alarm costs 1.": "1/(1 + c)",
    })
    action = "Scrap it" if chance > t else "Ship it"
    prompt = "Take $a = @scrap$ and $c = @failure$. What do you do with a blade with $p = @chance$?"
    p.choice(prompt, action, shuffle=False, wrong={
        "Scrap it": "A miss is costly, but is it likely enough? Compare $p$ with the threshold.",
        "Ship it": "The blade is probably sound, but 0.5 is the threshold only for equal costs.",
    })
    p.solution(r"""
        On average, shipping costs $cp$ and scrapping costs $a(1 - p)$. They are equal at
        $p = a/(a + c)$, which is @t here. The blade has $p = @chance$. @action.
    """)
