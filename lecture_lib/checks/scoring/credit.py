"""What a wrong answer earns, and the sentence that says why.

Only what the results show earns anything: a part that is right on every input, known mistakes that
reproduce the results exactly, or one small edit that makes them all right. So a guess or a
hard-coded result earns nothing.
"""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from lecture_lib.checks import kinds
from lecture_lib.checks.compare import as_array, same_shape
from lecture_lib.checks.diagnosis import behaviour, starter_bugs, wrong_form
from lecture_lib.checks.diagnosis.differences import Inference
from lecture_lib.checks.model import Mistake, NumberQuestion, Question
from lecture_lib.checks.short_answers.judging import ROUNDED, right_entries
from lecture_lib.checks.trial import Trial


class Earned(NamedTuple):
    """A share of the points, and the words that complete "This earns 1 of 2 points: ..."."""

    share: float = 0
    reason: str = ""


NOTHING = Earned()
_EDITED = Mistake("one-edit", "One small edit makes the function right.")


def for_function(trial: Trial, mistakes: Sequence[Mistake], slips: Sequence[Mistake]) -> Earned:
    """`slips` are those of the `mistakes` that give exactly the student's results."""
    question, keys = trial.question, {mistake.key for mistake in mistakes}
    original = starter_bugs.of(question)
    ruled_out = {why.key for why in question.forbid.values() if why}
    # A constant that is one edit from a right answer is no guess: the work is in the code.
    is_trivial = trial.is_trivial(constants=_EDITED not in slips)
    if is_trivial or keys & (ruled_out - {bug.key for bug in original}):
        return NOTHING
    manner = [m for m in mistakes if m.key in (kinds.CHANGED.key, *ruled_out)]
    earned = _for_repairs(trial, slips, manner) if original else _for_values(trial, slips)
    flaws = {}  # Each leaves a share of what was earned.
    if trial.reshaped or wrong_form.PRINTED.key in keys:
        flaws["its form"] = question.credit.form
    if manner and not original:
        flaws["changing an argument"] = question.credit.form
    if behaviour.LOOP.key in keys:
        flaws["the loop"] = question.credit.slip
    if flaws:
        reason = f"{earned.reason}, but some is lost for {' and for '.join(flaws)}"
        earned = Earned(earned.share * math.prod(flaws.values()), reason)
    return _limited(earned, mistakes)


def for_one_edit(trial: Trial, mistakes: Sequence[Mistake]) -> Earned:
    """A function that one small edit makes right has one slip, whatever that did to its results."""
    if trial.question.has_bug and not starter_bugs.of(trial.question):
        return NOTHING  # The starter itself may be that close.
    return for_function(trial, mistakes, [_EDITED])


def _for_values(trial: Trial, slips: Sequence[Mistake]) -> Earned:
    credit, names = trial.question.credit, trial.question.returns
    if not trial.wrong():
        return Earned(1, "the values are right")
    if not trial.wrong(trial.typical):
        return Earned(credit.edge_case, "it is right on ordinary inputs")
    slips = list({slip.key: slip for slip in slips}.values())  # The same slip twice costs once.
    if len(slips) == 2:  # One factor on the whole result shows in each term, but is one slip.
        factors = {Inference(trial, part).factor() for part in trial.parts}
        slips = slips[:1] if len(factors) == 1 and all(factors) else slips
    right = [f"`{name}`" for part, name in enumerate(names) if trial.earns(part)]
    return _for_parts(trial.question, right, len(names), slips)


def _for_parts(
    question: Question, right: list[str], count: int, slips: Sequence[Mistake]
) -> Earned:
    """The right parts count in full, and the others for what their slips leave of them."""
    shares = [question.credit.slip if slip.share is None else slip.share for slip in slips]
    rest = math.prod(shares) if 1 <= len(slips) <= 2 else 0
    fraction = question.credit.part * len(right) / max(count, 1)
    reasons = [f"{' and '.join(right)} {'are' if right[1:] else 'is'} right"] if fraction else []
    if rest:
        only = "one slip" if len(slips) == 1 else "two slips"
        reasons.append(f"{'the rest' if reasons else 'it'} is right but for {only}")
    return Earned(fraction + (1 - fraction) * rest, ", and ".join(reasons))


def _for_repairs(trial: Trial, slips: Sequence[Mistake], manner: Sequence[Mistake]) -> Earned:
    """Starter code is partly right already, so only a repair counts, and never a right part."""
    if trial.wrong(trial.typical) and not slips:
        return NOTHING
    original, left = starter_bugs.of(trial.question), [*slips, *manner]
    if not left:
        return _for_values(trial, ())
    remaining = [m for m in left if m.key in {bug.key for bug in original}]
    reason = f"{len(original) - len(remaining)} of the {len(original)} bugs are seen to be repaired"
    if new := len(left) - len(remaining):
        reason += f", less {new} for {'a new mistake' if new == 1 else 'new mistakes'}"
    if left == [_EDITED]:  # It may be one of the starter's bugs, or a new one.
        reason = "only one bug is left"
    repaired = max(len(original) - len(left), 0)
    return Earned(trial.question.credit.repair * repaired / len(original), reason)


def for_short_answer(question: Question, value: Any, mistake: Mistake) -> Earned:
    """A wrong number earns as a function does; a wrong option, only a share that its author set."""
    if not isinstance(question, NumberQuestion):
        return Earned(mistake.share or 0, "this answer is partly right")
    given = as_array(value)
    if given is None or not same_shape(given, as_array(question.answer)):
        return NOTHING
    if mistake.key in (ROUNDED.key, kinds.WRONG_ORDER.key):
        flaw = "rounding" if mistake.key == ROUNDED.key else "the order"
        reason = f"the calculation is right, but some is lost for {flaw}"
        return _limited(Earned(question.credit.form, reason), [mistake])
    # These need no calculation, even if a known mistake also leads to them.
    at_hand = {0, 1, *map(float, re.findall(r"\d+(?:\.\d+)?", question.text))}
    is_guess = len(set(given.flat)) == 1 and (given.size > 1 or abs(given.item()) in at_hand)
    if is_guess and not mistake.share:
        return NOTHING
    right = [f"entry {k + 1}" for k, ok in enumerate(right_entries(question, given)) if ok]
    known = [mistake] if any(mistake == other for _, other in question.wrong) else []
    return _limited(_for_parts(question, right, given.size, known), [mistake])


def _limited(earned: Earned, mistakes: Sequence[Mistake]) -> Earned:
    """A mistake that has a share of its own sets a limit for the whole answer."""
    limit = min((m.share for m in mistakes if m.share is not None), default=1)
    return earned._replace(share=min(earned.share, limit))
