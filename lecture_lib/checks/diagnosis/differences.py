"""How wrong results differ from the right ones, for a mistake that nobody listed."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from lecture_lib.checks.compare import FAILED, as_array, same, same_shape
from lecture_lib.checks.model import Mistake
from lecture_lib.checks.trial import Trial

# These findings say exactly how the result differs, as a known mistake does.
EXACT = ("wrong-sign", "constant-factor", "penalty-scale", "last-step", "reordered")
_SCALARS = {"m": "m", "lambda_": "λ", "alpha": "α"}
_CHANGES: dict[str, Callable[[Any], Any]] = {
    "the square of the right one": np.square,
    "the square root of the right one": np.sqrt,
    "the absolute value of the right one": np.abs,
    "1 minus the right one": lambda a: 1 - a,
    "too large by 1": lambda a: a + 1,
    "too small by 1": lambda a: a - 1,
    "the right one in reverse order": np.flip,
    **{f"rounded to {d} decimals": partial(np.round, decimals=d) for d in range(7)},
}


class Inference:
    """Locates the fault in one of several returned results, or (with None) in the only one."""

    def __init__(self, trial: Trial, part: int | None) -> None:
        self.trial, self.part = trial, part
        self.subject = "Your result" if part is None else f"Your `{trial.question.returns[part]}`"
        self.theirs: dict[int, Any] = {}
        self.ours: dict[int, Any] = {}
        for k in trial.ordinary:
            theirs, ours = self._array(trial.values[k]), self._array(trial.expected[k])
            if theirs is not None and ours is not None and same_shape(theirs, ours):
                self.theirs[k], self.ours[k] = theirs.reshape(ours.shape), ours

    def mistakes(self) -> list[Mistake]:
        """The most exact statements that hold on all ordinary cases."""
        if not self.trial.wrong(list(self.ours), self.part):
            return []
        return self._as_a_whole() or self._by_term() + self._by_entry()

    def factor(self) -> str:
        """The factor by which the result is always too large; "" if there is none."""
        return self._factor(self.theirs, self.ours)

    def _as_a_whole(self) -> list[Mistake]:
        if not all(np.isfinite(array).all() for array in self.theirs.values()):
            causes = (
                "log(0), the log of a negative number, a division by 0, an overflow, "
                "or the mean of a slice or a list that is empty"
            )
            return self._say("not-finite", f"is NaN or infinite. Look for {causes}.")
        if (factor := self.factor()) == "−1":
            question = "Is a minus sign dropped, or a subtraction reversed?"
            return self._say("wrong-sign", f"has the wrong sign. {question}")
        if factor:
            advice = "Look at what you divide and multiply by."
            return self._say("constant-factor", f"is always {factor} times the right one. {advice}")
        if all(same(self.theirs[k], np.trunc(self.ours[k]), 1e-9) for k in self.ours):
            return self._say("last-step", "is cut to whole numbers, as in an array of integers.")
        for words, change in _CHANGES.items():
            if all(same(self.theirs[k], change(self.ours[k]), 1e-9) for k in self.ours):
                return self._say("last-step", f"is {words}. Look at the last step.")
        if not self.trial.is_choice(self.part) and all(
            same(np.sort(self.theirs[k], None), np.sort(self.ours[k], None), 1e-9)
            for k in self.ours
        ):
            return self._say("reordered", "has the right numbers, but in the wrong places.")
        return []

    def _by_term(self) -> list[Mistake]:
        """Split the right result into its value at λ = 0 and the rest, which the penalty adds."""
        plain = [k for k in self.trial.unpenalized if k in self.ours]
        if not plain:
            return []
        data = {k: self._array(self.trial.without_penalty(k)) for k in self.ours}
        data = {k: term for k, term in data.items() if term is not None}
        if not self.trial.wrong(plain, self.part):
            added, due = ({k: side[k] - data[k] for k in data} for side in (self.theirs, self.ours))
            if factor := self._factor(added, due):
                finding = f"its penalty term is {factor} times what it should be"
                return self._say("penalty-scale", f"is right when λ = 0, but {finding}.")
            return self._say("in-penalty", "is right when λ = 0, so look at what λ changes.")
        if factor := self._factor(self.theirs, {k: self.ours[k] for k in plain}):
            finding = f"is {factor} times the right one when λ = 0"
            return self._say("data-scale", f"{finding}. Look at what the errors are divided by.")
        advice = "Work that case first: it is the simplest."
        return self._say("in-data-term", f"is wrong even when λ = 0. {advice}")

    def _by_entry(self) -> list[Mistake]:
        vectors = [k for k, array in self.ours.items() if array.ndim == 1 and array.size > 1]
        rights = [np.isclose(self.theirs[k], self.ours[k]) for k in vectors]
        for name, index, rest in ("first", 0, slice(1, None)), ("last", -1, slice(-1)):
            if len(rights) > 1 and all(right[rest].all() for right in rights):
                advice = "Check where your indices start and end."
                return self._say("one-entry", f"is wrong only in its {name} entry. {advice}")
            if len(rights) > 1 and all(right[index] and not right[rest].any() for right in rights):
                question = "What changes from one entry to the next?"
                return self._say("other-entries", f"is right only in its {name} entry. {question}")
        return []

    def _array(self, outcome: Any) -> Any:
        return None if outcome is FAILED else as_array(self.trial.part(outcome, self.part))

    def _factor(self, theirs: dict[int, Any], ours: dict[int, Any]) -> str:
        known = [symbols(self.trial.named(k)) for k in ours]
        return _ratio([theirs[k] for k in ours], list(ours.values()), known)

    def _say(self, key: str, finding: str) -> list[Mistake]:
        return [Mistake(key, f"{self.subject} {finding}")]


def symbols(arguments: dict[str, Any]) -> dict[str, float]:
    """The quantities of one case that a wrong factor may be made of."""
    found: dict[str, float] = {}
    for name, value in arguments.items():
        if isinstance(value, np.ndarray) and value.ndim == 2 and name.startswith("X"):
            found = {"m": value.shape[0], "n": value.shape[1]} | found
        elif isinstance(value, np.ndarray) and value.ndim and name in ("w", "y"):
            found.setdefault("n" if name == "w" else "m", len(value))
        elif name in _SCALARS and isinstance(value, int | float):
            found[_SCALARS[name]] = value
    tables = {n: a for n, a in arguments.items() if isinstance(a, np.ndarray) and a.ndim == 2}
    for name in [name for name in tables if not name.startswith("X")][:1]:
        sizes = zip(
            (f"(rows of `{name}`)", f"(columns of `{name}`)"), tables[name].shape, strict=True
        )
        found |= dict(sizes) if "n" not in found else {}
    return {"2": 2, **found, **({"(m − 1)": found["m"] - 1} if "m" in found else {})}


def _ratio(theirs: Sequence[Any], ours: Sequence[Any], known: Sequence[dict[str, float]]) -> str:
    """The ratio of theirs to ours in every case, in terms of each case's symbols; or "".

    >>> _ratio([3.0, 8.0], [2.0, 4.0], [{"2": 2, "m": 3}, {"2": 2, "m": 4}])
    'm/2'
    """
    ratios, rows = [], []
    for a, b, values in zip(theirs, ours, known, strict=True):
        size = float(np.sum(b * b))
        ratio = float(np.sum(a * b)) / size if size > 1e-20 else 0.0
        # A fixed allowance would make any tiny result a multiple of the right one.
        if not np.allclose(a, ratio * b, rtol=1e-6, atol=1e-9 * min(abs(ratio) or 1, 1)):
            return ""
        if size > 1e-20:
            ratios.append(ratio)
            rows.append(values)
    if len(ratios) < 2 or not (min(ratios) > 0 or max(ratios) < 0):
        return ""
    names = [name for name in rows[0] if all(row.get(name, 0) > 0 for row in rows)]
    logs = np.log([[row[name] for row in rows] for name in names])
    powers = np.array(list(product((0, 1, -1, 2, -2), repeat=len(names))))
    found = powers[np.abs(powers @ logs - np.log(np.abs(ratios))).max(axis=1) < 1e-6]
    if not found.size:
        return f"{ratios[0]:.4g}" if np.allclose(ratios, ratios[0], atol=0) else ""
    simplest = found[np.abs(found).sum(axis=1).argmin()]
    return "−" * (ratios[0] < 0) + _written(dict(zip(names, simplest.tolist(), strict=True)))


def _written(powers: dict[str, int]) -> str:
    terms = {name: (name + "²" * (abs(p) == 2)).replace("2²", "4") for name, p in powers.items()}
    above = "".join(terms[name] for name, power in powers.items() if power > 0) or "1"
    below = [terms[name] for name, power in powers.items() if power < 0]
    return f"{above}/({''.join(below)})" if len(below) > 1 else "/".join([above, *below])
