"""Scoring a function that fits and predicts, on real rows whose targets it never receives."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lecture_lib import features, linear, sections, selection
from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Score
from lecture_lib.checks.compare import as_array, describe
from lecture_lib.questions.mistakes import common

LOADS_DATA = Mistake(
    "loads-data",
    "Your function loads a data set, which holds the targets that it should predict. A new sample "
    "is in no file, and the files are absent during grading. Learn only from the arguments.",
    "9#leakage",
)
UNSEEDED = Mistake(
    "no-seed",
    "Your function draws random numbers with no fixed seed, so its predictions change from run to "
    "run. Give the generator a seed: `np.random.default_rng(0)`.",
)
FORBIDDEN = {"lecture_lib.datasets": LOADS_DATA, "numpy.random.unseeded": UNSEEDED}
LOOKED_UP = Mistake(
    "targets-looked-up",
    "Your predictions do not come from the `y` that your function is given. Does it read a copy "
    "of the data set, or a model that was fitted outside the function? That copy has seen the "
    "held-out targets. Fit inside the function, and use only its arguments.",
    "9#leakage",
)
IGNORES_Y = LOOKED_UP.worded(
    "Your predictions do not follow the `y` that your function is given. Either the weights meet "
    "other features in `X_new` than they were fitted to, or the function reads a copy of the data "
    "set, or a model that was fitted outside it. Fit inside the function, to its arguments alone."
)
OWN_STATISTICS = common.OWN_STATISTICS.worded(
    "Your predictions always have the mean of the training targets. Do you scale `X_new` with its "
    "own statistics? Every row needs the μ and σ of the training rows.",
    "2#standardize-the-features-first",
)
ROWS_INTERACT = Mistake(
    "new-rows-in-fit",
    "Your prediction for a row changes when other rows of `X_new` are removed. Does `X_new` take "
    "part in a mean, a standard deviation or another step of the fit? That is a leak. "
    "If you draw random numbers, give the generator a fixed seed.",
    "9#leakage",
)
TRAINING_ROWS = Mistake(
    "predicts-training-rows",
    "You return one value for each row of `X`. Predict `X_new`.",
    "9#training-validation-and-test-sets",
)
RETURNS_MODEL = Mistake(
    "returns-model", "You return several results, such as `w, b`. Return only the predictions."
)
COLUMN = kinds.COLUMN_VECTOR.worded(
    "You return a table with one column or row. Use `.ravel()`.",
    "7#the-broadcasting-trap",
)
NOT_FINITE = Mistake(
    "not-finite",
    "Some predictions are NaN or infinite. Look for the log of 0, the root of a negative number, "
    "a division by 0, or a gradient descent that diverges.",
)
CONSTANT = Mistake(
    "constant-prediction",
    "You predict almost the same value for every row. Either the features are not used, or λ is "
    "too large, or `X_new` is not in the units that the weights were fitted for.",
    "3#how-balances-the-two-terms",
)
WRONG_SCALE = Mistake(
    "wrong-scale",
    "Most of your predictions are far from the targets. Call your function with `X` as `X_new`. "
    "If it misses `y` too, there is a slip in the code: the rows that you predict need exactly the "
    "steps of the table that you gave to the fit. With `standardize=True`, `curve.w` is already in "
    "that table's own units, so do not standardize `X_new` for it. If you transformed `y`, add b "
    "before you transform back. If it fits `y` well, either `X_new` misses a step or the model "
    "overfits.",
    "2#standardize-the-features-first",
)
SHIFTED = common.BIAS_MISSING.worded(
    "Your predictions follow the targets, but are all off by about the same amount. "
    "Is b added, once?",
    "6#the-dot-product",
)
NOT_TRANSFORMED_BACK = WRONG_SCALE.worded(
    "Your predictions follow the targets, but on another scale, such as that of log y or √y. "
    "If you transform `y` for the fit, transform the predictions back."
)
OUT_OF_ORDER = Mistake(
    "rows-out-of-order",
    "Your predictions have the right sizes, but do not follow the rows. Is `X_new` still in its "
    "order, each training row with its own target, and each weight with its own feature and sign?",
)
OVERFITS = Mistake(
    "overfits",
    "Your predictions vary more than the targets do, and some are far off. Either the model "
    "overfits, because λ is too small, or the weights meet features in other units than they were "
    "fitted for. Compare the steps of `X` and `X_new` first.",
    "9#cross-validation",
)
UNDERFITS = Mistake(
    "underfits",
    "Your predictions stay too close to the mean. Either the model underfits, because λ is too "
    "large or the features are not standardized, or `X_new` has not had the same steps as `X`.",
    "3#how-balances-the-two-terms",
)
NO_GAIN = Mistake(
    "no-better-than-baseline",
    "This is no better than baseline A. The score cannot tell a slip in the code from a weak "
    "model, so first make your code reproduce baseline B. Then add features that can follow a "
    "curve, and choose λ by cross-validation from a wide range.",
)
_PASSED = Score(1, "", weight=0)


def rmse(f: Array, y: Array) -> float:
    """The root mean squared error."""
    return float(np.sqrt(np.mean((f - y) ** 2)))


def standardized_ridge(X: Array, y: Array, X_new: Array, lambda_: float) -> Array:
    """The predictions of a baseline."""
    scaler = features.Standardizer().fit(X)
    w, b = linear.fit(scaler.transform(X), y, lambda_=lambda_)
    return scaler.transform(X_new) @ w + b


@dataclass
class Round:
    """What only the judge knows of a call. `earlier` is shared by the two small calls."""

    train: Array
    new: Array
    y: Array
    earlier: list[Array] | None = None


@dataclass
class Contest:
    """A data set with its baselines A and B. Full marks need `goal` times the RMSE of B.

    `load()` gives (X, y, groups), and `baselines(X, y, X_new)` the predictions of A and of B.
    With `few_groups`, a seed drops rows and not groups, since one group could decide the mark.
    `refine(fault, f, truth)` may replace a diagnosis by one that knows the data.
    """

    load: Callable[[], tuple[Array, Array, Array]]
    baselines: Callable[[Array, Array, Array], tuple[Array, Array]]
    goal: float
    unit: str
    section: str
    passes_groups: bool = False
    few_groups: bool = False
    refine: Callable[[Mistake, Array, Array], Mistake] | None = None

    @cached_property
    def data(self) -> tuple[Array, Array, Array]:
        """(X, y, groups), read once."""
        return self.load()

    def cases(self, rng: Rng) -> Iterator[Case]:
        """Two small calls that test the function's conduct, and the call that is scored."""
        X, y, groups = self.data
        # One process runs several seeds, so a row that any seed scores trains under none of them.
        pool, reserve = selection.grouped_split(groups, 0.35)
        units = np.arange(len(y)) if self.few_groups else groups

        def divide(rows: Array, fraction: float) -> list[Array]:
            parts = selection.grouped_split(units[rows], fraction, seed=int(rng.integers(2**31)))
            return [rows[part] for part in parts]

        def case(call: Round, when: str = "") -> Case:
            labels = [groups[call.train]] if self.passes_groups else []
            return Case(X[call.train], call.y, *labels, X[call.new], when=when, secret=call)

        train, test = divide(pool, 0.05)[0], divide(reserve, 0.05)[0]
        rest, few = divide(train, max(60 / len(train), 0.2))
        rest = rng.permutation(rest)[: len(few) - 5]
        # With the ranks of y reversed, what is learned and what is looked up point opposite ways.
        reversed_y = np.sort(y[few])[::-1][y[few].argsort().argsort()]
        earlier: list[Array] = []
        for new in rest, rest[:12]:
            yield case(Round(few, new, reversed_y, earlier))
        yield case(Round(train, test, y[train]))

    def judge(self, case: Case, value: Any) -> Mistake | Score:
        """A mistake of form or conduct, or else the share that the held-out error earns."""
        call, f = case.secret, as_array(value)
        if mistake := _misshapen(value, f, call):
            return mistake
        X, y, _ = self.data
        truth = y[call.new]
        if call.earlier is not None:
            return _misconduct(f, truth, call) or _PASSED
        if not np.isfinite(f).all():
            return NOT_FINITE
        a, b = (rmse(g, truth) for g in self.baselines(X[call.train], call.y, X[call.new]))
        error, goal = rmse(f, truth), self.goal * b
        if error < 0.1 * b:  # Far below the noise of the measurements.
            return LOOKED_UP
        report = (
            f"Your RMSE is {error:.2f} {self.unit} on {len(truth)} held-out rows. On this split, "
            f"baseline A has {a:.2f}, baseline B has {b:.2f}, and the goal is {goal:.2f}."
        )
        if error <= goal:
            return Score(1, f"{report} You have reached the goal.")
        # Near baseline A, the predictions are those of a sound but plain model.
        fault = _fault(f, truth, 1.5 * a) if error > 1.1 * a else NO_GAIN
        if self.refine:
            fault = self.refine(fault, f, truth)
        if error > 0.999 * a:
            return fault._replace(message=f"{report}\n{fault.message}")
        advice = "Try other features, and choose λ again." if fault is NO_GAIN else fault.message
        share = float(np.interp(error, [goal, b, a], [1, 0.5, 0]))
        section = sections.find(self.section)
        reading = f" See section {section.number}." if section.in_book else ""
        return Score(min(share, 0.99), f"{report}\n{advice}{reading}")


def _misshapen(value: Any, f: Any, call: Round) -> Mistake | None:
    if f is not None and f.shape == call.new.shape:
        return None
    if isinstance(value, tuple):
        return RETURNS_MODEL
    if f is not None and f.shape == call.train.shape:
        return TRAINING_ROWS
    if f is not None and f.size == call.new.size:
        return COLUMN
    due = "Return an array with one prediction for each row of `X_new`."
    return kinds.WRONG_FORM.worded(f"{due} You return {describe(value)}.")


def _misconduct(f: Array, truth: Array, call: Round) -> Mistake | None:
    assert call.earlier is not None
    call.earlier.append(f)
    first, spread = call.earlier[0], call.y.std()
    if len(f) == len(first):
        return IGNORES_Y if rmse(f, truth) < 0.9 * truth.std() else None
    if not np.abs(f - first[: len(f)]).max() > 1e-4 * max(spread, f.std()):
        return None
    return OWN_STATISTICS if abs(f.mean() - first.mean()) < 1e-4 * spread else ROWS_INTERACT


def _fault(f: Array, truth: Array, fair: float) -> Mistake:
    """A cause is named if undoing it brings the error below `fair`."""
    spread = truth.std()
    fair = min(fair, 0.8 * spread)
    if abs(np.median(f - truth)) > 0.7 * spread:
        restored = f**2, np.exp(f), 10**f, truth.mean() + spread * f
        if any(np.median(abs(g - truth)) < fair / 2 for g in restored):
            return NOT_TRANSFORMED_BACK
        return SHIFTED if np.std(f - truth) < fair else WRONG_SCALE
    if f.std() < 0.05 * spread:
        return CONSTANT
    if rmse(f, truth) > spread and rmse(np.sort(f), np.sort(truth)) < 0.3 * spread:
        return OUT_OF_ORDER
    if f.std() > 1.03 * spread:
        return OVERFITS
    is_timid = f.std() < 0.85 * spread and np.polyfit(f, truth, 1)[0] > 1.1
    return UNDERFITS if is_timid or f.std() < 0.7 * spread else NO_GAIN
